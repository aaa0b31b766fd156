//! Sending plays to clubs, and telling the player what became of them.

use std::path::PathBuf;

use super::context::Context;
use crate::club::client::{ClubEvent, Outcome};
use crate::store::scores::unix_now;
use crate::store::songs::Loaded;
use crate::taiko::play::Play;
use crate::taiko::replay::Replay;

impl Context {
    /// Saves the player's finished `play` of `loaded`, and sends it to the clubs that they chose.
    /// Returns where its replay is being saved.
    pub(in crate::app) fn keep_own_play(&mut self, loaded: &Loaded, play: &Play) -> PathBuf {
        let player = &self.settings.player;
        let is_wanted = self.clubs.joined().iter().any(|club| club.sends_plays);
        if is_wanted && !play.prepared().mods().plays_itself() {
            (self.clubs).submit(loaded, Replay::of(play, player, unix_now()), player);
        }
        self.scores.save_play(play, player)
    }

    pub(super) fn follow_clubs(&mut self) {
        for event in self.clubs.poll() {
            match event {
                ClubEvent::Joined(name) => self.toasts.tell(format!("You have joined {name}.")),
                ClubEvent::Failed(error) => self.toasts.warn(error),
                ClubEvent::Sent(fingerprint, outcome) => {
                    let mut joined = self.clubs.joined().iter();
                    let club = joined.find(|club| club.link.fingerprint == fingerprint);
                    let club = club.map_or("the club".into(), |club| club.name.clone());
                    self.tell_outcome(&club, outcome);
                }
            }
        }
    }

    fn tell_outcome(&mut self, club: &str, outcome: Outcome) {
        let toasts = &mut self.toasts;
        match outcome {
            Outcome::Accepted(receipt) if receipt.is_ranked => {
                toasts.tell(format!("Your play was sent to {club}."))
            }
            Outcome::Accepted(_) => toasts.tell(format!("Your play was sent to {club}, unranked.")),
            Outcome::Refused(reason) => {
                toasts.warn(format!("Your play was refused by {club}: {reason}"))
            }
            Outcome::Waiting(reason) if reason.may_pass() => {
                toasts.tell(format!("Your plays wait until {club} is back."))
            }
            Outcome::Waiting(reason) => {
                toasts.warn(format!("Your plays wait for {club}: {reason}"))
            }
        }
    }
}
