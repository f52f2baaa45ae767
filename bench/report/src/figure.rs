//! Figures, their targets, and how they are printed.

/// What one part of the run found.
pub struct Section {
    pub figures: Vec<Figure>,
    pub contest: Option<Contest>,
}

/// Ledger's time on a workload, and its rivals'.
pub struct Contest {
    pub workload: &'static str,
    /// What the times are for, such as "a cast".
    pub unit: &'static str,
    pub seconds: f64,
    pub rivals: Vec<Rival>,
}

pub struct Rival {
    pub name: &'static str,
    pub seconds: f64,
    /// Its time over Ledger's.
    pub ratio: f64,
}

pub struct Figure {
    pub title: String,
    /// What a ratio was worked out from, if anything.
    pub detail: String,
    pub value: f64,
    pub unit: Unit,
    pub target: Option<Target>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    TimesFaster,
    Times,
    Seconds,
    Bytes,
    Percent,
    Count,
    Cores,
}

/// Bounds from below for [`Unit::TimesFaster`] and [`Unit::Cores`], and otherwise from above.
#[derive(Clone, Copy)]
pub struct Target {
    must: f64,
    aim: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Missed,
    Met,
    AimMet,
}

pub const COLUMNS: [&str; 6] = ["Measure", "Measured", "Result", "Must", "Aim", "Verdict"];

pub fn must(must: f64) -> Option<Target> {
    Some(Target { must, aim: None })
}

pub fn must_and_aim(must: f64, aim: f64) -> Option<Target> {
    Some(Target { must, aim: Some(aim) })
}

impl Figure {
    pub fn new(title: impl Into<String>, value: f64, unit: Unit, target: Option<Target>) -> Self {
        Self { title: title.into(), detail: String::new(), value, unit, target }
    }

    /// Shows the two quantities that were compared.
    pub fn of(self, unit: Unit, one: f64, other: f64) -> Self {
        Self { detail: format!("{} / {}", unit.show(one), unit.show(other)), ..self }
    }

    /// Its text under each of the [`COLUMNS`].
    pub fn cells(&self) -> [String; 6] {
        let sign = if self.unit.more_is_better() { '≥' } else { '≤' };
        let bound = |bound: Option<f64>| match bound {
            None => String::new(),
            Some(0.0) => "0".to_owned(),
            Some(bound) if self.unit == Unit::Seconds => format!("{sign} {bound} s"),
            Some(bound) if self.unit == Unit::Count => format!("{sign} {}", with_commas(bound)),
            Some(bound) => {
                format!("{sign} {bound}{}", self.unit.suffix().trim_end_matches(" faster"))
            }
        };
        let verdict = match self.verdict() {
            None => "",
            Some(Verdict::Missed) => "MISSED",
            Some(Verdict::Met) if self.target.is_some_and(|target| target.aim.is_some()) => {
                "met; aim missed"
            }
            Some(Verdict::Met) => "met",
            Some(Verdict::AimMet) => "met, with aim",
        };
        [
            self.title.clone(),
            self.detail.clone(),
            self.unit.show(self.value),
            bound(self.target.map(|target| target.must)),
            bound(self.target.and_then(|target| target.aim)),
            verdict.to_owned(),
        ]
    }

    fn verdict(&self) -> Option<Verdict> {
        let reaches = |bound| {
            if self.unit.more_is_better() { self.value >= bound } else { self.value <= bound }
        };
        self.target.map(|target| match (reaches(target.must), target.aim.is_some_and(reaches)) {
            (false, _) => Verdict::Missed,
            (true, false) => Verdict::Met,
            (true, true) => Verdict::AimMet,
        })
    }
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Seconds if value < 1e-6 => format!("{} ns", three_digits(value * 1e9)),
            Self::Seconds if value < 1e-3 => format!("{} µs", three_digits(value * 1e6)),
            Self::Seconds if value < 1.0 => format!("{} ms", three_digits(value * 1e3)),
            Self::Bytes | Self::Count => with_commas(value) + self.suffix(),
            _ => three_digits(value) + self.suffix(),
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::TimesFaster => "× faster",
            Self::Times => "×",
            Self::Seconds => " s",
            Self::Bytes => " B",
            Self::Percent => "%",
            Self::Count | Self::Cores => "",
        }
    }

    fn more_is_better(self) -> bool {
        matches!(self, Self::TimesFaster | Self::Cores)
    }
}

impl Section {
    pub fn of(figures: Vec<Figure>) -> Self {
        Self { figures, contest: None }
    }

    pub fn text(&self) -> String {
        self.figures.iter().map(|figure| line(&figure.cells()) + "\n").collect()
    }

    pub fn json(&self) -> String {
        let Some(Contest { workload, rivals, .. }) = &self.contest else { return String::new() };
        let line = |Rival { name, ratio, .. }: &Rival| {
            format!(
                "{{\"workload\": \"{workload}\", \"rival\": \"{name}\", \"ratio\": {ratio:.4}}}\n"
            )
        };
        rivals.iter().map(line).collect()
    }
}

pub fn heading() -> String {
    line(&COLUMNS.map(str::to_owned))
}

pub fn summary(sections: &[Section]) -> String {
    let verdicts: Vec<_> =
        sections.iter().flat_map(|section| &section.figures).filter_map(Figure::verdict).collect();
    let met = verdicts.iter().filter(|&&verdict| verdict != Verdict::Missed).count();
    format!("{met} of {} Musts met.", verdicts.len())
}

fn line([title, detail, result, must, aim, verdict]: &[String; 6]) -> String {
    format!("{title:<62} {detail:>28} {result:>13} {must:>11} {aim:>11}  {verdict}")
        .trim_end()
        .to_owned()
}

fn with_commas(value: f64) -> String {
    match value.round() as u64 {
        whole @ 1_000.. => format!("{},{:03}", with_commas((whole / 1_000) as f64), whole % 1_000),
        _ => format!("{value:.0}"),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_follows_the_direction_of_its_unit() {
        let verdict = |value, unit, target| Figure::new("", value, unit, target).verdict();
        let faster = [5.9, 6.0, 15.0]
            .map(|value| verdict(value, Unit::TimesFaster, must_and_aim(6.0, 15.0)));
        let slower =
            [8.1, 8.0, 3.0].map(|value| verdict(value, Unit::Times, must_and_aim(8.0, 3.0)));
        assert_eq!(faster, [Verdict::Missed, Verdict::Met, Verdict::AimMet].map(Some));
        assert_eq!(slower, faster);
        assert_eq!(verdict(f64::NAN, Unit::Times, must(2.0)), Some(Verdict::Missed));
    }
}
