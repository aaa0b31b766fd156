//! Members who submit plays at a steady rate.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use tokio::task::JoinSet;
use velodon::club::client::chart_text;
use velodon::club::protocol::{ChartId, ChartText, Reply, Request, ScoreId, ToClient, ToServer};
use velodon::club::{ClubError, Link};
use velodon::store::songs::Loaded;
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::{Mods, Rules};

use crate::kit::{connect, ms_since, spread};
use crate::players::{Flaw, Player};

/// Packing a replay takes longer than judging it. So each member has one play, and sends it with
/// each choice of these mods, which the server judges and stores as so many scores.
const MOD_CHOICES: [&[&str]; 5] = [
    &["", "NF", "SD"],
    &["", "EZ", "HR"],
    &["", "DT", "HT"],
    &["", "HD"],
    &["", "FL"],
];
const SCORES_A_MEMBER: u32 = 3 * 3 * 3 * 2 * 2;
/// In the file of a player with a one-letter name.
const MOD_BITS_AT: usize = 95;

type KnownChart = (ChartId, ChartText);

pub struct Plays {
    count: u32,
    /// Each member's chart and replay, in osu!stable's form.
    members: Vec<(Arc<KnownChart>, Vec<u8>)>,
}

pub fn prepare(charts: &[Loaded], count: u32) -> Plays {
    let text = |loaded| {
        chart_text(loaded)
            .map(|text| Arc::new((text.id(), text)))
            .unwrap()
    };
    let texts: Vec<_> = charts.iter().map(text).collect();
    let member = |(seed, index): (u32, usize)| {
        let play = Player::new(Flaw::None, seed.into()).play(&charts[index].chart, Rules::Stable);
        let mut bytes = Replay::of(&play, "P", 0).write();
        let extension = bytes.windows(8).rposition(|tag| tag == b"Velodon\0");
        bytes.truncate(extension.unwrap());
        (texts[index].clone(), bytes)
    };
    let members = (0..count.div_ceil(SCORES_A_MEMBER)).zip((0..charts.len()).cycle());
    Plays {
        count,
        members: members.map(member).collect(),
    }
}

fn mods(mut number: usize) -> Mods {
    let choose = |choices: &[&'static str]| {
        let chosen = choices[number % choices.len()];
        number /= choices.len();
        chosen
    };
    MOD_CHOICES.map(choose).concat().parse().unwrap()
}

pub struct Tally {
    sent: u32,
    ids: Vec<ScoreId>,
    waits_ms: Vec<f32>,
    seconds: f64,
}

impl Tally {
    pub fn print(mut self) {
        self.ids.sort_unstable();
        self.ids.dedup();
        let (count, waits) = (self.ids.len(), spread(self.waits_ms));
        let (sent, rate) = (self.sent, count as f64 / self.seconds);
        println!(
            "{count} of {sent} scores stored, {rate:.1} a second; from connecting to the receipt: {waits}"
        );
    }
}

pub async fn send(plays: Plays, link: &Link, during: Range<Instant>) -> Tally {
    let mut sending = JoinSet::new();
    for number in 0..plays.count {
        let due = during.start + (during.end - during.start) * number / plays.count;
        tokio::time::sleep_until(due.into()).await;
        let members = plays.members.len();
        let (member, choice) = (number as usize % members, number as usize / members);
        let (chart, mut replay) = plays.members[member].clone();
        replay[MOD_BITS_AT..][..4].copy_from_slice(&mods(choice).replay_bits().to_le_bytes());
        let link = link.clone();
        sending.spawn(async move { (submit(&link, member, &chart, replay).await, ms_since(due)) });
    }
    let outcomes = sending.join_all().await.into_iter();
    let (ids, waits_ms) = outcomes.filter_map(|(id, ms)| Some((id.ok()?, ms))).unzip();
    Tally {
        sent: plays.count,
        ids,
        waits_ms,
        seconds: during.start.elapsed().as_secs_f64(),
    }
}

async fn submit(
    link: &Link,
    member: usize,
    chart: &KnownChart,
    replay: Vec<u8>,
) -> Result<ScoreId, ClubError> {
    let (mut connection, _) = connect(link, &format!("Member {member}")).await?;
    for text in [None, Some(&chart.1)] {
        connection.send(&ToServer::Request(Request::Submit {
            chart: chart.0.clone(),
            text: text.cloned(),
            replay: replay.clone(),
        }));
        match connection.receive().await? {
            ToClient::Reply(Ok(Reply::Receipt(receipt))) => return Ok(receipt.entry.id),
            other => assert_eq!(other, ToClient::Reply(Ok(Reply::NeedsChart))),
        }
    }
    panic!("the server does not take the chart");
}
