//! Gathers what a report is made from.

use std::time::{Duration, Instant};

use super::advice;
use super::anonymous::Personal;
use super::report::{Report, usb_rates};
use crate::app::Launch;
use crate::app::shell::apply;
use crate::bench::Machine;
use crate::engine::audio::{Audio, Connection, Status};
use crate::engine::host::{Display, Survey};
use crate::store::settings::SettingsFile;

/// How long the sound plays, silently, before its figures are read.
const LISTENING_TIME: Duration = Duration::from_secs(1);
const OPENING_PATIENCE: Duration = Duration::from_secs(5);

/// All that a report is made from.
pub struct Findings<'a> {
    pub machine: &'a Machine,
    pub survey: &'a Survey,
    pub display: &'a Display,
    pub status: &'a Status,
    pub usb_rates: &'a [(String, u32)],
}

impl Findings<'_> {
    /// `measured` gives a device's polling rate by its number.
    pub fn report(&self, personal: &Personal, measured: impl Fn(u32) -> Option<u32>) -> Report {
        let (survey, display) = (self.survey, self.display);
        let (machine, status) = (self.machine, self.status);
        let mut report = Report::facts(machine, survey, display, status, self.usb_rates, measured);
        report.advice = [
            advice::on_graphics(survey, display),
            advice::on_frames(survey, display),
            self.status.advice(),
            advice::on_devices(&report),
        ]
        .concat();
        personal.remove_from(&mut report);
        report
    }
}

impl Report {
    /// Tries the settings of `launch` on this machine, without showing a window or making a sound.
    /// Call it once, on the main thread.
    pub fn examine(launch: &Launch) -> Self {
        let loaded = SettingsFile::of(&launch.home).load();
        let fault = loaded.as_ref().err().map(ToString::to_string);
        let settings = loaded.unwrap_or_default();
        let display = apply::display(&settings, launch);
        let survey = Survey::take("Velodon", &display);

        // After the drivers have loaded, since that would cause underruns.
        let (mut audio, began) = (
            Audio::start(apply::device_choice(&settings)),
            Instant::now(),
        );
        while audio.status().connection == Connection::Opening && began.elapsed() < OPENING_PATIENCE
        {
            std::thread::sleep(Duration::from_millis(10));
        }
        if audio.status().connection == Connection::Playing {
            std::thread::sleep(LISTENING_TIME);
        }
        let findings = Findings {
            machine: &Machine::examine(),
            survey: &survey,
            display: &display,
            status: audio.status(),
            usb_rates: &usb_rates(),
        };
        let personal = Personal::of_user(&launch.home);
        let mut report = findings.report(&personal, |_| None);
        (report.advice).extend(fault.map(|fault| format!("Mend the settings file: {fault}.")));
        personal.remove_from(&mut report);
        report
    }
}
