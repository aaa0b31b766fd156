//! What a stroke on the board does, with each tool's key and advice.

use crate::engine::input::KeyCode;
use crate::maze::level::edit::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Select,
    Erase,
    Draw(Kind),
}

impl Tool {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Select, Self::Erase]
            .into_iter()
            .chain(Kind::ALL.map(Self::Draw))
    }

    pub fn name(self) -> String {
        match self {
            Self::Select => "Select".into(),
            Self::Erase => "Erase".into(),
            Self::Draw(kind) => kind.name(),
        }
    }

    pub fn key(self) -> KeyCode {
        self.facts().0
    }

    pub fn letter(self) -> String {
        format!("{:?}", self.key()).replacen("Key", "", 1)
    }

    pub fn advice(self) -> &'static str {
        self.facts().1
    }

    fn facts(self) -> (KeyCode, &'static str) {
        use KeyCode::*;
        let kind = match self {
            Self::Select => {
                return (
                    KeyV,
                    "Drag a piece to move it, or one of its dots to reshape it.",
                );
            }
            Self::Erase => {
                return (
                    KeyE,
                    "Click a piece, drag along a wall to cut a gap, or drag over an area.",
                );
            }
            Self::Draw(kind) => kind,
        };
        match kind {
            Kind::Wall => (KeyW, "Drag from one end to the other, at any angle."),
            Kind::Block => (KeyB, "Drag from corner to corner."),
            Kind::Post => (KeyO, "Click to put up a round pillar."),
            Kind::Hole => (
                KeyH,
                "Click for a hole, or drag for a trench. A fast ball skims a narrow one.",
            ),
            Kind::Start => (KeyS, "Click where the ball begins."),
            Kind::Goal => (KeyG, "Click to add a goal. Any one ends the level."),
            Kind::Key => (
                KeyK,
                "Click to add a key. The goal opens when all are taken.",
            ),
            Kind::Checkpoint => (KeyC, "Click to add a place where a lost ball restarts."),
            Kind::Gem => (KeyJ, "Click to add a prize off the fastest route."),
            Kind::Bumper => (
                KeyU,
                "Click for a round bumper, or drag for a bar. It kicks the ball away.",
            ),
            Kind::Raptor => (KeyA, "Drag along its patrol. It costs a life."),
            Kind::Switch => (
                KeyX,
                "Click to add a switch. It moves the doors of its colour.",
            ),
            Kind::Door => (
                KeyD,
                "Drag from one end to the other. A switch of its colour moves it.",
            ),
            Kind::Slider => (
                KeyL,
                "Drag out the wall. Then select it, and drag its blue dot to where it slides.",
            ),
            Kind::Turner => (KeyT, "Drag out the wall. It turns about its blue dot."),
            Kind::Ice => (
                KeyI,
                "Drag from corner to corner. The tilt has little grip on ice.",
            ),
            Kind::Sand => (KeyN, "Drag from corner to corner. Sand slows the ball."),
            Kind::Fan => (KeyF, "Drag the way that it blows, as far as it reaches."),
            Kind::Magnet => (
                KeyM,
                "Click to add a magnet. With a strength below zero it pushes.",
            ),
            Kind::Portal => (KeyQ, "Drag from one end to the other."),
        }
    }
}
