//! The setting of a level.

/// Chooses a level's look and music. It changes no rule, and a record does not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum World {
    /// A wooden toy.
    #[default]
    Workshop,
    /// Ruins in a desert.
    Temple,
    /// Snow and frozen lakes.
    Glacier,
    /// Steel and machines.
    Foundry,
}

impl World {
    /// In the campaign's order.
    pub const ALL: [Self; 4] = [Self::Workshop, Self::Temple, Self::Glacier, Self::Foundry];

    /// As it is shown, and as a `world` line has it in any letter case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Workshop => "Workshop",
            Self::Temple => "Temple",
            Self::Glacier => "Glacier",
            Self::Foundry => "Foundry",
        }
    }
}
