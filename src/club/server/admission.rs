//! Letting a client in.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::limits::MAX_KNOCKING;
use super::shared::Shared;
use crate::club::link::LinkKind;
use crate::club::protocol::limits::MAX_NAME_CHARS;
use crate::club::protocol::{Hello, MemberId, Refusal, RoomId};
use crate::club::store::members;
use crate::net::name;

/// In a hosted room, someone whose name is taken gets a number after it, up to this.
const MAX_NAMESAKES: usize = 100;
const ASK_HOST_EVERY: Duration = Duration::from_millis(100);

/// Who the client is, unless it only reads. While a guest waits for the host, `wait` is called
/// several times a second.
pub async fn admit(
    shared: &Shared,
    hello: &Hello,
    wait: impl Fn(),
) -> Result<Option<(MemberId, String)>, Refusal> {
    let may_knock = hello.joins && hello.invitation.is_empty();
    match check(shared, hello).await {
        Err(Refusal::WrongInvitation)
            if may_knock && shared.takes_knocks.load(Ordering::Relaxed) =>
        {
            knock(shared, &hello.name, wait).await?;
        }
        checked => checked?,
    }
    if !hello.joins {
        return Ok(None);
    }
    let (kind, hello) = (shared.kind(), hello.clone());
    let enrolled = shared.writer.run(move |db| match kind {
        LinkKind::Club => members::enrol(db, &hello, 1),
        LinkKind::Room => match members::let_in_as(db, &hello)? {
            Some(guest) => Ok(Ok(guest)),
            None => members::enrol(db, &hello, MAX_NAMESAKES),
        },
    });
    enrolled.await?.map(Some)
}

/// Whether the client is a member, or has today's invitation.
pub async fn check(shared: &Shared, hello: &Hello) -> Result<(), Refusal> {
    let hello = hello.clone();
    let objection = shared.reader.run(move |db| members::objection(db, &hello));
    objection.await?.map_or(Ok(()), Err)
}

async fn knock(shared: &Shared, name: &str, wait: impl Fn()) -> Result<(), Refusal> {
    let name = name::clean(name, MAX_NAME_CHARS);
    let room = shared.rooms().hosted()?;
    let id = (shared.rooms()).change(room, |live, _| live.room.knock(name))?;
    let (_knocking, began) = (Knocking { shared, room, id }, Instant::now());
    while began.elapsed() < MAX_KNOCKING {
        wait();
        tokio::time::sleep(ASK_HOST_EVERY).await;
        let answer = (shared.rooms()).change(room, |live, _| Ok(live.room.answer_to(id)))?;
        if let Some(lets_in) = answer {
            return lets_in.then_some(()).ok_or(Refusal::NotLetIn);
        }
    }
    Err(Refusal::NotLetIn)
}

/// Takes the knock off the host's screen, however the wait ends.
struct Knocking<'a> {
    shared: &'a Shared,
    room: RoomId,
    id: u32,
}

impl Drop for Knocking<'_> {
    fn drop(&mut self) {
        _ = self.shared.rooms().change(self.room, |live, _| {
            live.room.end_knock(self.id);
            Ok(())
        });
    }
}
