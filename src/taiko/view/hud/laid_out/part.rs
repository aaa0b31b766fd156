//! What each of lazer's components shows.

use crate::engine::skin::layout::Component;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Figure(Figure, Face),
    Counts,
    Grade,
    SkinHealth,
    /// A plain bar, this far below the top of its box.
    HealthLine {
        top: f32,
    },
    ErrorBar,
    ErrorDots,
    ProgressPie,
    ProgressLine,
    Keys {
        is_column: bool,
    },
    Mods,
    Plate {
        alpha: f32,
    },
    Text,
    MapText,
    Picture,
    /// What only osu! knows, such as the leaderboard.
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Score,
    Accuracy,
    Combo,
    LongestCombo,
    Pp,
    UnstableRate,
    Bpm,
    PressesPerSecond,
}

/// The digits of a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Skin,
    /// The size of lazer's Argon counters, under a label.
    Large,
    /// The size of its Triangles counters.
    Plain,
}

impl Part {
    /// The second names are those of older files.
    pub fn of(component: &Component) -> Self {
        use Face::{Large, Plain, Skin};
        use Figure::*;
        match component.class() {
            "LegacyScoreCounter" => Self::Figure(Score, Skin),
            "ArgonScoreCounter" => Self::Figure(Score, Large),
            "DefaultScoreCounter" => Self::Figure(Score, Plain),
            "LegacyAccuracyCounter" => Self::Figure(Accuracy, Skin),
            "ArgonAccuracyCounter" => Self::Figure(Accuracy, Large),
            "DefaultAccuracyCounter" => Self::Figure(Accuracy, Plain),
            "LegacyDefaultComboCounter" | "LegacyComboCounter" => Self::Figure(Combo, Skin),
            "ArgonComboCounter" => Self::Figure(Combo, Large),
            "DefaultComboCounter" => Self::Figure(Combo, Plain),
            "LongestComboCounter" => Self::Figure(LongestCombo, Plain),
            "LegacyPerformancePointsCounter" => Self::Figure(Pp, Skin),
            "ArgonPerformancePointsCounter" => Self::Figure(Pp, Large),
            "TrianglesPerformancePointsCounter" | "PerformancePointsCounter" => {
                Self::Figure(Pp, Plain)
            }
            "ArgonUnstableRateCounter" => Self::Figure(UnstableRate, Large),
            "TrianglesUnstableRateCounter" | "UnstableRateCounter" => {
                Self::Figure(UnstableRate, Plain)
            }
            "BPMCounter" => Self::Figure(Bpm, Plain),
            "ClicksPerSecondCounter" => Self::Figure(PressesPerSecond, Plain),
            "JudgementCounterDisplay" | "ArgonJudgementCounterDisplay" => Self::Counts,
            "LegacyRankDisplay" | "DefaultRankDisplay" => Self::Grade,
            "LegacyHealthDisplay" => Self::SkinHealth,
            "ArgonHealthDisplay" => Self::HealthLine { top: 6.0 },
            "DefaultHealthDisplay" => Self::HealthLine { top: 18.0 },
            "BarHitErrorMeter" | "LegacyBarHitErrorMeter" => Self::ErrorBar,
            "ColourHitErrorMeter" => Self::ErrorDots,
            "LegacySongProgress" => Self::ProgressPie,
            "ArgonSongProgress" | "DefaultSongProgress" | "SongProgress" => Self::ProgressLine,
            "LegacyKeyCounterDisplay" => Self::Keys { is_column: true },
            "ArgonKeyCounterDisplay" | "DefaultKeyCounterDisplay" => {
                Self::Keys { is_column: false }
            }
            "SkinnableModDisplay" => Self::Mods,
            "BoxElement" => Self::Plate { alpha: 1.0 },
            "ArgonWedgePiece" => Self::Plate { alpha: 0.2 },
            "TextElement" => Self::Text,
            "BeatmapAttributeText" => Self::MapText,
            "SkinnableSprite" => Self::Picture,
            _ => Self::Unseen,
        }
    }
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Score => "Score",
            Self::Accuracy => "Accuracy",
            Self::Combo => "Combo",
            Self::LongestCombo => "Longest combo",
            Self::Pp => "pp",
            Self::UnstableRate => "Unstable rate",
            Self::Bpm => "BPM",
            Self::PressesPerSecond => "Presses a second",
        }
    }
}

/// What a player would call `component`.
pub fn name_of(component: &Component) -> &str {
    match Part::of(component) {
        Part::Figure(figure, _) => figure.name(),
        Part::Counts => "Counts",
        Part::Grade => "Grade",
        Part::SkinHealth => "Health bar",
        Part::HealthLine { .. } => "Health line",
        Part::ErrorBar => "Hit-error bar",
        Part::ErrorDots => "Last judgements",
        Part::ProgressPie => "Progress pie",
        Part::ProgressLine => "Progress line",
        Part::Keys { .. } => "Key counters",
        Part::Mods => "Mods",
        Part::Plate { .. } => "Box",
        Part::Text | Part::MapText => "Text",
        Part::Picture => component.picture_name().unwrap_or("Picture"),
        Part::Unseen => match component.class() {
            "DrawableGameplayLeaderboard" => "Leaderboard",
            "SpectatorList" => "Spectators",
            "PlayerAvatar" => "Avatar",
            "PlayerName" => "Player's name",
            "PlayerFlag" | "PlayerTeamFlag" => "Flag",
            class => class,
        },
    }
}

/// Whether Velodon shows `component`. It keeps the others for lazer.
pub fn is_drawn(component: &Component) -> bool {
    Part::of(component) != Part::Unseen
}

/// The classes that an editor offers, for [`new_component`](super::new_component).
pub const ADDABLE: [&str; 16] = [
    "Skinning.LegacyScoreCounter",
    "Skinning.LegacyAccuracyCounter",
    "Skinning.LegacyDefaultComboCounter",
    "Screens.Play.HUD.LongestComboCounter",
    "Skinning.LegacyHealthDisplay",
    "Skinning.LegacyRankDisplay",
    "Screens.Play.HUD.ArgonPerformancePointsCounter",
    "Screens.Play.HUD.ArgonUnstableRateCounter",
    "Screens.Play.HUD.JudgementCounter.JudgementCounterDisplay",
    "Screens.Play.HUD.HitErrorMeters.BarHitErrorMeter",
    "Screens.Play.HUD.HitErrorMeters.ColourHitErrorMeter",
    "Skinning.LegacyKeyCounterDisplay",
    "Skinning.LegacySongProgress",
    "Screens.Play.HUD.ArgonSongProgress",
    "Screens.Play.HUD.BPMCounter",
    "Screens.Play.HUD.ClicksPerSecond.ClicksPerSecondCounter",
];
