//! Ledger against itself: the same work in a larger catalog, world or list.

use anyhow::Result;
use scaling::{crowd, crowded, draws, question};
use workloads::{Workload, cast};

use crate::figure::{Figure, Section, Target, Unit, must, must_and_aim};
use crate::race::{Effort, race};

/// Teams are found in an ordered index. A search of 100,000 takes this many times the steps of one of 10.
const SEARCH: f64 = 5.0;

pub fn catalog(effort: Effort) -> Result<Section> {
    Ok(Section::of(vec![compare(
        "`cast`: 2,000 other definitions / none",
        cast::CASTERS * cast::ROUNDS,
        must_and_aim(1.3, 1.1),
        effort,
        crowded::workload(),
        subject::cast::workload(),
    )?]))
}

pub fn world(effort: Effort) -> Result<Section> {
    let pair = |title, bound, workload: fn(usize) -> Box<dyn Workload>, large, small| {
        compare(title, crowd::REPEATS, must(bound), effort, workload(large), workload(small))
    };
    Ok(Section::of(vec![
        pair("An idle tick: 1,000,000 entities / 1,000", 2.0, crowd::idle, 1_000_000, 1_000)?,
        pair("A preview: 100,000 entities / 10", 1.5, crowd::preview, 100_000, 10)?,
        pair("An aura on a team of 5: 100,000 entities / 10", SEARCH, crowd::aura, 100_000, 10)?,
        pair(
            "`ally` rules on a team of 5: 100,000 entities / 10",
            SEARCH,
            crowd::ally,
            100_000,
            10,
        )?,
        pair(
            "`enemy` and `anyone` rules of 5: 100,000 entities / 10",
            SEARCH,
            crowd::enemy,
            100_000,
            10,
        )?,
        compare(
            "A question and its answer: 100,000 entities / 10",
            question::REPEATS,
            must(1.5),
            effort,
            question::workload(100_000),
            question::workload(10),
        )?,
    ]))
}

pub fn draw(effort: Effort) -> Result<Section> {
    let title = "A draw: 1,000 constant weights / 10";
    Ok(Section::of(vec![compare(
        title,
        draws::REPEATS,
        must(3.0),
        effort,
        draws::long(),
        draws::short(),
    )?]))
}

/// The time of `one` over that of `other`, which both do `units` of work in a batch.
pub fn compare(
    title: &str,
    units: usize,
    target: Option<Target>,
    effort: Effort,
    one: Box<dyn Workload>,
    other: Box<dyn Workload>,
) -> Result<Figure> {
    let lanes = race(title, effort, vec![("first", one), ("second", other)])?;
    let [one, other] = [0, 1].map(|lane| lanes[lane].seconds() / units as f64);
    Ok(Figure::new(title, lanes[0].over(&lanes[1]), Unit::Times, target).of(
        Unit::Seconds,
        one,
        other,
    ))
}
