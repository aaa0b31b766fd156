//! The scores of a running game: known at once, saved by a queue.

use std::ops::Deref;
use std::path::PathBuf;

use super::book::ScoreBook;
use super::change::Change;
use super::collections::CollectionEdit;
use super::files::ScoreFiles;
use super::maps::Switches;
use super::records::Records;
use super::score::{Measurement, Score};
use crate::engine::files::read_file;
use crate::store::home::Home;
use crate::store::saving::SaveQueue;
use crate::store::settings::MAX_OFFSET_MS;
use crate::taiko::play::Play;
use crate::taiko::rating::Rating;
use crate::taiko::replay::{MAX_REPLAY_BYTES, Replay};
use crate::taiko::rules::Prepared;

/// The current [`Records`], by `Deref`. Only [`Self::open`] touches a file on the caller's thread.
/// Dropping it waits for the last save.
pub struct LiveScores {
    records: Records,
    revision: u64,
    home: Home,
    /// Replays that wait for the scores to be read, each with its score and its file.
    watched: Vec<(Score, Replay, PathBuf)>,
    /// Scores that join the records at the next poll.
    unlisted: Vec<Change>,
    /// The changes that the next records from the queue may lack, each with its number there.
    recent: Vec<(u64, Change)>,
    queue: SaveQueue<ScoreFiles>,
}

impl LiveScores {
    /// Reads the offsets, switches and favourites of `home` now, so that a play can start at once.
    /// The rest comes in a later [`Self::poll`], as does any fault.
    pub fn open(home: &Home) -> Self {
        let book = (ScoreBook::file(home).exists()).then(|| ScoreBook::open(home));
        let read = book.and_then(|book| book.ok()?.choices().ok());
        let mut records = read.unwrap_or_default();
        let queue = SaveQueue::open(home, ScoreFiles::new(home), |change| records.apply(change));
        Self {
            records,
            revision: 0,
            home: home.clone(),
            watched: Vec::new(),
            unlisted: Vec::new(),
            recent: Vec::new(),
            queue,
        }
    }

    /// Has a finished play saved as a replay file and a score, and returns the file's path.
    /// Autoplay gets the file but no score.
    ///
    /// The score joins the records in the next [`Self::poll`], so right after this call
    /// [`Records::best`] is still the best before this play.
    pub fn save_play(&mut self, play: &Play, player: &str) -> PathBuf {
        let offset_ms = self.offset_ms(&play.chart().info.md5);
        self.save(play, Score::now(play, player, offset_ms))
    }

    /// Like [`Self::save_play`], for someone else who played on this machine. It is listed with
    /// the chart's scores, and counts for neither the profile nor the coach.
    pub fn save_guest_play(&mut self, play: &Play, player: &str) -> PathBuf {
        let score = Score {
            is_own: false,
            suggested_offset_ms: None,
            ..Score::now(play, player, 0.0)
        };
        self.save(play, score)
    }

    fn save(&mut self, play: &Play, mut score: Score) -> PathBuf {
        let replay = Replay::of(play, &score.player, score.played_at);
        let path = ScoreBook::replays_folder(&self.home).join(&score.id);
        if score.summary.mods.plays_itself() {
            (self.queue).push(move || Change::Replay(score.id, replay.write()));
            return path;
        }
        let prepared = play.prepared().clone();
        self.add_score(score.clone(), move || {
            score.pp = Rating::gives_pp(&prepared)
                .then(|| Rating::of(prepared.chart(), prepared.mods()).pp(&score.summary));
            Change::Score(score.into(), Some(replay.write()))
        });
        path
    }

    /// Adds the score of `replay`, which was read from `file`, and keeps a copy of the file.
    /// Autoplay, and a play that is listed or was deleted, add nothing.
    pub fn keep_replay(&mut self, replay: &Replay, file: PathBuf, own_name: &str) {
        if !replay.mods.plays_itself() {
            let score = Score::of_replay(replay, own_name);
            self.watched.push((score, replay.clone(), file));
            self.add_watched();
        }
    }

    /// Takes `score` off the list, and no import brings it back. Its replay stays.
    pub fn delete_score(&mut self, score: &Score) {
        self.change(Change::Deleted(score.clone().into(), true));
    }

    /// Undoes [`Self::delete_score`].
    pub fn restore_score(&mut self, score: &Score) {
        self.change(Change::Deleted(score.clone().into(), false));
    }

    /// Saves figures that were worked out.
    pub fn fill_in(&mut self, measured: Vec<Measurement>) {
        if !measured.is_empty() {
            self.change(Change::Measured(measured));
        }
    }

    /// Where the replay of `score` is, if it has one. osu! may have deleted the file since.
    pub fn replay_path(&self, score: &Score) -> Option<PathBuf> {
        ScoreBook::replay_path(&self.home, score)
    }

    /// Makes an empty collection, unless there is one with this name.
    pub fn create_collection(&mut self, name: &str) {
        self.edit_collection(CollectionEdit::Create(name.into()));
    }

    /// Gives a collection another name. If that is taken, the two become one.
    pub fn rename_collection(&mut self, old: &str, new: &str) {
        self.edit_collection(CollectionEdit::Rename(old.into(), new.into()));
    }

    /// Deletes a collection, and no import brings it back.
    pub fn delete_collection(&mut self, name: &str) {
        self.edit_collection(CollectionEdit::Delete(name.into()));
    }

    /// Puts the charts with these MD5s in a collection, which is made if need be.
    pub fn add_to_collection(&mut self, name: &str, maps: Vec<String>) {
        self.edit_collection(CollectionEdit::Add(name.into(), maps));
    }

    /// Takes them out of it, and no import puts them back.
    pub fn remove_from_collection(&mut self, name: &str, maps: Vec<String>) {
        self.edit_collection(CollectionEdit::Remove(name.into(), maps));
    }

    /// Sets the switches of the chart with this MD5.
    pub fn set_switches(&mut self, md5: &str, switches: Switches) {
        self.change(Change::Switches(md5.into(), switches));
    }

    /// Where the replay of the player's best play of this chart under these rules is.
    pub fn best_replay(&self, prepared: &Prepared) -> Option<PathBuf> {
        let best = self.best(&prepared.chart().info.md5, prepared.rules())?;
        self.replay_path(best)
    }

    /// Sets the offset of the chart with this MD5, within [`MAX_OFFSET_MS`].
    pub fn set_offset(&mut self, md5: &str, ms: f64) {
        if ms.is_finite() {
            self.change(Change::Offset(
                md5.into(),
                ms.clamp(-MAX_OFFSET_MS, MAX_OFFSET_MS),
            ));
        }
    }

    /// Makes the song with this key a favourite, or not.
    pub fn set_favourite(&mut self, song: &str, is_favourite: bool) {
        self.change(Change::Favourite(song.into(), is_favourite));
    }

    /// Takes in the queue's news. Call once a frame.
    pub fn poll(&mut self) {
        self.revision += self.unlisted.len() as u64;
        (self.unlisted.drain(..)).for_each(|score| self.records.apply(&score));
        loop {
            let read = self.queue.poll();
            (self.recent).retain(|(number, _)| !self.queue.has_tried(*number));
            let Some(mut records) = read else {
                return self.add_watched();
            };
            (self.recent.iter()).for_each(|(_, change)| records.apply(change));
            self.revision += 1;
            // Freeing years of scores would take a frame.
            (self.queue).discard(std::mem::replace(&mut self.records, records));
        }
    }

    /// Changes whenever the records do.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Why something is not saved or the book cannot be read, while that lasts.
    pub fn fault(&self) -> Option<&str> {
        self.queue.fault()
    }

    /// Whether [`Self::poll`] has the scores, and has heard of a try at every change.
    pub fn is_idle(&self) -> bool {
        self.queue.is_idle()
    }

    /// Waits for a try at everything unsaved and a look at the file, and polls.
    pub fn flush(&mut self) {
        self.queue.flush();
        self.poll();
    }

    /// Lists `score` at the next poll, and saves what `complete` makes of it on the worker.
    fn add_score(&mut self, score: Score, complete: impl FnOnce() -> Change + Send + 'static) {
        let listed = Change::Score(score.into(), None);
        self.recent
            .push((self.queue.push(complete), listed.clone()));
        self.unlisted.push(listed);
    }

    fn add_watched(&mut self) {
        if !self.queue.has_tried(0) {
            return;
        }
        for (score, replay, file) in std::mem::take(&mut self.watched) {
            let is_same = |known: &Score| {
                known.played_at == score.played_at && known.fingerprint() == score.id
            };
            if !self.knows(&score) && !self.scores(&score.md5).iter().any(is_same) {
                self.add_score(score.clone(), move || {
                    let bytes = read_file(&file, MAX_REPLAY_BYTES);
                    Change::Score(score.into(), Some(bytes.unwrap_or_else(|_| replay.write())))
                });
            }
        }
    }

    fn edit_collection(&mut self, edit: CollectionEdit) {
        self.change(Change::Collection(edit));
    }

    fn change(&mut self, change: Change) {
        self.revision += 1;
        self.records.apply(&change);
        let saved = change.clone();
        self.recent.push((self.queue.push(|| saved), change));
    }
}

impl Deref for LiveScores {
    type Target = Records;

    fn deref(&self) -> &Records {
        &self.records
    }
}
