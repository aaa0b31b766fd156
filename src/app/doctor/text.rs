//! The report in words.

use std::fmt;

use super::report::{Audio, Report, Video};
use crate::engine::gpu::Adapter;
use crate::engine::host::FrameCap;

pub const ALL_IS_WELL: &str = "Nothing. This machine is set up for the least delay.";

/// A heading, and under it the names and values of some facts.
pub type Section = (&'static str, Vec<(String, String)>);

impl Report {
    pub(super) fn sections(&self) -> [Section; 3] {
        let monitors = self.monitors.iter().map(|monitor| {
            let ([width, height], hz) = (monitor.size, monitor.refresh_hz);
            let (name, percent) = (&monitor.name, monitor.scale * 100.0);
            let facts = format!("{name} {width} × {height}, {hz:.0} Hz, {percent:.0}%");
            fact("Monitor", facts.trim())
        });
        let is_in_use = |one: &Adapter| {
            let in_use = self.video.as_ref().map(|video| &video.adapter);
            in_use.is_some_and(|used| (&used.name, &used.backend) == (&one.name, &one.backend))
        };
        let others = self.adapters.iter().filter(|one| !is_in_use(one));
        let others = others.map(|one| fact("Also found", format!("{}, {}", one.name, one.backend)));
        let no_window = || vec![fact("Window", "none can be opened")];
        let mut picture = self.video.as_ref().map_or_else(no_window, video_facts);
        picture.extend(monitors.chain(others));
        let devices = self.devices.iter().map(|device| {
            let rate = device.polling_hz.map(|hz| format!("{hz} Hz"));
            fact(&device.name, rate.as_deref().unwrap_or("not measured"))
        });
        [
            ("Picture", picture),
            ("Sound", audio_facts(&self.audio)),
            ("Polling rates", devices.collect()),
        ]
    }
}

fn fact(name: &str, value: impl ToString) -> (String, String) {
    (name.into(), value.to_string())
}

fn video_facts(video: &Video) -> Vec<(String, String)> {
    let cap = match video.frame_cap {
        FrameCap::None => "none".into(),
        cap => format!("{:.0} a second", cap.hz(video.refresh_hz)),
    };
    let window = if video.fullscreen {
        "fullscreen"
    } else {
        "in a window"
    };
    vec![
        fact("Adapter", &video.adapter.name),
        fact("Backend", &video.adapter.backend),
        fact("Driver", &video.adapter.driver),
        fact(
            "Present mode",
            format!("{:?}, {window}", video.present_mode),
        ),
        fact("Refresh rate", format!("{:.0} Hz", video.refresh_hz)),
        fact("Frame cap", cap),
    ]
}

fn audio_facts(audio: &Audio) -> Vec<(String, String)> {
    let buffer = (audio
        .buffer_frames
        .zip(audio.buffer_ms)
        .zip(audio.sample_rate))
    .map(|((frames, ms), rate)| format!("{frames} frames at {rate} Hz, {ms:.1} ms"));
    let facts = [
        ("Device", audio.device.clone().or(Some("none".into()))),
        ("Path", audio.path.clone()),
        ("Buffer", buffer),
        ("Latency", audio.latency_ms.map(|ms| format!("{ms:.1} ms"))),
        ("Underruns", audio.underruns.map(|count| count.to_string())),
        ("Problem", audio.problem.clone()),
    ];
    let known = |(name, value): (&str, Option<String>)| Some(fact(name, value?));
    facts.into_iter().filter_map(known).collect()
}

/// As text for a terminal or a bug report.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let system = &self.system;
        writeln!(
            f,
            "Velodon {} on {}\n{}, {}",
            system.version,
            system.platform(),
            system.processor(),
            system.memory()
        )?;
        for (heading, facts) in self.sections() {
            writeln!(f, "\n{heading}")?;
            for (name, value) in facts {
                writeln!(f, "  {name:<14} {value}")?;
            }
        }
        writeln!(f, "\nWhat to change")?;
        if self.advice.is_empty() {
            writeln!(f, "  {ALL_IS_WELL}")?;
        }
        (self.advice.iter()).try_for_each(|sentence| writeln!(f, "  - {sentence}"))
    }
}
