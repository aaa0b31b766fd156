//! Every frame, in the columns that PresentMon and OCAT write and CapFrameX reads.

use std::io::{self, Write};

use crate::bench::report::Report;
use crate::bench::samples::ms;

/// CapFrameX refuses a file without `Dropped` and `MsBetweenDisplayChange`. We cannot see when a
/// frame is displayed, so the first is always 0, and the second is PresentMon's mark for no value.
const FRAME_COLUMNS: &str = "Application,ProcessID,Dropped,TimeInSeconds,MsBetweenPresents,\
    MsBetweenDisplayChange,MsCPUBusy,MsCPUWait,MsGPUTime,Scene,Run,Sprites,DrawCalls,UploadedBytes";
const NO_VALUE: &str = "NA";
/// The columns that only the first row fills, each with the name of its [detail](Report::details).
const SYSTEM_COLUMNS: [(&str, &str); 6] = [
    ("OS", "System"),
    ("Processor", "CPU"),
    ("System RAM", "Memory"),
    ("GPU", "Adapter"),
    ("Base Driver Version", "Driver"),
    ("Skin", "Skin"),
];

/// Writes a row for each measured frame of `report`, scene by scene.
pub fn write_csv(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let (details, process) = (report.details(), std::process::id());
    let detail = |name| details.iter().find(|detail| detail.0 == name);
    let system = SYSTEM_COLUMNS.map(|(_, name)| cell(detail(name).map_or("", |found| &found.1)));
    let mut system = Some(system.join(","));
    let no_system = ",".repeat(SYSTEM_COLUMNS.len() - 1);
    let system_names = SYSTEM_COLUMNS.map(|column| column.0).join(",");
    writeln!(out, "{FRAME_COLUMNS},{system_names}")?;
    let mut seconds = 0.0;
    for scene in &report.scenes {
        for (run, samples) in (1..).zip(&scene.log) {
            for sample in samples {
                let (frame, busy, drawn) = (ms(sample.frame), ms(sample.cpu), sample.drawn);
                let gpu = sample.gpu.map(|gpu| format!("{:.4}", ms(gpu)));
                seconds += frame / 1000.0;
                writeln!(
                    out,
                    "velodon,{process},0,{seconds:.7},{frame:.4},{NO_VALUE},{busy:.4},{:.4},{},\
                     {},{run},{},{},{},{}",
                    (frame - busy).max(0.0),
                    gpu.as_deref().unwrap_or(NO_VALUE),
                    scene.name,
                    drawn.sprites,
                    drawn.draw_calls,
                    drawn.uploaded_bytes,
                    system.take().as_deref().unwrap_or(&no_system),
                )?;
            }
        }
    }
    Ok(())
}

/// `text` on one line and in quotes, so that no spreadsheet splits it or takes it for a formula.
fn cell(text: &str) -> String {
    // Where the decimal mark is a comma, spreadsheets start a new cell at each semicolon.
    let text = text.replace(|c: char| c.is_control() || c == ';', " ");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let mark = if is_formula { "'" } else { "" };
    format!("\"{mark}{}\"", text.replace('"', "\"\""))
}
