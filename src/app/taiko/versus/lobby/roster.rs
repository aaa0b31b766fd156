//! Who has joined a lobby, and the lineup that they make.

use anyhow::bail;

use crate::app::taiko::setup::Setup;
use crate::app::taiko::versus::lineup::{Entrant, Lineup, LineupError};
use crate::app::taiko::versus::request::Seating;
use crate::engine::input::Button;
use crate::store::seats::{Drum, SEATS, Seats};
use crate::store::settings::{Keys, Settings};
use crate::store::songs::Loaded;
use crate::taiko::rules::Mods;
use crate::taiko::versus::{MAX_LANES, with_speed_of};

pub struct Roster {
    /// Those that share the song, the easiest first.
    pub difficulties: Vec<Loaded>,
    pub seats: Seats,
    pub seating: Seating,
    /// Each seat's place in `difficulties`.
    pub chosen: [usize; SEATS],
    pub rivals: Vec<Entrant>,
    /// The mods that set the song's speed.
    pub speed: Mods,
}

impl Roster {
    /// The first seat gets the `selected` difficulty, and so does each that remembers no other.
    pub fn new(
        difficulties: Vec<Loaded>,
        selected: usize,
        seats: Seats,
        seating: Seating,
        mods: &Mods,
    ) -> Self {
        let named = |name: &str| {
            (difficulties.iter()).position(|loaded| loaded.chart.info.difficulty == name)
        };
        let chosen = std::array::from_fn(|seat| {
            let remembered = named(&seats.seats[seat].difficulty).filter(|_| seat > 0);
            remembered.unwrap_or(selected)
        });
        Self {
            difficulties,
            seats,
            seating,
            chosen,
            rivals: Vec::new(),
            speed: match mods.has_steady_rate() {
                true => with_speed_of(Mods::NONE, mods),
                false => Mods::NONE,
            },
        }
    }

    pub fn drum(&self, seat: usize) -> Option<Drum> {
        self.seating.borrow()[seat].clone()
    }

    pub fn set_drum(&self, seat: usize, drum: Option<Drum>) {
        self.seating.borrow_mut()[seat] = drum;
    }

    fn seats_where(&self, is_taken: bool) -> Vec<usize> {
        let seating = self.seating.borrow();
        Vec::from_iter((0..SEATS).filter(|&seat| seating[seat].is_some() == is_taken))
    }

    /// The seats that are taken, in the order of their lanes.
    pub fn joined(&self) -> Vec<usize> {
        self.seats_where(true)
    }

    pub fn first_empty(&self) -> Option<usize> {
        self.seats_where(false).first().copied()
    }

    fn drums(&self) -> Vec<Drum> {
        self.seating.borrow().iter().flatten().cloned().collect()
    }

    /// The seat and the quarter of its drum that `button` on `device` strikes.
    pub fn struck(&self, device: u32, button: Button) -> Option<(usize, usize)> {
        let seating = self.seating.borrow();
        (0..SEATS)
            .find_map(|seat| Some((seat, seating[seat].as_ref()?.quarter_of(device, button)?)))
    }

    /// Seats the player whose free drum has `button`. Returns whether there is one.
    pub fn join_by_strike(&self, device: u32, button: Button, keys: &Keys) -> bool {
        let (empty, taken) = (self.seats_where(false), self.drums());
        let joined = self.seats.joined_by((device, button), keys, &empty, &taken);
        joined.is_some_and(|(seat, drum)| {
            self.set_drum(seat, Some(drum));
            true
        })
    }

    /// The keys that `seat` would get.
    pub fn free_keys(&self, seat: usize, keys: &Keys) -> Option<Drum> {
        self.seats.free_keys(seat, keys, &self.drums())
    }

    pub fn choose(&mut self, seat: usize, difficulty: usize) {
        self.chosen[seat] = difficulty;
        self.seats.seats[seat].difficulty =
            self.difficulties[difficulty].chart.info.difficulty.clone();
    }

    /// Whether any course has a version for two players.
    pub fn has_parts(&self) -> bool {
        (self.difficulties.iter()).any(|course| course.part(&self.difficulties, 1).is_some())
    }

    /// What `seat` plays. Several players take the two parts of their courses in turn.
    pub fn chart_of(&self, seat: usize) -> &Loaded {
        let (course, joined) = (&self.difficulties[self.chosen[seat]], self.joined());
        let turn = joined.iter().position(|&other| other == seat);
        let turn = turn.filter(|_| joined.len() > 1 && !self.seats.ignores_parts);
        let part = turn.and_then(|turn| course.part(&self.difficulties, turn));
        part.unwrap_or(course)
    }

    /// Adds `rival` if it can share the song. The first rival sets the speed.
    pub fn add_rival(&mut self, rival: Entrant) -> anyhow::Result<()> {
        let (mods, lanes) = (
            *rival.setup.prepared.mods(),
            self.joined().len() + self.rivals.len(),
        );
        if lanes >= MAX_LANES {
            bail!(LineupError::Count(lanes + 1));
        } else if !mods.has_steady_rate() {
            bail!(LineupError::VaryingRate(rival.name));
        }
        match self.rivals.first() {
            Some(first) => _ = Lineup::new(vec![rival.clone(), first.clone()])?,
            None => self.speed = with_speed_of(Mods::NONE, &mods),
        }
        self.rivals.push(rival);
        Ok(())
    }

    /// All who have Random get the same notes, from `seed`.
    pub fn lineup(&self, settings: &Settings, seed: i32) -> Result<Lineup, LineupError> {
        let player = |seat: usize| {
            let (loaded, own) = (self.chart_of(seat).clone(), &self.seats.seats[seat]);
            let rules = settings.play.rules.for_format(loaded.chart.info.format);
            let setup = Setup::new(
                loaded,
                rules,
                with_speed_of(own.mods, &self.speed).seeded(seed),
            );
            let name = self.seats.name(seat, &settings.player);
            Some(Entrant {
                offset_ms: own.offset_ms,
                ..Entrant::at_drum(setup, &name, &self.drum(seat)?)
            })
        };
        let players = self.joined().into_iter().filter_map(player);
        let mut lineup = Lineup::new(players.chain(self.rivals.iter().cloned()).collect())?;
        lineup.criterion = self.seats.criterion.unwrap_or(lineup.criterion);
        Ok(lineup)
    }
}
