//! Dropping a file on a window, as a file manager does: the XDND protocol.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;

/// Returns once the window `target` has taken the file.
pub fn drop_file(display: &str, target: u32, path: &Path) -> anyhow::Result<()> {
    let (x, screen) = x11rb::connect(Some(display))?;
    let atom = |name: &str| anyhow::Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom);
    let (source, root) = (x.generate_id()?, x.setup().roots[screen].root);
    let (class, plain) = (WindowClass::INPUT_ONLY, Default::default());
    x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &plain)?;
    x.set_selection_owner(source, atom("XdndSelection")?, x11rb::CURRENT_TIME)?;
    let tell = |name: &str, first: u32, second: u32| {
        let message =
            ClientMessageEvent::new(32, target, atom(name)?, [source, first, second, 0, 0]);
        x.send_event(false, target, EventMask::NO_EVENT, message)?;
        anyhow::Ok(x.flush()?)
    };
    tell("XdndEnter", VERSION << 24, atom("text/uri-list")?)?;
    tell("XdndPosition", 0, 0)?;
    loop {
        match x.wait_for_event()? {
            Event::SelectionRequest(asked) => {
                let list = format!("file://{}\r\n", path.display());
                let (property, kind) = (asked.property, asked.target);
                x.change_property8(PropMode::REPLACE, target, property, kind, list.as_bytes())?;
                let answer = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    requestor: target,
                    selection: asked.selection,
                    target: kind,
                    property,
                    ..Default::default()
                };
                x.send_event(false, target, EventMask::NO_EVENT, answer)?;
                tell("XdndDrop", 0, 0)?;
            }
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished")? => {
                return Ok(());
            }
            _ => {}
        }
    }
}
