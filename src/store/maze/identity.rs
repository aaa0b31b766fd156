//! The name of a level in the records.

use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};

use crate::maze::level::{Action, Disc, Level, Motion, Wall};

/// Names a level by what is on its board, so that a record outlives a new name, world or folder,
/// but not a moved wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LevelId(pub(super) String);

impl LevelId {
    /// The name of `level`.
    pub fn of(level: &Level) -> Self {
        let mut hash = Hash(Md5::new());
        hash.add(&level.size.to_array());
        hash.add(&level.start.to_array());
        hash.add(&[f64::from(level.rules as u8)]);
        for walls in [&level.walls, &level.bumpers] {
            hash.list(walls, Hash::wall);
        }
        for discs in [&level.holes, &level.goals, &level.keys, &level.checkpoints] {
            hash.list(discs, Hash::disc);
        }
        for raptor in &level.raptors {
            hash.add(&[raptor.speed]);
            hash.list(&raptor.path, |hash, point| hash.add(&point.to_array()));
        }
        // Records of levels without pieces are already saved under names that end here.
        if level.piece_count() > 0 {
            hash.pieces(level);
        }
        let bytes = hash.0.finalize();
        Self(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

struct Hash(Md5);

impl Hash {
    fn add(&mut self, numbers: &[f64]) {
        for number in numbers {
            self.0.update((number + 0.0).to_le_bytes());
        }
    }

    fn list<T>(&mut self, items: &[T], add: impl Fn(&mut Self, &T)) {
        self.add(&[items.len() as f64]);
        items.iter().for_each(|item| add(self, item));
    }

    fn wall(&mut self, wall: &Wall) {
        for pair in [wall.centre, wall.axis, wall.half] {
            self.add(&pair.to_array());
        }
        self.add(&[wall.round]);
    }

    fn disc(&mut self, disc: &Disc) {
        self.add(&[disc.centre.x, disc.centre.y, disc.radius]);
    }

    fn pieces(&mut self, level: &Level) {
        // No raptor has this speed.
        self.add(&[-1.0]);
        self.list(&level.gems, Self::disc);
        self.list(&level.switches, |hash, switch| {
            let seconds = match switch.action {
                Action::On => f64::INFINITY,
                Action::Off => 0.0,
                Action::For(seconds) => seconds,
            };
            hash.disc(&switch.disc);
            hash.add(&[f64::from(switch.colour as u8), seconds]);
        });
        self.list(&level.doors, |hash, door| {
            hash.wall(&door.shape);
            hash.add(&[f64::from(door.colour as u8), f64::from(door.starts_open)]);
        });
        self.list(&level.movers, |hash, mover| {
            hash.wall(&mover.shape);
            match &mover.motion {
                Motion::Slide { path, speed, phase } => {
                    hash.list(path, |hash, offset| hash.add(&offset.to_array()));
                    hash.add(&[*speed, *phase]);
                }
                Motion::Turn { pivot, period } => hash.add(&[0.0, pivot.x, pivot.y, *period]),
            }
        });
        self.list(&level.patches, |hash, patch| {
            hash.wall(&patch.area);
            hash.add(&[f64::from(patch.floor as u8)]);
        });
        self.list(&level.fans, |hash, fan| {
            hash.wall(&fan.area);
            hash.add(&[fan.strength]);
            hash.add(
                &fan.gust
                    .map_or([0.0; 3], |gust| [gust.on, gust.off, gust.phase]),
            );
        });
        self.list(&level.magnets, |hash, magnet| {
            hash.disc(&magnet.disc);
            hash.add(&[magnet.strength]);
        });
        self.list(&level.portals, |hash, portal| {
            portal.ends.iter().for_each(|end| hash.disc(end));
        });
    }
}
