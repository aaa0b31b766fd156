//! What a player does.

use std::path::Path;

use velodon::engine::input::{Button, Input, KeyCode, MouseButton};
use velodon::engine::sprite::Vec2;

use super::game::Game;

/// More widgets than any screen has.
const MOST_TABS: usize = 500;

/// A letter, a digit, `Up`, `ctrl`, `shift`, `alt`, or the name of a [`KeyCode`].
fn key(name: &str) -> Button {
    let code = match name {
        "Up" | "Down" | "Left" | "Right" => format!("Arrow{name}"),
        "ctrl" => "ControlLeft".into(),
        "shift" => "ShiftLeft".into(),
        "alt" => "AltLeft".into(),
        _ if name.len() > 1 => name.into(),
        _ if name.parse::<u8>().is_ok() => format!("Digit{name}"),
        _ => format!("Key{}", name.to_uppercase()),
    };
    Button::Key(serde_json::from_value::<KeyCode>(code.into()).expect(name))
}

impl Game {
    /// Presses and releases each of `keys`, such as `"Down Enter ctrl+a d F1"`. A letter also types
    /// if a field wants text. The drum is `d f j k`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split_whitespace() {
            for name in chord.split('+') {
                self.send(Input::Pressed(key(name)));
                if name.len() == 1 && self.desktop.window().has_text_input() {
                    self.send(Input::Text(name.into()));
                }
            }
            for name in chord.rsplit('+') {
                self.send(Input::Released(key(name)));
            }
            self.settle();
        }
        self
    }

    /// Presses each group of keys, and checks the title that it leads to.
    #[track_caller]
    pub fn walk(&mut self, steps: &[(&str, &str)]) -> &mut Self {
        for (keys, title) in steps {
            self.press(keys).assert_title(title);
        }
        self
    }

    /// Presses and releases a button of the mouse, a pad or a MIDI kit.
    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.send(Input::Pressed(button)).frame(0);
        self.send(Input::Released(button)).settle()
    }

    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        assert!(
            self.desktop.window().has_text_input(),
            "no field wants text"
        );
        self.send(Input::Text(text.into())).settle()
    }

    /// Presses Tab until the widget called `label` has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..MOST_TABS {
            if self.focus() == label {
                return self;
            }
            self.press("Tab");
        }
        panic!("Tab never reaches {label:?}; {}", self.describe());
    }

    /// The middle of the widget called `label`, or else of the last text that reads so, in pixels.
    /// It must be in view.
    #[track_caller]
    pub fn place_of(&mut self, label: &str) -> Vec2 {
        let ui = &self.cx().ui;
        let texts = ui.transcript.iter().flatten().rev();
        let found = (ui
            .widgets()
            .chain(texts.map(|(text, place)| (&text[..], *place))))
        .find(|(name, place)| *name == label && !place.is_empty())
        .map(|(_, place)| place.centre());
        let Some(place) = found else {
            panic!(
                "no {label:?} is in view among {:?}; {}",
                self.labels(),
                self.describe()
            );
        };
        place
    }

    /// Moves the pointer to `pixel`, in more than one event as a mouse does.
    pub fn point_at(&mut self, pixel: Vec2) -> &mut Self {
        self.send(Input::Pointer(pixel + 0.25));
        self.send(Input::Pointer(pixel)).settle()
    }

    /// Clicks at [`Self::place_of`].
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let pixel = self.place_of(label);
        self.click_at(pixel)
    }

    /// Points at the value called `label`, and takes it one step up.
    #[track_caller]
    pub fn raise(&mut self, label: &str) -> &mut Self {
        let pixel = self.place_of(label);
        self.point_at(pixel).press("Right")
    }

    pub fn click_at(&mut self, pixel: Vec2) -> &mut Self {
        self.point_at(pixel).tap(Button::Mouse(MouseButton::Left))
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        let left = Button::Mouse(MouseButton::Left);
        self.point_at(from).send(Input::Pressed(left)).settle();
        self.point_at(to).send(Input::Released(left)).settle()
    }

    /// Turns the wheel by `lines`, positive away from the user.
    pub fn wheel(&mut self, lines: f32) -> &mut Self {
        self.send(Input::Scroll(lines)).settle()
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.send(Input::Dropped(path.into())).settle()
    }
}
