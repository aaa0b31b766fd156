//! What the parts of the benchmark share.

use std::time::{Duration, Instant};

use velodon::club::client::Connection;
use velodon::club::protocol::Hello;
use velodon::club::{ClubError, Link};
use velodon::net::Digest;

const PATIENCE: Duration = Duration::from_secs(60);

/// A member's connection, and their id.
pub async fn connect(link: &Link, name: &str) -> Result<(Connection, u32), ClubError> {
    let hello = Hello {
        invitation: link.secret.clone(),
        secret: Digest::of(name.as_bytes()),
        name: name.into(),
        joins: true,
    };
    let (connection, welcome) = Connection::open(link, &hello, PATIENCE, || {}).await?;
    Ok((connection, welcome.member.unwrap()))
}

/// The time that this `share` of `times` do not exceed.
pub fn quantile(times: &mut [f32], share: f64) -> f32 {
    let Some(last) = times.len().checked_sub(1) else {
        return f32::NAN;
    };
    *(times.select_nth_unstable_by((last as f64 * share) as usize, f32::total_cmp)).1
}

/// Times in milliseconds, as their median, p99 and longest.
pub fn spread(mut times: Vec<f32>) -> String {
    let [median, p99, most] = [0.5, 0.99, 1.0].map(|share| quantile(&mut times, share));
    format!("median {median:.2} ms, p99 {p99:.2} ms, longest {most:.1} ms")
}

pub fn ms_since(then: Instant) -> f32 {
    then.elapsed().as_secs_f32() * 1000.0
}
