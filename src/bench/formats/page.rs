//! One web page that compares results. It has no script, and loads nothing.

use html_escape::encode_text as text;

use super::columns::{BESIDE_PLOTS, Column, DASH_NOTE, NO_FIGURE, change, speed_ratio};
use super::plot::{Mark, Plot};
use crate::bench::figures::SceneReport;
use crate::bench::report::Report;

/// One for each colour in the style sheet.
pub const MAX_RESULTS: usize = 8;
const STYLE: &str = include_str!("page.css");

/// A result, and what the page calls it.
type Named = (String, Report);

/// The page. Changes are given against the first of `results`.
pub fn page(results: &[Named]) -> String {
    let mut names: Vec<&str> = Vec::new();
    for scene in results.iter().flat_map(|(_, report)| &report.scenes) {
        if !names.contains(&scene.name.as_str()) {
            names.push(&scene.name);
        }
    }
    let scenes: String = names.iter().map(|name| scene(name, results)).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Velodon benchmark</title>\n<style>\n{STYLE}</style>\n\
         <h1>Velodon benchmark</h1>\n{}{}{scenes}\
         <footer><p>Frame and CPU times are medians. A low is the frame rate of the slowest 1% or \
         0.1% of frames. A stutter takes 2.5 times as long as the frames about it, and at least \
         1 ms more. Run spread is the gap between the fastest and the slowest run. In a frame-time \
         plot, each point is the longest frame of its stretch, and the runs follow each other.</p>\
         <p>{DASH_NOTE}</p></footer>\n</html>\n",
        summary(results),
        circumstances(results),
    )
}

/// A result's name, after a dot in its colour.
fn label(index: usize, name: &str) -> String {
    format!("<span class=\"label c{index}\">{}</span>", text(name))
}

fn summary(results: &[Named]) -> String {
    let scores = || {
        results
            .iter()
            .filter_map(|(_, report)| report.score.as_ref())
    };
    let best = scores().map(|score| score.points).max().unwrap_or(0).max(1);
    let card = |(index, (name, report)): (usize, &Named)| {
        let score = report.score.as_ref().map(|score| {
            let first = results[0].1.score.as_ref().filter(|_| index > 0);
            let ratio = first.and_then(|first| score.ratio_to(first));
            format!(
                "<p class=\"score\">{score} <small>points {}</small></p>\
                 <div class=\"bar c{index}\" style=\"width:{:.1}%\"></div>",
                ratio.map(change).unwrap_or_default(),
                100.0 * score.points as f64 / best as f64,
            )
        });
        let sentences = [report.heading()].into_iter().chain(report.conclusions());
        let sentences: String = sentences
            .map(|one| format!("<p>{}</p>", text(&one)))
            .collect();
        let score = score.unwrap_or("<p class=\"score\"><small>No score</small></p>".into());
        let label = label(index, name);
        format!("<section><h2>{label}</h2>{score}{sentences}</section>\n")
    };
    let cards: String = results.iter().enumerate().map(card).collect();
    let mut formulas: Vec<_> = scores()
        .map(|score| (score.version, &score.formula))
        .collect();
    formulas.sort();
    formulas.dedup();
    let note = |(version, formula): (u32, &String)| {
        format!("<p>Score, version {version}: {}.</p>\n", text(formula))
    };
    let notes: String = formulas.into_iter().map(note).collect();
    format!("<div class=\"cards\">\n{cards}</div>\n{notes}")
}

/// Says once what all the results share, and for each of them what differs.
fn circumstances(results: &[Named]) -> String {
    let details: Vec<_> = results.iter().map(|(_, report)| report.details()).collect();
    let (mut shared, mut differing) = (String::new(), String::new());
    for (row, (name, first)) in details.first().into_iter().flatten().enumerate() {
        if details.iter().all(|other| other[row].1 == *first) {
            shared += &format!("<div><dt>{name}</dt><dd>{}</dd></div>\n", text(first));
            continue;
        }
        let value = |index: usize| format!("<dd>{}</dd>", label(index, &details[index][row].1));
        let values: String = (0..results.len()).map(value).collect();
        differing += &format!("<div><dt>{name}</dt>{values}</div>\n");
    }
    let same = if results.len() > 1 {
        "The same in all"
    } else {
        "System"
    };
    [("What differs", differing), (same, shared)]
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(heading, list)| format!("<section><h2>{heading}</h2><dl>\n{list}</dl></section>\n"))
        .collect()
}

fn scene(name: &str, results: &[Named]) -> String {
    let scenes: Vec<_> = results
        .iter()
        .map(|(_, report)| report.scene(name))
        .collect();
    let row = |index: usize, scene: &SceneReport| {
        let first = scenes[0].filter(|_| index > 0);
        let ratio = first.and_then(|first| speed_ratio(first, scene));
        let mut cells = BESIDE_PLOTS.map(|column| column.of(scene));
        if let Some(ratio) = ratio {
            cells[0] += &format!(" <small>{}</small>", change(ratio));
        }
        let cell = |(column, cell): (&Column, String)| {
            let name = column.name;
            let class = if cell == NO_FIGURE {
                " class=\"none\""
            } else {
                ""
            };
            format!("<td data-name=\"{name}\"{class}>{cell}</td>")
        };
        let cells: String = BESIDE_PLOTS.iter().zip(cells).map(cell).collect();
        format!(
            "<tr><th>{}</th>{cells}</tr>\n",
            label(index, &results[index].0)
        )
    };
    let rows: String = (scenes.iter().enumerate())
        .filter_map(|(index, scene)| Some(row(index, (*scene)?)))
        .collect();
    let names = BESIDE_PLOTS.map(|column| column.name).join("</th><th>");
    format!(
        "<section><h2>{}</h2>\n<table><thead><tr><th>Result</th><th>{names}</th></tr></thead>\n\
         <tbody>\n{rows}</tbody></table>\n<div class=\"plots\">\n{}</div></section>\n",
        text(name),
        Plot::both(&scenes).map(|plot| figure(&plot)).concat(),
    )
}

/// The lines stretch with the page. The marks are text beside them, which keeps its size.
fn figure(plot: &Plot) -> String {
    let marks = |marks: &[Mark], class: &str, side: &str| -> String {
        let mark = |(share, text): &Mark| {
            let percent = share * 100.0;
            format!(
                "<div class=\"{class}\" style=\"{side}:{percent:.1}%\"><span>{text}</span></div>"
            )
        };
        marks.iter().map(mark).collect()
    };
    let line = |(index, line): (usize, &Vec<[f32; 2]>)| {
        let point = |[x, y]: &[f32; 2]| format!("{:.1},{:.1} ", x * 1000.0, (1.0 - y) * 1000.0);
        // The last point comes twice, so that a line of one point shows as a dot.
        let points: String = line.iter().chain(line.last()).map(point).collect();
        format!("<polyline class=\"c{index}\" points=\"{points}\"/>")
    };
    let lines: String = plot.lines.iter().enumerate().map(line).collect();
    format!(
        "<figure><figcaption>{title}</figcaption><div class=\"area\">{}{}\n\
         <svg viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\" role=\"img\" \
         aria-label=\"{title}\">{lines}</svg></div><p>{}</p></figure>\n",
        marks(&plot.y_marks, "y", "bottom"),
        marks(&plot.x_marks, "x", "left"),
        plot.x_name,
        title = plot.title,
    )
}
