//! Saving, opening and leaving, with the questions that keep work from being lost.

use super::opener::Opener;
use crate::app::{Context, Task};
use crate::maze::level::edit::Document;
use crate::store::maze::LevelsError;
use crate::store::maze::editing::{Editing, LevelFile, News, Saving, Subject};

/// Where the player wants to go from this file.
pub enum Exit {
    Leave,
    Open(Subject),
}

/// That the editor is done with this file.
pub enum Departure {
    Left,
    Opened(Box<Editing>),
}

enum Question {
    Unsaved,
    Conflict,
    Failed(String),
    WhichLevel(Opener),
}

#[derive(Clone, Copy)]
enum Answer {
    Save(Saving),
    Discard,
    Cancel,
}

const SAVE_A_COPY: (&str, Answer) = ("Save a copy in My levels", Answer::Save(Saving::AsCopy));

pub struct Filing {
    pub file: LevelFile,
    /// The document's revision that the file has been told of.
    revision: Option<u64>,
    question: Option<Question>,
    /// It waits for an answer, or for a save.
    exit: Option<Exit>,
    has_left: bool,
    opening: Task<Result<Editing, LevelsError>>,
}

impl Filing {
    pub fn new(file: LevelFile) -> Self {
        Self {
            file,
            revision: None,
            question: None,
            exit: None,
            has_left: false,
            opening: Task::default(),
        }
    }

    pub fn name(&self) -> String {
        let name = self.file.path().file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    pub fn choose_level(&mut self, cx: &Context) {
        self.question = Some(Question::WhichLevel(Opener::new(cx)));
    }

    /// Takes `exit`, after asking about any unsaved work.
    pub fn go(&mut self, cx: &Context, exit: Exit) {
        self.exit = Some(exit);
        match self.file.is_unsaved() {
            true => self.question = Some(Question::Unsaved),
            false => self.depart(cx),
        }
    }

    fn depart(&mut self, cx: &Context) {
        let home = cx.home.clone();
        match self.exit.take() {
            Some(Exit::Leave) => self.has_left = true,
            Some(Exit::Open(subject)) => self.opening = Task::spawn(move || subject.open(&home)),
            None => {}
        }
    }

    /// Tells the file of the document's changes.
    pub fn follow(&mut self, document: &Document) {
        if self.revision.replace(document.revision()) != Some(document.revision()) {
            self.file.follow(document.bytes());
        }
    }

    /// Call once a frame, after all that can change the document.
    pub fn poll(&mut self, cx: &mut Context, document: &mut Document) -> Option<Departure> {
        self.follow(document);
        match self.file.poll(cx.ui.step) {
            Some(News::Saved) => {
                cx.toasts.tell(format!("Saved {}.", self.name()));
                if let Some(exit) = self.exit.take() {
                    self.go(cx, exit);
                }
            }
            Some(News::Conflict) => self.question = Some(Question::Conflict),
            Some(News::Failed(error)) => self.question = Some(Question::Failed(error.to_string())),
            Some(News::Changed(bytes)) => self.take_change(cx, document, bytes),
            None => {}
        }
        self.ask(cx);
        match self.opening.poll() {
            Some(Ok(editing)) => return Some(Departure::Opened(editing.into())),
            Some(Err(error)) => {
                cx.toasts.warn(error);
                self.file.keep_again();
            }
            None => {}
        }
        self.has_left.then_some(Departure::Left)
    }

    fn take_change(&mut self, cx: &mut Context, document: &mut Document, bytes: Vec<u8>) {
        let name = self.name();
        if self.file.is_unsaved() {
            let advice = "Saving will ask which version to keep";
            return (cx.toasts).warn(format!("Another program has changed {name}. {advice}."));
        }
        match document.reload(&bytes) {
            Ok(()) => {
                self.follow(document);
                self.file.adopt(&bytes);
                cx.toasts.tell(format!("Reloaded {name}."));
            }
            Err(error) => cx.toasts.warn(format!("{name}: {error}")),
        }
    }

    fn ask(&mut self, cx: &mut Context) {
        let name = self.name();
        let (title, text, answers) = match &mut self.question {
            None => return,
            Some(Question::WhichLevel(opener)) => {
                if let Some(chosen) = opener.show(&mut cx.ui) {
                    self.question = None;
                    (chosen.into_iter()).for_each(|subject| self.go(cx, Exit::Open(subject)));
                }
                return;
            }
            Some(Question::Unsaved) => (
                "Save your changes?",
                format!("{name} has changes that are not saved."),
                vec![
                    ("Save", Answer::Save(Saving::Carefully)),
                    ("Discard them", Answer::Discard),
                ],
            ),
            Some(Question::Conflict) => (
                "The file has changed",
                format!(
                    "Another program has changed {name} since you opened it. If you replace that version, it is kept beside the file as a backup."
                ),
                vec![SAVE_A_COPY, ("Replace it", Answer::Save(Saving::Replacing))],
            ),
            Some(Question::Failed(cause)) => (
                "The level was not saved",
                format!("{cause}. Your changes are still here."),
                vec![("Try again", Answer::Save(Saving::Carefully)), SAVE_A_COPY],
            ),
        };
        let Some(answer) = cx.ui.ask(title, &text, &answers, Answer::Cancel) else {
            return;
        };
        self.question = None;
        match answer {
            Answer::Save(saving) => self.file.save(saving),
            Answer::Discard => {
                self.file.discard();
                self.depart(cx);
            }
            Answer::Cancel => self.exit = None,
        }
    }
}
