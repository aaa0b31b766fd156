//! Sending plays, and keeping those that cannot be sent yet.

use super::membership::{Membership, Parcel};
use super::visit::Visit;
use crate::club::error::ClubError;
use crate::club::link::Link;
use crate::club::protocol::{ChartText, Receipt, Refusal};
use crate::net::Digest;
use crate::store::home::Home;

/// What became of a play.
#[derive(Debug)]
pub enum Outcome {
    /// The club has it on its disk.
    Accepted(Box<Receipt>),
    /// The club will never take it.
    Refused(Refusal),
    /// It waits in the outbox, for this reason.
    Waiting(ClubError),
}

/// Sends one play and waits for the answer. If the club is away, the play goes into the outbox; if
/// not, the plays that waited for it follow.
pub fn submit(
    home: &Home,
    link: &Link,
    player: &str,
    chart: ChartText,
    replay: Vec<u8>,
) -> Result<Outcome, ClubError> {
    let mut membership = Membership::open(home)?;
    let sent = Visit::as_member(home, link, player).and_then(|mut visit| {
        membership.join(link, visit.club_name(), false)?;
        visit.submit(&chart, &replay)
    });
    match sent {
        Err(error) if error.may_pass() => {
            membership.post(&Parcel {
                link: link.clone(),
                player: player.into(),
                text: chart,
                replay,
            })?;
            Ok(Outcome::Waiting(error))
        }
        Err(ClubError::Refused(reason)) => Ok(Outcome::Refused(reason)),
        Err(error) => Err(error),
        Ok(receipt) => {
            deliver(home, &mut membership, link.fingerprint, |outcome| {
                if let Outcome::Refused(reason) = outcome {
                    tracing::warn!("a play that had waited was refused: {reason}");
                }
            })?;
            Ok(Outcome::Accepted(Box::new(receipt)))
        }
    }
}

/// Sends what waits for `club`, the oldest first. A play leaves the outbox only when the club has
/// taken it, or has refused the play itself.
pub(super) fn deliver(
    home: &Home,
    membership: &mut Membership,
    club: Digest,
    mut report: impl FnMut(Outcome),
) -> Result<(), ClubError> {
    let (mut last, mut open) = (0, None::<(String, Visit)>);
    while let Some((id, parcel)) = membership.next_parcel(club, last)? {
        last = id;
        let same = open.take().filter(|(player, _)| *player == parcel.player);
        let connect = || Visit::as_member(home, &parcel.link, &parcel.player);
        let visit = same.map_or_else(connect, |(_, visit)| Ok(visit));
        let sent = visit.and_then(|visit| {
            let (_, visit) = open.insert((parcel.player, visit));
            visit.submit(&parcel.text, &parcel.replay)
        });
        let outcome = match sent {
            Ok(receipt) => Outcome::Accepted(Box::new(receipt)),
            Err(ClubError::Refused(reason)) if is_about_the_play(&reason) => {
                Outcome::Refused(reason)
            }
            // Plays under other names may still get through.
            Err(error @ ClubError::Refused(Refusal::NameTaken(_))) => {
                report(Outcome::Waiting(error));
                continue;
            }
            Err(error) => {
                report(Outcome::Waiting(error));
                break;
            }
        };
        membership.discard(id)?;
        report(outcome);
    }
    Ok(())
}

fn is_about_the_play(reason: &Refusal) -> bool {
    use Refusal::*;
    matches!(
        reason,
        BadChart(_) | BadReplay(_) | Autoplay | Copy(_) | NoSuchScore
    )
}
