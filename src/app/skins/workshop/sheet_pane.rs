//! A page of the author's own atlas, with its faults marked.

use std::sync::Arc;

use super::inspector::Inspector;
use super::pick::Pick;
use super::subject::Subject;
use super::viewport::Viewport;
use super::widgets::{CHIP, checkerboard, segments};
use crate::app::ui::{counted, prelude::*};
use crate::app::{Context, Latest};
use crate::authoring::check::{Finding, FindingKind, Issue};
use crate::engine::input::KeyCode;
use crate::engine::skin::Layer;
use crate::engine::skin::load::sheets::{SheetPage, Sheets};
use crate::engine::sprite::{Pixels, Sprite, TextStyle, Texture};

const PAGER_WIDTH: f32 = 72.0;
/// However far the page is zoomed out, a mark is this many units wide and high.
const SMALLEST_MARK: f32 = 5.0;
const TAG: TextStyle = TextStyle::new(12.0).bold().color(NIGHT);
const TAG_PADDING: Vec2 = vec2(4.0, 1.0);

pub struct SheetPane {
    /// The image of the page that is shown. A repack may change the order of the pages.
    page: String,
    viewport: Viewport,
    /// By the version of the page's image.
    loading: Latest<u64, Option<Pixels>>,
    /// With the name of its image.
    texture: (String, Texture),
}

impl Default for SheetPane {
    fn default() -> Self {
        Self {
            page: String::new(),
            viewport: Viewport::WHOLE,
            loading: Latest::default(),
            texture: Default::default(),
        }
    }
}

impl SheetPane {
    /// Shows one page of the skin's atlases. `outlines` draws a line around each frame.
    pub fn frame(
        &mut self,
        cx: &mut Context,
        room: Rect,
        subject: &Subject,
        outlines: bool,
        inspector: &mut Inspector,
    ) {
        let Some(sheets) = subject.sheets() else {
            return;
        };
        let [heading, stage] = room.rows([fixed(CHIP), FILL]);
        let page = self.choose_page(&mut cx.ui, heading, sheets);
        self.load_texture(cx, page);
        let ui = &mut cx.ui;
        ui.rect(stage, PANEL);
        let size = page.image.size.as_vec2().max(Vec2::ONE);
        // What hangs over the page's edge is part of the picture.
        let areas = page.layout.frames.iter().map(|frame| frame.area());
        let reach = areas
            .fold(size, |reach, area| reach.max(area.max))
            .min(size * 1.5);
        let whole = self.viewport.place(ui, stage.inset(GAP), reach);
        let scale = whole.width() / reach.x;
        let on_screen = |area: Rect| Rect::at(whole.min + area.min * scale, area.size() * scale);

        let space = ui.space();
        let pointer = Some(space.to_units(ui.input.pointer)).filter(|at| stage.contains(*at));
        let mut files = (sheets.frames.iter()).filter(|(_, file)| Arc::ptr_eq(&file.page, page));
        let pointed = files.find(|(_, file)| {
            pointer.is_some_and(|at| on_screen(file.frame().area()).contains(at))
        });
        if let Some(((name, _), prepared)) = pointed.zip(subject.prepared.as_ref())
            && let Some(pick) = Pick::using(prepared, |file| {
                file.layer == Layer::Skin && file.name == *name
            })
        {
            inspector.point(pick);
        }
        if self.viewport.is_clicked(ui, stage) {
            inspector.click();
        }

        ui.clip(stage);
        let image = on_screen(Rect::at(Vec2::ZERO, size));
        checkerboard(ui, image, 16.0);
        if self.texture.0 == page.image.name {
            ui.push(Sprite::fill(*self.texture.1, image));
        }
        for frame in page.layout.frames.iter().filter(|_| outlines) {
            ui.outline(
                space.snap(on_screen(frame.area())),
                1.0 / space.scale,
                TEAL.alpha(0.8),
            );
        }
        draw_findings(ui, stage, &findings(subject, page), on_screen);
        if let Some((_, file)) = pointed {
            ui.outline(
                space.snap(on_screen(file.frame().area())).inset(-2.0),
                2.0,
                PAPER,
            );
        }
        ui.set_space(space);
    }

    fn choose_page<'a>(
        &mut self,
        ui: &mut Ui,
        bar: Rect,
        sheets: &'a Sheets,
    ) -> &'a Arc<SheetPage> {
        let count = sheets.pages.len();
        let mut index = (sheets.pages.iter())
            .position(|page| page.image.name == self.page)
            .unwrap_or(0);
        let mut words = bar;
        if count > 1 {
            let pager;
            [words, pager] = bar.columns([FILL, fixed(PAGER_WIDTH)]);
            let keys = [
                [KeyCode::BracketLeft, KeyCode::PageUp],
                [KeyCode::BracketRight, KeyCode::PageDown],
            ];
            let by_key = (keys.iter()).position(|keys| keys.iter().any(|key| ui.take_key(*key)));
            if let Some(direction) = segments(ui, pager, &["‹", "›"], None).or(by_key) {
                index = (index + [count - 1, 1][direction]) % count;
                self.viewport = Viewport::WHOLE;
            }
        }
        let page = &sheets.pages[index];
        self.page.clone_from(&page.image.name);
        let taken = ui
            .label(words, LEFT, &self.page, SMALL.bold().color(PAPER))
            .x;
        let (size, frames) = (page.image.size, counted(page.layout.frames.len(), "frame"));
        let mut facts = format!("{}×{}  ·  {frames}", size.x, size.y);
        if count > 1 {
            facts += &format!("  ·  page {} of {count}", index + 1);
        }
        ui.label(words.split_left(taken + 12.0).1, LEFT, &facts, SMALL);
        page
    }

    /// The last version stays on screen until the new one is ready, or if that cannot be read.
    fn load_texture(&mut self, cx: &mut Context, page: &SheetPage) {
        let image = page.image.clone();
        let prepare = move |_| {
            let pixels = Arc::unwrap_or_clone(image.pixels().ok()?);
            Some(Pixels::new(pixels).with_mipmaps())
        };
        if let Some(Some(pixels)) = self.loading.follow(&page.image.id, prepare) {
            cx.ui.canvas.textures.update(&mut self.texture.1, pixels);
            self.texture.0.clone_from(&page.image.name);
        }
    }
}

/// The mildest come first, so that the worst are drawn over them.
fn findings<'a>(subject: &'a Subject, page: &SheetPage) -> Vec<&'a Finding> {
    let problems = subject.problems.iter().flatten().rev();
    let own = problems.filter_map(|problem| match &problem.issue {
        Issue::Sheet(finding) if finding.page == page.image.name => Some(finding),
        _ => None,
    });
    own.collect()
}

fn color(kind: FindingKind) -> Color {
    match kind {
        FindingKind::Outside | FindingKind::WrongSize(..) => Color::hex(0xff5a4d),
        FindingKind::Overlap => Color::hex(0xff7ad9),
        FindingKind::Padding => AMBER,
        FindingKind::Bleeding => Color::hex(0xf4ff52),
        FindingKind::Fringe => Color::hex(0x8cf08c),
        FindingKind::SameName | FindingKind::Duplicate => Color::hex(0x8cc4ff),
        _ => MUTED,
    }
}

/// Each finding's first mark in view carries its name, so that no colour has to be looked up.
fn draw_findings(
    ui: &mut Ui,
    stage: Rect,
    findings: &[&Finding],
    on_screen: impl Fn(Rect) -> Rect,
) {
    let mut tags = Vec::<(Rect, FindingKind)>::new();
    for finding in findings {
        let marks = finding.marks.iter().map(|&mark| {
            let mark = on_screen(mark);
            Rect::around(mark.centre(), mark.size().max(Vec2::splat(SMALLEST_MARK)))
        });
        let mut shown = marks
            .filter(|mark| !mark.intersection(stage).is_empty())
            .peekable();
        if let Some(first) = shown.peek() {
            let size = ui.measure(finding.kind.label(), TAG) + 2.0 * TAG_PADDING;
            let beneath = first.intersection(stage).point(BOTTOM_LEFT) + vec2(0.0, 2.0);
            let mut tag = Rect::at(beneath.min(stage.max - size), size);
            while tags
                .iter()
                .any(|other| !other.0.intersection(tag).is_empty())
            {
                tag = tag.moved(vec2(0.0, -size.y - 2.0));
            }
            tags.push((tag, finding.kind));
        }
        for mark in shown {
            let mark = ui.space().snap(mark);
            ui.rect(mark, color(finding.kind).alpha(0.18));
            ui.outline(mark, 2.0, color(finding.kind));
        }
    }
    for (tag, kind) in tags {
        ui.rounded_rect(tag, 4.0, color(kind));
        ui.text(kind.label(), tag.centre(), TAG.origin(CENTRE));
    }
}
