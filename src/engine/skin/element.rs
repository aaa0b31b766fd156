//! What a game asks of a skin.

/// One thing that a skin can supply. Declare these with [`elements!`](crate::elements).
#[derive(Clone, Copy, Debug)]
pub struct Element {
    /// The file name without frame number, `@2x` and extension; for a font, its usual prefix.
    pub name: &'static str,
    /// Which files make it up.
    pub kind: Kind,
    /// One line for skin authors.
    pub about: &'static str,
    /// The usual size of the SD image, as a guide for authors.
    pub usual_size: Option<[u32; 2]>,
    /// Whether a map's folder may supply it.
    pub from_map: bool,
    /// Whether its unnumbered image loses its colour on loading.
    pub grey: bool,
    /// An image wider or higher than this many units is cropped around its centre.
    pub crop: Option<u32>,
    /// The most frames that are used.
    pub max_frames: usize,
    /// What a skin that lacks it supplies instead, before the next skin is asked.
    pub stand_in: Option<&'static Element>,
    /// The element that it is drawn to match. A skin that has that one is not lent this one.
    pub leader: Option<&'static Element>,
    /// Whether only the default skin supplies it.
    pub is_built_in: bool,
    /// Other names for it, tried in each skin after its own.
    pub aliases: &'static [&'static str],
    /// What it means when a skin lacks it.
    pub need: Need,
    /// The largest scale at which it is drawn. Finer detail is dropped on loading.
    pub scale: f32,
    /// Whether it is scaled to cover the screen, whatever its size.
    pub covers_screen: bool,
    key: u64,
}

/// Which files make up an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `name.png`.
    Still,
    /// `name.png`, or else `name-0.png`: an animation as a results screen shows it.
    Poster,
    /// Numbered frames from 0 up to the first gap, or else `name.png`.
    Animation {
        /// What stands between the name and the number.
        separator: &'static str,
    },
    /// `prefix-0.png` to `prefix-9.png`, and the rest of [`GLYPHS`](super::GLYPHS).
    Font {
        /// How its `skin.ini` keys begin: `Score` for `ScorePrefix` and `ScoreOverlap`.
        ini_key: &'static str,
    },
    /// `name.wav`, `.mp3` or `.ogg`.
    Sound,
}

/// What it means when a skin lacks an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A whole skin has it. The default skin's is used, and the author may want to know.
    Expected,
    /// Nothing needs to be drawn or played; the default skin may lack it too.
    Optional,
    /// Nothing is drawn: the default skin's is not lent to other skins.
    Flourish,
    /// Only this game has the element, so few skins do. The default skin's is used.
    Ours,
}

/// The most frames of one animation.
pub const MAX_FRAMES: usize = 1000;

impl Element {
    const fn new(name: &'static str, kind: Kind) -> Self {
        let seed = match kind {
            Kind::Still => hash(FNV_OFFSET, "still"),
            Kind::Poster => hash(FNV_OFFSET, "poster"),
            Kind::Animation { .. } => hash(FNV_OFFSET, "animation"),
            Kind::Font { ini_key } => hash(FNV_OFFSET, ini_key),
            Kind::Sound => hash(FNV_OFFSET, "sound"),
        };
        Self {
            name,
            kind,
            about: "",
            usual_size: None,
            from_map: false,
            grey: false,
            crop: None,
            max_frames: MAX_FRAMES,
            stand_in: None,
            leader: None,
            is_built_in: false,
            aliases: &[],
            need: Need::Expected,
            scale: 1.0,
            covers_screen: false,
            key: hash(seed, name),
        }
    }

    /// A single image.
    pub const fn still(name: &'static str) -> Self {
        Self::new(name, Kind::Still)
    }

    /// A single image, for which an animation's first frame may stand in.
    pub const fn poster(name: &'static str) -> Self {
        Self::new(name, Kind::Poster)
    }

    /// Frames named `name-0`, `name-1` and so on.
    pub const fn animation(name: &'static str) -> Self {
        Self::new(name, Kind::Animation { separator: "-" })
    }

    /// Frames named `name0`, `name1` and so on.
    pub const fn animation_without_hyphen(name: &'static str) -> Self {
        Self::new(name, Kind::Animation { separator: "" })
    }

    /// A number font: `font("Combo", "score")` reads `ComboPrefix`, which defaults to `score`.
    pub const fn font(ini_key: &'static str, usual_prefix: &'static str) -> Self {
        Self::new(usual_prefix, Kind::Font { ini_key })
    }

    /// A sound, by its file's name without the extension.
    pub const fn sound(name: &'static str) -> Self {
        Self::new(name, Kind::Sound)
    }

    /// Sets the description.
    pub const fn about(mut self, about: &'static str) -> Self {
        self.about = about.trim_ascii();
        self
    }

    /// Sets the usual SD size.
    pub const fn size(mut self, width: u32, height: u32) -> Self {
        self.usual_size = Some([width, height]);
        self
    }

    /// Lets a map's folder supply it.
    pub const fn map(mut self) -> Self {
        self.from_map = true;
        self
    }

    /// Turns its unnumbered image grey.
    pub const fn grey(mut self) -> Self {
        self.grey = true;
        self
    }

    /// Crops larger images to `units` square.
    pub const fn crop(mut self, units: u32) -> Self {
        self.crop = Some(units);
        self
    }

    /// Uses no more than `count` frames.
    pub const fn frames(mut self, count: usize) -> Self {
        self.max_frames = count;
        self
    }

    /// Within each skin, falls back to the files of `other`.
    pub const fn or(mut self, other: &'static Element) -> Self {
        self.stand_in = Some(other);
        self
    }

    /// Keeps the default skin's from a skin that has its own `leader`.
    pub const fn with(mut self, leader: &'static Element) -> Self {
        self.leader = Some(leader);
        self
    }

    /// Takes it from the default skin, whatever other skins have.
    pub const fn built_in(mut self) -> Self {
        self.is_built_in = true;
        self.key = hash(self.key, "built in");
        self
    }

    /// Within each skin, also tries these names.
    pub const fn also(mut self, names: &'static [&'static str]) -> Self {
        self.aliases = names;
        self
    }

    /// See [`Need::Optional`].
    pub const fn optional(mut self) -> Self {
        self.need = Need::Optional;
        self
    }

    /// See [`Need::Flourish`].
    pub const fn flourish(mut self) -> Self {
        self.need = Need::Flourish;
        self
    }

    /// See [`Need::Ours`].
    pub const fn ours(mut self) -> Self {
        self.need = Need::Ours;
        self
    }

    /// Sets the largest scale at which it is drawn; the default is 1.
    ///
    /// An image drawn at under half of that shimmers, so declare it again with the smaller scale.
    pub const fn scale(mut self, scale: f32) -> Self {
        self.scale = scale;
        self.key = (self.key ^ scale.to_bits() as u64).wrapping_mul(FNV_PRIME);
        self
    }

    /// Says that it is scaled to cover the screen, so that it is loaded at the screen's size.
    pub const fn covering(mut self) -> Self {
        self.covers_screen = true;
        self
    }

    /// Identifies the element: a hash of its kind, name and scale, made at compile time.
    pub const fn key(&self) -> u64 {
        self.key
    }

    /// What reports call it: its name, or for a font its `skin.ini` key.
    pub fn label(&self) -> String {
        match self.kind {
            Kind::Font { ini_key } => format!("{ini_key}Prefix"),
            _ => self.name.to_owned(),
        }
    }
}

impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

const fn hash(mut state: u64, text: &str) -> u64 {
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        state = (state ^ *byte as u64).wrapping_mul(FNV_PRIME);
        rest = tail;
    }
    state
}

/// Elements that belong together, under one heading in the docs.
#[derive(Debug)]
pub struct Table {
    /// The heading.
    pub title: &'static str,
    /// What stands under the heading, in the order of declaration.
    pub elements: &'static [&'static Element],
}

/// Declares a [`Table`] and one `&'static Element` constant for each of its elements.
///
/// Doc comments become the table's title and the elements' descriptions.
///
/// ```
/// use velodon::engine::skin::Element;
///
/// velodon::elements! {
///     /// Bats and balls
///     pub const COURT;
///     /// The ball. Centred; tinted.
///     BALL = Element::animation("ball").size(32, 32).grey();
///     /// The last ball of a set.
///     LAST_BALL = Element::animation("ball-last").or(BALL).scale(1.5);
/// }
/// assert_eq!(COURT.elements, [BALL, LAST_BALL]);
/// ```
#[macro_export]
macro_rules! elements {
    (
        #[doc = $title:literal]
        $visibility:vis const $table:ident;
        $($(#[doc = $about:literal])+ $name:ident = $element:expr;)*
    ) => {
        #[doc = $title]
        $visibility const $table: &$crate::engine::skin::Table = &$crate::engine::skin::Table {
            title: $title.trim_ascii(),
            elements: &[$($name),*],
        };
        $(
            $(#[doc = $about])+
            $visibility const $name: &$crate::engine::skin::Element =
                &$element.about(concat!($($about),+));
        )*
    };
}
