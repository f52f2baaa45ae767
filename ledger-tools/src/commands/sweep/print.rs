//! A sweep's results as a table, as JSON or as CSV.

use serde_json::{Map, json};

use super::{Format, Goal, Point, Value, Vary};
use crate::output::{self, printable};

/// `Health = 40, Rest = 2s`.
pub fn setting(vary: &[Vary], values: &[Value]) -> String {
    let each = vary.iter().zip(values).map(|(it, value)| format!("{} = {value}", it.name));
    each.collect::<Vec<_>>().join(", ")
}

/// A figure in its report's unit.
pub fn figure(value: f64, unit: &str) -> String {
    let rounded = |value: f64, scale: f64| (value * scale).round() / scale + 0.0;
    match unit {
        "share" => format!("{}%", rounded(value * 100.0, 10.0)),
        "seconds" => format!("{}s", rounded(value, 100.0)),
        _ => rounded(value, if value.abs() < 1.0 { 1e4 } else { 100.0 }).to_string(),
    }
}

pub fn points(series: &[&[Point]], vary: &[Vary], format: Format) {
    let all = series.iter().copied().flatten();
    match format {
        Format::Text => series.iter().for_each(|points| table(points, vary)),
        Format::Json => all.for_each(|point| output::say(object("sweep", point, vary))),
        Format::Csv => {
            let names = vary
                .iter()
                .map(|it| it.name.as_str())
                .chain(["play", "report", "mean", "low", "high", "runs", "failed"]);
            output::say(names.map(text_cell).collect::<Vec<_>>().join(","));
            for Point { values, play, report, mean, low, high, runs, failed, .. } in all {
                let values: String = values.iter().map(|it| format!("{},", it.plain())).collect();
                output::say(format_args!(
                    "{values}{},{},{mean},{low},{high},{runs},{failed}",
                    text_cell(&play.1),
                    text_cell(report)
                ));
            }
        }
    }
}

/// For each play that has the report, the first of the values that come nearest.
pub fn solutions(series: &[&[Point]], vary: &[Vary], goal: &Goal, format: Format) {
    let wanted = goal.value.plain();
    for points in series.iter().filter(|points| points[0].report == goal.report) {
        let distance = |point: &Point| (point.mean - wanted).abs();
        let Some(nearest) = points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            continue;
        };
        let is_reached =
            points.iter().any(|it| it.mean <= wanted) && points.iter().any(|it| it.mean >= wanted);
        let (name, value, mean) = (&goal.report, goal.value, figure(nearest.mean, &nearest.unit));
        let lead = if is_reached { "Nearest to" } else { "No value in the range reaches" };
        let then = if is_reached { ":" } else { ". The nearest is" };
        let text = printable(&format!(
            "{lead} {name} = {value} in \"{}\"{then} {}, with {mean}",
            nearest.play.1,
            setting(vary, &nearest.values)
        ));
        match format {
            Format::Text => output::say(text),
            Format::Csv => output::remark(text),
            Format::Json => {
                let mut object = object("solved", nearest, vary);
                object["reached"] = is_reached.into();
                output::say(object);
            }
        }
    }
}

fn table(points: &[Point], vary: &[Vary]) {
    let heads = vary
        .iter()
        .map(|it| printable(&it.name))
        .chain(["mean", "95% interval", "runs", "failed"].map(String::from));
    let rows = points.iter().map(|point| {
        let [mean, low, high] =
            [point.mean, point.low, point.high].map(|it| figure(it, &point.unit));
        let figures =
            [mean, format!("{low} to {high}"), point.runs.to_string(), point.failed.to_string()];
        point.values.iter().map(Value::to_string).chain(figures).collect()
    });
    let rows: Vec<Vec<String>> = [heads.collect()].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    output::say(printable(&format!("{}: {}", points[0].play.1, points[0].report)));
    for row in &rows {
        output::say(
            row.iter()
                .zip(&widths)
                .map(|(cell, width)| format!("  {cell:>width$}"))
                .collect::<String>(),
        );
    }
    output::say("");
}

fn object(kind: &str, point: &Point, vary: &[Vary]) -> serde_json::Value {
    let number = |value: f64| if value.fract() == 0.0 { json!(value as i64) } else { json!(value) };
    let values: Map<_, _> = vary
        .iter()
        .zip(&point.values)
        .map(|(it, value)| (it.name.clone(), number(value.plain())))
        .collect();
    let Point { play: (_, play), report, unit, mean, low, high, runs, failed, .. } = point;
    json!({ "type": kind, "values": values, "play": play, "report": report, "unit": unit,
            "mean": mean, "low": low, "high": high, "runs": runs, "failed": failed })
}

/// A spreadsheet would take a cell that starts with a sign for a formula.
fn text_cell(text: &str) -> String {
    let mark = if text.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" };
    let text = format!("{mark}{}", printable(text));
    if text.contains([',', ';', '"', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
