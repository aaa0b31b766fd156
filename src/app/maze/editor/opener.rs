//! The dialog that lists what can be opened.

use std::path::PathBuf;

use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Task};
use crate::store::home::Home;
use crate::store::maze::editing::{Subject, own_levels, unsaved_files};
use crate::store::maze::{LevelSet, Origin};

const SIZE: Vec2 = vec2(600.0, 520.0);

struct Offer {
    name: String,
    group: &'static str,
    subject: Subject,
}

pub struct Opener {
    offers: Vec<Offer>,
    listing: Task<Vec<Offer>>,
}

fn offers(home: &Home) -> Vec<Offer> {
    let file = |group| {
        move |path: PathBuf| Offer {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            group,
            subject: Subject::Level(Origin::Path(path), 0),
        }
    };
    let own = Origin::Path(own_levels(home)).files().unwrap_or_default();
    let mut offers: Vec<_> = unsaved_files(home)
        .into_iter()
        .map(file("Unsaved work"))
        .collect();
    offers.extend(own.into_iter().map(file("My levels")));
    if let Ok(campaign) = LevelSet::open(&Origin::Campaign) {
        offers.extend(
            campaign
                .entries()
                .iter()
                .enumerate()
                .map(|(index, entry)| Offer {
                    name: entry.level.name.clone(),
                    group: "A copy from the campaign",
                    subject: Subject::Level(Origin::Campaign, index),
                }),
        );
    }
    offers
}

impl Opener {
    pub fn new(cx: &Context) -> Self {
        let home = cx.home.clone();
        Self {
            offers: Vec::new(),
            listing: Task::spawn(move || offers(&home)),
        }
    }

    /// Returns something once it closes: what was chosen, if anything.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Option<Subject>> {
        self.offers.extend(self.listing.poll().unwrap_or_default());
        let Some(room) = ui.dialog("Open a level", SIZE) else {
            return Some(None);
        };
        let [list, foot] = room.rows([FILL, fixed(24.0)]);
        let mut chosen = None;
        ui::list(
            ui,
            "offers",
            list,
            self.offers.len(),
            42.0,
            |ui, index, row| {
                let (offer, words) = (&self.offers[index], row.padded(PADDING, 0.0));
                if ui.row(row, &offer.name, Role::Button).activated {
                    chosen = Some(Some(offer.subject.clone()));
                }
                let [name, group] = words.columns([FILL, fixed(200.0)]);
                ui.label(name, LEFT, &offer.name, BODY.bold());
                ui.label(group, RIGHT, offer.group, SMALL);
            },
        );
        let advice = "For any other file, drop it on the window or use velodon maze edit FILE.";
        ui.label(foot, BOTTOM_LEFT, advice, SMALL);
        chosen
    }
}
