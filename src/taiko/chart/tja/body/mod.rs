//! The measures between `#START` and `#END`, into timed objects.

mod block;
mod notes;

use glam::DVec2;

use self::block::Block;

use super::command::{Command, Timed};
use super::headers::Headers;
use crate::engine::time::SongTime;
use crate::taiko::chart::error::Warnings;
use crate::taiko::chart::limits::MAX_BAR_LINES;
use crate::taiko::chart::{Branch, ChartError, Mark, Object, Part};

const DEFAULT_BPM: f64 = 120.0;

/// What is in force at a moment.
#[derive(Clone, Copy, PartialEq)]
pub struct Pace {
    pub time: SongTime,
    pub bpm: f64,
    pub measure_beats: f64,
    pub gogo: bool,
    /// During a `#DELAY`.
    pub frozen: bool,
}

/// What an object's or bar line's speed follows from.
#[derive(Clone, Copy)]
pub struct Motion {
    pub bpm: f64,
    pub scroll: DVec2,
    pub direction: DVec2,
}

pub struct Bar {
    pub time: SongTime,
    pub motion: Motion,
    pub part: Option<Part>,
}

/// All that each route of a branch starts from.
#[derive(Clone)]
struct Cursor {
    pace: Pace,
    scroll: DVec2,
    direction: DVec2,
    shows_bar_lines: bool,
    last_measure_start: SongTime,
    /// The rolls and balloons that wait for their end: after a branch, up to one for each route.
    open: Vec<usize>,
}

enum Item {
    Symbol(u8),
    Command(Timed),
}

pub struct Body {
    /// In the file's order, without their speeds and places.
    pub objects: Vec<Object>,
    pub motions: Vec<Motion>,
    pub bars: Vec<Bar>,
    /// In time order, along the first route written.
    pub paces: Vec<Pace>,
    pub branches: Vec<Branch>,
    /// Each with the number of branches written before it.
    pub marks: Vec<(Mark, usize)>,
    pub warnings: Warnings,
    max_objects: usize,
    cursor: Cursor,
    block: Option<Block>,
    part: Option<Part>,
    /// The measure so far, which cannot be timed until its comma.
    pending: Vec<Item>,
    symbols: usize,
    line: usize,
}

impl Body {
    pub fn new(headers: &Headers, max_objects: usize) -> Self {
        let time = SongTime::from_ms(0.0 - headers.offset_seconds.unwrap_or(0.0) * 1000.0);
        let pace = Pace {
            time,
            bpm: headers.bpm.unwrap_or(DEFAULT_BPM),
            measure_beats: 4.0,
            gogo: false,
            frozen: false,
        };
        Self {
            objects: Vec::new(),
            motions: Vec::new(),
            bars: Vec::new(),
            paces: vec![pace],
            branches: Vec::new(),
            marks: Vec::new(),
            warnings: Warnings::default(),
            max_objects,
            cursor: Cursor {
                pace,
                scroll: headers.head_scroll.unwrap_or(DVec2::X),
                direction: DVec2::X,
                shows_bar_lines: true,
                last_measure_start: time,
                open: Vec::new(),
            },
            block: None,
            part: None,
            pending: Vec::new(),
            symbols: 0,
            line: 0,
        }
    }

    pub fn read_symbols(&mut self, number: usize, line: &str) -> Result<(), ChartError> {
        self.line = number;
        for symbol in line.chars().filter(|symbol| !symbol.is_whitespace()) {
            match symbol {
                ',' => self.close_measure()?,
                '0'..='9' | 'A'..='D' | 'F'..='I' => {
                    if matches!(symbol, 'C' | 'F' | 'G') {
                        self.warnings.add(
                            number,
                            format_args!("the note {symbol} is not supported, and is a rest"),
                        );
                    }
                    self.pending.push(Item::Symbol(symbol as u8));
                    self.symbols += 1;
                }
                _ => self
                    .warnings
                    .add(number, format_args!("unknown note {symbol:?}")),
            }
        }
        Ok(())
    }

    pub fn read_command(&mut self, number: usize, command: Command) -> Result<(), ChartError> {
        self.line = number;
        match command {
            Command::Timed(timed) if self.symbols == 0 => self.obey(timed),
            Command::Timed(timed) => self.pending.push(Item::Command(timed)),
            Command::Measure(beats) => {
                self.cursor.pace.measure_beats = beats;
                self.note_pace();
            }
            Command::BranchStart {
                measure,
                expert,
                master,
            } => self.start_block(measure, expert, master)?,
            Command::Route(route) => self.start_route(route)?,
            Command::BranchEnd => self.end_block()?,
            Command::Start { .. } | Command::End | Command::Model(_) | Command::Cosmetic => {}
        }
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), ChartError> {
        self.end_block()?;
        self.close_rolls(self.cursor.pace.time);
        Ok(())
    }

    fn close_unfinished_measure(&mut self) -> Result<(), ChartError> {
        if self.symbols > 0 {
            self.close_measure()
        } else {
            Ok(())
        }
    }

    fn close_measure(&mut self) -> Result<(), ChartError> {
        self.cursor.last_measure_start = self.cursor.pace.time;
        if self.cursor.shows_bar_lines {
            self.add_bar();
        }
        if let Some(part) = self.part {
            self.branches[usize::from(part.branch)].written[part.route as usize] = true;
        }
        if self.symbols == 0 {
            self.pending.push(Item::Symbol(b'0'));
        }
        let symbols = std::mem::take(&mut self.symbols).max(1) as f64;
        let mut pending = std::mem::take(&mut self.pending);
        // Times are counted from the last command, so that errors do not add up symbol by symbol.
        let (mut from, mut passed) = (self.cursor.pace.time, 0.0);
        for item in pending.drain(..) {
            match item {
                Item::Command(timed) => {
                    self.obey(timed);
                    (from, passed) = (self.cursor.pace.time, 0.0);
                }
                Item::Symbol(symbol) => {
                    self.place(symbol)?;
                    passed += 1.0;
                    let pace = &mut self.cursor.pace;
                    pace.time = from + 60_000.0 * pace.measure_beats * passed / symbols / pace.bpm;
                }
            }
        }
        self.pending = pending;
        Ok(())
    }

    fn obey(&mut self, command: Timed) {
        match command {
            Timed::Bpm(bpm) => self.cursor.pace.bpm = bpm,
            Timed::Gogo(on) => self.cursor.pace.gogo = on,
            Timed::DelayMs(ms) => {
                self.cursor.pace.frozen = true;
                self.note_pace();
                self.cursor.pace.frozen = false;
                self.cursor.pace.time += ms;
            }
            Timed::Scroll(scroll) => return self.cursor.scroll = scroll,
            Timed::Direction(direction) => return self.cursor.direction = direction,
            Timed::BarLines(on) => return self.cursor.shows_bar_lines = on,
            Timed::ExtraBarLine => return self.add_bar(),
            Timed::Mark(kind) => {
                let mark = Mark {
                    time: self.cursor.pace.time,
                    kind,
                    part: self.part,
                };
                return self.marks.push((mark, self.branches.len()));
            }
        }
        self.note_pace();
    }

    /// Where time has run backwards, what is written later replaces what it overlaps.
    fn note_pace(&mut self) {
        if self
            .block
            .as_ref()
            .is_some_and(Block::is_past_its_first_route)
        {
            return;
        }
        let pace = self.cursor.pace;
        while self.paces.pop_if(|last| last.time >= pace.time).is_some() {}
        self.paces.push(pace);
    }

    fn motion(&self) -> Motion {
        Motion {
            bpm: self.cursor.pace.bpm,
            scroll: self.cursor.scroll,
            direction: self.cursor.direction,
        }
    }

    fn add_bar(&mut self) {
        if self.bars.len() <= MAX_BAR_LINES {
            self.bars.push(Bar {
                time: self.cursor.pace.time,
                motion: self.motion(),
                part: self.part,
            });
        }
    }
}
