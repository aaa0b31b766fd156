//! Skins for any table of elements.
