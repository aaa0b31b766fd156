//! One piece as its line describes it, and moving, reshaping and turning it.

use glam::{DVec2, dvec2};

use super::kind::{Kind, Units};
use crate::maze::level::options::Options;
use crate::maze::level::sizes::{BUMPER_RADIUS, CELL, HOLE_RADIUS};
use crate::maze::level::{Colour, Disc, Raptor, Wall};

/// The cells between the holes of a trench.
const HOLE_SPACING: f64 = 0.25;

/// One thing on the board. A hole with two points is a trench or a pit, and they are its corners.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// What it is.
    pub kind: Kind,
    /// Its middle, its ends, its corners or its path. There is at least one.
    pub points: Vec<DVec2>,
    pub(super) radius: Option<f64>,
    /// The names on its line, each with its numbers. A raptor's speed is among them.
    pub(super) options: Vec<(String, Vec<f64>)>,
}

/// Without the rounding errors that would fill a line with digits.
pub(super) fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

impl Piece {
    pub(super) fn plain(kind: Kind, points: Vec<DVec2>) -> Self {
        Self {
            kind,
            points,
            radius: None,
            options: Vec::new(),
        }
    }

    /// What a stroke makes. With no length, a kind that needs some gets one cell.
    pub fn stroke(kind: Kind, [from, to]: [DVec2; 2], colour: Colour, units: Units) -> Self {
        use Kind::*;
        let [from, to] = [from, to].map(|point| point.map(tidy));
        let beyond = |is_flat: bool| if is_flat { units.cell } else { 0.0 };
        let points = match kind {
            Hole | Bumper if from != to => vec![from, to],
            Block | Ice | Sand => {
                let size = dvec2(beyond(from.x == to.x), beyond(from.y == to.y));
                vec![from, to + size]
            }
            Wall | Raptor | Door | Slider | Turner | Fan | Portal => {
                vec![from, to + dvec2(beyond(from == to), 0.0)]
            }
            _ => vec![to],
        };
        let mut piece = Self::plain(kind, points);
        if matches!(kind, Switch | Door) {
            piece.set(colour.name(), &[]);
        } else if kind == Slider {
            let along = piece.points[1] - from;
            let across = if along.x.abs() < along.y.abs() {
                DVec2::X
            } else {
                DVec2::Y
            };
            piece.set("by", &(across * units.cell).to_array());
        }
        piece
    }

    /// From the `text` after its line's first word.
    pub(super) fn read(kind: Kind, text: &str) -> Option<Self> {
        let line = Options::read(text, "").ok()?;
        let (pairs, odd) = line.numbers.as_chunks::<2>();
        let named = line.named.iter().cloned();
        Some(Self {
            kind,
            points: pairs.iter().copied().map(DVec2::from).collect(),
            radius: odd.first().copied(),
            options: (named.map(|(name, numbers)| (name.to_lowercase(), numbers))).collect(),
        })
    }

    /// Its line. The format has none for a trench, so that takes one for each hole.
    pub(super) fn lines(&self, units: Units) -> impl Iterator<Item = String> {
        let trench = match self.points[..] {
            [a, b] if self.kind == Kind::Hole => Some((a.min(b), a.max(b))),
            _ => None,
        };
        let gaps = trench.map_or(DVec2::ZERO, |(low, high)| {
            ((high - low) / (HOLE_SPACING * CELL / units.scale) - 1e-6).ceil()
        });
        let steps = (0..=gaps.y as usize)
            .flat_map(move |y| (0..=gaps.x as usize).map(move |x| dvec2(x as f64, y as f64)));
        steps.map(move |step| match trench {
            Some((low, high)) => {
                self.line_at(&[(low + (high - low) * step / gaps.max(DVec2::ONE)).map(tidy)])
            }
            None => self.line_at(&self.points),
        })
    }

    pub(super) fn line_at(&self, points: &[DVec2]) -> String {
        let mut words = vec![self.kind.name().to_lowercase()];
        let numbers = points.iter().flat_map(DVec2::to_array).chain(self.radius);
        words.extend(numbers.map(|number| number.to_string()));
        // A raptor's speed has a line of its own.
        for (name, numbers) in self.options.iter().filter(|_| self.kind != Kind::Raptor) {
            words.push(name.clone());
            words.extend(numbers.iter().map(f64::to_string));
        }
        words.join(" ")
    }

    pub(super) fn option(&self, name: &str) -> Option<&[f64]> {
        let found = self.options.iter().find(|option| option.0 == name);
        found.map(|option| &option.1[..])
    }

    pub(super) fn set(&mut self, name: &str, numbers: &[f64]) {
        match self.options.iter_mut().find(|option| option.0 == name) {
            Some(option) => option.1 = numbers.into(),
            None => self.options.push((name.into(), numbers.into())),
        }
    }

    pub(super) fn unset(&mut self, name: &str) {
        self.options.retain(|option| option.0 != name);
    }

    /// The middle of its points.
    pub fn centre(&self) -> DVec2 {
        let points = || self.points.iter().copied();
        let first = self.points[0];
        (points().fold(first, DVec2::min)).midpoint(points().fold(first, DVec2::max))
    }

    pub(super) fn radius(&self, units: Units) -> Option<f64> {
        let usual = self.kind.usual_radius().map(|radius| radius / units.scale);
        self.radius.or(usual.map(tidy))
    }

    pub(super) fn usual_width(&self, units: Units) -> f64 {
        match self.kind {
            Kind::Fan => tidy(CELL / units.scale),
            _ => units.thickness,
        }
    }

    /// Where a slider's middle goes, or what a turner turns about.
    pub fn stops(&self) -> Vec<DVec2> {
        match (self.kind, self.option("by"), self.option("about")) {
            (Kind::Slider, Some(offsets), _) => (offsets.as_chunks::<2>().0.iter())
                .map(|&offset| self.centre() + DVec2::from(offset))
                .collect(),
            (Kind::Turner, _, Some(&[x, y])) => vec![dvec2(x, y)],
            (Kind::Turner, ..) => vec![self.centre()],
            _ => Vec::new(),
        }
    }

    /// Call it after the points have been set.
    pub(super) fn set_stops(&mut self, stops: &[DVec2]) {
        let centre = self.centre().map(tidy);
        match (self.kind, stops) {
            (Kind::Slider, _) => {
                let offsets = stops.iter().flat_map(|&stop| (stop - centre).to_array());
                self.set("by", &offsets.map(tidy).collect::<Vec<_>>());
            }
            (Kind::Turner, [pivot]) if pivot.map(tidy) == centre => self.unset("about"),
            (Kind::Turner, [pivot]) => self.set("about", &pivot.map(tidy).to_array()),
            _ => {}
        }
    }

    /// What it covers.
    pub fn shapes(&self, units: Units) -> Vec<Wall> {
        let (points, radius) = (&self.points, self.radius(units));
        let width = self
            .option("width")
            .map_or(self.usual_width(units), |width| width[0]);
        let last = points[points.len() - 1];
        let round = match self.kind {
            Kind::Hole => HOLE_RADIUS,
            Kind::Bumper => BUMPER_RADIUS,
            Kind::Raptor => Raptor::REACH - 1.0,
            Kind::Start => 1.0,
            _ => 0.0,
        } / units.scale;
        let leg = |from, to| match self.kind {
            kind if kind.is_area() => Wall {
                round,
                ..Wall::block(from, to)
            },
            Kind::Bumper | Kind::Raptor | Kind::Start => Wall::capsule(from, to, round),
            Kind::Fan => {
                let mut stream = Wall::capsule(from, to, 0.0);
                stream.half.y = width / 2.0;
                stream
            }
            _ => Wall::line(from, to, width),
        };
        match radius {
            Some(radius) if points.len() == 1 || self.kind == Kind::Portal => (points.iter())
                .map(|&centre| Wall::post(Disc::new(centre, radius)))
                .collect(),
            _ if points.len() == 1 => vec![leg(last, last)],
            _ => (points.windows(2).map(|ends| leg(ends[0], ends[1]))).collect(),
        }
    }

    /// The places by which it is reshaped: its points, its [stops](Self::stops), and then its rim.
    pub fn handles(&self, units: Units) -> Vec<DVec2> {
        let rim = self.radius(units).filter(|_| self.points.len() == 1);
        let rim = rim.map(|radius| self.points[0] + dvec2(radius, 0.0));
        (self.points.iter().copied().chain(self.stops()).chain(rim)).collect()
    }

    /// With the handle of this index at `to`. A point or a stop goes to the nearest of a `grid`.
    pub fn reshaped(&self, handle: usize, to: DVec2, grid: f64, units: Units) -> Self {
        let (mut piece, mut stops) = (self.clone(), self.stops());
        let snapped = ((to / grid).round() * grid).map(tidy);
        if let Some(point) = piece.points.get_mut(handle) {
            *point = snapped;
        } else if let Some(stop) = stops.get_mut(handle - self.points.len()) {
            *stop = snapped;
            piece.set_stops(&stops);
        } else {
            let step = units.cell / 50.0;
            let radius = (to.distance(self.points[0]) / step).round() * step;
            piece.radius = Some(tidy(radius));
        }
        piece
    }

    fn mapped(&self, map: impl Fn(DVec2) -> DVec2) -> Self {
        let mut piece = self.clone();
        piece.points = self.points.iter().map(|&at| map(at).map(tidy)).collect();
        piece.set_stops(&self.stops().into_iter().map(map).collect::<Vec<_>>());
        piece
    }

    /// The same, further along by `offset`.
    pub fn moved(&self, offset: DVec2) -> Self {
        self.mapped(|point| point + offset)
    }

    /// Turned clockwise about its middle. After a quarter turn a piece that was on the `grid` is
    /// on it again. An area is always upright, and so takes only quarter turns.
    pub fn turned(&self, degrees: f64, grid: f64) -> Self {
        let centre = self.centre();
        if self.points.len() == 1 {
            self.clone()
        } else if degrees == 90.0 || self.kind.is_area() {
            let turned = self.mapped(|point| centre + (point - centre).perp());
            let shift = (turned.points[0] - self.points[0]) / grid;
            // Rounding one way and then the other keeps it from wandering.
            let is_wide = (self.points[1] - self.points[0]).abs().max_position() == 0;
            let bias = if is_wide { 1e-3 } else { -1e-3 };
            turned.moved(((shift + bias).round() - shift) * grid)
        } else {
            let turn = DVec2::from_angle(degrees.to_radians());
            self.mapped(|point| ((centre + turn.rotate(point - centre)) * 1e3).round() / 1e3)
        }
    }
}
