//! The dialog that shows the link to a room or a club.

use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::club::{Link, LinkKind};
use crate::net::Invitation;

const SIZE: Vec2 = vec2(760.0, 290.0);
const ABOUT_ROOM: &str = "Send this link to your guests. They paste it under Rooms on their home \
    screen. Whoever has it can come in.";
const ABOUT_CLUB: &str = "Whoever has this link can join the club, under Rooms on their home \
    screen. On a phone, the code opens the club's page.";

/// Returns whether it stays open.
pub fn show(cx: &mut Context, invitation: &Invitation) -> bool {
    let Some(mut room) = cx.ui.dialog("Invitation", SIZE) else {
        return false;
    };
    let is_club = (invitation.url.parse::<Link>()).is_ok_and(|link| link.kind == LinkKind::Club);
    if is_club {
        let [code, rest] = room.columns_apart(PADDING, [fixed(SIZE.y), FILL]);
        cx.ui.qr_code(code, &invitation.code);
        room = rest;
    }
    let [about, link, buttons] = room.rows([fixed(100.0), FILL, fixed(ROW)]);
    let words = if is_club { ABOUT_CLUB } else { ABOUT_ROOM };
    cx.ui.paragraph(about, TOP_LEFT, words, BODY.color(MUTED));
    cx.ui.rounded_rect(link, RADIUS, NIGHT);
    let style = SMALL.color(AMBER);
    (cx.ui).paragraph(link.inset(GAP), CENTRE, &invitation.url, style);
    let [copy, done] = buttons.columns([FILL; 2]);
    let copies = cx.ui.primary_button(copy, "Copy the link");
    if copies {
        cx.ui.copy(invitation.url.clone());
        cx.toasts.tell("The link is copied.");
    }
    !(cx.ui.button(done, "Done") || copies)
}
