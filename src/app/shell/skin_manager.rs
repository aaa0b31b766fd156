//! The one owner of the skin in the atlas. It follows the settings, the window's size and the map,
//! or the files of a skin that is being worked on.

use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::menu_art;
use super::skin_tables::skin_tables;
use super::told_faults::ToldFaults;
use crate::app::Task;
use crate::authoring::live::{Live, Update};
use crate::bundled;
use crate::engine::files::Source;
use crate::engine::skin::load::{Installed, Loader, Prepared, Request};
use crate::engine::sprite::Atlas;
use crate::store::home::Home;

/// The first frame waits this long for its art, and is black if that takes longer.
const FIRST_ART_PATIENCE: Duration = Duration::from_millis(250);

/// How much of a skin is installed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoadLevel {
    /// None yet.
    #[default]
    Nothing,
    /// Only the pictures of the home screen.
    Home,
    /// Every element.
    Whole,
}

/// Loads skins in tasks, one at a time. Only what differs from the last one is decoded.
#[derive(Default)]
pub struct SkinManager {
    /// The skin that the command line chose over the settings' own.
    forced: Option<Source>,
    wanted: Order,
    changed: bool,
    /// It goes with each task, and comes back with its result.
    loader: Option<Loader>,
    loading: Task<Delivery>,
    level: LoadLevel,
    /// How long the next update may wait for the task.
    patience: Duration,
    /// The last fault that was told, in case the list of those cannot be written.
    warned: Option<String>,
    /// Lives as long as the [`MapSkin`] in use.
    map: Weak<()>,
    /// The skin that is being worked on, and its news.
    watched: Option<(Live, Vec<Update>)>,
}

/// A map's folder overrides the skin for as long as this is kept.
#[must_use]
pub struct MapSkin {
    _claim: Arc<()>,
}

#[derive(Clone, Default)]
struct Order {
    name: String,
    request: Request,
    level: LoadLevel,
    told: ToldFaults,
}

struct Delivery {
    loader: Loader,
    prepared: Prepared,
    level: LoadLevel,
    /// What is wrong with the skin, unless the player has been told.
    news: Option<String>,
}

fn new_loader() -> Loader {
    bundled::skin_loader(&skin_tables())
}

impl Order {
    fn fill(mut self, mut loader: Loader) -> Delivery {
        let mut fault = None;
        if self.request.skin.is_none() && !["", "default"].contains(&&*self.name) {
            match bundled::open_skin(Path::new(&self.name)) {
                Ok(skin) => self.request.skin = Some(skin),
                Err(error) => fault = Some(format!("Using the default skin. {error}")),
            }
        }
        let prepared = match self.level {
            LoadLevel::Whole => loader.load(&self.request),
            _ => loader.load_only(&self.request, menu_art::first_screen()),
        };
        // Faults are told with the whole skin, so that none is told twice.
        let skin = self
            .request
            .skin
            .as_ref()
            .map_or(self.name, Source::to_string);
        let news = (self.level == LoadLevel::Whole)
            .then(|| self.told.news(&skin, fault.or_else(|| prepared.warning())));
        Delivery {
            loader,
            prepared,
            level: self.level,
            news: news.flatten(),
        }
    }
}

impl SkinManager {
    /// Starts loading this `level` of the skin called `name`, unless another is `forced`.
    pub(super) fn new(
        home: &Home,
        forced: Option<Source>,
        name: &str,
        pixels_per_unit: f32,
        level: LoadLevel,
    ) -> Self {
        let request = Request {
            skin: forced.clone(),
            pixels_per_unit,
            ..Request::default()
        };
        let wanted = Order {
            name: name.into(),
            request,
            level,
            told: ToldFaults::of(home),
        };
        let mut manager = Self {
            forced,
            wanted,
            ..Self::default()
        };
        manager.start_loading();
        manager
    }

    /// Lets a map's folder override the skin's images and sounds.
    pub fn use_map(&mut self, images: Option<Source>, sounds: Option<Source>) -> MapSkin {
        self.set_map(images, sounds);
        let claim = Arc::new(());
        self.map = Arc::downgrade(&claim);
        MapSkin { _claim: claim }
    }

    fn set_map(&mut self, images: Option<Source>, sounds: Option<Source>) {
        let request = &mut self.wanted.request;
        let maps = [&images, &sounds, &request.map_images, &request.map_sounds];
        self.changed |= maps.iter().any(|map| map.is_some());
        (request.map_images, request.map_sounds) = (images, sounds);
    }

    /// Installs the skin of `request` in place of the usual one, and again whenever one of its
    /// files is saved. A further call loads the same skin with other options.
    pub fn watch(&mut self, request: Request) {
        match &self.watched {
            Some((live, _)) => live.request(request),
            None => self.watched = Some((Live::start(new_loader(), request), Vec::new())),
        }
    }

    /// What has happened to the watched skin since the last call.
    pub fn take_news(&mut self) -> Vec<Update> {
        let news = self.watched.as_mut().map(|(_, news)| std::mem::take(news));
        news.unwrap_or_default()
    }

    /// Goes back to the usual skin, whose files are read again.
    pub fn stop_watching(&mut self) {
        (self.watched, self.changed, self.level) = (None, true, LoadLevel::Nothing);
    }

    /// The skin that the command line chose, if it did.
    pub fn forced(&self) -> Option<&Source> {
        self.forced.as_ref()
    }

    /// Whether the installed skin is the one that was last asked for.
    pub fn is_current(&self) -> bool {
        !self.changed && !self.loading.is_running()
    }

    /// How much of a skin is installed.
    pub fn level(&self) -> LoadLevel {
        self.level
    }

    /// Has the next update wait a moment, if the home screen's pictures are on their way.
    pub(super) fn await_home(&mut self) {
        if self.wanted.level == LoadLevel::Home {
            self.patience = FIRST_ART_PATIENCE;
        }
    }

    /// Asks for the rest of a skin of which only a part was wanted.
    pub(super) fn complete(&mut self) {
        self.changed |= self.wanted.level != LoadLevel::Whole;
        self.wanted.level = LoadLevel::Whole;
    }

    /// Asks for the skin called `name`. A watched skin stays until the watching stops.
    pub(super) fn choose(&mut self, name: &str) {
        self.changed |= self.wanted.name != name && self.watched.is_none();
        self.wanted.name = name.into();
    }

    /// Asks for the skin at this scale, and installs whatever has arrived. Returns what the player
    /// should know about it. Where the CPU draws, frames would take the cores from a save that is
    /// being loaded, so they wait for it.
    pub(super) fn update(
        &mut self,
        pixels_per_unit: f32,
        cpu_draws: bool,
        art: &mut Installed,
        atlas: &mut Atlas,
    ) -> Option<String> {
        if let Some((live, news)) = &mut self.watched {
            let next = if cpu_draws { Live::wait } else { Live::poll };
            while let Some(update) = next(live) {
                if let Update::Loaded(prepared, _) = &update {
                    art.install(prepared, atlas);
                }
                news.push(update);
            }
            return None;
        }
        if self.wanted.request.pixels_per_unit != pixels_per_unit {
            self.wanted.request.pixels_per_unit = pixels_per_unit;
            self.changed = true;
        }
        if self.map.strong_count() == 0 {
            self.set_map(None, None);
        }
        let delivery = self.loading.wait(std::mem::take(&mut self.patience));
        let fault = delivery.and_then(|delivery| self.install(delivery, art, atlas));
        // One at a time, so that dragging the window's edge queues no work.
        if self.changed && !self.loading.is_running() {
            self.start_loading();
        }
        fault
    }

    fn start_loading(&mut self) {
        let (order, loader) = (self.wanted.clone(), self.loader.take());
        self.loading = Task::spawn(|| order.fill(loader.unwrap_or_else(new_loader)));
        self.changed = false;
    }

    fn install(
        &mut self,
        delivery: Delivery,
        art: &mut Installed,
        atlas: &mut Atlas,
    ) -> Option<String> {
        art.install(&delivery.prepared, atlas);
        (self.loader, self.level) = (Some(delivery.loader), delivery.level);
        let is_new = std::mem::replace(&mut self.warned, delivery.news.clone()) != delivery.news;
        delivery.news.filter(|_| is_new)
    }
}
