//! One kind of fault on one page.

use std::collections::BTreeSet;
use std::fmt;

use crate::engine::files::text;
use crate::engine::skin::load::sheets::SheetPage;
use crate::engine::sprite::{Rect, UVec2};

/// More marks of one kind than this show nothing new.
const MOST_MARKS: usize = 1000;
const NAMES_SHOWN: usize = 3;

/// What is wrong with some frames of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// They reach past its edge.
    Outside,
    /// The image has the first of these sizes, and the sheet says the second.
    WrongSize(UVec2, UVec2),
    /// They share some of their pixels.
    Overlap,
    /// They are too close together.
    Padding,
    /// Filtering would mix foreign pixels into their edges.
    Bleeding,
    /// Their soft edges are darker than their insides.
    Fringe,
    /// Earlier frames stand for the same files.
    SameName,
    /// None of them is drawn, as none has an element's name.
    Nameless,
    /// Loose files win over them.
    Overridden,
    /// They have the same pixels in different places.
    Duplicate,
    /// They are mostly transparent margin.
    Untrimmed,
    /// No frame lies on this many percent of the page.
    Empty(u32),
    /// Aseprite shows them for different lengths of time.
    Durations,
}

/// One kind of fault on one page of a sprite sheet. It displays as a message for the author.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The page's image.
    pub page: String,
    /// The names of the frames that it concerns.
    pub frames: Vec<String>,
    /// Where it is, in the page's pixels.
    pub marks: Vec<Rect>,
}

/// A finding in the making.
#[derive(Default)]
pub struct Found {
    pub frames: BTreeSet<usize>,
    marks: Vec<Rect>,
}

impl Found {
    /// The whole of each of these frames.
    pub fn frames(page: &SheetPage, frames: impl IntoIterator<Item = usize>) -> Self {
        let mut found = Self::default();
        for index in frames {
            found.add(&[index], page.layout.frames[index].area());
        }
        found
    }

    pub fn add(&mut self, frames: &[usize], mark: Rect) {
        self.frames.extend(frames);
        if self.marks.len() < MOST_MARKS {
            self.marks.push(mark);
        }
    }

    /// `None` if nothing was found.
    pub fn finding(self, kind: FindingKind, page: &SheetPage) -> Option<Finding> {
        let name = |&index: &usize| {
            let frame = &page.layout.frames[index];
            let number = frame.number.map(|number| format!(" {number}"));
            text::excerpt(&frame.name).to_owned() + &number.unwrap_or_default()
        };
        (!self.marks.is_empty()).then(|| Finding {
            kind,
            page: page.image.name.clone(),
            frames: self.frames.iter().map(name).collect(),
            marks: self.marks,
        })
    }
}

impl FindingKind {
    /// One word for it, as in a legend.
    pub fn label(self) -> &'static str {
        match self {
            Self::Outside => "outside",
            Self::WrongSize(..) => "size",
            Self::Overlap => "overlap",
            Self::Padding => "padding",
            Self::Bleeding => "bleeding",
            Self::Fringe => "fringe",
            Self::SameName | Self::Duplicate => "duplicate",
            Self::Nameless | Self::Overridden => "unused",
            Self::Untrimmed | Self::Empty(_) => "waste",
            Self::Durations => "timing",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let page = &self.page;
        let (what, remedy) = match self.kind {
            FindingKind::WrongSize(real, stated) => {
                let (real, stated) = [real, stated]
                    .map(|size| format!("{}×{}", size.x, size.y))
                    .into();
                return write!(
                    f,
                    "{page} is {real}, not {stated} as stated; export both files again"
                );
            }
            FindingKind::Empty(percent) => {
                return write!(
                    f,
                    "waste: no frame lies on {percent}% of {page}; use a smaller page"
                );
            }
            FindingKind::Outside => ("frames leave the page", "they are passed over"),
            FindingKind::Overlap => ("frames overlap", "each shows part of another"),
            FindingKind::Padding => ("too little padding", "leave 2 pixels between frames"),
            FindingKind::Bleeding => (
                "bleeding under bilinear filtering",
                "add padding, or extrude the edges",
            ),
            FindingKind::Fringe => (
                "dark fringes",
                "export with straight alpha, and not over black",
            ),
            FindingKind::SameName => ("duplicate names", "only the first of each is used"),
            FindingKind::Nameless => (
                "no frame is named like an element",
                "a frame's name is the file that it stands for, without any folder of yours",
            ),
            FindingKind::Overridden => ("loose files win over frames", "delete those to see these"),
            FindingKind::Duplicate => ("duplicate frames", "let the packer merge identical ones"),
            FindingKind::Untrimmed => ("waste on transparent margins", "let the packer trim them"),
            FindingKind::Durations => ("uneven durations", "osu! shows each frame equally long"),
        };
        let names = self.frames[..self.frames.len().min(NAMES_SHOWN)].join(", ");
        match self.frames.len().saturating_sub(NAMES_SHOWN) {
            0 => write!(f, "{what} ({names}); {remedy}"),
            more => write!(f, "{what} ({names} and {more} more); {remedy}"),
        }
    }
}
