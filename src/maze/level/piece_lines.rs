//! The lines of Velodon's own format that take named options.

use glam::DVec2;

use super::draft::{Part, check_range};
use super::fault::Fault;
use super::limits::RADIUS;
use super::moving::{Motion, MovingWall};
use super::options::Options;
use super::pieces::{Action, Colour, Door, Fan, Floor, Gust, Magnet, Patch, Portal, Switch};
use super::shape::{Disc, Wall};
use super::sizes::{
    CELL, FAN_STRENGTH, MAGNET_RADIUS, MAGNET_STRENGTH, PORTAL_RADIUS, SLIDER_SPEED, SWITCH_RADIUS,
    TURNER_PERIOD,
};

pub(super) const USAGES: [&str; 9] = [
    "switch X Y [RADIUS] red|green|blue|yellow [off | for SECONDS]",
    "door X Y X Y red|green|blue|yellow [open]",
    "slider X Y X Y by X Y [X Y ...] [speed CELLS_A_SECOND] [phase SHARE] [width WIDTH]",
    "turner X Y X Y [about X Y] [period SECONDS] [width WIDTH]",
    "ice X Y X Y` or `ice X Y RADIUS",
    "sand X Y X Y` or `sand X Y RADIUS",
    "fan X Y X Y [width WIDTH] [strength TILTS] [gust SECONDS_ON SECONDS_OFF [phase SHARE]]",
    "magnet X Y [RADIUS] [strength TILTS]",
    "portal X Y X Y [RADIUS]",
];

/// The piece that `word` and the `text` after it describe, in units of `scale` radii.
pub(super) fn part(
    (word, usage): (&str, &'static str),
    text: &str,
    scale: f64,
    thickness: f64,
) -> Result<Part, Fault> {
    let mut line = Line {
        options: Options::read(text, usage)?,
        scale,
    };
    let (points, radius) = line.scaled(&line.options.numbers);
    let disc = |centre, usual| Disc::new(centre, radius.unwrap_or(usual));
    let floor = if word == "ice" {
        Floor::Ice
    } else {
        Floor::Sand
    };
    let part = match (word, &points[..], radius) {
        ("switch", &[centre], _) => Part::Switch(Switch {
            disc: disc(centre, SWITCH_RADIUS),
            colour: line.colour()?,
            action: line.action()?,
        }),
        ("door", &[from, to], None) => Part::Door(Door {
            shape: Wall::line(from, to, thickness),
            colour: line.colour()?,
            starts_open: line.options.flag("open")?,
        }),
        ("slider", &[from, to], None) => Part::Mover(MovingWall {
            shape: Wall::line(from, to, line.width(thickness)?),
            motion: line.slide()?,
        }),
        ("turner", &[from, to], None) => Part::Mover(MovingWall {
            shape: Wall::line(from, to, line.width(thickness)?),
            motion: line.turn(from.midpoint(to))?,
        }),
        ("ice" | "sand", &[a, b], None) => Part::Patch(Patch {
            area: Wall::block(a, b),
            floor,
        }),
        ("ice" | "sand", &[centre], Some(radius)) => Part::Patch(Patch {
            area: Wall::post(Disc::new(centre, check_range("radius", radius, RADIUS)?)),
            floor,
        }),
        ("fan", &[from, to], None) if from != to => Part::Fan(line.fan(from, to)?),
        ("magnet", &[centre], _) => Part::Magnet(Magnet {
            disc: disc(centre, MAGNET_RADIUS),
            strength: line.options.number("strength")?.unwrap_or(MAGNET_STRENGTH),
        }),
        ("portal", &[a, b], _) => Part::Portal(Portal {
            ends: [a, b].map(|centre| disc(centre, PORTAL_RADIUS)),
        }),
        _ => return Err(line.options.misuse()),
    };
    line.options.finish().map(|()| part)
}

struct Line<'a> {
    options: Options<'a>,
    scale: f64,
}

impl Line<'_> {
    /// Pairs of `numbers` as points, and the length that is left over.
    fn scaled(&self, numbers: &[f64]) -> (Vec<DVec2>, Option<f64>) {
        let (pairs, odd) = numbers.as_chunks::<2>();
        let points = pairs.iter().map(|&pair| DVec2::from(pair) * self.scale);
        (
            points.collect(),
            odd.first().map(|length| length * self.scale),
        )
    }

    fn colour(&mut self) -> Result<Colour, Fault> {
        for colour in Colour::ALL {
            if self.options.flag(colour.name())? {
                return Ok(colour);
            }
        }
        Err(self.options.misuse())
    }

    fn action(&mut self) -> Result<Action, Fault> {
        Ok(if self.options.flag("off")? {
            Action::Off
        } else {
            self.options.number("for")?.map_or(Action::On, Action::For)
        })
    }

    fn width(&mut self, usual: f64) -> Result<f64, Fault> {
        self.options.number("width")?.map_or(Ok(usual), |width| {
            check_range("width", width * self.scale, RADIUS)
        })
    }

    fn phase(&mut self) -> Result<f64, Fault> {
        let phase = self.options.number("phase")?.unwrap_or(0.0);
        Ok(phase - phase.floor())
    }

    fn slide(&mut self) -> Result<Motion, Fault> {
        let numbers = self.options.list("by").unwrap_or_default();
        let (offsets, odd) = self.scaled(&numbers);
        if odd.is_some() || offsets.iter().all(|&offset| offset == DVec2::ZERO) {
            return Err(self.options.misuse());
        }
        Ok(Motion::Slide {
            path: [DVec2::ZERO].into_iter().chain(offsets).collect(),
            speed: self.options.number("speed")?.unwrap_or(SLIDER_SPEED) * self.scale,
            phase: self.phase()?,
        })
    }

    fn turn(&mut self, middle: DVec2) -> Result<Motion, Fault> {
        let about = self.options.take::<2>("about")?;
        Ok(Motion::Turn {
            pivot: about.map_or(middle, |pivot| DVec2::from(pivot) * self.scale),
            period: self.options.number("period")?.unwrap_or(TURNER_PERIOD),
        })
    }

    fn fan(&mut self, from: DVec2, to: DVec2) -> Result<Fan, Fault> {
        let mut area = Wall::capsule(from, to, 0.0);
        area.half.y = self.width(CELL)? / 2.0;
        let gust = match self.options.take("gust")? {
            Some([on, off]) => Some(Gust {
                on,
                off,
                phase: self.phase()?,
            }),
            None => None,
        };
        Ok(Fan {
            area,
            strength: self.options.number("strength")?.unwrap_or(FAN_STRENGTH),
            gust,
        })
    }
}
