//! The workshop's frame: its header, tabs, sidebar and footer.

use super::actions::{self, Actions};
use super::atlas_tab::AtlasTab;
use super::display::Display;
use super::elements_tab::ElementsTab;
use super::inspector::Inspector;
use super::problem_list;
use super::scenes_tab::ScenesTab;
use super::subject::Subject;
use super::widgets::{CHIP, segments};
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen};
use crate::engine::files::Source;
use crate::engine::host::Pace;
use crate::engine::input::KeyCode;
use crate::engine::sprite::Sprite;
use crate::store::songs::Loaded;

const EDGE: f32 = 16.0;
const HEADER: f32 = 60.0;
const FOOTER: f32 = 34.0;
const SIDEBAR: f32 = 340.0;
const INSPECTOR: f32 = 318.0;
const BACK_WIDTH: f32 = 68.0;
/// The news of a save stays lit for this long, in seconds.
const NEWS_SECONDS: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Scenes,
    Elements,
    Atlas,
}

const TABS: [(Tab, &str, KeyCode); 3] = [
    (Tab::Scenes, "Scenes", KeyCode::Digit1),
    (Tab::Elements, "Elements", KeyCode::Digit2),
    (Tab::Atlas, "Atlas", KeyCode::Digit3),
];

/// Shows a skin in looping scenes, element by element and as an atlas, with its problems.
pub struct WorkshopScreen {
    skin: Source,
    subject: Subject,
    display: Display,
    inspector: Inspector,
    tab: Tab,
    scenes: ScenesTab,
    elements: ElementsTab,
    atlas: AtlasTab,
    actions: Actions,
    title: String,
}

impl WorkshopScreen {
    /// Opens `skin`. With a `chart`, that is the first scene shown.
    pub fn new(skin: Source, chart: Option<Loaded>) -> Self {
        Self {
            subject: Subject::new(skin.clone()),
            skin,
            display: Display::default(),
            inspector: Inspector::default(),
            tab: Tab::Scenes,
            scenes: ScenesTab::new(chart),
            elements: ElementsTab::default(),
            atlas: AtlasTab::default(),
            actions: Actions::default(),
            title: String::new(),
        }
    }

    fn take_keys(&mut self, cx: &mut Context) {
        if let Some(&(tab, name, _)) = TABS.iter().find(|tab| cx.ui.take_key(tab.2)) {
            self.tab = tab;
            cx.ui.focus_on(name);
        }
        if cx.ui.take_key(KeyCode::F5) {
            self.subject.reload();
        }
        self.display.take_keys(&mut cx.ui);
    }

    /// Loads the skin as sharp as the tab shows it, and passes on what has been saved.
    fn follow_skin(&mut self, cx: &mut Context, room: Rect) {
        let scale = cx.ui.space().scale;
        let pixels_per_unit = match self.tab {
            Tab::Scenes => self
                .display
                .pixels_per_unit(ScenesTab::stage(room).size() * scale),
            Tab::Elements => scale,
            Tab::Atlas => self.display.height().map_or(scale, Display::scale_of),
        };
        if let Some(change) = self
            .subject
            .update(cx, pixels_per_unit, self.display.doubles)
        {
            self.scenes.skin_changed(cx, change);
            self.atlas.skin_changed();
            self.inspector.show_saved(change.saved);
        }
    }

    /// Returns whether Back was pressed.
    fn header(&mut self, cx: &mut Context, rect: Rect) -> bool {
        let widths = [
            fixed(8.0),
            FILL,
            fixed(actions::WIDTH + GAP),
            fixed(SIDEBAR),
        ];
        let ([mark, names, actions, buttons], ui) = (rect.columns(widths), &mut cx.ui);
        ui.rounded_rect(mark.align(LEFT, vec2(5.0, 28.0)), 2.5, AMBER);
        let room = names.split_left(names.width() * 0.6).0;
        let taken = ui.label(room, LEFT, &self.subject.name, HEADING).x;
        let details = names.split_left(taken + 14.0).1.moved(vec2(0.0, 3.0));
        ui.label(details, LEFT, &self.subject.details, SMALL);

        let buttons = buttons.align(CENTRE, vec2(SIDEBAR, CHIP));
        let [tabs, back] = buttons.columns([FILL, fixed(BACK_WIDTH)]);
        if let Some(index) = segments(ui, tabs, &TABS.map(|tab| tab.1), Some(self.tab as usize)) {
            self.tab = TABS[index].0;
        }
        let is_leaving = segments(ui, back, &["Back"], None).is_some();
        let actions = actions.align(LEFT, vec2(actions::WIDTH, CHIP));
        self.actions.frame(cx, actions, &self.subject);
        is_leaving
    }

    fn footer(&self, ui: &mut Ui, rect: Rect) {
        let hint = match self.tab {
            Tab::Scenes => "Space pause    , . step    [ ] scene    Wheel zoom    Drag pan",
            Tab::Elements => "Click a sound to hear it    F5 reload",
            Tab::Atlas => "Wheel zoom    Drag pan    O outlines",
        };
        let taken = ui.label(rect, RIGHT, hint, SMALL).x;
        let news = &self.subject.news;
        let color = match news.is_fault {
            true => RED,
            false => TEAL.mix(MUTED, news.seconds - NEWS_SECONDS),
        };
        let [dot, words, _] = rect.columns([fixed(10.0), FILL, fixed(taken + GAP)]);
        ui.disc(dot.centre(), 4.0, color);
        ui.label(words, LEFT, &news.text, SMALL.color(color));
    }

    fn update_title(&mut self) {
        let place = match self.tab {
            Tab::Scenes => self.scenes.name(),
            tab => TABS[tab as usize].1,
        };
        self.title = match self.subject.problem_count() {
            Some(count) => format!(
                "Workshop - {} - {place} - problems: {count}",
                self.subject.name
            ),
            None => "Workshop".into(),
        };
    }
}

impl Screen for WorkshopScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let page = cx.ui.screen.padded(EDGE, 0.0);
        let [header, body, footer] = page.rows_apart(0.0, [fixed(HEADER), FILL, fixed(FOOTER)]);
        let [room, sidebar] = body.columns_apart(EDGE, [FILL, fixed(SIDEBAR)]);
        let [inspector, problems] = sidebar.rows([fixed(INSPECTOR), FILL]);

        self.inspector.begin(cx);
        self.take_keys(cx);
        self.follow_skin(cx, room);
        self.scenes
            .advance(cx, &self.subject, self.tab == Tab::Scenes);
        cx.ui.canvas.backdrop(Sprite::solid(cx.ui.screen, NIGHT));
        // A scene may spill over the whole window, so it comes first and the rest covers it.
        if self.tab == Tab::Scenes {
            (self.scenes).draw_stage(cx, room, &self.subject, &self.display, &mut self.inspector);
        }
        let is_leaving = self.header(cx, header);
        let (subject, display) = (&self.subject, &mut self.display);
        match self.tab {
            Tab::Scenes => self.scenes.controls(cx, room, display),
            Tab::Elements => self.elements.frame(cx, room, subject, &mut self.inspector),
            Tab::Atlas => self
                .atlas
                .frame(cx, room, subject, display, &mut self.inspector),
        }
        problem_list::frame(&mut cx.ui, problems, subject, &mut self.inspector);
        self.inspector.draw(cx, inspector, subject);
        self.footer(&mut cx.ui, footer);
        self.update_title();
        if self.scenes.take_wish_to_edit() {
            return Next::push(Route::HudEditor(Some(self.skin.clone())));
        }
        if is_leaving || (cx.ui.escaped() && !self.inspector.unpin()) {
            return Next::Back;
        }
        Next::Stay
    }

    fn take_drop(&mut self, path: &std::path::Path) -> bool {
        self.scenes.open_chart(path.into());
        self.tab = Tab::Scenes;
        true
    }

    fn enter(&mut self, _cx: &mut Context) {
        self.subject.reload();
    }

    fn leave(&mut self, cx: &mut Context) {
        self.scenes.close(cx);
        cx.skins.stop_watching();
    }

    /// The author is mostly in another program, where a menu's pace would fall.
    fn pace(&self) -> Pace {
        match self.tab == Tab::Scenes && self.scenes.is_playing() {
            true => Pace::Full,
            false => Pace::Smooth,
        }
    }
}
