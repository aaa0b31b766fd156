//! The commands of a club's owner.

use std::path::Path;

use anyhow::Context;
use serde_json::json;

use crate::cli::Output;
use crate::club::protocol::ScoreId;
use crate::club::store::{Member, Owner};
use crate::store::home::Home;

fn owner() -> anyhow::Result<Owner> {
    let owner = Owner::of(&Home::locate()?);
    owner.context("cannot open the club that `velodon club serve` keeps")
}

pub fn invitation(renews: bool, output: Output) -> anyhow::Result<()> {
    let url = owner()?.invitation(renews)?.to_string();
    output.print(&json!({ "url": url }), || url.clone())
}

pub fn members(output: Output) -> anyhow::Result<()> {
    let members = owner()?.members()?;
    let row = |member: &Member| [member.name.clone(), member.plays.to_string()];
    output.print(&members, || {
        Output::table(["Member", "Plays"], members.iter().map(row))
    })
}

pub fn remove_member(name: &str, output: Output) -> anyhow::Result<()> {
    let was_member = owner()?.remove_member(name)?;
    anyhow::ensure!(was_member, "the club has no member called {name}");
    output.print(&json!({ "removed": name }), || {
        format!(
            "Removed {name} and their scores. They still have the link, so to keep them out, \
             run `velodon club invitation --renew`."
        )
    })
}

pub fn remove_score(id: ScoreId, output: Output) -> anyhow::Result<()> {
    let entry = owner()?.remove_score(id)?;
    let entry = entry.with_context(|| format!("the club has no score with the id {id}"))?;
    output.print(&json!({ "removed": id }), || {
        format!("Removed {} by {}.", entry.summary.score, entry.player)
    })
}

pub fn back_up(file: &Path, output: Output) -> anyhow::Result<()> {
    owner()?.back_up(file)?;
    let file = file.display().to_string();
    output.print(&json!({ "file": file }), || {
        format!("Wrote {file}. It holds the club's key and invitation, so keep it private.")
    })
}
