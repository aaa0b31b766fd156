//! The list of skins, beside a play in the chosen one.

use std::path::PathBuf;

use crate::app::taiko::demo::Demo;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Latest, Next, Route, Screen, Task, Wanted};
use crate::bundled;
use crate::engine::files::Source;
use crate::playback::SongPlayback;
use crate::store::opening::Opened;
use crate::store::skins::{self, ListedSkin};

const LIST: &str = "skins";
const CAPTION_HEIGHT: f32 = 64.0;

pub struct SkinPicker {
    /// Listed anew when the folders or the chosen skin change.
    listing: Latest<(Vec<PathBuf>, String), Vec<ListedSkin>>,
    skins: Vec<ListedSkin>,
    demo: Demo,
    /// The chosen skin, on its way to the workshop.
    opening: Task<anyhow::Result<Source>>,
}

impl SkinPicker {
    pub fn new() -> Self {
        Self {
            listing: Latest::default(),
            skins: Vec::new(),
            demo: Demo::new(),
            opening: Task::default(),
        }
    }

    fn chosen(&self, cx: &Context) -> Option<usize> {
        (self.skins.iter()).position(|skin| skin.setting == cx.settings.play.skin)
    }

    fn update(&mut self, cx: &mut Context) {
        let (settings, home) = (&cx.settings, cx.home.clone());
        let key = (
            settings.library.skin_folders.clone(),
            settings.play.skin.clone(),
        );
        if let Some(skins) = self
            .listing
            .follow(&key, move |key| skins::list(&home, &key.0))
            && std::mem::replace(&mut self.skins, skins) != self.skins
        {
            let index = self.chosen(cx).unwrap_or(0);
            cx.ui.focus_on_item(LIST, index);
        }
    }

    fn list(&self, cx: &mut Context, panel: Rect) {
        let (room, chosen) = (cx.ui.panel(panel), self.chosen(cx));
        ui::list(
            &mut cx.ui,
            LIST,
            room,
            self.skins.len(),
            ROW,
            |ui, index, row| {
                let skin = &self.skins[index];
                if ui.row(row, &skin.name, Role::Button).activated {
                    (cx.settings).change(|settings| settings.play.skin.clone_from(&skin.setting));
                }
                let (mark, mut words) = row.padded(PADDING - 2.0, 0.0).split_left(32.0);
                let mark = mark.point(LEFT) + vec2(10.0, 0.0);
                ui.disc(mark, 10.0, NIGHT);
                ui.disc(mark, 6.0, if chosen == Some(index) { TEAL } else { NIGHT });
                if skin.is_bundled {
                    words.max.x -= ui.label(words, RIGHT, "built in", SMALL).x + GAP;
                }
                ui.label(words, LEFT, &skin.name, BODY);
            },
        );
    }

    fn caption(&self, cx: &mut Context, panel: Rect) {
        let listed = self.chosen(cx).map_or("", |index| &self.skins[index].name);
        let (ini, mut line) = (cx.art.skin.ini(), cx.ui.panel(panel));
        let name = match &ini.name[..] {
            _ if !cx.skins.is_current() => "Loading…",
            "" => listed,
            name => name,
        };
        line.min.x += cx.ui.label(line, LEFT, name, HEADING).x + PADDING;
        if cx.skins.is_current() && !ini.author.is_empty() && !line.is_empty() {
            let credit = format!("by {}", ini.author);
            (cx.ui).label(line, vec2(0.0, 0.8), &credit, BODY.color(MUTED));
        }
    }

    fn buttons(&mut self, cx: &mut Context, line: Rect) -> Next {
        let [add, make, edit, hud] = line.columns([FILL, fill(1.2), FILL, FILL]);
        let browses = cx.ui.button(add, "Add skins…");
        if cx.ui.button(make, "Make your own") && !self.opening.is_running() {
            let home = cx.home.clone();
            self.opening = Task::spawn(move || Ok(Source::open(&skins::start_new(&home)?)?));
        }
        if cx.ui.button(edit, "Workshop") {
            let skin = PathBuf::from(&cx.settings.play.skin);
            self.opening = Task::spawn(move || Ok(bundled::open_skin(&skin)?));
        }
        if cx.ui.button(hud, "Edit HUD") {
            return Next::push(Route::HudEditor(None));
        }
        match self.opening.poll() {
            Some(Ok(skin)) => {
                skin.path().inspect(|path| cx.choose_skin(path));
                SongPlayback::unload(&mut cx.audio);
                return Next::push(Route::Workshop { skin, chart: None });
            }
            Some(Err(error)) => cx.toasts.warn(error),
            None if browses => return Next::push(Route::Browser(Wanted::Skins)),
            None => {}
        }
        Next::Stay
    }
}

impl Screen for SkinPicker {
    fn title(&self) -> &str {
        "Skins"
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.update(cx);
        let hint = match cx.window.takes_drops() {
            true => "Any osu! skin works: drop its .osk or folder on the window.",
            false => "Any osu! skin works, as an .osk or a folder.",
        };
        let page = cx.ui.page(self.title(), hint);
        let widest = (page.height() - CAPTION_HEIGHT - ROW - 2.0 * GAP) * 16.0 / 9.0;
        let [list, side] = page.columns_apart(3.0 * GAP, [fixed(340.0), FILL]);
        let side = side.narrowed(widest);
        let heights = [side.width() * 9.0 / 16.0, CAPTION_HEIGHT, ROW];
        let [picture, caption, line] = side.rows(heights.map(fixed));
        self.list(cx, list);
        self.demo.draw(cx, picture.inset(3.0));
        self.caption(cx, caption);
        self.buttons(cx, line).or_back(cx.ui.back_pressed())
    }

    fn reveal(&mut self, opened: &Opened) -> bool {
        matches!(opened, Opened::Skin(_))
    }

    fn uses_library(&self) -> bool {
        true
    }
}
