//! The picture of the play, on which parts are picked, dragged and scaled.

use super::draft::Draft;
use crate::app::ui::prelude::*;
use crate::engine::skin::layout::Placement;
use crate::taiko::view::layout::{off_screen, pixels_per_unit};
use crate::taiko::view::{is_drawn, name_of};

/// The stage's label as a widget.
pub const STAGE: &str = "The screen";
pub const MIN_SCALE: f32 = 0.1;
pub const MAX_SCALE: f32 = 4.0;
const CORNERS: [Vec2; 4] = [TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT];
const HANDLE: f32 = 9.0;
/// A part's edge or middle jumps to the screen's from this near, in the screen's units.
const SNAP: f32 = 6.0;
/// A press that moves less than this is a click.
const LEAST_DRAG: f32 = 3.0;
const WHEEL_FACTOR: f32 = 1.05;
const LONG_STEP: f32 = 10.0;

#[derive(Default)]
pub struct Stage {
    /// An index into the draft's entries.
    pub selected: Option<usize>,
    grab: Option<Grab>,
}

/// A drag, in the screen's units.
#[derive(Clone, Copy)]
struct Grab {
    part: Shown,
    start: Vec2,
    /// The corner that stays put, if the drag scales.
    fixed_corner: Option<Vec2>,
    has_moved: bool,
}

/// A part as it was drawn.
#[derive(Clone, Copy)]
struct Shown {
    index: usize,
    placement: Placement,
    size: Vec2,
    bounds: Rect,
}

/// The stage's rectangle, and the screen that it shows.
#[derive(Clone, Copy)]
struct Frame {
    rect: Rect,
    screen: Rect,
}

impl Frame {
    fn on_screen(self, point: Vec2) -> Vec2 {
        (point - self.rect.min) / pixels_per_unit(self.rect.size())
    }

    fn handles(self, part: Shown) -> [Rect; 4] {
        let bounds = off_screen(self.rect, part.bounds).inset(-2.0);
        let reachable = |point: Vec2| point.max(self.rect.min).min(self.rect.max);
        CORNERS.map(|corner| Rect::around(reachable(bounds.point(corner)), Vec2::splat(HANDLE)))
    }
}

/// `placement` at `factor` times its size, as far as the limits allow, with `fixed` staying put.
pub fn scaled(placement: Placement, factor: f32, fixed: Vec2, screen: Rect) -> Placement {
    let size = placement.scale.abs().max_element().max(f32::EPSILON);
    let factor = (size * factor).clamp(MIN_SCALE, MAX_SCALE.max(size)) / size;
    Placement {
        scale: placement.scale * factor,
        position: placement.position + (placement.pivot(screen) - fixed) * (factor - 1.0),
        ..placement
    }
}

impl Stage {
    /// Works on the picture in `rect`. `sizes` are those of the draft's parts that it shows.
    pub fn frame(&mut self, ui: &mut Ui, rect: Rect, draft: &mut Draft, sizes: &[Vec2]) {
        let screen = Rect::at(Vec2::ZERO, rect.size() / pixels_per_unit(rect.size()));
        let frame = Frame { rect, screen };
        let shown = |(index, &size)| {
            let placement = draft.placement(index);
            let bounds = placement.bounds(screen, size);
            Shown {
                index,
                placement,
                size,
                bounds,
            }
        };
        let parts: Vec<_> = draft.shown().zip(sizes).map(shown).collect();
        let pointer = ui.space().to_units(ui.input.pointer);
        let under =
            |point| part_at(&parts, frame.on_screen(point)).filter(|_| rect.contains(point));
        let selected = parts
            .iter()
            .copied()
            .find(|part| Some(part.index) == self.selected);
        let hovered = under(pointer).filter(|_| self.grab.is_none());
        draw_marks(ui, frame, draft, &parts, [hovered, selected]);

        if let Some(part) = selected.filter(|_| ui.has_focus(STAGE)) {
            nudge(ui, draft, part, screen);
        }
        let response = ui.interact(rect.inset(-HANDLE), STAGE, Role::SilentButton);
        if let Some(at) = response.clicked_at {
            let handle = selected.and_then(|part| {
                let index = frame
                    .handles(part)
                    .iter()
                    .position(|one| one.inset(-2.0).contains(at))?;
                Some((part, Some(part.bounds.point(Vec2::ONE - CORNERS[index]))))
            });
            let grabbed = handle.or(under(at).map(|part| (part, None)));
            self.selected = grabbed.map(|(part, _)| part.index);
            self.grab = grabbed.map(|(part, fixed_corner)| Grab {
                part,
                start: frame.on_screen(at),
                fixed_corner,
                has_moved: false,
            });
        }
        if let Some(grab) = &mut self.grab {
            let to = frame.on_screen(pointer.max(rect.min).min(rect.max));
            grab.follow(draft, to, screen, !ui.input.alt_held());
            self.grab.take_if(|_| ui.input.drag_start.is_none());
        } else if let Some(part) = ui.right_clicked(rect).and_then(under) {
            self.selected = Some(part.index);
            draft.hide_or_show(part.index);
        } else if let Some(part) = hovered.filter(|_| ui.input.wheel != 0.0) {
            let factor = WHEEL_FACTOR.powf(std::mem::take(&mut ui.input.wheel));
            self.selected = Some(part.index);
            draft.remember();
            draft.place(
                part.index,
                scaled(part.placement, factor, part.placement.pivot(screen), screen),
            );
        }
    }

    /// Call it when entries may have gone.
    pub fn let_go(&mut self) {
        *self = Self::default();
    }
}

/// Of the parts at `point` the smallest, so that a frame around the screen hides none.
fn part_at(parts: &[Shown], point: Vec2) -> Option<Shown> {
    let area = |part: &Shown| part.bounds.size().element_product();
    let there = parts
        .iter()
        .rev()
        .filter(|part| part.bounds.inset(-2.0).contains(point));
    there.min_by(|a, b| area(a).total_cmp(&area(b))).copied()
}

impl Grab {
    fn follow(&mut self, draft: &mut Draft, pointer: Vec2, screen: Rect, snaps: bool) {
        if !self.has_moved && pointer.distance(self.start) < LEAST_DRAG {
            return;
        }
        if !std::mem::replace(&mut self.has_moved, true) {
            draft.remember();
        }
        let Shown {
            index,
            mut placement,
            size,
            bounds,
        } = self.part;
        if let Some(fixed) = self.fixed_corner {
            let factor = pointer.distance(fixed) / self.start.distance(fixed).max(1.0);
            placement = scaled(placement, factor, fixed, screen);
        } else {
            let shift = pointer - self.start;
            placement.position += shift + f32::from(snaps) * snap(bounds.moved(shift), screen);
        }
        let placement = placement.with_closest_anchor(screen, size);
        if placement != draft.placement(index) {
            draft.place(index, placement);
        }
    }
}

/// How far `bounds` must move to line up with an edge or the middle of `screen` that is near.
fn snap(bounds: Rect, screen: Rect) -> Vec2 {
    let gaps =
        [TOP_LEFT, CENTRE, BOTTOM_RIGHT].map(|point| screen.point(point) - bounds.point(point));
    Vec2::from([0, 1].map(|axis| {
        let mut gaps = gaps.iter().map(|gap| gap[axis]);
        gaps.find(|gap| gap.abs() < SNAP).unwrap_or(0.0)
    }))
}

fn nudge(ui: &mut Ui, draft: &mut Draft, part: Shown, screen: Rect) {
    let way = match ui.input.action {
        Some(Action::Horizontal(step)) => vec2(step as f32, 0.0),
        Some(Action::Vertical(step)) => vec2(0.0, step as f32),
        _ => return,
    };
    ui.input.action = None;
    let mut placement = part.placement;
    placement.position += way
        * if ui.input.shift_held() {
            LONG_STEP
        } else {
            1.0
        };
    draft.remember();
    draft.place(part.index, placement.with_closest_anchor(screen, part.size));
}

fn draw_marks(
    ui: &mut Ui,
    frame: Frame,
    draft: &Draft,
    parts: &[Shown],
    [hovered, selected]: [Option<Shown>; 2],
) {
    let (outer, on_stage) = (ui.space(), |part: Shown| {
        off_screen(frame.rect, part.bounds)
    });
    ui.clip(frame.rect);
    for &part in parts {
        let component = &draft.entries()[part.index].component;
        ui.outline(on_stage(part), 1.0, PAPER.alpha(0.25));
        if !is_drawn(component) {
            ui.label(
                on_stage(part),
                CENTRE,
                name_of(component),
                SMALL.color(PAPER.alpha(0.5)),
            );
        }
    }
    for (part, color) in [(hovered, PAPER), (selected, AMBER)] {
        if let Some(part) = part {
            ui.outline(on_stage(part).inset(-2.0), 2.0, color);
        }
    }
    if let Some(Shown { placement, .. }) = selected {
        let ends = [
            frame.screen.point(placement.anchor),
            placement.pivot(frame.screen),
        ];
        let [anchor, pivot] = ends.map(|end| off_screen(frame.rect, Rect::at(end, Vec2::ZERO)).min);
        ui.line(anchor, pivot, 1.5, TEAL);
        ui.disc(anchor, 5.0, TEAL);
    }
    ui.set_space(outer);
    for handle in selected.into_iter().flat_map(|part| frame.handles(part)) {
        ui.rect(handle, AMBER);
    }
}
