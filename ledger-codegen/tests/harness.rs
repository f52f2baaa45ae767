//! The harness for plays, compiled here so that it is linted and tested as any other code is.

#[allow(dead_code, unused_imports)]
#[path = "../harness/mod.rs"]
mod harness;

use harness::means::Tally;
use harness::play::Request;
use harness::values::Unit;
use harness::words::Run;
use harness::{Play, PlayFile};
use ledger_runtime::Num;

fn tally(values: impl IntoIterator<Item = i64>, expected: Num) -> Tally {
    let mut runs = values.into_iter().map(|value| {
        let mut run = Tally::new(Unit::Number);
        run.add(Num::new(value), expected, Num::ZERO);
        run
    });
    let mut tally = runs.next().unwrap();
    runs.for_each(|run| tally.merge(run));
    tally
}

#[test]
fn a_mean_is_compared_before_it_is_rounded() {
    let third = tally([0, 0, 1], Num::from_millionths(333_333));
    assert_eq!(third.actual(), "a mean of 0.333333");
    assert!(!third.holds());
    assert!(tally([0, 1], Num::from_millionths(500_000)).holds());
}

#[test]
fn many_values_fall_into_equal_ranges() {
    let bars = tally(1..=100, Num::ZERO).bars();
    assert_eq!(bars.len(), 12);
    assert_eq!(bars[0], ("1 to 9".into(), 9));
    assert_eq!(bars.iter().map(|bar| bar.1).sum::<u64>(), 100);
}

#[test]
fn the_spread_is_the_standard_deviation() {
    let report = tally([2, 4, 4, 4, 5, 5, 7, 9], Num::ZERO).report("line 3");
    let figures = "line 3: mean 5, spread 2, from 2 to 9, over 8 seeds";
    assert_eq!(report.lines().next(), Some(figures));
}

static FILE: PlayFile = PlayFile { path: "a.play", text: "", continued: &[] };

/// The report, which must be the same on any number of cores.
fn on_any_cores(steps: fn(&mut Run)) -> String {
    let play = Play::of(&FILE).over_seeds(3000);
    let report = |cores| play.report(steps, Request::default(), cores).to_json(0, &FILE, false);
    let alone = report(1).to_string();
    [2, 3, 16].into_iter().for_each(|cores| assert_eq!(report(cores).to_string(), alone));
    alone
}

#[test]
fn a_mean_does_not_depend_on_the_cores() {
    let report = on_any_cores(|run| run.expect_mean(run.seed().into(), Num::ZERO, Num::MAX));
    assert!(report.contains("\"runs\":3000,\"mean\":1499.5,"), "{report}");
}

#[test]
fn the_lowest_seed_that_fails_is_named() {
    let report = on_any_cores(|run| run.expect_that("it", run.seed() < 1234));
    assert!(report.contains("\"seed\":1234,"), "{report}");
}
