//! The skin that is being worked on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pick::Pick;
use super::widgets::plain;
use crate::app::Context;
use crate::authoring::check::{FindingKind, Issue, Problem};
use crate::authoring::live::{Save, Update};
use crate::engine::files::Source;
use crate::engine::skin::load::sheets::Sheets;
use crate::engine::skin::load::{Prepared, Request};
use crate::engine::skin::{Element, Kind, Layer};

pub struct Subject {
    request: Request,
    /// Its whole path, unless it is bundled or in an archive.
    folder: Option<PathBuf>,
    /// Whether the request is still to be made.
    is_stale: bool,
    pub name: String,
    /// Its author, version and place.
    pub details: String,
    pub prepared: Option<Arc<Prepared>>,
    /// `None` until the first check is done.
    pub problems: Option<Vec<Problem>>,
    pub news: News,
    /// The file of the last save, until its check is done.
    unchecked: Option<String>,
}

/// The last thing that happened to the files.
pub struct News {
    pub text: String,
    pub is_fault: bool,
    /// How long it has been shown.
    pub seconds: f32,
}

impl News {
    fn new(text: String, is_fault: bool) -> Self {
        let (text, seconds) = (plain(text), 0.0);
        Self {
            text,
            is_fault,
            seconds,
        }
    }
}

/// What a new version of the skin brought.
#[derive(Clone, Copy)]
pub struct Change {
    /// The sound whose file was just saved.
    pub sound: Option<&'static Element>,
    /// What the file that was just saved supplies.
    pub saved: Option<Pick>,
}

impl Subject {
    pub fn new(source: Source) -> Self {
        let news = match source.path() {
            Some(_) => {
                "Watching: save an image, an atlas, an SVG, a sound or skin.ini to see it here"
            }
            None => "A bundled skin. For a copy to edit, run: velodon skin new FOLDER",
        };
        Self {
            name: file_name(&source),
            details: String::new(),
            folder: (source.path().filter(|path| path.is_dir()))
                .and_then(|path| std::path::absolute(path).ok()),
            request: Request {
                skin: Some(source),
                ..Request::default()
            },
            is_stale: true,
            prepared: None,
            problems: None,
            news: News::new(news.into(), false),
            unchecked: None,
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The author's atlases, if the skin has any.
    pub fn sheets(&self) -> Option<&Sheets> {
        let sheets = &self.prepared.as_ref()?.skin_files()?.sheets;
        (!sheets.pages.is_empty()).then_some(sheets)
    }

    /// How many problems there are, without the notes. `None` until the first check is done.
    pub fn problem_count(&self) -> Option<usize> {
        let problems = self.problems.as_ref()?.iter();
        Some(problems.filter(|problem| problem.counts()).count())
    }

    pub fn reload(&mut self) {
        self.is_stale = true;
    }

    /// Asks for the skin with these settings, and takes in the newest version that has arrived.
    pub fn update(
        &mut self,
        cx: &mut Context,
        pixels_per_unit: f32,
        doubles: bool,
    ) -> Option<Change> {
        self.news.seconds += cx.ui.step;
        if (self.request.pixels_per_unit, self.request.doubles) != (pixels_per_unit, doubles) {
            (self.request.pixels_per_unit, self.request.doubles) = (pixels_per_unit, doubles);
            self.reload();
        }
        if std::mem::take(&mut self.is_stale) {
            cx.skins.watch(self.request.clone());
        }
        let (mut newest, mut saved, mut warning) = (None, None, None);
        for update in cx.skins.take_news() {
            match update {
                Update::Loaded(prepared, save) => {
                    self.unchecked = save.as_ref().map(|save| save.file.clone());
                    (newest, saved, warning) = (Some(prepared), save.or(saved), None);
                }
                Update::Checked(problems) => {
                    warning = (self.unchecked.take()).and_then(|file| warn_of(&problems, &file));
                    self.problems = Some(problems);
                }
                Update::Failed(error) => self.news = News::new(error.to_string(), true),
            }
        }
        let change = newest.map(|prepared| self.accept(prepared, saved));
        if let Some(warning) = warning {
            self.news = warning;
        }
        change
    }

    fn accept(&mut self, prepared: Arc<Prepared>, save: Option<Save>) -> Change {
        self.describe(&prepared);
        let saved = save.and_then(|save| {
            self.news = report(&prepared, &save);
            Pick::using(&prepared, |file| {
                file.layer == Layer::Skin && is_named(&file.name, &save.file)
            })
        });
        self.prepared = Some(prepared);
        let sound = (saved.map(|pick| pick.element)).filter(|element| element.kind == Kind::Sound);
        Change { sound, saved }
    }

    fn describe(&mut self, prepared: &Prepared) {
        let (ini, Some(source)) = (prepared.ini(), &self.request.skin) else {
            return;
        };
        self.name = Some(ini.name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| file_name(source));
        let author = Some(format!("by {}", ini.author)).filter(|_| !ini.author.is_empty());
        let whole_path = source
            .path()
            .and_then(|path| std::path::absolute(path).ok());
        let place =
            whole_path.map_or_else(|| source.to_string(), |path| path.display().to_string());
        let parts = author
            .into_iter()
            .chain([format!("version {:.1}", ini.version), place]);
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

/// Why a save did not do what its author meant, such as a shadowed or misspelt file.
fn warn_of(problems: &[Problem], file: &str) -> Option<News> {
    let concerns_file = |problem: &&Problem| {
        let page = match &problem.issue {
            Issue::Sheet(finding) => Some(&finding.page),
            _ => None,
        };
        let mut files = problem.others.iter().chain([&problem.file]).chain(page);
        files.any(|name| is_named(name, file))
    };
    // A frame that loses to a loose file is no fault, but explains why nothing changed.
    let matters = |problem: &&Problem| {
        problem.counts()
            || matches!(&problem.issue, Issue::Sheet(found) if found.kind == FindingKind::Overridden)
    };
    let problem = problems.iter().filter(matters).find(concerns_file)?;
    Some(News::new(format!("{file}: {}", problem.issue), true))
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
