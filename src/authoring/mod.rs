//! Tools for the authors of osu! skins.
//!
//! [`check`] says what is wrong with a skin, [`live`] follows it as it is edited, [`diff`] compares
//! two versions, [`sheet`] packs it into an atlas to look at, and [`publish`] copies it and writes it
//! as an `.osk` or as atlases.

pub mod check;
pub mod diff;
mod encode;
pub mod live;
pub mod publish;
pub mod sheet;
mod twins;
