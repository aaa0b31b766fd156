//! The part of live play that runs on Main, where a press sounds at once whatever Frame is doing.

use rtrb::{Consumer, Producer, RingBuffer};

use super::bindings::Bindings;
use super::hit_sounds::HitSounds;
use super::song::PressClock;
use crate::engine::audio::Voices;
use crate::engine::input::{Button, Input, InputEvent};
use crate::engine::time::SongTime;
use crate::taiko::input::{InputFrame, Key, Keys};
use crate::taiko::play::Play;

/// Changes of keys that can wait for Frame: minutes of the fastest drumming.
const QUEUE_FRAMES: usize = 1 << 14;

/// Gives each press to the first local player whose drum has that button, and starts its sound.
pub struct InputRouter {
    pub(super) clock: PressClock,
    pub(super) voices: Voices,
    pub(super) drummers: Vec<Drummer>,
}

impl InputRouter {
    /// Call with every event as it arrives. It never waits, and allocates nothing.
    pub fn route(&mut self, event: &InputEvent) {
        let (Input::Pressed(button) | Input::Released(button)) = event.input else {
            return;
        };
        let owner = self.drummers.iter_mut().find_map(|drummer| {
            let key = drummer.bindings.key_of(event.device, button)?;
            Some((drummer, key))
        });
        let Some((drummer, key)) = owner else {
            return;
        };
        let (time, is_paused) = self.clock.read(event.at, drummer.offset_ms);
        if matches!(event.input, Input::Pressed(_)) && !is_paused {
            drummer.press(key, (event.device, button), time, &mut self.voices);
        } else {
            drummer.release(key, (event.device, button), time, &mut self.voices);
        }
    }
}

/// A button, with its device.
type Holder = (u32, Button);

/// Turns one player's presses into their input log and their sounds.
pub(super) struct Drummer {
    bindings: Bindings,
    /// The player's own offset, in real milliseconds.
    pub offset_ms: f64,
    /// Main's own run of the rules, which picks each press's sound.
    play: Play,
    sounds: HitSounds,
    log: Producer<InputFrame>,
    /// What holds each key down.
    holders: [Option<Holder>; 4],
}

impl Drummer {
    /// Also returns the other end of its input log.
    pub fn new(bindings: Bindings, play: Play, sounds: HitSounds) -> (Self, Consumer<InputFrame>) {
        let (log, frames) = RingBuffer::new(QUEUE_FRAMES);
        let drummer = Self {
            bindings,
            offset_ms: 0.0,
            play,
            sounds,
            log,
            holders: [None; 4],
        };
        (drummer, frames)
    }

    fn press(&mut self, key: Key, holder: Holder, time: SongTime, voices: &mut Voices) {
        // A key that another button still holds is let go first, so that each press counts.
        if self.holders[key as usize].is_some() {
            self.set(key, None, time, voices);
        }
        self.set(key, Some(holder), time, voices);
    }

    fn release(&mut self, key: Key, holder: Holder, time: SongTime, voices: &mut Voices) {
        if self.holders[key as usize] == Some(holder) {
            self.set(key, None, time, voices);
        }
    }

    fn set(&mut self, key: Key, holder: Option<Holder>, time: SongTime, voices: &mut Voices) {
        self.holders[key as usize] = holder;
        let held = Key::ALL.into_iter().fold(Keys::NONE, |held, key| {
            held.with(key, self.holders[key as usize].is_some())
        });
        let frame = InputFrame::new(time, held);
        // Sounds that no key causes fall due between presses, so Frame plays those.
        let cues = self.play.feed(frame).iter().filter(|cue| cue.key.is_some());
        for (sample, voice) in cues.filter_map(|cue| self.sounds.of(cue)) {
            voices.play(sample, voice);
        }
        _ = self.log.push(frame);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;
    use crate::engine::audio::{Audio, OfflineMixer};
    use crate::engine::input::KeyCode;
    use crate::playback::song::SongPlayback;
    use crate::taiko::chart::osu;
    use crate::taiko::rules::{Mods, Prepared, Rules};

    const F: Button = Button::Key(KeyCode::KeyF);
    const G: Button = Button::Key(KeyCode::KeyG);
    const DON: u8 = 1;

    struct Rig {
        audio: Audio,
        mixer: OfflineMixer,
        song: SongPlayback,
        router: InputRouter,
        logs: Vec<Consumer<InputFrame>>,
    }

    impl Rig {
        fn new(players: impl IntoIterator<Item = Bindings>) -> Self {
            let text = "osu file format v14\n[General]\nMode:1\n[TimingPoints]\n0,500\n[HitObjects]\n0,0,900,1,0\n";
            let chart = Arc::new(osu::parse(text.as_bytes()).unwrap());
            let play = Play::new(Prepared::new(chart, Rules::Stable, Mods::NONE));
            let (mut audio, mixer) = Audio::offline(1000);
            let mut song = SongPlayback::load(&mut audio, None, SongTime::ZERO);
            song.resume(&mut audio);
            let drummer = |bindings| Drummer::new(bindings, play.clone(), HitSounds::default());
            let (drummers, logs) = players.into_iter().map(drummer).unzip();
            let router = InputRouter {
                clock: song.press_clock(),
                voices: audio.voices(),
                drummers,
            };
            Self {
                audio,
                mixer,
                song,
                router,
                logs,
            }
        }

        /// Sends the inputs 10 ms apart.
        fn send(&mut self, device: u32, inputs: impl IntoIterator<Item = Input>) {
            for input in inputs {
                self.mixer.advance(Duration::from_millis(10));
                let at = self.mixer.now();
                self.router.route(&InputEvent { at, device, input });
            }
        }

        fn log(&mut self, player: usize) -> Vec<(f64, u8)> {
            let frames = std::iter::from_fn(|| self.logs[player].pop().ok());
            Vec::from_iter(frames.map(|frame| (frame.time.ms(), frame.held.bits())))
        }
    }

    fn two_dons() -> Bindings {
        Bindings::from_iter([(F, Key::LeftCentre), (G, Key::LeftCentre)])
    }

    #[test]
    fn a_second_button_on_a_held_key_strikes_it_again_and_then_holds_it() {
        let mut rig = Rig::new([two_dons()]);
        rig.send(0, [F, G].map(Input::Pressed));
        rig.send(0, [F, G].map(Input::Released));
        assert_eq!(rig.log(0), [(10.0, DON), (20.0, 0), (20.0, DON), (40.0, 0)]);
    }

    #[test]
    fn in_a_pause_keys_are_let_go_but_not_struck() {
        let mut rig = Rig::new([two_dons()]);
        rig.send(0, [Input::Pressed(F)]);
        rig.song.pause(&mut rig.audio);
        rig.send(0, [Input::Released(F), Input::Pressed(G)]);
        assert_eq!(rig.log(0), [(10.0, DON), (10.0, 0)]);
    }

    #[test]
    fn the_same_button_on_two_devices_goes_to_two_players() {
        let mut rig = Rig::new([two_dons().on_device(1), two_dons().on_device(2)]);
        for device in [2, 3, 1] {
            rig.send(device, [Input::Pressed(F)]);
        }
        assert_eq!([rig.log(0), rig.log(1)], [[(30.0, DON)], [(10.0, DON)]]);
    }
}
