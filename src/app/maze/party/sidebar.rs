//! How to join, and who is ahead.

use std::net::IpAddr;

use super::standings;
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::engine::sprite::TextStyle;
use crate::maze::party::{CERTIFICATE_ADVICE, NETWORK_ADVICE, Notice};
use crate::maze::ring::{Mode, Phase, RingState};
use crate::net::Endpoint;

/// The code's side beside a long list of standings.
const SMALL_CODE: f32 = 190.0;
const LINK: TextStyle = TextStyle::new(17.0).bold().origin(TOP);
const LOOPBACK_ADVICE: &str = "Phones cannot reach this address. Connect this computer to a \
    network, and choose its address.";

/// Returns a newly chosen address.
pub fn draw(cx: &mut Context, rect: Rect, ring: &RingState, notice: &Notice) -> Option<IpAddr> {
    let mut room = cx.ui.panel(rect);
    let rows = match ring.mode {
        Mode::Ring => &ring.standings[..],
        Mode::Together => &[],
    };
    let is_gathering = ring.phase == Phase::Lobby || ring.players.is_empty();
    let is_crowded = !is_gathering && rows.len() > 5;
    let square;
    (square, room) = room.split_top(if is_crowded { SMALL_CODE } else { room.width() });
    cx.ui
        .qr_code(square.fit(Vec2::ONE), &notice.invitation.code);

    // The server on one line and the token on the next, for those who type them.
    let url = &notice.invitation.url;
    let (server, token) = url.split_at(url.rfind('/').map_or(0, |slash| slash + 1));
    room.min.y += GAP;
    for (part, color) in [(server, PAPER), (token, AMBER)] {
        let style = LINK.color(color).wrap(room.width(), 3);
        room.min.y += cx.ui.text(part, room.point(TOP), style).y;
    }
    room.min.y += GAP;

    if !is_gathering {
        let table = room
            .split_top(room.height().min(24.0 * rows.len() as f32))
            .0;
        standings::draw(cx, table, rows, notice, SMALL.bold());
        return None;
    }
    let [advice, network, address] = room.rows_apart(4.0, [FILL, fixed(20.0), fixed(40.0)]);
    advise(cx, advice, notice);
    let Endpoint {
        addresses,
        listening,
        ..
    } = &notice.endpoint;
    let (ip, count) = (listening.ip(), addresses.len());
    let current = addresses.iter().position(|address| address.ip == ip);
    let label = current.map_or("Choose a network", |index| &addresses[index].label);
    cx.ui.label(network, CENTRE, label, SMALL);
    let current = current.unwrap_or(count - 1);
    let chosen = cx.ui.choice(address, "", current, count, &ip.to_string())?;
    Some(addresses[chosen].ip)
}

/// The most pressing advice, in the largest type at which all of it fits.
fn advise(cx: &mut Context, room: Rect, notice: &Notice) {
    let endpoint = &notice.endpoint;
    let is_offline = endpoint.listening.ip().is_loopback() && endpoint.addresses.len() == 1;
    let (advice, color) = match &notice.fault {
        Some(fault) => (fault.as_str(), AMBER),
        None if notice.seems_blocked(cx.now) => (NETWORK_ADVICE, AMBER),
        None if is_offline => (LOOPBACK_ADVICE, AMBER),
        None if endpoint.self_signed => (CERTIFICATE_ADVICE, MUTED),
        None => return,
    };
    let styles = [15.0, 13.0, 11.0].map(|size| TextStyle::new(size).wrap(room.width(), u16::MAX));
    let fits = |&style: &TextStyle| cx.ui.measure(advice, style).y <= room.height();
    if let Some(style) = styles.into_iter().find(fits) {
        cx.ui.text(advice, room.min, style.color(color));
    }
}
