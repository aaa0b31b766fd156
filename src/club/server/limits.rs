//! How much a client can ask of a server. Sizes are in [`protocol::limits`](crate::club::protocol::limits).

use std::time::Duration;

use crate::net::{ConnectionLimits, Rate};

/// A connection is a member's once it has shown their secret. Nothing limits the members of one
/// address, since a whole LAN party may share it.
pub const CONNECTIONS: ConnectionLimits = ConnectionLimits {
    max_head_bytes: 16 * 1024,
    max_guest_connections: 512,
    max_member_connections: 8,
    idle_timeout: Duration::from_secs(10),
    connection_rate: Rate::new(1000.0, 4000.0),
    max_tracked_addresses: 16_384,
    guest_rate: Rate::new(10.0, 30.0),
};
/// Messages on one connection. With this rate and the next two, the rest wait their turn.
pub const MESSAGE_RATE: Rate = Rate::new(200.0, 400.0);
/// Those of them that get a reply.
pub const REQUEST_RATE: Rate = Rate::new(20.0, 60.0);
/// Bytes on one connection.
pub const BYTE_RATE: Rate = Rate::new(8e6, 8e6);
/// How long a guest waits for the host's answer.
pub const MAX_KNOCKING: Duration = Duration::from_secs(120);
