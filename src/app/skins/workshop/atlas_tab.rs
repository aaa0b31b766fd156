//! The skin as the GPU holds it, beside the author's own atlas if there is one.

use super::display::Display;
use super::inspector::Inspector;
use super::pick::Pick;
use super::sheet_pane::SheetPane;
use super::subject::Subject;
use super::viewport::Viewport;
use super::widgets::{CHIP, badge, checkerboard, segments};
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::authoring::sheet::{Cell, Sheet, Usage};
use crate::engine::input::KeyCode;
use crate::engine::sprite::Sprite;

/// The space between pages, in their pixels.
const PAGE_GAP: f32 = 128.0;
const OUTLINES_WIDTH: f32 = 96.0;
/// The author's atlas is what they work on, so it gets more of the width than ours.
const AUTHORS_SHARE: f32 = 0.62;
const FIGURE_GAP: f32 = 22.0;

pub struct AtlasTab {
    /// Packed when it is first shown after a change.
    sheet: Option<(Sheet, Usage)>,
    viewport: Viewport,
    outlines: bool,
    authors: SheetPane,
}

impl Default for AtlasTab {
    fn default() -> Self {
        Self {
            sheet: None,
            viewport: Viewport::WHOLE,
            outlines: true,
            authors: SheetPane::default(),
        }
    }
}

impl AtlasTab {
    pub fn skin_changed(&mut self) {
        self.sheet = None;
    }

    pub fn frame(
        &mut self,
        cx: &mut Context,
        room: Rect,
        subject: &Subject,
        display: &mut Display,
        inspector: &mut Inspector,
    ) {
        let [mut ours, switches] = room.rows([FILL, fixed(CHIP)]);
        display.controls(&mut cx.ui, switches, false);
        let toggle = switches.align(RIGHT, vec2(OUTLINES_WIDTH, CHIP));
        self.outlines ^= cx.ui.take_key(KeyCode::KeyO)
            | segments(
                &mut cx.ui,
                toggle,
                &["Outlines"],
                self.outlines.then_some(0),
            )
            .is_some();

        if subject.sheets().is_some() {
            let authors;
            [authors, ours] = ours.columns([fixed(room.width() * AUTHORS_SHARE), FILL]);
            (self.authors).frame(cx, authors, subject, self.outlines, inspector);
        }
        self.draw_ours(cx, ours, subject, inspector);
    }

    fn draw_ours(
        &mut self,
        cx: &mut Context,
        room: Rect,
        subject: &Subject,
        inspector: &mut Inspector,
    ) {
        let [figures, stage] = room.rows([fixed(CHIP), FILL]);
        cx.ui.rect(stage, PANEL);
        let Some(prepared) = &subject.prepared else {
            return;
        };
        let (sheet, usage) = self.sheet.get_or_insert_with(|| {
            let sheet = Sheet::new(prepared);
            let usage = sheet.usage();
            (sheet, usage)
        });
        let page = vec2(usage.width as f32, usage.height as f32);
        let all = vec2((page.x + PAGE_GAP) * usage.pages as f32 - PAGE_GAP, page.y);
        let whole = self.viewport.place(&mut cx.ui, stage, all);
        let layout = Pages {
            corner: whole.min,
            scale: whole.width() / all.x,
            page,
        };
        match subject.sheets() {
            Some(_) => draw_caption(&mut cx.ui, figures, *usage),
            None => draw_figures(
                &mut cx.ui,
                figures,
                *usage,
                sheet.cells.len(),
                self.viewport.zoom(),
            ),
        }

        let space = cx.ui.space();
        let pointer = Some(space.to_units(cx.ui.input.pointer)).filter(|at| stage.contains(*at));
        let is_pointed = |cell: &&Cell| pointer.is_some_and(|at| layout.cell(cell).contains(at));
        if let Some(cell) = sheet.cells.iter().find(is_pointed) {
            inspector.point(pick(cell));
        }
        if self.viewport.is_clicked(&mut cx.ui, stage) {
            inspector.click();
        }
        cx.ui.clip(stage);
        (0..usage.pages).for_each(|page| {
            checkerboard(&mut cx.ui, layout.rect(page, Vec2::ZERO, layout.page), 16.0)
        });
        draw_cells(cx, &sheet.cells, &layout, self.outlines);
        if let Some(cell) = sheet
            .cells
            .iter()
            .find(|cell| inspector.current() == Some(pick(cell)))
        {
            cx.ui
                .outline(space.snap(layout.cell(cell)).inset(-2.0), 2.0, PAPER);
        }
        cx.ui.set_space(space);
    }
}

/// Where the pages' pixels are on screen.
struct Pages {
    corner: Vec2,
    scale: f32,
    page: Vec2,
}

impl Pages {
    fn rect(&self, page: u32, corner: Vec2, size: Vec2) -> Rect {
        let corner = corner + vec2(page as f32 * (self.page.x + PAGE_GAP), 0.0);
        Rect::at(self.corner + corner * self.scale, size * self.scale)
    }

    fn cell(&self, cell: &Cell) -> Rect {
        let size = vec2(cell.width as f32, cell.height as f32);
        self.rect(cell.page, vec2(cell.x as f32, cell.y as f32), size)
    }
}

fn pick(cell: &Cell) -> Pick {
    Pick {
        element: cell.element,
        frame: cell.frame,
    }
}

fn draw_cells(cx: &mut Context, cells: &[Cell], layout: &Pages, outlines: bool) {
    let space = cx.ui.space();
    for cell in cells {
        // The image is placed so that the part left after trimming fills the cell.
        let (rect, image) = (
            layout.cell(cell),
            cx.art.skin.frame(cell.element, cell.frame),
        );
        let part = image.visible_part();
        let size = rect.size() / part.size();
        cx.ui.push(Sprite::fill(
            image,
            Rect::at(rect.min - part.min * size, size),
        ));
        if outlines {
            let color = badge(Some(cell.source)).1.alpha(0.8);
            cx.ui.outline(space.snap(rect), 1.0 / space.scale, color);
        }
    }
}

/// Beside the author's atlas there is room for no more than this.
fn draw_caption(ui: &mut Ui, bar: Rect, usage: Usage) {
    let taken = ui
        .label(bar, LEFT, "Velodon's", SMALL.bold().color(PAPER))
        .x;
    let (percent, megabytes) = (usage.occupancy * 100.0, usage.bytes / 1_000_000);
    let facts = format!("{percent:.0}% full  ·  {megabytes} MB of video memory");
    ui.label(bar.split_left(taken + 12.0).1, LEFT, &facts, SMALL);
}

fn draw_figures(ui: &mut Ui, bar: Rect, usage: Usage, images: usize, zoom: f32) {
    let Usage {
        pages,
        width,
        height,
        ..
    } = usage;
    let figures = [
        (format!("{:.0}%", usage.occupancy * 100.0), "full"),
        (format!("{} MB", usage.bytes / 1_000_000), "of video memory"),
        (images.to_string(), "images"),
        (format!("{pages} × {width}×{height}"), "pixels"),
    ];
    let (mut pen, style) = (bar.point(LEFT), SMALL.origin(LEFT));
    for (figure, unit) in figures {
        pen.x += ui.text(&figure, pen, style.bold().color(PAPER)).x + 5.0;
        pen.x += ui.text(unit, pen, style).x + FIGURE_GAP;
    }
    ui.label(bar, RIGHT, &format!("zoom {:.0}%", zoom * 100.0), SMALL);
}
