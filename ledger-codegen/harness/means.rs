//! What an `expect mean` or a `report` gathers over its runs.

use std::collections::BTreeMap;

use super::json::Json;
use super::values::Unit;
use ledger_runtime::Num;

const MOST_BARS: usize = 12;
const WIDEST_BAR: u128 = 40;

/// Everything in it is a sum, so it is the same however the runs were shared out.
#[derive(Clone, Debug)]
pub struct Tally {
    pub unit: Unit,
    /// How many samples had each value.
    values: BTreeMap<Num, u64>,
    samples: u64,
    /// How many runs the samples come from.
    seeds: u64,
    /// In millionths, so that the mean is compared exactly.
    sum: i128,
    sum_expected: i128,
    sum_tolerance: i128,
}

/// The samples of the `report` steps that have one name.
pub struct Figure {
    /// The first of those that has run.
    pub line: u32,
    pub tally: Tally,
}

impl Figure {
    pub fn merge(&mut self, other: Self) {
        self.line = self.line.min(other.line);
        self.tally.merge(other.tally);
    }

    pub fn report(&self, name: &str) -> String {
        match self.tally.samples {
            1 => format!("report {name} = {}", self.tally.show(self.tally.sum)),
            _ => self.tally.report(&format!("report {name}")),
        }
    }

    pub fn to_json(&self, name: &str) -> Json {
        self.tally.to_json(self.line, self.report(name)).with("name", Json::text(name))
    }
}

impl Tally {
    /// For one run.
    pub fn new(unit: Unit) -> Self {
        Self {
            unit,
            values: BTreeMap::new(),
            samples: 0,
            seeds: 1,
            sum: 0,
            sum_expected: 0,
            sum_tolerance: 0,
        }
    }

    pub fn add(&mut self, value: Num, expected: Num, tolerance: Num) {
        *self.values.entry(value).or_default() += 1;
        self.samples += 1;
        self.sum += i128::from(value.millionths());
        self.sum_expected += i128::from(expected.millionths());
        self.sum_tolerance += i128::from(tolerance.millionths());
    }

    pub fn merge(&mut self, other: Self) {
        for (value, runs) in other.values {
            *self.values.entry(value).or_default() += runs;
        }
        self.samples += other.samples;
        self.seeds += other.seeds;
        self.sum += other.sum;
        self.sum_expected += other.sum_expected;
        self.sum_tolerance += other.sum_tolerance;
    }

    pub fn holds(&self) -> bool {
        (self.sum - self.sum_expected).abs() <= self.sum_tolerance
    }

    pub fn expected(&self) -> String {
        let [value, tolerance] = [self.sum_expected, self.sum_tolerance].map(|sum| self.show(sum));
        format!("a mean of {value} within {tolerance}")
    }

    pub fn actual(&self) -> String {
        format!("a mean of {}", self.show(self.sum))
    }

    /// A line of figures after a heading, and a histogram under it.
    pub fn report(&self, heading: &str) -> String {
        let spread = Num::from_f64((self.spread() * 1e3).round() / 1e3).unwrap_or(Num::MAX);
        let [spread, least, most] =
            [spread, self.least(), self.most()].map(|at| self.unit.show(at));
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let over = match (count(self.samples, "sample"), count(self.seeds, "seed")) {
            (_, seeds) if self.samples == self.seeds => seeds,
            (samples, _) if self.seeds == 1 => samples,
            (samples, seeds) => format!("{samples} in {seeds}"),
        };
        let mean = self.show(self.sum);
        let mut text =
            format!("{heading}: mean {mean}, spread {spread}, from {least} to {most}, over {over}");
        let bars = self.bars();
        let width = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let tallest = bars.iter().map(|&(_, runs)| runs).max().unwrap_or(1);
        for (label, runs) in bars {
            let length = (u128::from(runs) * WIDEST_BAR).div_ceil(u128::from(tallest));
            let gap = if runs == 0 { "" } else { " " };
            text += &format!("\n  {label:>width$} {}{gap}{runs}", "█".repeat(length as usize));
        }
        text
    }

    pub fn to_json(&self, line: u32, report: String) -> Json {
        let number = |value: f64| Json::number(value / self.unit.scale());
        let unit = match self.unit {
            Unit::Number => "number",
            Unit::Duration { .. } | Unit::Seconds { .. } => "seconds",
            Unit::Share => "share",
        };
        let bar = |(label, runs)| {
            Json::object([("label", Json::Text(label)), ("runs", Json::number(runs))])
        };
        Json::object([
            ("line", Json::number(line)),
            ("runs", Json::number(self.samples)),
            ("mean", number(self.mean(self.sum).to_f64())),
            ("spread", number(self.spread())),
            ("least", number(self.least().to_f64())),
            ("most", number(self.most().to_f64())),
            ("histogram", Json::list(self.bars().into_iter().map(bar))),
            ("seeds", Json::number(self.seeds)),
            ("unit", Json::text(unit)),
            ("report", Json::Text(report)),
        ])
    }

    /// To the nearest millionth, halves away from zero.
    fn mean(&self, sum: i128) -> Num {
        let runs = i128::from(self.samples.max(1));
        Num::from_millionths(((sum + sum.signum() * (runs / 2)) / runs) as i64)
    }

    fn show(&self, sum: i128) -> String {
        self.unit.show(self.mean(sum))
    }

    fn least(&self) -> Num {
        self.values.keys().next().copied().unwrap_or(Num::ZERO)
    }

    fn most(&self) -> Num {
        self.values.keys().next_back().copied().unwrap_or(Num::ZERO)
    }

    /// The standard deviation.
    fn spread(&self) -> f64 {
        let runs = self.samples.max(1) as f64;
        let mean = self.sum as f64 / 1e6 / runs;
        let square = |(value, &count): (&Num, &u64)| (value.to_f64() - mean).powi(2) * count as f64;
        (self.values.iter().map(square).sum::<f64>() / runs).sqrt()
    }

    /// A bar for each value if there are few, and otherwise for each of some equal ranges.
    pub fn bars(&self) -> Vec<(String, u64)> {
        if self.values.len() <= MOST_BARS {
            return self
                .values
                .iter()
                .map(|(&value, &runs)| (self.unit.show(value), runs))
                .collect();
        }
        let [least, most] = [self.least(), self.most()].map(|end| i128::from(end.millionths()));
        // Ranges end on round numbers, as round as the values themselves are.
        let divides_all = |grain: &i64| self.values.keys().all(|at| at.millionths() % grain == 0);
        let grain = (0..=6).rev().map(|power| 10_i64.pow(power)).find(divides_all).unwrap_or(1);
        let grain = i128::from(grain);
        let width = ((most - least) / grain / MOST_BARS as i128 + 1) * grain;
        let mut counts = vec![0; ((most - least) / width + 1) as usize];
        for (value, runs) in &self.values {
            counts[((i128::from(value.millionths()) - least) / width) as usize] += runs;
        }
        let show = |end: i128| self.unit.show(Num::from_millionths(end.min(most) as i64));
        let bar = |(runs, at): (u64, i128)| {
            let start = least + at * width;
            (format!("{} to {}", show(start), show(start + width - grain)), runs)
        };
        counts.into_iter().zip(0..).map(bar).collect()
    }
}
