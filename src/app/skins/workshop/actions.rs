//! The buttons that pack the skin, open its folder and save a picture.

use std::io;
use std::path::{Path, PathBuf};

use super::subject::Subject;
use super::widgets::{plain, segments};

use crate::app::ui::counted;
use crate::app::ui::prelude::*;
use crate::app::{Context, Task, skin_tables};
use crate::authoring::publish::{Packed, PublishError, pack};
use crate::bundled;
use crate::engine::files::{Source, unused_path};

pub const WIDTH: f32 = 290.0;

#[derive(Default)]
pub struct Actions {
    packing: Task<Result<(PathBuf, Packed), PublishError>>,
    opening: Task<io::Result<()>>,
}

impl Actions {
    pub fn frame(&mut self, cx: &mut Context, rect: Rect, subject: &Subject) {
        self.tell_results(cx);
        let Some(folder) = subject.folder() else {
            let rect = rect.align(RIGHT, vec2(rect.width() * 0.4, rect.height()));
            cx.is_picture_wanted |= segments(&mut cx.ui, rect, &["Save picture"], None).is_some();
            return;
        };
        let is_packing = self.packing.is_running();
        let labels = ["Pack", "Open folder", "Save picture"];
        let Some(pressed) = segments(&mut cx.ui, rect, &labels, is_packing.then_some(0)) else {
            return;
        };
        let folder = folder.to_owned();
        match pressed {
            0 if is_packing => {}
            0 => self.packing = Task::spawn(move || pack_beside(&folder)),
            1 => self.opening = Task::spawn(move || open::that_detached(folder)),
            _ => cx.is_picture_wanted = true,
        }
    }

    fn tell_results(&mut self, cx: &mut Context) {
        match self.packing.poll() {
            Some(Ok((path, packed))) => {
                let name = path.file_name().unwrap_or_default().display();
                let news = format!("Packed {name} beside the skin's folder");
                match packed.errors.first() {
                    None => cx.toasts.tell(news),
                    Some(first) => {
                        let errors = counted(packed.errors.len(), "error");
                        cx.toasts
                            .warn(plain(format!("{news}, with {errors}. {first}")));
                    }
                }
            }
            Some(Err(error)) => cx.toasts.warn(format!("Nothing was packed. {error}")),
            None => {}
        }
        if let Some(Err(error)) = self.opening.poll() {
            cx.toasts
                .warn(format!("The folder was not opened. {error}"));
        }
    }
}

/// Each archive gets the next number, so that none is overwritten.
fn pack_beside(folder: &Path) -> Result<(PathBuf, Packed), PublishError> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let path = unused_path(folder.parent().unwrap_or(folder), &name, "osk");
    let loader = bundled::skin_loader(&skin_tables());
    let packed = pack(&Source::open(folder)?, &path, loader)?;
    Ok((path, packed))
}
