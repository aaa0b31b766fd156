//! Which sound goes with what, and how loud.

use super::elements::sounds;
use crate::engine::skin::Element;
use crate::maze::level::{Floor, Level, World};
use crate::maze::physics::{Ball, BoardState, Event, EventKind, Fate, Phase};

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
            EventKind::Key(_) => plain(sounds::KEY),
            EventKind::Checkpoint(_) => plain(sounds::CHECKPOINT),
            EventKind::Gem(_) => plain(sounds::GEM),
            EventKind::Switch(_) => plain(sounds::SWITCH),
            EventKind::DoorOpens(_) => plain(sounds::DOOR),
            EventKind::DoorCloses(_) => Self {
                rate: 0.8,
                ..plain(sounds::DOOR)
            },
            EventKind::Portal(_) => plain(sounds::PORTAL),
            EventKind::Sank(Fate::Crushed) => plain(sounds::CRUSH),
            EventKind::Sank(Fate::Goal) => plain(sounds::GOAL),
            EventKind::Sank(Fate::Raptor) => plain(sounds::RAPTOR),
            EventKind::Sank(Fate::Hole | Fate::Locked) => plain(sounds::FALL),
        })
    }

    /// The sounds that go on, always in one order: rolling on the world's floor, on ice and on
    /// sand, the wind, and the magnets' hum. Each follows the ball that makes it loudest.
    pub fn loops(level: &Level, board: &BoardState) -> [Self; 5] {
        let most = |measure: &dyn Fn(&Ball) -> f64| {
            let in_play = (board.balls.iter()).filter(|ball| ball.phase == Phase::Rolling);
            in_play.map(measure).fold(0.0, f64::max)
        };
        let rolling = |sound, floor: Floor| {
            let is_on_it = |ball: &Ball| f64::from(ball.floor == floor && ball.dip == 0);
            let speed = most(&|ball| is_on_it(ball) * ball.velocity.length());
            // Sand is loud even under a slow ball, which is all that it allows.
            let drag = if floor == Floor::Sand { 2.5 } else { 1.0 };
            Self::by_speed(sound, speed * drag, 0.7)
        };
        let plain = match level.world {
            World::Workshop => sounds::ROLL,
            World::Temple => sounds::ROLL_TEMPLE,
            World::Glacier => sounds::ROLL_GLACIER,
            World::Foundry => sounds::ROLL_FOUNDRY,
        };
        let wind = most(&|ball| {
            let blowing = level.fans.iter().filter(|fan| fan.blows(board.seconds()));
            blowing.map(|fan| fan.push(ball.position).length()).sum()
        });
        let pull = most(&|ball| {
            let pulls = level.magnets.iter().map(|it| it.pull(ball.position));
            pulls.map(|pull| pull.length()).sum()
        });
        [
            rolling(plain, Floor::Plain),
            rolling(sounds::ROLL_ICE, Floor::Ice),
            rolling(sounds::ROLL_SAND, Floor::Sand),
            Self::by_speed(sounds::WIND, wind * LOUDEST_SPEED, 0.3),
            Self::by_speed(sounds::HUM, pull * LOUDEST_SPEED, 0.3),
        ]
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
