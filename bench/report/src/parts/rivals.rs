//! The workloads, on Ledger and on its rivals.

use anyhow::Result;
use rival_luajit::{Script, TUNINGS};
use workloads::{cast, deck, stat, tick};

use crate::figure::{Contest, Figure, Rival, Section, Target, Unit, must, must_and_aim};
use crate::race::{Effort, Runner, race};

pub fn cast(effort: Effort) -> Result<Section> {
    let runners: Vec<Runner> = vec![
        ("ledger", subject::cast::workload()),
        ("hand", Box::new(rival_hand::Cast::default())),
        ("dyn", Box::new(rival_dyn::Cast::default())),
    ];
    contest(
        "cast",
        "one cast",
        cast::CASTERS * cast::ROUNDS,
        effort,
        runners,
        Some(rival_luajit::cast),
    )
}

pub fn tick(effort: Effort) -> Result<Section> {
    let runners: Vec<Runner> = vec![
        ("ledger", subject::tick::workload()),
        ("hand", Box::new(rival_hand::Tick::default())),
        ("dyn", Box::new(rival_dyn::Tick::default())),
    ];
    contest(
        "tick",
        "one tick of 10,000 entities",
        tick::TICKS,
        effort,
        runners,
        Some(rival_luajit::tick),
    )
}

pub fn stat(effort: Effort) -> Result<Section> {
    let runners: Vec<Runner> = vec![
        ("ledger", subject::stat::workload()),
        ("hand", Box::new(rival_hand::Stat::default())),
        ("dyn", Box::new(rival_dyn::Stat::default())),
        #[cfg(feature = "gauge")]
        ("gauge", Box::new(rival_gauge::Stat::default())),
    ];
    contest(
        "stat",
        "add, read, remove, read",
        stat::ENTITIES * stat::ROUNDS,
        effort,
        runners,
        Some(rival_luajit::stat),
    )
}

pub fn battle(effort: Effort) -> Result<Section> {
    let runners: Vec<Runner> =
        vec![("ledger", subject::battle::workload()), ("dyn", Box::new(rival_dyn::battle()))];
    contest("battle", "one battle of 20 against 20", 1, effort, runners, Some(rival_luajit::battle))
}

pub fn deck(effort: Effort) -> Result<Section> {
    let runners: Vec<Runner> =
        vec![("ledger", subject::deck::workload()), ("dyn", Box::new(rival_dyn::Deck::default()))];
    contest("deck", "one turn of five cards", deck::TURNS, effort, runners, None)
}

fn target(workload: &str, rival: &str) -> Option<Target> {
    match (workload, rival) {
        ("cast" | "tick" | "battle", "luajit") => must_and_aim(12.0, 25.0),
        ("cast", "dyn") => must_and_aim(5.0, 10.0),
        ("battle", "dyn") => must_and_aim(2.0, 3.0),
        ("deck", "dyn") => must(2.0),
        ("horde", "grid") => must(1.0),
        ("stat", "gauge") => must_and_aim(15.0, 40.0),
        _ => None,
    }
}

/// Ledger is the first runner. LuaJIT runs once with each tuning, and the fastest stands for it.
pub fn contest(
    workload: &'static str,
    unit: &'static str,
    units: usize,
    effort: Effort,
    mut runners: Vec<Runner>,
    script: Option<fn(&str) -> Script>,
) -> Result<Section> {
    let first_script = runners.len();
    if let Some(script) = script {
        runners.extend(TUNINGS.map(|tuning| -> Runner { ("luajit", Box::new(script(tuning))) }));
    }
    let mut lanes = race(workload, effort, runners)?;
    lanes[first_script..].sort_by(|one, other| one.seconds().total_cmp(&other.seconds()));
    lanes.truncate(first_script + 1);
    let seconds = lanes[0].seconds() / units as f64;
    let rivals: Vec<_> = lanes[1..]
        .iter()
        .map(|lane| Rival {
            name: lane.name,
            seconds: lane.seconds() / units as f64,
            ratio: lane.over(&lanes[0]),
        })
        .collect();
    let figure = |rival: &Rival| {
        let (value, unit) = match rival.name {
            "hand" => (1.0 / rival.ratio, Unit::Times),
            _ => (rival.ratio, Unit::TimesFaster),
        };
        let title = format!("`{workload}`: Ledger / `{}`", rival.name);
        Figure::new(title, value, unit, target(workload, rival.name)).of(
            Unit::Seconds,
            seconds,
            rival.seconds,
        )
    };
    let figures = rivals.iter().map(figure).collect();
    Ok(Section { figures, contest: Some(Contest { workload, unit, seconds, rivals }) })
}
