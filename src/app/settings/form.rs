//! Rows one under the other, each with a line of help.

use std::ops::RangeInclusive;

use super::bindings::Capture;
use super::rows::{self, Field};
use crate::app::ui::theme::{AMBER, SMALL};
use crate::app::ui::{self, Column};
use crate::app::{Context, Next, Screen};
use crate::engine::sprite::{Rect, origin, vec2};
use crate::store::settings::{Offsets, Percent};

/// How far an offset's slider reaches, unless the offset is further out.
const OFFSET_REACH_MS: f64 = 150.0;

pub struct Form<'a> {
    pub cx: &'a mut Context,
    pub column: Column,
    /// Becomes the focused row's.
    pub help: &'a mut &'static str,
    pub next: &'a mut Next,
    pub capture: &'a mut Option<Capture>,
}

impl Form<'_> {
    /// A row that `fill` puts any number of widgets in.
    pub fn row<T>(&mut self, help: &'static str, fill: impl FnOnce(&mut Context, Rect) -> T) -> T {
        let first = self.cx.ui.focus.count;
        let result = fill(self.cx, self.column.row());
        if (first..self.cx.ui.focus.count).contains(&self.cx.ui.focus.index) {
            *self.help = help;
        }
        result
    }

    pub fn heading(&mut self, text: &str) {
        let rect = self.column.take(if self.column.height() == 0.0 {
            20.0
        } else {
            32.0
        });
        let style = SMALL
            .bold()
            .color(AMBER)
            .origin(origin::BOTTOM_LEFT)
            .fit(rect.width());
        self.cx.canvas.text(
            text,
            rect.point(origin::BOTTOM_LEFT) + vec2(4.0, 0.0),
            style,
        );
    }

    /// A line that only informs.
    pub fn note(&mut self, text: &str) {
        let rect = self.column.take(22.0);
        self.cx.canvas.text(
            text,
            rect.point(origin::LEFT) + vec2(4.0, 0.0),
            SMALL.origin(origin::LEFT).fit(rect.width()),
        );
    }

    pub fn switch(&mut self, label: &str, help: &'static str, field: Field<bool>) {
        self.row(help, |cx, rect| rows::switch(cx, rect, label, field));
    }

    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        help: &'static str,
        field: Field<T>,
        options: &[(T, &str)],
    ) {
        self.row(help, |cx, rect| {
            rows::choice(cx, rect, label, field, options)
        });
    }

    /// One of `options`, each called as `name` says, as is a value that is none of them.
    pub fn named<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        help: &'static str,
        field: Field<T>,
        options: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> String,
    ) {
        let options: Vec<_> = options
            .into_iter()
            .map(|option| (option.clone(), name(&option)))
            .collect();
        let value = rows::get(self.cx, field);
        let chosen = self.row(help, |cx, rect| {
            rows::pick(cx, rect, label, &value, &options, &name(&value))
        });
        rows::set(self.cx, field, chosen);
    }

    /// A whole number, shown with `unit`. Returns a new value.
    pub fn number(
        &mut self,
        label: &str,
        help: &'static str,
        value: i32,
        (range, step): (RangeInclusive<i32>, i32),
        unit: &str,
    ) -> Option<i32> {
        let scale = (
            f64::from(*range.start())..=f64::from(*range.end()),
            f64::from(step),
        );
        self.row(help, |cx, rect| {
            ui::slider(
                cx,
                rect,
                label,
                value.into(),
                scale,
                &format!("{value}{unit}"),
            )
        })
        .map(|new| new as i32)
    }

    pub fn percent(&mut self, label: &str, help: &'static str, field: Field<Percent>) {
        let new = self.number(
            label,
            help,
            rows::get(self.cx, field).get(),
            (0..=100, 5),
            "%",
        );
        rows::set(self.cx, field, new.map(Percent::new));
    }

    /// The offset of `device`.
    pub fn offset(&mut self, label: &str, help: &'static str, field: Field<Offsets>, device: &str) {
        let ms = rows::get(self.cx, field).get(device);
        let reach = OFFSET_REACH_MS.max(ms.abs());
        if let Some(ms) = self.row(help, |cx, rect| {
            ui::slider(
                cx,
                rect,
                label,
                ms,
                (-reach..=reach, 1.0),
                &format!("{ms:+.0} ms"),
            )
        }) {
            self.cx
                .settings
                .change(|settings| field(settings).set(device, ms));
        }
    }

    /// A button that opens another screen.
    pub fn link<S: Screen + 'static>(
        &mut self,
        label: &str,
        help: &'static str,
        open: impl FnOnce(&mut Context) -> S,
    ) {
        if self.row(help, |cx, rect| ui::button(cx, rect, label)) {
            *self.next = Next::push(open(self.cx));
        }
    }
}
