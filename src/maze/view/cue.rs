//! Which sound goes with what, and how loud.

use super::elements::sounds;
use crate::engine::skin::Element;
use crate::maze::physics::{BoardState, Event, EventKind, Fate, Phase};

/// Ball radii a second at which a knock or the rolling is at its loudest.
const LOUDEST_SPEED: f64 = 26.0;

/// A sound to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The skin's element to play.
    pub sound: &'static Element,
    /// From 0 to 1.
    pub volume: f32,
    /// The playback rate; 1 is as recorded.
    pub rate: f32,
}

impl Cue {
    /// The sound of `event`, if it makes one.
    pub fn of(event: &Event) -> Option<Self> {
        let plain = |sound| Self {
            sound,
            volume: 1.0,
            rate: 1.0,
        };
        Some(match event.kind {
            EventKind::Spawned => return None,
            EventKind::Wall(speed) => Self::by_speed(sounds::IMPACT, speed, 0.2),
            EventKind::Ball(speed) => Self::by_speed(sounds::CLICK, speed, 0.2),
            EventKind::Skimmed => Self {
                sound: sounds::CLICK,
                volume: 0.5,
                rate: 0.7,
            },
            EventKind::Bumper(_) => plain(sounds::BUMPER),
            EventKind::Key(_) | EventKind::Gem(_) => plain(sounds::KEY),
            EventKind::Switch(_) => plain(sounds::CLICK),
            EventKind::DoorOpens(_) | EventKind::DoorCloses(_) => plain(sounds::IMPACT),
            EventKind::Checkpoint(_) | EventKind::Portal(_) => plain(sounds::CHECKPOINT),
            EventKind::Sank(Fate::Goal) => plain(sounds::GOAL),
            EventKind::Sank(Fate::Raptor) => plain(sounds::RAPTOR),
            EventKind::Sank(Fate::Hole | Fate::Locked | Fate::Crushed) => plain(sounds::FALL),
        })
    }

    /// The loop for the fastest ball that is on the floor.
    pub fn rolling(board: &BoardState) -> Self {
        let rolling = board
            .balls
            .iter()
            .filter(|ball| ball.phase == Phase::Rolling && ball.dip == 0);
        Self::by_speed(
            sounds::ROLL,
            rolling
                .map(|ball| ball.velocity.length())
                .fold(0.0, f64::max),
            0.7,
        )
    }

    /// The rate rises by `pitch_range` from silence to the loudest.
    fn by_speed(sound: &'static Element, speed: f64, pitch_range: f32) -> Self {
        let share = (speed / LOUDEST_SPEED).min(1.0) as f32;
        Self {
            sound,
            volume: share,
            rate: 1.0 + pitch_range * (share - 0.5),
        }
    }
}
