//! The result of a benchmark, which is also its JSON.

use serde::{Deserialize, Serialize};

use super::conclusions::{Capacity, capacity, verdict};
use super::figures::SceneReport;
use super::plan::{Plan, Preset};
use super::score::Score;
use super::system::{System, Target};

/// The result of a benchmark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    /// The adapter's name.
    pub adapter: String,
    /// Vulkan, Metal, Dx12 or Gl.
    pub backend: String,
    /// Whether the CPU did the GPU's work.
    pub software: bool,
    /// Whether the frames went to a window.
    pub window: bool,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// `None` in a result of release 0.1.0.
    pub system: Option<System>,
    /// `None` in a result of release 0.1.0.
    pub method: Option<Method>,
    /// Only if the scored scenes ran, with the bundled songs and the default skin.
    pub score: Option<Score>,
    /// Each scene, in the order of running.
    pub scenes: Vec<SceneReport>,
    /// Empty unless at least two plain sprite scenes ran.
    pub capacity: Vec<Capacity>,
    /// In plain words, the refresh rate that play holds. Only for the taiko scene in a window.
    pub verdict: Option<String>,
}

/// How long and how often the scenes ran.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Method {
    /// The preset that was started from.
    pub preset: Option<Preset>,
    /// How many times each scene ran.
    pub runs: u32,
    /// How long each run was drawn before it was measured.
    pub warm_up_seconds: f64,
    /// How long it was then measured, at least.
    pub seconds: f64,
}

impl Report {
    /// Adds the circumstances and the conclusions to what was measured.
    pub(super) fn new(target: &Target, plan: &Plan, scenes: Vec<SceneReport>) -> Self {
        let (window, material) = (target.window.is_some(), &plan.material);
        let taiko = scenes.iter().find(|scene| window && scene.name == "taiko");
        let is_bundled =
            material.chart.is_none() && material.skin.is_none() && material.from.is_none();
        Self {
            adapter: target.adapter.name.clone(),
            backend: target.adapter.backend.clone(),
            software: target.adapter.software,
            window,
            size: target.size.into(),
            system: Some(System::examine(target, material)),
            method: Some(Method {
                preset: plan.preset,
                runs: plan.runs,
                warm_up_seconds: plan.warm_up_length().as_secs_f64(),
                seconds: plan.usual_length().as_secs_f64(),
            }),
            score: Score::of(&scenes).filter(|_| is_bundled),
            capacity: capacity(&scenes),
            verdict: taiko.map(verdict),
            scenes,
        }
    }

    /// The scene called `name`.
    pub fn scene(&self, name: &str) -> Option<&SceneReport> {
        self.scenes.iter().find(|scene| scene.name == name)
    }

    /// The preset that it started from.
    pub fn preset(&self) -> Option<Preset> {
        self.method?.preset
    }

    /// One line on what drew, and where.
    pub fn heading(&self) -> String {
        let kind = if self.software { ", software" } else { "" };
        format!(
            "{} ({}{kind}), {}",
            self.adapter,
            self.backend,
            self.picture()
        )
    }

    fn picture(&self) -> String {
        let [width, height] = self.size;
        let place = match &self.system {
            Some(system) if system.fullscreen => "fullscreen",
            _ if self.window => "in a window",
            _ => "offscreen",
        };
        format!("{width}×{height} {place}")
    }

    /// One line on the processor, the memory, the system and the driver.
    pub fn computer(&self) -> String {
        let line = |System {
                        machine, driver, ..
                    }: &System| {
            [
                machine.processor(),
                machine.memory(),
                machine.platform(),
                driver.clone(),
            ]
            .join(" · ")
        };
        self.system.as_ref().map(line).unwrap_or_default()
    }

    /// When it was measured, in this computer's time zone.
    pub fn local_date(&self) -> Option<String> {
        let date: jiff::Timestamp = self.system.as_ref()?.date.parse().ok()?;
        let local = date.to_zoned(jiff::tz::TimeZone::system());
        Some(local.strftime("%Y-%m-%d %H:%M").to_string())
    }

    /// All the circumstances, by name. Every result has the same names in the same order.
    pub fn details(&self) -> [(&'static str, String); 13] {
        let or_unknown = |text: Option<String>| text.unwrap_or_else(|| "not recorded".into());
        let of_system = |text: fn(&System) -> String| or_unknown(self.system.as_ref().map(text));
        let present_mode = |system: &System| match system.present_mode {
            Some(mode) => format!("{mode:?}"),
            None => "none (offscreen)".into(),
        };
        let chart = |system: &System| {
            let from = system.from_ms.map(|ms| format!(", from {ms} ms"));
            system.chart.clone().unwrap_or("bundled".into()) + &from.unwrap_or_default()
        };
        let method = |method: Method| {
            let preset = method.preset.map(|preset| format!("{preset}: "));
            let (preset, runs) = (preset.unwrap_or_default(), method.runs);
            let (seconds, warm_up) = (method.seconds as f32, method.warm_up_seconds as f32);
            format!("{preset}{runs} × {seconds} s, each after a warm-up of {warm_up} s")
        };
        let software = if self.software { ", software" } else { "" };
        [
            ("CPU", of_system(|system| system.machine.processor())),
            ("Memory", of_system(|system| system.machine.memory())),
            ("System", of_system(|system| system.machine.platform())),
            ("Adapter", format!("{}{software}", self.adapter)),
            ("Driver", of_system(|system| system.driver.clone())),
            ("Backend", self.backend.clone()),
            ("Picture", self.picture()),
            ("Present mode", of_system(present_mode)),
            ("Skin", of_system(|system| system.skin.clone())),
            ("Chart", of_system(chart)),
            ("Runs", or_unknown(self.method.map(method))),
            (
                "Version",
                of_system(|system| system.machine.version.clone()),
            ),
            ("Date", of_system(|system| system.date.clone())),
        ]
    }

    /// The score with its formula, as a sentence.
    pub fn score_sentence(&self) -> Option<String> {
        let score = self.score.as_ref()?;
        let (version, formula) = (score.version, &score.formula);
        Some(format!("Score: {score} (version {version}: {formula})."))
    }

    /// The capacity and the verdict, as sentences.
    pub fn conclusions(&self) -> Vec<String> {
        let counts: Vec<_> = self
            .capacity
            .iter()
            .map(|at| format!("{} at {} Hz", indicatif::HumanCount(at.sprites), at.hz))
            .collect();
        let capacity = (!counts.is_empty()).then(|| {
            format!(
                "Moving sprites that fit in a frame: about {}.",
                counts.join(", ")
            )
        });
        capacity.into_iter().chain(self.verdict.clone()).collect()
    }
}
