//! Finding rooms on the local network, by multicast DNS.
//!
//! An announcement holds a room's name, address and fingerprint, and never its link's secret.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::club::error::ClubError;
use crate::club::link::{Link, LinkKind};
use crate::club::protocol::limits::MAX_NAME_CHARS;
use crate::net::{Digest, name};

const SERVICE: &str = "_velodon._tcp.local.";
const MAX_FOUND_ROOMS: usize = 100;
/// A key and its value have 255 bytes together.
const MAX_NAME_BYTES: usize = 200;

/// A room that is announced on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundRoom {
    /// What its host called it.
    pub name: String,
    /// It has no secret, so entering by it asks the host to let one in.
    pub link: Link,
}

/// Runs on a thread of its own, until dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.0.shutdown();
    }
}

/// Listens for rooms on every network interface, until it is dropped.
pub struct LanSearch {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    rooms: BTreeMap<String, FoundRoom>,
}

impl LanSearch {
    /// Begins to ask.
    pub fn start() -> Result<Self, ClubError> {
        let daemon = Daemon(ServiceDaemon::new()?);
        Ok(Self {
            events: daemon.0.browse(SERVICE)?,
            _daemon: daemon,
            rooms: BTreeMap::new(),
        })
    }

    /// The rooms that are announced now. Call it once a frame.
    pub fn poll(&mut self) -> impl Iterator<Item = &FoundRoom> {
        while let Ok(event) = self.events.try_recv() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.rooms.len() < MAX_FOUND_ROOMS => {
                    let room = room_of(&service).map(|room| (service.fullname, room));
                    self.rooms.extend(room);
                }
                ServiceEvent::ServiceRemoved(_, service) => _ = self.rooms.remove(&service),
                _ => {}
            }
        }
        self.rooms.values()
    }
}

fn room_of(service: &ResolvedService) -> Option<FoundRoom> {
    let text = |key| service.get_property_val_str(key);
    let ip = service.addresses.iter().map(|ip| ip.to_ip_addr()).min()?;
    Some(FoundRoom {
        name: name::clean(text("name")?, MAX_NAME_CHARS),
        link: Link {
            address: SocketAddr::new(ip, service.port).to_string(),
            kind: LinkKind::Room,
            secret: String::new(),
            fingerprint: Digest::parse(text("fingerprint")?)?,
        },
    })
}

/// Answers searches, until it is dropped.
pub(super) struct Announcement {
    daemon: Daemon,
    service: String,
}

impl Announcement {
    pub fn start(name: &str, address: SocketAddr, fingerprint: Digest) -> Result<Self, ClubError> {
        let fingerprint = fingerprint.to_string();
        let instance = format!("velodon-{}", &fingerprint[..12]);
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        let facts = [("name", name), ("fingerprint", &fingerprint)];
        let (host, ip, port) = (format!("{instance}.local."), address.ip(), address.port());
        let info = match ip.is_unspecified() {
            true => ServiceInfo::new(SERVICE, &instance, &host, (), port, &facts[..])?
                .enable_addr_auto(),
            false => ServiceInfo::new(SERVICE, &instance, &host, ip, port, &facts[..])?,
        };
        let (daemon, service) = (Daemon(ServiceDaemon::new()?), info.get_fullname().into());
        daemon.0.register(info)?;
        Ok(Self { daemon, service })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        _ = self.daemon.0.unregister(&self.service);
    }
}
