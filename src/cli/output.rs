//! Printing a command's result.

use std::io::{ErrorKind, Write};

use serde::Serialize;

use crate::engine::files::text::inert;

/// Standard output, as JSON or for people.
#[derive(Clone, Copy)]
pub struct Output {
    /// Whether `--json` was given.
    pub json: bool,
}

impl Output {
    /// Prints `value` as one line of JSON, or else what `readable` returns.
    ///
    /// A reader that stops early, as `head` does, is no error.
    pub fn print(
        self,
        value: &impl Serialize,
        readable: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        let text = if self.json {
            serde_json::to_string(value)?
        } else {
            inert(&readable())
        };
        match writeln!(std::io::stdout().lock(), "{}", text.trim_end()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Lines up `rows` in columns under `header`.
    pub fn table<const N: usize>(
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> String {
        let rows: Vec<_> = std::iter::once(header.map(String::from))
            .chain(rows)
            .collect();
        let width = |cell: &String| unicode_width::UnicodeWidthStr::width(cell.as_str());
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows.iter()
                .map(|row| width(&row[column]))
                .max()
                .unwrap_or(0)
        });
        let line = |row: &[String; N]| {
            let cells = row
                .iter()
                .zip(widths)
                .map(|(cell, full)| cell.clone() + &" ".repeat(full + 2 - width(cell)));
            cells.collect::<String>().trim_end().to_owned() + "\n"
        };
        rows.iter().map(line).collect()
    }
}
