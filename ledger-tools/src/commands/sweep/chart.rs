//! A sweep as SVG: a panel for each report.

use maud::{Markup, html};

use super::print::figure;
use super::{Point, Value, Vary};
use crate::output::printable;

const WIDTH: f64 = 680.0;
const HEIGHT: f64 = 340.0;
/// The edges of the plot within a panel.
const LEFT: f64 = 76.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const BLUE: &str = "#1f5fae";
/// The labels along one axis.
const MOST_LABELS: usize = 11;

pub fn draw(series: &[&[Point]], vary: &[Vary]) -> String {
    let height = HEIGHT * series.len().max(1) as f64;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            font-family="sans-serif" font-size="12" fill="#24221e" {
            rect width="100%" height="100%" fill="white" {}
            @for (points, place) in series.iter().zip(0..) {
                g transform={ "translate(0 " (HEIGHT * f64::from(place)) ")" } {
                    text x=(LEFT) y="28" font-size="15" font-weight="bold" {
                        (printable(&format!("{}: {}", points[0].play.1, points[0].report)))
                    }
                    @match vary { [across, up] => (heat_map(points, across, up)), _ => (line(points)) }
                    (label((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "middle", &vary[0].name))
                }
            }
        }
    };
    svg.0 + "\n"
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> Markup {
    html! { text x=(tenths(x)) y=(tenths(y)) text-anchor=(anchor) { (printable(text)) } }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// The least and the greatest, which differ.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (least, most) =
        values.fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it), most.max(it)));
    if least < most { (least, most) } else { (least - 0.5, most + 0.5) }
}

/// The mean, over a band for its interval.
fn line(points: &[Point]) -> Markup {
    let mut points: Vec<_> = points.iter().map(|point| (point.values[0].plain(), point)).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ((first, last), unit) = (extent(points.iter().map(|it| it.0)), &points[0].1.unit);
    let (least, most) = extent(points.iter().flat_map(|(_, it)| [it.low, it.high]));
    let power = 10_f64.powf(((most - least) / 5.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|it| it * power)
        .into_iter()
        .find(|it| it * 6.0 >= most - least)
        .unwrap_or(power * 10.0);
    let (lowest, highest) = ((least / step + 1e-9).floor(), (most / step - 1e-9).ceil());
    let x = |value: f64| tenths(LEFT + (RIGHT - LEFT) * (value - first) / (last - first));
    let y =
        |value: f64| tenths(BOTTOM - (BOTTOM - TOP) * (value / step - lowest) / (highest - lowest));
    let path = |part: fn(&Point) -> f64| {
        points.iter().map(move |(at, it)| format!("{},{} ", x(*at), y(part(it))))
    };
    html! {
        @for value in (lowest as i64..=highest as i64).map(|count| count as f64 * step) {
            line x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) stroke="#e2ddd2" {}
            (label(LEFT - 8.0, y(value) + 4.0, "end", &figure(value, unit)))
        }
        polygon points=(path(|it| it.high).chain(path(|it| it.low).rev()).collect::<String>()) fill=(BLUE) opacity="0.18" {}
        polyline points=(path(|it| it.mean).collect::<String>()) fill="none" stroke=(BLUE) stroke-width="2" {}
        @for (at, point) in &points {
            circle cx=(x(*at)) cy=(y(point.mean)) r="2.5" fill=(BLUE) { title { (figure(point.mean, unit)) } }
        }
        @for (at, point) in points.iter().step_by(points.len().div_ceil(MOST_LABELS)) {
            (label(x(*at), BOTTOM + 20.0, "middle", &point.values[0].to_string()))
        }
    }
}

/// A square for each pair of values, darker where the mean is greater.
fn heat_map(points: &[Point], across: &Vary, up: &Vary) -> Markup {
    let ((least, most), unit) = (extent(points.iter().map(|it| it.mean)), &points[0].unit);
    let (width, height) =
        ((RIGHT - LEFT) / across.values.len() as f64, (BOTTOM - TOP) / up.values.len() as f64);
    let place = |all: &Vary, value: Value| {
        all.values.iter().position(|it| *it == value).unwrap_or(0) as f64
    };
    let corner = |first, second| {
        (LEFT + width * place(across, first), BOTTOM - height * (place(up, second) + 1.0))
    };
    let labelled =
        |all: &Vary| all.values.clone().into_iter().step_by(all.values.len().div_ceil(MOST_LABELS));
    html! {
        @for point in points {
            @let ((x, y), shade) = (corner(point.values[0], point.values[1]), (point.mean - least) / (most - least));
            rect x=(tenths(x)) y=(tenths(y)) width=(tenths(width)) height=(tenths(height)) fill=(BLUE) opacity=(format!("{:.2}", 0.05 + 0.95 * shade)) {
                title { (figure(point.mean, unit)) }
            }
            @if width >= 44.0 && height >= 16.0 {
                g fill=[(shade > 0.6).then_some("white")] { (label(x + width / 2.0, y + height / 2.0 + 4.0, "middle", &figure(point.mean, unit))) }
            }
        }
        @for value in labelled(across) {
            (label(corner(value, up.values[0]).0 + width / 2.0, BOTTOM + 20.0, "middle", &value.to_string()))
        }
        @for value in labelled(up) {
            (label(LEFT - 8.0, corner(across.values[0], value).1 + height / 2.0 + 4.0, "end", &value.to_string()))
        }
        g transform="rotate(-90)" { (label(-(TOP + BOTTOM) / 2.0, 16.0, "middle", &up.name)) }
        (label(RIGHT, BOTTOM + 40.0, "end", &format!("{} (light) to {} (dark)", figure(least, unit), figure(most, unit))))
    }
}
