//! What any server on a home network needs: an address, a certificate, an invitation, secrets, and
//! limits on what its clients can ask. It knows nothing of what is served.

mod address;
mod certificate;
mod connections;
mod digest;
mod handshakes;
mod invitation;
mod listener;
pub(crate) mod name;
mod page;
mod pinned;
mod rate;
mod secret;
mod server;

pub(crate) use address::addresses;
pub use address::{Address, Network};
pub use certificate::{CertificateError, Credentials, Identity};
pub use connections::{ConnectionId, ConnectionLimits, Connections};
pub use digest::Digest;
pub use invitation::Invitation;
pub use listener::{Endpoint, ListenError, ListenOptions};
pub(crate) use page::{PAGE_HEADERS, forbid_caching_and_sniffing, page_file};
pub(crate) use pinned::pinned_connector;
pub use rate::{Allowance, Rate};
pub(crate) use secret::Secret;
pub(crate) use server::{HttpsServer, Pass};
