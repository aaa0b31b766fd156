//! The skin that is being worked on.

use std::sync::Arc;
use std::time::Instant;

use crate::app::{Context, skin_tables};
use crate::bundled;
use crate::engine::files::Source;
use crate::engine::skin::check::Problem;
use crate::engine::skin::live::{Live, Save, Update};
use crate::engine::skin::load::{Installed, Prepared, Request};
use crate::engine::skin::{Element, Kind};

pub struct Subject {
    request: Request,
    /// Started with the first frame, which knows the scale.
    live: Option<Live>,
    pub name: String,
    /// Its author, version and place.
    pub details: String,
    pub prepared: Option<Arc<Prepared>>,
    pub art: Installed,
    /// `None` until the first check is done.
    pub problems: Option<Vec<Problem>>,
    pub news: News,
}

/// The last thing that happened to the files.
pub struct News {
    pub text: String,
    pub is_fault: bool,
    pub at: Instant,
}

impl News {
    fn new(text: String, is_fault: bool) -> Self {
        let at = Instant::now();
        Self { text, is_fault, at }
    }
}

/// What a new version of the skin brought.
#[derive(Clone, Copy)]
pub struct Change {
    /// The sound whose file was just saved.
    pub sound: Option<&'static Element>,
}

impl Subject {
    pub fn new(source: Source) -> Self {
        let news = match source.path() {
            Some(_) => "Watching: save an image, a sound or skin.ini to see it here",
            None => "A bundled skin. For a copy to edit, run: velodon skin new FOLDER",
        };
        Self {
            name: file_name(&source),
            details: String::new(),
            request: Request {
                skin: Some(source),
                ..Request::default()
            },
            live: None,
            prepared: None,
            art: Installed::default(),
            problems: None,
            news: News::new(news.into(), false),
        }
    }

    pub fn reload(&self) {
        if let Some(live) = &self.live {
            live.request(self.request.clone());
        }
    }

    /// Asks for the skin with these settings, and installs the newest version that has arrived.
    pub fn update(
        &mut self,
        cx: &mut Context,
        pixels_per_unit: f32,
        doubles: bool,
    ) -> Option<Change> {
        if (self.request.pixels_per_unit, self.request.doubles) != (pixels_per_unit, doubles) {
            (self.request.pixels_per_unit, self.request.doubles) = (pixels_per_unit, doubles);
            self.reload();
        }
        let live = self.live.get_or_insert_with(|| {
            Live::start(bundled::skin_loader(&skin_tables()), self.request.clone())
        });
        let (mut newest, mut saved) = (None, None);
        while let Some(update) = live.poll() {
            match update {
                Update::Loaded(prepared, save) => {
                    (newest, saved) = (Some(prepared), save.or(saved))
                }
                Update::Checked(problems) => self.problems = Some(problems),
                Update::Failed(error) => self.news = News::new(error.to_string(), true),
            }
        }
        let prepared = newest?;
        self.art.install(&prepared, &mut cx.canvas.atlas);
        self.describe(&prepared);
        let sound = saved.and_then(|save| {
            self.news = report(&prepared, &save);
            user_of(&prepared, &save.file).filter(|element| element.kind == Kind::Sound)
        });
        self.prepared = Some(prepared);
        Some(Change { sound })
    }

    fn describe(&mut self, prepared: &Prepared) {
        let (ini, Some(source)) = (prepared.ini(), &self.request.skin) else {
            return;
        };
        self.name = Some(ini.name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| file_name(source));
        let author = Some(format!("by {}", ini.author)).filter(|_| !ini.author.is_empty());
        let parts = author
            .into_iter()
            .chain([format!("version {:.1}", ini.version), source.to_string()]);
        self.details = parts.collect::<Vec<_>>().join("  ·  ");
    }
}

fn file_name(source: &Source) -> String {
    let name = source.path().and_then(|path| path.file_name());
    name.map_or_else(|| source.to_string(), |name| name.to_string_lossy().into())
}

fn is_named(path: &str, file_name: &str) -> bool {
    path.rsplit('/').next() == Some(file_name)
}

fn user_of(prepared: &Prepared, file_name: &str) -> Option<&'static Element> {
    let mut choices = prepared.supplied.iter().map(|supplied| &supplied.choice);
    let choice = choices
        .find(|choice| (choice.files.iter().flatten()).any(|file| is_named(&file.name, file_name)));
    Some(choice?.element)
}

fn report(prepared: &Prepared, save: &Save) -> News {
    let file = &save.file;
    match prepared
        .bad_files
        .iter()
        .find(|bad| is_named(&bad.file.name, file))
    {
        Some(bad) => News::new(format!("{file}: {}", bad.fault), true),
        None => {
            let ms = save.noticed.elapsed().as_millis();
            News::new(format!("{file} changed; reloaded in {ms} ms"), false)
        }
    }
}
