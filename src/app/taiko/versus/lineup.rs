//! Who plays, and whether they can share one song.

use std::path::Path;

use anyhow::Context as _;

use crate::app::taiko::setup::{Setup, bindings};
use crate::engine::input::Button;
use crate::engine::time::SongTime;
use crate::export::Rival;
use crate::playback::{Bindings, InputSource, Player};
use crate::store::author::Author;
use crate::store::seats::Drum;
use crate::store::songs::{Choice, Loaded, open_replay, replayed};
use crate::taiko::play::Play;
use crate::taiko::versus::{Criterion, MAX_LANES};
use crate::taiko::view::versus::LanesView;

/// How far a stream's lane runs behind the song, unless it is told otherwise.
const USUAL_STREAM_DELAY_MS: f64 = 300.0;

/// One lane's player.
#[derive(Clone)]
pub struct Entrant {
    /// A local player's play is saved under it, and is the owner's if the settings have this name.
    pub name: String,
    /// The chart, with this player's rules and mods.
    pub setup: Setup,
    /// Where the presses come from.
    pub source: InputSource,
    /// See [`Player::with_offset`].
    pub offset_ms: f64,
}

impl Entrant {
    /// Someone who drums with `keys`; or autoplay, if the setup's mods say so.
    pub fn local(setup: Setup, name: &str, keys: Bindings) -> Self {
        let (name, source) = match &setup.presses {
            Some(presses) => (
                Author::autoplay().player,
                InputSource::Recorded(presses.clone()),
            ),
            None => (name.into(), InputSource::Local(keys)),
        };
        Self {
            name,
            setup,
            source,
            offset_ms: 0.0,
        }
    }

    /// The same with the buttons of one device.
    pub fn at_drum(setup: Setup, name: &str, drum: &Drum) -> Self {
        let keys = bindings(drum.quarters.each_ref().map(Vec::as_slice));
        Self::local(setup, name, keys.on_device(drum.device))
    }

    /// The presses that `play` holds.
    pub fn of_replay(loaded: Loaded, play: &Play, mut author: Author) -> Self {
        if author.player.trim().is_empty() {
            author.player = "Replay".into();
        }
        Self {
            name: author.player.clone(),
            source: InputSource::Recorded(play.log().into()),
            setup: Setup::watching(loaded, play, author),
            offset_ms: 0.0,
        }
    }

    /// The replay at `path`, which must be of one of these difficulties. Call this on a worker.
    pub fn of_file(difficulties: &[Loaded], path: &Path) -> anyhow::Result<Self> {
        let replay = open_replay(path)?;
        let is_its = |loaded: &&Loaded| Choice::Md5(&replay.map_md5).allows(&loaded.chart.info);
        let loaded = difficulties.iter().find(is_its).with_context(|| {
            let file = path.display();
            format!("{file}: the replay is of another song, or another version of its chart")
        })?;
        let play = replayed(loaded, &replay, path)?;
        Ok(Self::of_replay(loaded.clone(), &play, Author::of(&replay)))
    }

    /// Someone whose presses a [`Link`](super::request::Link) brings.
    pub fn streamed(setup: Setup, name: &str) -> Self {
        Self {
            name: name.into(),
            setup,
            source: InputSource::Stream {
                known_until: SongTime::MIN,
            },
            offset_ms: -USUAL_STREAM_DELAY_MS,
        }
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(self.source, InputSource::Local(_))
    }

    pub(super) fn is_recorded(&self) -> bool {
        matches!(self.source, InputSource::Recorded(_))
    }

    pub(super) fn is_streamed(&self) -> bool {
        matches!(self.source, InputSource::Stream { .. })
    }
}

/// Renames each recording that has the name of a live player or of an earlier lane, as one's own
/// best has.
fn tell_recordings_apart(entrants: &mut [Entrant]) {
    let live = entrants.iter().filter(|one| !one.is_recorded());
    let mut taken = Vec::from_iter(live.map(|one| one.name.clone()));
    for entrant in entrants.iter_mut().filter(|one| one.is_recorded()) {
        let name = entrant.name.clone();
        for number in 1.. {
            if !taken.contains(&entrant.name) {
                break;
            }
            entrant.name = match number {
                1 => format!("{name} (replay)"),
                _ => format!("{name} (replay {number})"),
            };
        }
        taken.push(entrant.name.clone());
    }
}

/// Why some entrants cannot play together.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LineupError {
    /// There are none, or too many.
    #[error("there is room for 1 to {MAX_LANES} lanes, not {0}")]
    Count(usize),
    /// These two play different songs.
    #[error("{0} and {1} play different songs, and all lanes share one")]
    OtherSong(String, String),
    /// These two play at these rates.
    #[error("{0} plays at {1}× speed and {2} at {3}×, and all lanes share one speed")]
    OtherRate(String, f64, String, f64),
    /// This one has a mod that varies the rate.
    #[error("{0} has a mod that changes the speed during the song, so no other lane can share it")]
    VaryingRate(String),
}

/// One to eight entrants who share a song and its rate, in the order of their lanes.
#[derive(Clone)]
pub struct Lineup {
    entrants: Vec<Entrant>,
    /// What decides who is ahead. At first it is [what is fair](Criterion::fair_for).
    pub criterion: Criterion,
    /// Whether an earlier attempt skipped the intro, so that the next one does too.
    pub(super) skips_intro: bool,
}

impl Lineup {
    /// Checks that they can play together.
    pub fn new(mut entrants: Vec<Entrant>) -> Result<Self, LineupError> {
        if !(1..=MAX_LANES).contains(&entrants.len()) {
            return Err(LineupError::Count(entrants.len()));
        }
        tell_recordings_apart(&mut entrants);
        let first = &entrants[0];
        for other in &entrants[1..] {
            let varies = |one: &&Entrant| !one.setup.prepared.mods().has_steady_rate();
            let [rate, other_rate] = [first, other].map(|one| one.setup.prepared.mods().rate());
            let (name, other_name) = (first.name.clone(), other.name.clone());
            if !first.setup.loaded.shares_song_with(&other.setup.loaded) {
                return Err(LineupError::OtherSong(name, other_name));
            } else if let Some(varying) = [other, first].into_iter().find(varies) {
                return Err(LineupError::VaryingRate(varying.name.clone()));
            } else if rate != other_rate {
                return Err(LineupError::OtherRate(name, rate, other_name, other_rate));
            }
        }
        Ok(Self {
            criterion: Criterion::fair_for(entrants.iter().map(|one| &*one.setup.prepared)),
            entrants,
            skips_intro: false,
        })
    }

    /// In the order of their lanes.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Where the song starts: early enough for every lane.
    pub fn start(&self) -> SongTime {
        self.earliest(Setup::start)
    }

    pub(super) fn skip_target(&self) -> SongTime {
        self.earliest(Setup::skip_target)
    }

    fn earliest(&self, time_of: fn(&Setup) -> SongTime) -> SongTime {
        let times = self.entrants.iter().map(|entrant| time_of(&entrant.setup));
        times.fold(SongTime::MAX, SongTime::min)
    }

    /// The first local entrant's lane, or else the first. Its chart gives the picture and the
    /// map's offset.
    pub(super) fn lead(&self) -> usize {
        (self.entrants.iter().position(Entrant::is_local)).unwrap_or(0)
    }

    pub(super) fn has(&self, kind: fn(&Entrant) -> bool) -> bool {
        self.entrants.iter().any(kind)
    }

    /// The lane and the quarter of its drum, from the left, that `button` on `device` strikes.
    pub(super) fn struck(&self, device: u32, button: Button) -> Option<(usize, usize)> {
        let mut lanes = self.entrants.iter().enumerate();
        lanes.find_map(|(lane, entrant)| match &entrant.source {
            InputSource::Local(keys) => Some((lane, keys.key_of(device, button)? as usize)),
            InputSource::Recorded(_) | InputSource::Stream { .. } => None,
        })
    }

    /// The players of an attempt that starts at `position`. Recordings are heard only if nobody
    /// drums, and streams never, since they run behind the song.
    pub(super) fn players(&mut self, position: SongTime, scroll_speed: u16) -> Vec<Player> {
        let is_live = self.has(Entrant::is_local);
        let player = |entrant: &mut Entrant| {
            if entrant.is_local() {
                entrant.setup.use_scroll_speed(scroll_speed);
            } else if let InputSource::Stream { known_until } = &mut entrant.source {
                *known_until = position.min(entrant.setup.start());
            }
            let player = Player::new(entrant.setup.prepared.clone(), entrant.source.clone());
            let player = player.with_offset(entrant.offset_ms);
            match entrant.is_streamed() || is_live && entrant.is_recorded() {
                true => player.silent(),
                false => player,
            }
        };
        self.entrants.iter_mut().map(player).collect()
    }

    pub(super) fn view(&self) -> LanesView {
        let players = (self.entrants.iter()).map(|one| (&one.name[..], &*one.setup.prepared));
        LanesView::new(players, self.criterion)
    }

    /// The same lanes as recordings of the `plays` that they have just made.
    pub(super) fn recorded(&self, plays: &[Play]) -> Self {
        let recording = |(entrant, play): (&Entrant, &Play)| {
            let author = (entrant.setup.author.clone()).unwrap_or(Author::now(&entrant.name));
            Entrant {
                name: entrant.name.clone(),
                ..Entrant::of_replay(entrant.setup.loaded.clone(), play, author)
            }
        };
        Self {
            entrants: self.entrants.iter().zip(plays).map(recording).collect(),
            criterion: self.criterion,
            skips_intro: false,
        }
    }

    /// The first of these recorded lanes, and the others as its rivals in an export.
    pub(crate) fn for_export(&self) -> (Setup, Vec<Rival>) {
        let rival = |entrant: &Entrant| Rival {
            name: entrant.name.clone(),
            prepared: entrant.setup.prepared.clone(),
            presses: entrant.setup.presses.clone().unwrap_or_default(),
        };
        let rivals = self.entrants[1..].iter().map(rival).collect();
        let Entrant { name, setup, .. } = &self.entrants[0];
        let mut first = setup.clone();
        first.author.get_or_insert_default().player = name.clone();
        (first, rivals)
    }
}
