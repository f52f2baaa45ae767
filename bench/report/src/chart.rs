//! The chart: a panel of bars for each workload that has rivals.

use crate::figure::{Contest, Section, Unit};

const PANEL_WIDTH: usize = 420;
const ROW_HEIGHT: usize = 26;
const LONGEST_BAR: f64 = 210.0;

pub fn svg(sections: &[Section]) -> String {
    let contests: Vec<_> = sections.iter().filter_map(|section| section.contest.as_ref()).collect();
    let (mut panels, mut top) = (String::new(), 48);
    for pair in contests.chunks(2) {
        for (column, contest) in pair.iter().enumerate() {
            panels += &panel(contest, 20 + column * PANEL_WIDTH, top);
        }
        top +=
            pair.iter().map(|contest| (contest.rivals.len() + 3) * ROW_HEIGHT).max().unwrap_or(0);
    }
    let width = 20 + 2 * PANEL_WIDTH;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{top}" viewBox="0 0 {width} {top}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#24292f" role="img">
<title>The time that Ledger and its rivals take on each workload</title>
<rect width="{width}" height="{top}" rx="6" fill="#ffffff"/>
<text x="20" y="28" fill="#57606a">Median CPU time, and each rival's as a multiple of Ledger's. Shorter is better. Each panel has its own scale.</text>
{panels}</svg>
"##
    )
}

fn panel(contest: &Contest, left: usize, top: usize) -> String {
    let mut bars = vec![("Ledger", contest.seconds, None)];
    bars.extend(contest.rivals.iter().map(|rival| (rival.name, rival.seconds, Some(rival.ratio))));
    bars.sort_by(|one, other| one.1.total_cmp(&other.1));
    let longest = bars[bars.len() - 1].1;
    let Contest { workload, unit, .. } = contest;
    let mut text = format!(
        r#"<g transform="translate({left} {top})">
<text y="18" font-size="15"><tspan font-weight="bold">{workload}</tspan>: {unit}</text>
"#
    );
    for (row, (name, seconds, ratio)) in bars.into_iter().enumerate() {
        let y = 32 + row * ROW_HEIGHT;
        let length = (seconds / longest * LONGEST_BAR).max(1.0);
        let time = Unit::Seconds.show(seconds);
        let (label, colour, weight) = match ratio {
            Some(ratio) => (format!("{time} ({})", Unit::Times.show(ratio)), "#afb8c1", "normal"),
            None => (time, "#0969da", "bold"),
        };
        let (baseline, after) = (y + 14, 66.0 + length);
        text += &format!(
            r#"<text x="52" y="{baseline}" text-anchor="end" font-weight="{weight}">{name}</text>
<rect x="60" y="{y}" width="{length:.1}" height="18" fill="{colour}"/>
<text x="{after:.1}" y="{baseline}" font-weight="{weight}">{label}</text>
"#
        );
    }
    text + "</g>\n"
}
