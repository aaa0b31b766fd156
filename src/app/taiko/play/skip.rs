//! Skipping a long intro, or the end of a storyboard.

use crate::app::Context;
use crate::app::taiko::gameplay::Gameplay;
use crate::app::ui::prelude::*;
use crate::engine::input::KeyCode;
use crate::engine::time::SongTime;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::prompts;

/// An intro shorter than this is not worth a skip button.
const SHORTEST_SKIP_MS: f64 = 500.0;

/// Shows the button while there is an intro to skip. `by_drum` is whether the drum asks for it.
pub fn offer(cx: &mut Context, game: &mut Gameplay, by_drum: bool) {
    let target = game.setup.skip_target();
    game.setup.skips_intro |= offer_to(cx, game, target, by_drum);
}

/// The same for an intro that ends at `target`. Returns whether it has just been skipped.
pub fn offer_to(cx: &mut Context, game: &mut Gameplay, target: SongTime, by_drum: bool) -> bool {
    let skips = target - game.song().position() >= SHORTEST_SKIP_MS && is_asked_for(cx, by_drum);
    if skips {
        game.session.seek(&mut cx.audio, target);
    }
    skips
}

/// Shows the button, and returns whether the player has pressed it.
pub fn is_asked_for(cx: &mut Context, by_drum: bool) -> bool {
    let button = prompts::skip(&mut cx.ui.canvas, &cx.art.skin, cx.ui.clock_ms);
    let space = cx.ui.space();
    let skips = |action: &mut Action| match *action {
        Action::Click(pixel) => button.contains(space.to_units(pixel)),
        Action::Accept | Action::Key(KeyCode::Space) => true,
        _ => false,
    };
    let is_asked_for = cx.ui.input.action.take_if(skips).is_some() || by_drum;
    if is_asked_for {
        cx.play_sound(sounds::MENU_HIT);
    }
    is_asked_for
}
