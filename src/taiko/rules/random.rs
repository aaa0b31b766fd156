//! The coin that the Random mod tosses.

const MODULUS: i32 = i32::MAX;
const LAGS: usize = 55;
const SHORT_LAG: usize = 21;
/// The digits of the golden ratio, from which Knuth's seeding starts.
const GOLDEN: i32 = 161_803_398;

/// Knuth's subtractive generator as .NET seeds it, so that a seed gives osu!lazer's colours.
pub(super) struct Coin {
    table: [i32; LAGS],
    next: usize,
}

fn minus(a: i32, b: i32) -> i32 {
    let difference = a.wrapping_sub(b);
    if difference < 0 {
        difference + MODULUS
    } else {
        difference
    }
}

impl Coin {
    pub fn new(seed: i32) -> Self {
        let mut table = [0; LAGS];
        let (mut before, mut value) = (GOLDEN - seed.saturating_abs(), 1);
        table[LAGS - 1] = before;
        for step in 1..LAGS {
            table[SHORT_LAG * step % LAGS - 1] = value;
            (before, value) = (value, minus(before, value));
        }
        for index in (0..LAGS).cycle().take(4 * LAGS) {
            table[index] = minus(table[index], table[(index + 31) % LAGS]);
        }
        Self { table, next: 0 }
    }

    pub fn toss(&mut self) -> bool {
        let value = minus(
            self.table[self.next],
            self.table[(self.next + SHORT_LAG) % LAGS],
        );
        let value = value.min(MODULUS - 1);
        self.table[self.next] = value;
        self.next = (self.next + 1) % LAGS;
        value > MODULUS / 2
    }
}
