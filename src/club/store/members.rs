//! Who may come in, and under which name.

use rusqlite::{Connection, OptionalExtension, Result, params};
use serde::Serialize;

use super::settings::is_invitation;
use crate::club::protocol::limits::{MAX_MEMBERS, MAX_NAME_CHARS};
use crate::club::protocol::{Hello, MemberId, Refusal};
use crate::net::{Digest, name};

/// A line in the list of members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Member {
    /// Unlike any other member's.
    pub name: String,
    /// In seconds since 1970.
    pub joined_at: i64,
    /// How many plays of theirs the club keeps.
    pub plays: u32,
}

/// Whether any member with the client's secret is still in the club, and whether one was removed.
fn standing(db: &Connection, hello: &Hello) -> Result<(bool, bool)> {
    let query = "SELECT count(appearance) > 0, count(appearance) < count(*)
        FROM members WHERE secret = ?";
    let mut query = db.prepare_cached(query)?;
    query.query_row([hashed(hello)], |row| row.try_into())
}

fn hashed(hello: &Hello) -> [u8; 32] {
    Digest::of(&hello.secret.0).0
}

/// Why the client may not come in, if it may not. A member needs no invitation.
pub fn objection(db: &Connection, hello: &Hello) -> Result<Option<Refusal>> {
    Ok(match standing(db, hello)? {
        (true, _) => None,
        (false, true) => Some(Refusal::RemovedFromClub),
        (false, false) if is_invitation(db, &hello.invitation)? => None,
        (false, false) => Some(Refusal::WrongInvitation),
    })
}

/// The member of the client's name and secret, who is added if the name is free. If it is not,
/// numbers are put after it, until `tries` names have been tried.
pub fn enrol(
    db: &Connection,
    hello: &Hello,
    tries: usize,
) -> Result<Result<(MemberId, String), Refusal>> {
    let wanted = name::clean(&hello.name, MAX_NAME_CHARS);
    let mut holder =
        db.prepare_cached("SELECT id, name, secret = ? FROM members WHERE appearance = ?")?;
    for name in name::variants(&wanted, MAX_NAME_CHARS).take(tries) {
        let key = params![hashed(hello), name::appearance(&name)];
        match holder.query_row(key, |row| row.try_into()).optional()? {
            Some((id, name, true)) => return Ok(Ok((id, name))),
            Some((_, _, false)) => {}
            None => return add(db, hello, name),
        }
    }
    Ok(Err(Refusal::NameTaken(wanted)))
}

/// The member that a guest without the invitation was let in as. They cannot become another, or
/// they could return to a room from which they were removed.
pub fn let_in_as(db: &Connection, hello: &Hello) -> Result<Option<(MemberId, String)>> {
    if is_invitation(db, &hello.invitation)? {
        return Ok(None);
    }
    let query = "SELECT id, name FROM members WHERE secret = ?";
    (db.query_row(query, [hashed(hello)], |row| row.try_into())).optional()
}

fn add(
    db: &Connection,
    hello: &Hello,
    name: String,
) -> Result<Result<(MemberId, String), Refusal>> {
    let count: u32 = db.query_row("SELECT count(appearance) FROM members", [], |row| {
        row.get(0)
    })?;
    if standing(db, hello)?.1 {
        return Ok(Err(Refusal::RemovedFromClub));
    } else if count >= MAX_MEMBERS {
        return Ok(Err(Refusal::ClubFull));
    }
    let insert = "INSERT INTO members (name, appearance, secret, joined_at)
        VALUES (?, ?, ?, unixepoch()) RETURNING id";
    let row = params![name, name::appearance(&name), hashed(hello)];
    Ok(Ok((db.query_row(insert, row, |row| row.get(0))?, name)))
}

/// By name.
pub fn list(db: &Connection) -> Result<Vec<Member>> {
    let mut query = db.prepare_cached(
        "SELECT name, joined_at,
            (SELECT count(*) FROM scores WHERE member = members.id AND NOT is_removed)
        FROM members WHERE appearance IS NOT NULL ORDER BY appearance",
    )?;
    let members = query.query_map([], |row| {
        let (name, joined_at, plays) = row.try_into()?;
        Ok(Member {
            name,
            joined_at,
            plays,
        })
    });
    members?.collect()
}

pub fn removed(db: &Connection) -> Result<Vec<MemberId>> {
    let mut query = db.prepare_cached("SELECT id FROM members WHERE appearance IS NULL")?;
    query.query_map([], |row| row.get(0))?.collect()
}

pub fn is_removed(db: &Connection, id: MemberId) -> Result<bool> {
    let query = "SELECT 1 FROM members WHERE id = ? AND appearance IS NULL";
    db.prepare_cached(query)?.exists([id])
}

/// Removes their scores too. Returns whether there was such a member.
pub fn remove(db: &Connection, name: &str) -> Result<bool> {
    let appearance = name::appearance(&name::clean(name, MAX_NAME_CHARS));
    let update = "UPDATE members SET appearance = NULL WHERE appearance = ? RETURNING id";
    let id = db.query_row(update, [appearance], |row| row.get::<_, MemberId>(0));
    let id = id.optional()?;
    db.execute("UPDATE scores SET is_removed = 1 WHERE member = ?", [id])?;
    Ok(id.is_some())
}
