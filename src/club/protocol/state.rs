//! A room, as everyone in it sees it.

use serde::{Deserialize, Serialize};

use super::chart::{ChartId, ChartTitle};
use crate::taiko::rules::{Mod, Mods, Rules, Summary};

/// A member's number on one server. Never used twice.
pub type MemberId = u32;
/// Random, so that a room from before a restart is not taken for a new one.
pub type RoomId = u32;

/// What decides a round. The score breaks a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The highest score.
    #[default]
    Score,
    /// The highest accuracy.
    Accuracy,
    /// The fewest misses.
    Misses,
}

/// Who picks the songs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Picking {
    /// Always the host.
    #[default]
    Host,
    /// Each player in turn.
    GoesRound,
}

/// The host's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    /// What decides a round.
    pub goal: Goal,
    /// A match ends after this many rounds, or when someone has won more than half of that.
    pub best_of: u8,
    /// Who picks the songs.
    pub picking: Picking,
}

/// One of the [`MatchSettings`]. They travel singly, so that a change does not undo an earlier one
/// that the host has not yet seen confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchChange {
    /// [`MatchSettings::goal`].
    Goal(Goal),
    /// [`MatchSettings::best_of`].
    BestOf(u8),
    /// [`MatchSettings::picking`].
    Picking(Picking),
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            best_of: 1,
            picking: Picking::default(),
        }
    }
}

/// What someone is in a room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Has a lane. Someone who finds all lanes taken becomes a watcher.
    Player,
    /// Sees all lanes.
    Watcher,
}

/// How far someone is with the picked song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a room holds at most forty")]
pub enum Readiness {
    /// As after each pick and each round.
    #[default]
    NotReady,
    /// Does not have the song.
    LacksSong,
    /// Is getting it from the picker.
    Fetching,
    /// Has it loaded, and will play with these mods.
    Ready(Mods),
}

/// Someone in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// Who.
    pub id: MemberId,
    /// Unlike any other on the server.
    pub name: String,
    /// Player or watcher.
    pub role: Role,
    /// Whether their connection has dropped. They may return.
    pub is_away: bool,
    /// How far they are with the picked song.
    pub readiness: Readiness,
    /// Their choice among [`Pick::difficulties`]. 0 after each pick.
    pub difficulty: u8,
    /// The rounds of this match that they have won.
    pub wins: u8,
}

/// One of a pick's difficulties or courses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difficulty {
    /// Which.
    pub chart: ChartId,
    /// What it is called.
    pub name: String,
}

/// The song to be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// Counts the room's picks.
    pub number: u32,
    /// Who picked it, and sends it to those who lack it.
    pub by: MemberId,
    /// The difficulty or course.
    pub chart: ChartId,
    /// Its names.
    pub title: ChartTitle,
    /// All that each player may choose from. The first is `chart`.
    pub difficulties: Vec<Difficulty>,
    /// Everyone's rule set.
    pub rules: Rules,
    /// Everyone's speed.
    pub rate: f64,
    /// The size of the song, unless it is too large to send.
    pub song_bytes: Option<u32>,
}

impl Pick {
    /// What becomes of a player's `own` mods in this round: they get the pick's rate, and lose
    /// those that would vary the speed, play for them, or change the difficulty or the scoring.
    pub fn mods_for(&self, own: Mods) -> Mods {
        use Mod::*;
        let unfair = [Auto, Cinema, Relax, DifficultyAdjust, ScoreV2];
        let varying = [WindUp, WindDown, AdaptiveSpeed];
        let mods = unfair.into_iter().chain(varying).fold(own, Mods::without);
        mods.with_rate(self.rate).unwrap_or(Mods::NONE)
    }
}

/// How one player's round stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LaneStatus {
    /// More presses may come.
    Playing,
    /// Played to the end, or failed.
    Finished,
    /// Gave up, left, or dropped and did not return in time. The remaining notes are missed.
    Left,
}

/// One player's part in a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    /// Who.
    pub player: MemberId,
    /// Their name, which stays if they leave.
    pub name: String,
    /// Which of [`Pick::difficulties`].
    pub difficulty: u8,
    /// With the pick's rate.
    pub mods: Mods,
    /// Whether more presses may come.
    pub status: LaneStatus,
}

/// How a round stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Counting down, or under way.
    Playing,
    /// All lanes have ended, and the server is judging them.
    Judging,
    /// Its result is the last of [`RoomState::results`].
    Over,
}

/// One song, played by all who were ready.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Counts the room's rounds, over all its matches.
    pub number: u32,
    /// What is played.
    pub pick: Pick,
    /// When everyone starts, on the server's clock.
    pub starts_at_ms: f64,
    /// In the order in which the players came.
    pub lanes: Vec<Lane>,
    /// How it stands.
    pub phase: Phase,
}

/// One player's result in a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    /// Who.
    pub player: MemberId,
    /// Their name.
    pub name: String,
    /// The name of the difficulty that they played.
    #[serde(default)]
    pub difficulty: String,
    /// From 1. Equal results share a place.
    pub place: u8,
    /// Whether they left before the end. They come after all who did not, and win nothing.
    pub has_left: bool,
    /// As the server judged their presses.
    #[serde(with = "super::exact_summary")]
    pub summary: Summary,
}

/// A round's result, which is the same for everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundResult {
    /// [`Round::number`].
    pub number: u32,
    /// What was played.
    pub title: ChartTitle,
    /// The best first.
    pub placings: Vec<Placing>,
}

/// A guest who found the room on the local network, and waits for the host's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knock {
    /// For [`Action::Answer`](super::Action::Answer).
    pub id: u32,
    /// What they call themselves.
    pub name: String,
}

/// All there is to show of a room. The server sends it whole after each change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    /// Which room.
    pub id: RoomId,
    /// What its first host called it.
    pub name: String,
    /// Chooses the settings, lets guests in and removes people.
    pub host: MemberId,
    /// May pick the next song. The picker and the host may start it.
    pub picker: MemberId,
    /// The host's choices.
    pub settings: MatchSettings,
    /// In the order in which they came.
    pub people: Vec<Person>,
    /// Those who wait to be let in.
    pub knocks: Vec<Knock>,
    /// The next song, or the one being played.
    pub pick: Option<Pick>,
    /// The latest round, also after it is over.
    pub round: Option<Round>,
    /// This match's rounds so far.
    pub results: Vec<RoundResult>,
    /// The names of those who won, once the match is over. The next round begins a new match.
    pub winners: Option<Vec<String>>,
}

impl RoomState {
    /// The person with this `id`, if they are in the room.
    pub fn person(&self, id: MemberId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    /// Those who have this `role`.
    pub fn all(&self, role: Role) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(move |person| person.role == role)
    }

    /// The round, unless it is over.
    pub fn running(&self) -> Option<&Round> {
        (self.round.as_ref()).filter(|round| round.phase != Phase::Over)
    }

    /// Its line in a club's list.
    pub fn listing(&self) -> RoomListing {
        let host = self.person(self.host).map(|host| host.name.clone());
        RoomListing {
            id: self.id,
            name: self.name.clone(),
            host: host.unwrap_or_default(),
            players: self.all(Role::Player).count() as u8,
            watchers: self.all(Role::Watcher).count() as u8,
            song: self.pick.as_ref().map(|pick| pick.title.clone()),
            is_playing: self.running().is_some(),
        }
    }
}

/// A room in a club's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomListing {
    /// For [`Destination::Room`](super::Destination::Room).
    pub id: RoomId,
    /// The room's.
    pub name: String,
    /// The host's name.
    pub host: String,
    /// How many play.
    pub players: u8,
    /// How many watch.
    pub watchers: u8,
    /// The picked song.
    pub song: Option<ChartTitle>,
    /// Whether a round is under way.
    pub is_playing: bool,
}
