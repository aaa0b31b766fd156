//! The values that a piece has besides its place.

use glam::dvec2;

use super::kind::{Kind, Units};
use super::piece::{Piece, tidy};
use crate::maze::level::Colour;
use crate::maze::level::native::RAPTOR_SPEED;
use crate::maze::level::sizes::{FAN_STRENGTH, MAGNET_STRENGTH, SLIDER_SPEED, TURNER_PERIOD};

/// The seconds that a new timer or gust has.
const FIRST_SECONDS: f64 = 3.0;

/// Something about a piece that is changed in steps. Its name is its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Of a round piece.
    Radius,
    /// Of a switch or a door.
    Colour,
    /// Whether a switch turns its colour on, off, or on for a time.
    Action,
    /// That time.
    Timer,
    /// Whether a door starts open or shut.
    Starts,
    /// Of a raptor or a slider.
    Speed,
    /// How far into its round a slider or a gust starts.
    Phase,
    /// Of a moving wall or a fan.
    Width,
    /// The time that a turner takes to go round.
    Period,
    /// Which way it goes.
    Turns,
    /// Of a fan or a magnet.
    Strength,
    /// Whether a fan is steady or gusts.
    Wind,
    /// How long a gust lasts.
    Blows,
    /// The time between gusts.
    Rests,
    /// Whether ice or sand is a rectangle or a disc.
    Shape,
    /// How many a wall, a patrol or a slider's path has.
    Points,
}

/// A value that is one number among a line's options.
struct Dial {
    option: &'static str,
    index: usize,
    /// What it is if the line does not say.
    usual: Option<f64>,
    step: f64,
    unit: &'static str,
}

impl Piece {
    /// Those that it has now.
    pub fn values(&self) -> Vec<Value> {
        use Value::*;
        let (is_round, has) = (self.points.len() == 1, |name| self.option(name).is_some());
        match self.kind {
            Kind::Wall => vec![Points],
            Kind::Raptor => vec![Speed, Points],
            Kind::Switch if has("for") => vec![Colour, Action, Timer, Radius],
            Kind::Switch => vec![Colour, Action, Radius],
            Kind::Door => vec![Colour, Starts],
            Kind::Slider => vec![Speed, Phase, Width, Points],
            Kind::Turner => vec![Period, Turns, Width],
            Kind::Ice | Kind::Sand if is_round => vec![Shape, Radius],
            Kind::Ice | Kind::Sand => vec![Shape],
            Kind::Fan if has("gust") => vec![Strength, Width, Wind, Blows, Rests, Phase],
            Kind::Fan => vec![Strength, Width, Wind],
            Kind::Magnet => vec![Strength, Radius],
            Kind::Hole if !is_round => vec![],
            Kind::Start | Kind::Block | Kind::Bumper => vec![],
            _ => vec![Radius],
        }
    }

    /// That of a switch or a door.
    pub fn colour(&self) -> Option<Colour> {
        (Colour::ALL.into_iter()).find(|colour| self.option(colour.name()).is_some())
    }

    fn dial(&self, value: Value, units: Units) -> Option<Dial> {
        let (cell, width) = (units.cell, Some(self.usual_width(units)));
        let (option, index, usual, step, unit) = match (value, self.kind) {
            (Value::Timer, _) => ("for", 0, None, 0.5, " s"),
            (Value::Speed, Kind::Raptor) => {
                ("speed", 0, Some(RAPTOR_SPEED), 0.2 * cell, " a second")
            }
            (Value::Speed, _) => ("speed", 0, Some(SLIDER_SPEED), 0.2 * cell, " a second"),
            (Value::Phase, _) => ("phase", 0, Some(0.0), 0.125, ""),
            (Value::Width, Kind::Fan) => ("width", 0, width, 0.25 * cell, ""),
            (Value::Width, _) => ("width", 0, width, 0.08 * cell, ""),
            (Value::Period | Value::Turns, _) => ("period", 0, Some(TURNER_PERIOD), 0.5, " s"),
            (Value::Strength, Kind::Fan) => ("strength", 0, Some(FAN_STRENGTH), 0.1, ""),
            (Value::Strength, _) => ("strength", 0, Some(MAGNET_STRENGTH), 0.2, ""),
            (Value::Blows, _) => ("gust", 0, None, 0.5, " s"),
            (Value::Rests, _) => ("gust", 1, None, 0.5, " s"),
            _ => return None,
        };
        Some(Dial {
            option,
            index,
            usual,
            step,
            unit,
        })
    }

    fn number(&self, dial: &Dial) -> f64 {
        let given = self.option(dial.option).map(|numbers| numbers[dial.index]);
        given.or(dial.usual).unwrap_or_default()
    }

    /// How one of its [`values`](Self::values) reads.
    pub fn reading(&self, value: Value, units: Units) -> String {
        let has = |name| self.option(name).is_some();
        let either = |is_first: bool, words: [&str; 2]| words[usize::from(!is_first)].to_owned();
        if let Some(dial) = self.dial(value, units) {
            let number = self.number(&dial);
            return match (value, self.kind) {
                (Value::Turns, _) => either(number > 0.0, ["Clockwise", "Anticlockwise"]),
                (Value::Strength, Kind::Magnet) => {
                    let verb = either(number < 0.0, ["Pushes", "Pulls"]);
                    format!("{verb} {}", number.abs())
                }
                _ => format!("{}{}", number.abs(), dial.unit),
            };
        }
        match value {
            Value::Radius => self.radius(units).unwrap_or_default().to_string(),
            Value::Colour => format!("{:?}", self.colour().unwrap_or(Colour::Red)),
            Value::Action if has("for") => "On for a time".into(),
            Value::Action => either(has("off"), ["Turns off", "Turns on"]),
            Value::Starts => either(has("open"), ["Open", "Shut"]),
            Value::Wind => either(has("gust"), ["Gusts", "Steady"]),
            Value::Shape => either(self.points.len() == 1, ["Disc", "Rectangle"]),
            _ if self.kind == Kind::Slider => (self.stops().len() + 1).to_string(),
            _ => self.points.len().to_string(),
        }
    }

    /// With one of its [`values`](Self::values) a `step` up (1) or down (-1).
    pub fn stepped(&self, value: Value, step: i32, units: Units) -> Self {
        let mut piece = self.clone();
        let has = |name| self.option(name).is_some();
        let next =
            |number: f64, size: f64| tidy(((number / size).round() + f64::from(step)) * size);
        if let Some(dial) = self.dial(value, units) {
            let old = self.number(&dial);
            let new = match value {
                Value::Turns => -old,
                Value::Period => next(old.abs(), dial.step).copysign(old),
                Value::Phase => next(old, dial.step).rem_euclid(1.0),
                _ => next(old, dial.step),
            };
            let mut numbers = self.option(dial.option).map_or(vec![0.0], Vec::from);
            numbers[dial.index] = new;
            piece.set(dial.option, &numbers);
            if Some(new) == dial.usual {
                piece.unset(dial.option);
            }
            return piece;
        }
        match value {
            Value::Radius => {
                let is_wide = matches!(self.kind, Kind::Magnet | Kind::Ice | Kind::Sand);
                let size = units.cell * if is_wide { 0.25 } else { 0.02 };
                let new = self.radius(units).map(|radius| next(radius, size));
                piece.radius = None;
                piece.radius = new.filter(|_| new != piece.radius(units));
            }
            Value::Colour => {
                let old = self.colour().unwrap_or(Colour::Red);
                let new = Colour::ALL[(old as i32 + step).rem_euclid(4) as usize];
                piece.unset(old.name());
                piece.options.insert(0, (new.name().into(), Vec::new()));
            }
            Value::Action => {
                let old = i32::from(has("for")) + 2 * i32::from(has("off"));
                piece.unset("for");
                piece.unset("off");
                match (old + step).rem_euclid(3) {
                    1 => piece.set("for", &[FIRST_SECONDS]),
                    2 => piece.set("off", &[]),
                    _ => {}
                }
            }
            Value::Starts if has("open") => piece.unset("open"),
            Value::Starts => piece.set("open", &[]),
            Value::Wind if has("gust") => ["gust", "phase"]
                .into_iter()
                .for_each(|name| piece.unset(name)),
            Value::Wind => piece.set("gust", &[FIRST_SECONDS / 2.0; 2]),
            Value::Shape => piece.change_shape(),
            _ => piece.change_length(step, units),
        }
        piece
    }

    fn change_shape(&mut self) {
        let centre = self.centre();
        self.points = match self.radius.take() {
            Some(radius) => vec![(centre - radius).map(tidy), (centre + radius).map(tidy)],
            None => {
                self.radius = Some(tidy((centre - self.points[0]).abs().min_element()));
                vec![centre.map(tidy)]
            }
        };
    }

    /// Takes the last point off its path, or adds one round a corner.
    fn change_length(&mut self, step: i32, units: Units) {
        let mut path = match self.kind {
            Kind::Slider => [vec![self.centre()], self.stops()].concat(),
            _ => self.points.clone(),
        };
        let fewest = if self.kind == Kind::Raptor { 1 } else { 2 };
        let last = path[path.len() - 1];
        if step > 0 {
            let leg = last - path[path.len().saturating_sub(2)];
            let onward = match leg.x.abs() > leg.y.abs() {
                true => dvec2(0.0, leg.x.signum()),
                false => dvec2(-leg.y.signum(), 0.0),
            };
            path.push((last + onward * units.cell).map(tidy));
        } else if path.len() > fewest {
            path.pop();
        }
        match self.kind {
            Kind::Slider => self.set_stops(&path[1..]),
            _ => self.points = path,
        }
    }
}
