//! Whether a colour-blind player can tell dons from kats.
//!
//! The two tints are far enough apart for everyone. They fail where a skin shows too little of them:
//! under a face that covers the circle, or on a circle that is dark or faint.

use glam::{Mat3, Vec2, Vec3, Vec4, vec2, vec3};
use image::RgbaImage;

use super::problem::{Issue, Problem};
use crate::engine::skin::Layer;
use crate::engine::skin::load::{Prepared, SkinFile};

/// Each kind of note's circle and face.
const NOTES: [[&str; 2]; 2] = [
    ["taikohitcircle", "taikohitcircleoverlay"],
    ["taikobigcircle", "taikobigcircleoverlay"],
];
/// osu!'s tint of a don and a kat, and the mark that Velodon draws on each.
const COLOURS: [([f32; 3], &str); 2] = [
    ([235.0, 69.0, 44.0], "taiko-don-mark"),
    ([67.0, 142.0, 172.0], "taiko-kat-mark"),
];
/// How each sees linear RGB, row by row: Machado, Oliveira and Fernandes (2009), at full severity.
const VISIONS: [(&str, [[f32; 3]; 3]); 3] = [
    (
        "protanopia",
        [
            [0.152, 1.053, -0.205],
            [0.115, 0.786, 0.099],
            [-0.004, -0.048, 1.052],
        ],
    ),
    (
        "deuteranopia",
        [
            [0.367, 0.861, -0.228],
            [0.280, 0.673, 0.047],
            [-0.012, 0.043, 0.969],
        ],
    ),
    (
        "tritanopia",
        [
            [1.256, -0.077, -0.179],
            [-0.078, 0.931, 0.148],
            [0.005, 0.691, 0.304],
        ],
    ),
];
/// Colours this far apart in Oklab are told apart at a glance. The pure tints are twice as far.
const DISTINCT: f32 = 0.08;
/// The share of a note that must differ so.
const LEAST_SHARE: f32 = 0.04;
/// A note is at most this many units wide, and is sampled at every second one.
const SIDE: i32 = 160;
const LANE: Vec4 = Vec4::new(0.15, 0.15, 0.15, 0.0);

struct Art<'a> {
    file: &'a SkinFile,
    /// Premultiplied.
    pixels: RgbaImage,
    units: Vec2,
}

/// One problem at most, since both sizes of note usually share their design.
pub fn problem(prepared: &Prepared) -> Option<Problem> {
    let marks = COLOURS.map(|(_, mark)| Art::of(prepared, mark));
    NOTES.into_iter().find_map(|names| {
        let [circle, face] = names.map(|name| Art::of(prepared, name));
        let own = [&circle, &face].into_iter().flatten();
        let file = own
            .map(|art| art.file)
            .find(|file| file.layer == Layer::Skin)?;
        let steps = || {
            (-SIDE / 2..SIDE / 2)
                .step_by(2)
                .map(|unit| unit as f32 + 0.5)
        };
        let points = steps().flat_map(|y| steps().map(move |x| vec2(x, y)));
        let notes = points.map(|point| {
            [0, 1].map(|colour| {
                let tint = (Vec3::from(COLOURS[colour].0) / 255.0).extend(1.0);
                let layers = [
                    (&circle, tint),
                    (&face, Vec4::ONE),
                    (&marks[colour], Vec4::ONE),
                ];
                layers.into_iter().fold(LANE, |below, (art, tint)| {
                    let above = art.as_ref().map_or(Vec4::ZERO, |art| art.at(point)) * tint;
                    above + below * (1.0 - above.w)
                })
            })
        });
        let visible: Vec<_> = notes.filter(|[don, kat]| don.w.max(kat.w) > 0.25).collect();
        let visions = VISIONS
            .iter()
            .filter(|(_, matrix)| !are_distinct(&visible, matrix));
        let visions: Vec<_> = visions.map(|vision| vision.0).collect();
        let visions = match visions.split_last()? {
            (only, []) => only.to_string(),
            (last, others) => format!("{} or {last}", others.join(", ")),
        };
        Some(Problem::new(&file.name, Issue::AlikeNotes { visions }))
    })
}

fn are_distinct(pixels: &[[Vec4; 2]], vision: &[[f32; 3]; 3]) -> bool {
    let seen = |colour: Vec4| oklab((rows(vision) * colour.truncate().powf(2.2)).max(Vec3::ZERO));
    let distinct = (pixels.iter()).filter(|[don, kat]| seen(*don).distance(seen(*kat)) >= DISTINCT);
    distinct.count() as f32 >= pixels.len() as f32 * LEAST_SHARE
}

fn rows(matrix: &[[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(matrix).transpose()
}

/// Björn Ottosson's colour space, in which distance follows what the eye sees.
fn oklab(linear: Vec3) -> Vec3 {
    const TO_CONES: [[f32; 3]; 3] = [
        [0.4122, 0.5363, 0.0514],
        [0.2119, 0.6807, 0.1074],
        [0.0883, 0.2817, 0.6300],
    ];
    const TO_LAB: [[f32; 3]; 3] = [
        [0.2105, 0.7936, -0.0041],
        [1.9780, -2.4286, 0.4506],
        [0.0259, 0.7828, -0.8087],
    ];
    let cones = rows(&TO_CONES) * linear;
    rows(&TO_LAB) * vec3(cones.x.cbrt(), cones.y.cbrt(), cones.z.cbrt())
}

impl<'a> Art<'a> {
    /// The element's first frame.
    fn of(prepared: &'a Prepared, name: &str) -> Option<Self> {
        let mut all = prepared.supplied.iter();
        let supplied = all.find(|supplied| supplied.choice.element.name == name)?;
        let (_, file, picture) = supplied.pictures().next()?;
        Some(Self {
            file,
            pixels: picture.whole(),
            units: picture.units,
        })
    }

    /// Its colour this many units from its centre.
    fn at(&self, point: Vec2) -> Vec4 {
        let size = vec2(self.pixels.width() as f32, self.pixels.height() as f32);
        let place = ((point / self.units + 0.5) * size)
            .floor()
            .as_ivec2()
            .as_uvec2();
        let pixel = self.pixels.get_pixel_checked(place.x, place.y);
        pixel.map_or(Vec4::ZERO, |pixel| {
            Vec4::from(pixel.0.map(f32::from)) / 255.0
        })
    }
}
