//! Charts, as inline SVG that takes its colours from the style sheet.

use maud::{Markup, html};

use crate::output::count;
use crate::runner::{Mean, StepResult};

const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 56.0;
const TOP: f64 = 6.0;
const BOTTOM: f64 = 40.0;
const RIGHT: f64 = 284.0;
/// The width of a digit on an axis.
const DIGIT: f64 = 6.5;
/// The style sheet has this many `series` classes.
const COLOURS: usize = 6;

/// One entity's pool: its value after each step since the entity was made.
#[derive(Debug, PartialEq)]
struct Series<'a> {
    entity: &'a str,
    /// The same for one entity in all of a play's charts.
    colour: usize,
    points: Vec<(usize, f64)>,
}

/// A chart for each pool that changes in a play, with a strip for each entity in which it does.
pub fn pools(steps: &[StepResult]) -> Markup {
    let mut names: Vec<&str> = Vec::new();
    for value in steps.iter().flat_map(|step| &step.pools) {
        if !names.contains(&value.pool.as_str()) {
            names.push(&value.pool);
        }
    }
    let charts = names.into_iter().map(|pool| (pool, changing(steps, pool)));
    let charts: Vec<_> = charts.filter(|(_, series)| !series.is_empty()).collect();
    html! {
        @if charts.is_empty() {
            p.aside { "No pool changes in this play." }
        } @else {
            div.charts { @for (pool, series) in &charts { (pool_chart(pool, series, steps)) } }
        }
    }
}

/// How the value of an `expect mean` or a `report` fell. `step` is that line of the play.
pub fn histogram(step: &Markup, mean: &Mean) -> Markup {
    let tallest = mean.histogram.iter().map(|bar| bar.runs).max().unwrap_or(0).max(1);
    let shown = |value: f64| match mean.unit.as_str() {
        "share" => format!("{}%", rounded(value * 100.0, 1e2)),
        "seconds" => format!("{}s", rounded(value, 1e3)),
        _ => rounded(value, 1e3).to_string(),
    };
    let sample = if mean.runs == mean.seeds { "run" } else { "sample" };
    html! {
        figure.histogram {
            figcaption {
                code { (step) }
                span { "mean " (shown(mean.mean)) ", spread " (shown(mean.spread)) ", in " (count(mean.runs as usize, sample)) }
            }
            @for bar in &mean.histogram {
                span { (bar.label) }
                span.track { span style={ "width:" (bar.runs * 100 / tallest) "%" } {} }
                span { (bar.runs) }
            }
        }
    }
}

fn changing<'a>(steps: &'a [StepResult], pool: &str) -> Vec<Series<'a>> {
    let mut all: Vec<Series<'a>> = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        for value in &step.pools {
            let colour = all.iter().position(|it| it.entity == value.entity).unwrap_or(all.len());
            if colour == all.len() {
                all.push(Series { entity: &value.entity, colour, points: Vec::new() });
            }
            if value.pool == pool {
                all[colour].points.push((at, value.value));
            }
        }
    }
    all.retain(|series| series.points.windows(2).any(|pair| pair[0].1 != pair[1].1));
    all
}

/// The strips share their scales. In one frame, equal lines would hide each other.
fn pool_chart(pool: &str, series: &[Series<'_>], steps: &[StepResult]) -> Markup {
    let values = || series.iter().flat_map(|series| &series.points).map(|point| point.1);
    let range = [values().fold(0.0, f64::min), values().fold(0.0, f64::max)];
    html! {
        figure.chart {
            figcaption { b { (pool) } span.unit { "by line" } }
            @for series in series {
                div class={ "series" (series.colour % COLOURS) } {
                    p.values {
                        span.key { (series.entity) }
                        @for (nth, (_, value)) in turning_points(series).enumerate() {
                            (if nth == 0 { " " } else { " → " }) (value)
                        }
                    }
                    (strip(pool, series, range, steps))
                }
            }
        }
    }
}

fn strip(pool: &str, series: &Series<'_>, [low, high]: [f64; 2], steps: &[StepResult]) -> Markup {
    let left = 12.0 + DIGIT * low.to_string().len().max(high.to_string().len()) as f64;
    let x = |at: usize| rounded(left + (RIGHT - left) * at as f64 / (steps.len() - 1) as f64, 10.0);
    let y = |value: f64| rounded(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 10.0);
    let mut points = series.points.iter().map(|&(at, value)| (x(at), y(value)));
    let start = points.next().map(|(x, y)| format!("M{x} {y}"));
    let path: String = start.into_iter().chain(points.map(|(x, y)| format!("H{x}V{y}"))).collect();
    // Each change has its line's number beneath it, where there is room.
    let mut labelled: Vec<_> = turning_points(series).map(|point| point.0).collect();
    let room = |at: usize| DIGIT * steps[at].line.to_string().len() as f64 + 3.0;
    labelled.dedup_by(|next, last| x(*next) - x(*last) < room(*next));
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ (series.entity) "." (pool) " after each step" } {
            @for level in [low, high] {
                line x1=(left) x2=(RIGHT) y1=(y(level)) y2=(y(level)) {}
                text x=(left - 7.0) y=(y(level) + 3.5) text-anchor="end" { (level) }
            }
            @for at in labelled { text x=(x(at)) y=(HEIGHT - 2.0) text-anchor="middle" { (steps[at].line) } }
            path d=(path) {}
            @for &(at, value) in turning_points(series) {
                circle cx=(x(at)) cy=(y(value)) r="3" {
                    title { (series.entity) "." (pool) " = " (value) " after line " (steps[at].line) }
                }
            }
        }
    }
}

/// The first point, and each that differs from the one before.
fn turning_points<'a>(series: &'a Series<'_>) -> impl Iterator<Item = &'a (usize, f64)> {
    series.points.chunk_by(|one, next| one.1 == next.1).map(|run| &run[0])
}

fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}
