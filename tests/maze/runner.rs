use std::time::Duration;

use velodon::maze::runner::{MAX_CATCH_UP, Runner, Schedule, Simulation};

use crate::support::wait_for;

fn drain(schedule: &mut Schedule, now: Duration) -> usize {
    std::iter::from_fn(|| schedule.take(now)).count()
}

#[test]
fn a_minute_has_14400_ticks_however_late_the_thread_wakes() {
    for lateness_us in [0, 70, 3000, 200_000] {
        let (mut schedule, end) = (Schedule::default(), Duration::from_secs(60));
        while schedule.next_due() <= end {
            let woke = (schedule.next_due() + Duration::from_micros(lateness_us)).min(end);
            assert!(drain(&mut schedule, woke) > 0);
        }
        assert_eq!(
            schedule,
            Schedule {
                ticks: 14_400,
                skipped: 0
            }
        );
    }
}

#[test]
fn catching_up_after_a_long_sleep_is_bounded() {
    let mut schedule = Schedule::default();
    assert_eq!(
        drain(&mut schedule, Duration::from_secs(3600)) as u64,
        MAX_CATCH_UP
    );
    assert_eq!(
        drain(
            &mut schedule,
            Duration::from_secs(3600) + Duration::from_millis(5)
        ),
        1
    );
}

/// Reports a rising number many times a tick, and sums its commands.
#[derive(Clone, Default)]
struct Counter {
    ticks: u64,
    reported: u64,
    input: u8,
    sum: u32,
}

impl Simulation for Counter {
    type Input = u8;
    type Command = u32;
    type State = Self;
    type Event = u64;

    fn command(&mut self, command: u32, _: &mut Vec<u64>) {
        self.sum = self.sum.checked_add(command).expect("the sum fits");
    }

    fn step(&mut self, input: &u8, events: &mut Vec<u64>) {
        events.extend(self.reported..self.reported + 500);
        (self.ticks, self.reported, self.input) = (self.ticks + 1, self.reported + 500, *input);
    }

    fn snapshot(&self, state: &mut Self) {
        state.clone_from(self);
    }
}

#[test]
fn the_thread_runs_on_while_nobody_reads_and_loses_no_event_or_command() {
    let (mut runner, mut steering) = Runner::start(Counter::default()).unwrap();
    (1..=100).for_each(|command| runner.send(command));
    (1..=9).for_each(|input| steering.set(input));
    let frame = wait_for("more events than the queue holds", || {
        Some(runner.frame().clone())
            .filter(|frame| frame.current.ticks > 40 && frame.current.input == 9)
    });
    assert_eq!(
        (frame.current.sum, frame.previous.ticks + 1),
        (5050, frame.current.ticks)
    );
    assert_eq!(frame.counters.ticks, frame.current.ticks);
    assert_eq!(
        (
            frame.blend(frame.due),
            frame.blend(frame.due + Duration::from_secs(1))
        ),
        (0.0, 1.0)
    );
    assert!((frame.blend(frame.due + Duration::from_millis(1)) - 0.24).abs() < 1e-6);
    for expected in 0..frame.current.reported {
        assert_eq!(wait_for("an event", || runner.next_event()), expected);
    }
}

#[test]
fn a_panic_on_the_thread_is_seen_and_hangs_nothing() {
    let (runner, _) = Runner::start(Counter::default()).unwrap();
    (0..2).for_each(|_| runner.send(u32::MAX));
    wait_for("the thread to end", || (!runner.is_running()).then_some(()));
}
