//! A board as the page draws it. The page knows no piece's rules: it is told where each one is and
//! what state it is in. `page/protocol.js` describes the same messages.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::maze::level::{Action, Colour, Disc, Floor, Level, RIM, Wall};
use crate::maze::physics::{BoardState, TICK_SECONDS};
use crate::maze::ring::{MAX_PIECES, MazeId};

/// Coordinates in one radius, for all that moves.
pub const UNITS_PER_RADIUS: f64 = 100.0;
/// What stands for 1 in a direction.
const UNITS_PER_SINE: f64 = 1000.0;

/// Centre and radius.
type DiscShape = [f32; 3];
/// Centre, half size, direction and corner radius.
type WallShape = [f32; 7];

/// What never changes in a level, in ball radii.
#[derive(Serialize)]
pub struct Maze {
    id: MazeId,
    name: String,
    hint: String,
    world: &'static str,
    width: f64,
    height: f64,
    /// How far the border stands outside the floor.
    rim: f64,
    start: [f64; 2],
    walls: Vec<WallShape>,
    bumpers: Vec<WallShape>,
    holes: Vec<DiscShape>,
    goals: Vec<DiscShape>,
    keys: Vec<DiscShape>,
    gems: Vec<DiscShape>,
    checkpoints: Vec<DiscShape>,
    /// With its colour, and whether it is `on`, `off` or `timed`.
    switches: Vec<(DiscShape, &'static str, &'static str)>,
    /// With its colour.
    doors: Vec<(WallShape, &'static str)>,
    movers: Vec<WallShape>,
    /// With its floor.
    patches: Vec<(WallShape, &'static str)>,
    fans: Vec<WallShape>,
    /// With whether it pulls.
    magnets: Vec<(DiscShape, bool)>,
    portals: Vec<[DiscShape; 2]>,
}

fn disc(disc: &Disc) -> DiscShape {
    [disc.centre.x, disc.centre.y, disc.radius].map(|n| n as f32)
}

fn wall(wall: &Wall) -> WallShape {
    let (centre, half, axis) = (wall.centre, wall.half, wall.axis);
    [
        centre.x, centre.y, half.x, half.y, axis.x, axis.y, wall.round,
    ]
    .map(|n| n as f32)
}

fn each<T, Shown>(pieces: &[T], show: impl Fn(&T) -> Shown) -> Vec<Shown> {
    pieces.iter().map(show).collect()
}

impl Maze {
    pub fn new(id: MazeId, level: &Level) -> Self {
        let action = |action| match action {
            Action::On => "on",
            Action::Off => "off",
            Action::For(_) => "timed",
        };
        let floor = |floor| match floor {
            Floor::Plain => "plain",
            Floor::Ice => "ice",
            Floor::Sand => "sand",
        };
        Self {
            id,
            name: level.name.clone(),
            hint: level.hint.clone(),
            world: level.world.name(),
            width: level.size.x,
            height: level.size.y,
            rim: RIM,
            start: level.start.to_array(),
            walls: each(&level.walls, wall),
            bumpers: each(&level.bumpers, wall),
            holes: each(&level.holes, disc),
            goals: each(&level.goals, disc),
            keys: each(&level.keys, disc),
            gems: each(&level.gems, disc),
            checkpoints: each(&level.checkpoints, disc),
            switches: each(&level.switches, |switch| {
                (
                    disc(&switch.disc),
                    switch.colour.name(),
                    action(switch.action),
                )
            }),
            doors: each(&level.doors, |door| (wall(&door.shape), door.colour.name())),
            movers: each(&level.movers, |mover| wall(&mover.shape)),
            patches: each(&level.patches, |patch| {
                (wall(&patch.area), floor(patch.floor))
            }),
            fans: each(&level.fans, |fan| wall(&fan.area)),
            magnets: each(&level.magnets, |magnet| {
                (disc(&magnet.disc), magnet.strength >= 0.0)
            }),
            portals: each(&level.portals, |portal| portal.ends.each_ref().map(disc)),
        }
    }
}

/// A level's pieces at one tick. The physics thread makes this without allocating, and the poses
/// are worked out when it is sent.
#[derive(Clone)]
pub struct Pieces {
    pub level: Arc<Level>,
    seconds: f64,
    keys: [bool; MAX_PIECES],
    gems: [bool; MAX_PIECES],
    /// In hundredths.
    openness: [u8; MAX_PIECES],
    checkpoint: Option<usize>,
    /// The ticks for which each colour stays on.
    on_for: [u64; Colour::ALL.len()],
    is_locked: bool,
}

/// [`Pieces`] as they are sent. Each list is in the order of the maze's.
#[derive(Serialize)]
struct Sent<'a> {
    /// Centre and direction.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    movers: Vec<[i32; 4]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    raptors: Vec<[i32; 4]>,
    /// How far each has sunk, in hundredths.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doors: &'a [u8],
    /// How much of its time each switch's colour has left, in hundredths.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    switches: Vec<u8>,
    /// Whether each blows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fans: Vec<bool>,
    /// Whether each is taken.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    keys: &'a [bool],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    gems: &'a [bool],
    #[serde(skip_serializing_if = "Option::is_none")]
    checkpoint: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    locked: bool,
}

impl Pieces {
    pub fn new(level: &Arc<Level>, board: &BoardState) -> Self {
        let taken = |list: &[bool]| std::array::from_fn(|index| list.get(index) == Some(&true));
        Self {
            level: Arc::clone(level),
            seconds: board.seconds(),
            keys: taken(&board.keys),
            gems: taken(&board.gems),
            openness: std::array::from_fn(|door| match door < board.doors.len() {
                true => (board.openness(door) * 100.0).round() as u8,
                false => 0,
            }),
            checkpoint: board.checkpoint,
            on_for: (board.circuits).map(|circuit| circuit.until.saturating_sub(board.tick)),
            is_locked: !board.unlocked(),
        }
    }

    /// Whether the level has nothing that changes.
    pub fn is_empty(&self) -> bool {
        let level = &self.level;
        level.piece_count() + level.keys.len() + level.raptors.len() + level.checkpoints.len() == 0
    }
}

impl Serialize for Pieces {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (level, seconds) = (&self.level, self.seconds);
        let pose = |centre: glam::DVec2, direction: glam::DVec2| {
            let (centre, direction) = (centre * UNITS_PER_RADIUS, direction * UNITS_PER_SINE);
            [centre.x, centre.y, direction.x, direction.y].map(|n| n.round() as i32)
        };
        let sent = Sent {
            movers: each(&level.movers, |mover| {
                let wall = mover.pose(seconds);
                pose(wall.centre, wall.axis)
            }),
            raptors: each(&level.raptors, |raptor| {
                let (centre, heading) = raptor.pose(seconds);
                pose(centre, heading)
            }),
            doors: &self.openness[..level.doors.len().min(MAX_PIECES)],
            switches: each(&level.switches, |switch| {
                let whole = match switch.action {
                    Action::For(seconds) => seconds,
                    Action::On | Action::Off => TICK_SECONDS,
                };
                let left = self.on_for[switch.colour as usize] as f64 * TICK_SECONDS;
                ((left / whole).min(1.0) * 100.0).ceil() as u8
            }),
            fans: each(&level.fans, |fan| fan.blows(seconds)),
            keys: &self.keys[..level.keys.len().min(MAX_PIECES)],
            gems: &self.gems[..level.gems.len().min(MAX_PIECES)],
            checkpoint: self.checkpoint,
            locked: self.is_locked,
        };
        sent.serialize(to)
    }
}
