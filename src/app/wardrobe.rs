//! Keeps the skin in the atlas in step with the settings, the window's size and the map.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use super::skin_tables;
use crate::bundled;
use crate::engine::files::{FileError, Source};
use crate::engine::skin::load::{Installed, Prepared, Request};
use crate::engine::sprite::Atlas;

/// Loads skins on a worker. Only what differs from the last one is decoded.
pub struct Wardrobe {
    /// The skin that the command line chose over the settings' own.
    forced: Option<Source>,
    wanted: Order,
    changed: bool,
    busy: bool,
    loads: u64,
    /// What the last load had to say about unreadable files, which is not said again.
    warned: Option<String>,
    orders: Sender<Order>,
    deliveries: Receiver<(Prepared, Option<FileError>)>,
}

#[derive(Clone)]
struct Order {
    name: String,
    request: Request,
}

impl Wardrobe {
    /// Starts loading the skin called `name` at this scale, unless another is `forced`.
    pub(super) fn new(forced: Option<Source>, name: &str, pixels_per_unit: f32) -> Self {
        let (orders, queue) = mpsc::channel::<Order>();
        let (deliver, deliveries) = mpsc::channel();
        std::thread::spawn(move || {
            let mut loader = bundled::skin_loader(&skin_tables());
            for Order { name, mut request } in queue {
                let opened = request
                    .skin
                    .take()
                    .map_or_else(|| open(&name), |forced| Ok(Some(forced)));
                let fault = opened.map(|skin| request.skin = skin).err();
                _ = deliver.send((loader.load(&request), fault));
            }
        });
        let wanted = Order {
            name: name.into(),
            request: Request {
                skin: forced.clone(),
                pixels_per_unit,
                ..Request::default()
            },
        };
        Self {
            forced,
            changed: false,
            busy: orders.send(wanted.clone()).is_ok(),
            wanted,
            loads: 0,
            warned: None,
            orders,
            deliveries,
        }
    }

    /// Lets a map's folder override the skin's images and sounds, or with `None` no longer.
    pub fn use_map(&mut self, images: Option<Source>, sounds: Option<Source>) {
        let request = &mut self.wanted.request;
        self.changed |= [&images, &sounds, &request.map_images, &request.map_sounds]
            .iter()
            .any(|map| map.is_some());
        (request.map_images, request.map_sounds) = (images, sounds);
    }

    /// Reads the skin's files again, as after they were edited.
    pub fn refresh(&mut self) {
        self.changed = true;
    }

    /// The skin that the command line chose, if it did.
    pub fn forced(&self) -> Option<&Source> {
        self.forced.as_ref()
    }

    /// Whether the installed skin is the one that was last asked for.
    pub fn is_current(&self) -> bool {
        !self.changed && !self.busy
    }

    /// How many skins have been installed. When it changes, images kept from the skin are stale.
    pub fn loads(&self) -> u64 {
        self.loads
    }

    /// Asks for the skin called `name` at this scale, and installs whatever has arrived.
    /// Returns what the player should know about it.
    pub(super) fn update(
        &mut self,
        name: &str,
        pixels_per_unit: f32,
        art: &mut Installed,
        atlas: &mut Atlas,
    ) -> Option<String> {
        if self.wanted.name != name || self.wanted.request.pixels_per_unit != pixels_per_unit {
            self.wanted.name = name.into();
            self.wanted.request.pixels_per_unit = pixels_per_unit;
            self.changed = true;
        }
        let fault = self
            .deliveries
            .try_recv()
            .ok()
            .and_then(|(prepared, fault)| {
                art.install(&prepared, atlas);
                (self.busy, self.loads) = (false, self.loads + 1);
                let warning = prepared.warning();
                let is_new = std::mem::replace(&mut self.warned, warning.clone()) != warning;
                let unopened = fault.map(|fault| format!("Using the default skin. {fault}"));
                unopened.or(warning.filter(|_| is_new))
            });
        // One at a time, so that dragging the window's edge queues no work.
        if self.changed && !self.busy {
            (self.changed, self.busy) = (false, self.orders.send(self.wanted.clone()).is_ok());
        }
        fault
    }
}

fn open(name: &str) -> Result<Option<Source>, FileError> {
    match name {
        "" | "default" => Ok(None),
        _ => bundled::open_skin(Path::new(name)).map(Some),
    }
}
