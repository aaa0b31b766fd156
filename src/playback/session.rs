//! One song, and everyone who plays it.

use std::time::Instant;

use super::drummer::InputRouter;
use super::offsets::Offsets;
use super::player::Player;
use super::song::SongPlayback;
use super::storyboard_sounds::StoryboardSounds;
use crate::engine::audio::{Audio, Song};
use crate::engine::skin::load::Sounds;
use crate::engine::time::SongTime;

/// The loop that live play, replays, practice, the workshop and export share.
///
/// Give its [`input_router`](Self::input_router) to Main, resume its [`song`](Self::song_mut), and
/// call [`advance`](Self::advance) each frame. One player leads: the first local one, or else the
/// first. Their chart and mods set the song's rate and volume.
pub struct Session {
    song: SongPlayback,
    players: Vec<Player>,
    /// The index of the player who leads.
    lead: usize,
    storyboard: StoryboardSounds,
    now: SongTime,
}

impl Session {
    /// Loads `song`, paused at `position`. The players are heard with the skin's `sounds`.
    pub fn new(
        audio: &mut Audio,
        song: Option<Song>,
        mut players: Vec<Player>,
        sounds: &Sounds,
        offsets: Offsets,
        position: SongTime,
    ) -> Self {
        let mut song = SongPlayback::load(audio, song, position);
        song.set_offsets(offsets);
        let lead = players.iter().position(Player::is_local).unwrap_or(0);
        if let Some(lead) = players.get(lead) {
            song.set_mods(audio, lead.play().prepared().mods());
        }
        for (number, player) in players.iter_mut().enumerate() {
            player.join(number == lead);
        }
        let mut session = Self {
            song,
            players,
            lead,
            storyboard: StoryboardSounds::default(),
            now: position,
        };
        session.set_sounds(sounds);
        session.seek_players(audio);
        session
    }

    /// What must see each input event on Main, if any player is local. Ask for it once.
    pub fn input_router(&mut self, audio: &mut Audio) -> Option<InputRouter> {
        let drummers = Vec::from_iter(self.players.iter_mut().filter_map(Player::drummer));
        (!drummers.is_empty()).then(|| InputRouter {
            clock: self.song.press_clock(),
            voices: audio.voices(),
            drummers,
        })
    }

    /// The song that all its players follow.
    pub fn song(&self) -> &SongPlayback {
        &self.song
    }

    /// The song, to pause, resume or slow down.
    pub fn song_mut(&mut self) -> &mut SongPlayback {
        &mut self.song
    }

    /// The players, in the order in which they were given.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The players, to give a stream its presses.
    pub fn players_mut(&mut self) -> &mut [Player] {
        &mut self.players
    }

    /// The song time that the frame shows.
    pub fn now(&self) -> SongTime {
        self.now
    }

    /// Uses other samples for the sounds that Main does not start, from about a second on.
    pub fn set_sounds(&mut self, sounds: &Sounds) {
        for (number, player) in self.players.iter_mut().enumerate() {
            player.set_sounds(sounds, number);
        }
    }

    /// Plays these samples with the song. The leading player's play chooses between Pass and Fail.
    pub fn set_storyboard_sounds(&mut self, sounds: StoryboardSounds) {
        self.storyboard = sounds;
    }

    /// Ends the song, and the storyboard's samples with it.
    pub fn unload(&self, audio: &mut Audio) {
        self.storyboard.cut_off(audio);
        SongPlayback::unload(audio);
    }

    /// Takes the song and the players to `position`, without sounds. With a local player it may
    /// only go forward, as when an intro is skipped.
    pub fn seek(&mut self, audio: &mut Audio, position: SongTime) {
        self.song.seek(audio, position);
        self.seek_players(audio);
    }

    fn seek_players(&mut self, audio: &mut Audio) {
        let (offsets, position) = (self.song.offsets(), self.song.position());
        self.now = offsets.drawn(position, self.song.rate());
        let judged = offsets.judged(position, self.song.rate());
        for player in &mut self.players {
            let [judged, drawn] = player.own_times(judged, self.now, self.song.rate());
            player.seek_apart(judged.min(drawn), drawn);
        }
        self.include_earlier_sounds(0.0);
        self.follow_lead(audio);
    }

    /// Lets the recorded sounds of the last `ms` song milliseconds ring on into a song that starts
    /// in its middle. Call it before the first [`advance`](Self::advance).
    pub fn include_earlier_sounds(&mut self, ms: f64) {
        let from = self.song.position() + self.song.offsets().map - ms;
        for player in &mut self.players {
            player.schedule_sounds_from(from);
        }
    }

    /// Judges the presses so far, for a frame that begins at `now` and will be seen at `seen`.
    /// It allocates nothing.
    pub fn advance(&mut self, audio: &mut Audio, now: Instant, seen: Instant) {
        self.song.resume_if_due(audio, now);
        self.now = self.song.drawn_at(seen);
        let (judged, map_offset_ms) = (self.song.judged_at(now), self.song.offsets().map);
        for player in &mut self.players {
            let [judged, drawn] = player.own_times(judged, self.now, self.song.rate());
            player.advance(audio, judged, drawn, map_offset_ms);
        }
        if let Some(lead) = self.players.get(self.lead) {
            self.storyboard.update(audio, lead.play(), map_offset_ms);
        }
        self.follow_lead(audio);
    }

    /// Applies the mods that change the song's rate or volume as it plays.
    fn follow_lead(&mut self, audio: &mut Audio) {
        let Some(play) = self.players.get(self.lead).map(Player::play) else {
            return;
        };
        if !play.prepared().mods().has_steady_rate() {
            self.song.vary_rate(audio, play.rate_at(play.now()));
        }
        let gain = play.chart().song_volume * play.volumes_at(play.now()).song;
        self.song.set_gain(audio, gain);
    }
}
