//! Giving out seats, names and colours.

use crate::maze::party::limits::MAX_NAME_CHARS;
use crate::maze::party::member::{COLOURS, Colour, Controller, Member};
use crate::maze::party::notice::Notice;
use crate::maze::ring::{Seat, Standing};
use crate::net::name;

/// Enough for a full set of standings, and for everyone who can come and go in ten seconds.
const MAX_FORMER_MEMBERS: usize = 128;

/// The places that nobody has, each as the [`Seat`] that its next player gets.
pub struct FreeSeats(Vec<Seat>);

impl FreeSeats {
    pub fn new() -> Self {
        Self(Seat::all().collect())
    }

    /// Seats a new member, unless the room is full. A name or a colour that is taken is changed.
    pub fn seat(
        &mut self,
        notice: &mut Notice,
        name: &str,
        colour: usize,
        controller: Controller,
    ) -> Option<Seat> {
        let seat = self.0.iter().copied().min_by_key(|seat| seat.index())?;
        let mut colours = COLOURS.get(colour).into_iter().chain(&COLOURS);
        let colour = *colours.find(|&&colour| !is_taken(notice, colour))?;
        let taken: Vec<_> = notice.members.iter().map(|member| &*member.name).collect();
        let name = name::distinct(name, &taken, MAX_NAME_CHARS);
        notice.members.push(Member {
            seat,
            name,
            colour,
            controller,
        });
        self.0.retain(|&free| free != seat);
        Some(seat)
    }

    /// Frees `seat`, if anyone has it. Those in `standings` are never forgotten.
    pub fn vacate(&mut self, notice: &mut Notice, seat: Seat, standings: &[Standing]) {
        let Some(index) = notice.members.iter().position(|member| member.seat == seat) else {
            return;
        };
        self.0.push(seat.successor());
        let former = &mut notice.former_members;
        former.push(notice.members.remove(index));
        let is_unranked = |member: &Member| standings.iter().all(|row| row.seat != member.seat);
        if former.len() > MAX_FORMER_MEMBERS
            && let Some(oldest) = former.iter().position(is_unranked)
        {
            former.remove(oldest);
        }
    }
}

pub fn is_taken(notice: &Notice, colour: Colour) -> bool {
    notice.members.iter().any(|member| member.colour == colour)
}

/// Gives the member at `seat` the colour with this index, if it is free.
pub fn recolour(notice: &mut Notice, seat: Seat, colour: usize) {
    if let Some(&colour) = COLOURS.get(colour)
        && !is_taken(notice, colour)
        && let Some(member) = notice.members.iter_mut().find(|member| member.seat == seat)
    {
        member.colour = colour;
    }
}
