//! Which mods are a player's own, and which belong to the song that all hear.

use crate::taiko::rules::settings::SPEED;
use crate::taiko::rules::{Mod, Mods};

fn changes_speed(one: Mod) -> bool {
    (one.spec().settings.iter()).any(|setting| setting.name == SPEED.name)
}

/// Whether a player can have `one` without changing the song for the others.
pub fn is_personal(one: Mod) -> bool {
    !changes_speed(one) && one != Mod::Muted && !Mods::NONE.with(one).plays_itself()
}

/// `mods`, with the speed and pitch of `shared` in place of their own.
pub fn with_speed_of(mods: Mods, shared: &Mods) -> Mods {
    let own = mods.iter().filter(|&one| changes_speed(one));
    let mut mods = own.fold(mods, Mods::without);
    for one in shared.iter().filter(|&one| changes_speed(one)) {
        mods = mods.with(one);
        for (setting, value) in shared.changes(one) {
            mods = mods.with_setting(one, setting, value).unwrap_or(mods);
        }
    }
    mods
}
