//! The levels that a party can play.

use std::path::Path;

use rayon::prelude::*;

use super::levels::{LevelSet, Origin};
use crate::maze::level::World;
use crate::maze::ring::Course;

/// Where a party's mazes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PartyPack {
    /// The generated mazes that this seed names.
    Generated(u64),
    /// The campaign's levels of one world.
    World(World),
    /// All the levels of the campaign, a file or a folder.
    Levels(Origin),
}

impl PartyPack {
    /// The file or folder at `name`, or if there is none, the campaign or the world of that name.
    pub fn named(name: &Path) -> Self {
        let is = |word: &str| name.as_os_str().eq_ignore_ascii_case(word) && !name.exists();
        match World::ALL.into_iter().find(|world| is(world.name())) {
            Some(world) => Self::World(world),
            None if is("campaign") => Self::Levels(Origin::Campaign),
            None => Self::Levels(Origin::Path(name.into())),
        }
    }

    /// Reads the levels. A file's must all have a route, since players would be stuck at one that
    /// has none.
    pub fn course(&self) -> anyhow::Result<Course> {
        let (origin, world) = match self {
            Self::Generated(seed) => return Ok(Course::generate(*seed)),
            Self::World(world) => (&Origin::Campaign, Some(*world)),
            Self::Levels(origin) => (origin, None),
        };
        let set = LevelSet::open(origin)?;
        let levels = set.entries().iter().map(|entry| entry.level.clone());
        let levels = levels.filter(|level| world.is_none_or(|world| world == level.world));
        let title = world.map_or(&*set.title, |world| world.name());
        let course = Course::pack(title, levels.collect())?;
        if let Origin::Path(_) = origin {
            let indexes = (0..set.entries().len()).into_par_iter();
            if let Some(fault) = indexes.find_map_first(|index| set.check(index).err()) {
                return Err(fault.into());
            }
        }
        Ok(course)
    }
}
