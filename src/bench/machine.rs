//! The computer and the program, as `bench` and `doctor` describe them.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind};

/// It names neither the user nor the computer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    /// Velodon's.
    pub version: String,
    /// The operating system, with its version.
    pub os: String,
    /// Such as `x86_64`.
    pub architecture: String,
    /// The processor's name.
    pub cpu: String,
    /// How many threads the program can run at once.
    pub cores: usize,
    /// The memory that the system has, in mebibytes.
    pub memory_mb: u64,
}

impl Machine {
    /// Asks the system, which reads files.
    pub fn examine() -> Self {
        let wanted = RefreshKind::nothing()
            .with_cpu(CpuRefreshKind::nothing())
            .with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = sysinfo::System::new_with_specifics(wanted).ok();
        let cpu = system.as_ref().and_then(|system| system.cpus().first());
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            os: sysinfo::System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into()),
            architecture: std::env::consts::ARCH.into(),
            cpu: cpu.map_or("Unknown CPU", |cpu| cpu.brand().trim()).into(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            memory_mb: system.map_or(0, |system| system.total_memory() >> 20),
        }
    }

    /// Such as "AMD EPYC, 2 threads".
    pub fn processor(&self) -> String {
        let unit = if self.cores == 1 { "thread" } else { "threads" };
        format!("{}, {} {unit}", self.cpu, self.cores)
    }

    /// Such as "15.6 GB".
    pub fn memory(&self) -> String {
        format!("{:.1} GB", self.memory_mb as f64 / 1024.0)
    }

    /// The operating system and the architecture.
    pub fn platform(&self) -> String {
        format!("{} {}", self.os, self.architecture)
    }
}
