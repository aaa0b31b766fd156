//! `.tja` files: one song, with a chart for each course.

mod balloons;
mod body;
mod command;
mod condition;
mod course;
mod headers;
mod staging;
mod trial;
mod value;

use md5::{Digest, Md5};

use super::warning::Warnings;

use super::info::hex_digest;
use super::limits::{self, MAX_COURSES, MAX_OBJECTS};
use super::{Chart, ChartError, Course, Format};
use crate::engine::files::text::{self, Decoded, excerpt};
use body::Body;
use command::Command;
use headers::Headers;

/// Reads every course that can be played, the easiest first. The others become warnings.
pub fn parse<'a>(source: impl Into<Decoded<'a>>) -> Result<Vec<Chart>, ChartError> {
    let Decoded { bytes, text, .. } = source.into();
    if text.trim().is_empty() {
        return Err(ChartError::Empty);
    }
    let mut reader = Reader::default();
    for (index, line) in text::lines(&text).enumerate() {
        reader.read_line(index + 1, line.trim())?;
    }
    reader.end_course()?;
    reader.finish(&Md5::new_with_prefix(bytes))
}

/// The name of the difficulty that is a `player`'s part of the two-player version of `course`.
pub fn part_name(course: &str, player: u8) -> String {
    format!("{course} P{player}")
}

/// The genre that a `box.def` or `genre.ini` gives to the songs in its folder and below.
pub fn parse_genre<'a>(source: impl Into<Decoded<'a>>) -> Option<String> {
    let text = source.into().text;
    let value_of = |wanted: &&str| {
        let mut pairs = text::lines(&text).filter_map(|line| line.split_once([':', '=']));
        let (_, value) = pairs.find(|(key, value)| {
            key.trim().eq_ignore_ascii_case(wanted) && !value.trim().is_empty()
        })?;
        Some(value.trim().to_owned())
    };
    ["#GENRE", "#TITLE", "GenreName"].iter().find_map(value_of)
}

/// Where the reader is.
#[derive(Default)]
enum Place {
    #[default]
    Outside,
    /// In a body that will not be played.
    Skipping,
    Inside(Start, Box<Body>),
}

/// What a `#START` line said.
#[derive(Clone, Copy)]
struct Start {
    line: usize,
    /// Whose part it is, in a version for two players.
    player: Option<u8>,
}

#[derive(Default)]
struct Reader {
    headers: Headers,
    place: Place,
    courses: Vec<(Start, Chart, Warnings)>,
    objects: usize,
    declined: Vec<String>,
    /// Those about the whole file.
    warnings: Warnings,
}

impl Reader {
    fn read_line(&mut self, number: usize, line: &str) -> Result<(), ChartError> {
        let code = value::without_comment(line);
        if let Some(command) = code.strip_prefix('#') {
            return self.read_command(number, command);
        }
        let is_name = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.trim_end().chars().all(char::is_alphanumeric)
        };
        if let Some((name, value)) = line.split_once(':').filter(|(name, _)| is_name(name)) {
            let name = name.trim_end().to_ascii_uppercase();
            if name == "COURSE" {
                self.end_course()?;
            }
            self.headers.read(&name, value, &mut |message| {
                self.warnings.add(number, message)
            });
            return Ok(());
        }
        match &mut self.place {
            Place::Inside(_, body) => body.read_symbols(number, code)?,
            Place::Outside if !code.is_empty() => {
                self.warnings.add(
                    number,
                    format_args!("skipped, as it is not a header: {}", excerpt(code)),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn read_command(&mut self, number: usize, text: &str) -> Result<(), ChartError> {
        match (Command::parse(text), &mut self.place) {
            (Ok(Command::Start { player }), _) => return self.start_course(number, player),
            (Ok(Command::End), _) => return self.end_course(),
            (_, Place::Skipping) => {}
            (Ok(Command::Model(model)), _) => self.headers.model = model,
            (Ok(Command::NextSong(song)), Place::Inside(_, body))
                if self.headers.playable_course() == Ok(Course::Dan) =>
            {
                body.start_song(song, self.headers.offset_seconds.unwrap_or(0.0))?;
                self.headers.song = Some(body.songs.len() - 1);
            }
            (Ok(command), Place::Inside(_, body)) => body.read_command(number, command)?,
            (Err(problem), Place::Inside(_, body)) => body.warnings.add(number, problem),
            (Ok(_), Place::Outside) => self.warnings.add(
                number,
                format_args!("#{} is skipped outside a course", excerpt(text)),
            ),
            (Err(problem), Place::Outside) => self.warnings.add(number, problem),
        }
        Ok(())
    }

    fn start_course(&mut self, line: usize, player: Option<u8>) -> Result<(), ChartError> {
        self.end_course()?;
        limits::check(
            self.courses.len() + self.declined.len() + 1,
            MAX_COURSES,
            "courses",
        )?;
        self.place = Place::Skipping;
        match (self.headers.playable_course(), player) {
            (Err(reason), _) => self.decline(line, reason),
            (Ok(course), Some(player @ 3..)) => self.decline(
                line,
                format!(
                    "{} has a part for P{player}, and only P1 and P2 are supported",
                    course.name()
                ),
            ),
            (Ok(_), _) => {
                let player = player.map(|number| number.max(1));
                let start = Start { line, player };
                self.place = Place::Inside(
                    start,
                    Box::new(Body::new(&self.headers, MAX_OBJECTS - self.objects)),
                );
            }
        }
        Ok(())
    }

    fn end_course(&mut self) -> Result<(), ChartError> {
        match std::mem::take(&mut self.place) {
            Place::Outside => return Ok(()),
            Place::Skipping => {}
            Place::Inside(start, body) => self.keep_course(start, *body)?,
        }
        self.headers.end_course();
        Ok(())
    }

    fn keep_course(&mut self, start: Start, mut body: Body) -> Result<(), ChartError> {
        body.end()?;
        match course::finish(body, &self.headers) {
            Ok((chart, warnings)) => {
                chart.check_ticks()?;
                self.objects += chart.objects.len();
                self.courses.push((start, chart, warnings));
            }
            Err(reason) => self.decline(start.line, reason),
        }
        Ok(())
    }

    fn decline(&mut self, line: usize, reason: String) {
        self.warnings.add(line, &reason);
        self.declined.push(reason);
    }

    fn finish(mut self, file_hash: &Md5) -> Result<Vec<Chart>, ChartError> {
        let course_of = |chart: &Chart| match chart.info.format {
            Format::Tja { course, .. } => Some(course),
            _ => None,
        };
        let mut courses = std::mem::take(&mut self.courses);
        courses.sort_by_key(|(start, chart, _)| (course_of(chart), start.player));
        let mut kept: Vec<(Chart, Warnings)> = Vec::new();
        let mut seen = Vec::new();
        for (start, mut chart, warnings) in courses {
            let version = (course_of(&chart), start.player);
            let is_first = seen.last().is_none_or(|(course, _)| *course != version.0);
            let earlier = seen.iter().filter(|other| **other == version).count();
            seen.push(version);
            let name = &mut chart.info.difficulty;
            // Without a solo version, the first player's part stands for the course.
            if let Some(player) = start.player.filter(|&player| player > 1 || !is_first) {
                *name = part_name(name, player);
            }
            if earlier > 0 {
                *name = format!("{name} {}", earlier + 1);
            }
            chart.info.md5 = hex_digest(file_hash.clone().chain_update(&*name));
            kept.push((chart, warnings));
        }
        if kept.is_empty() {
            self.declined.dedup();
            return Err(if self.declined.is_empty() {
                ChartError::NoCourse
            } else {
                ChartError::Declined(self.declined.join("; "))
            });
        }
        let charts = kept.into_iter().map(|(chart, mut warnings)| {
            warnings.extend(&self.warnings);
            Chart {
                warnings: warnings.finish(),
                ..chart
            }
        });
        Ok(charts.collect())
    }
}
