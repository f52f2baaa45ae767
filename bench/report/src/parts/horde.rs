//! Thousands that move in every frame: against the frame, against a rival, and against ten times as many.

use anyhow::Result;
use workloads::horde::{FRAMES, MONSTERS};

use super::arena::FRAME;
use super::memory::allocations;
use super::rivals::contest;
use crate::figure::{Figure, Section, Unit, must, must_and_aim};
use crate::race::{Effort, Runner, time};

pub fn horde(effort: Effort) -> Result<Section> {
    let runners: Vec<Runner> = vec![
        ("ledger", subject::horde::workload(MONSTERS)),
        ("grid", Box::new(rival_grid::Horde::new(MONSTERS))),
    ];
    let unit = "one frame of 5,000 monsters";
    let mut section = contest("horde", unit, FRAMES, effort, runners, None)?;
    if let (Effort::Full, Some(contest)) = (effort, &section.contest) {
        let title = "`horde`: 5,000 monsters / a 60 Hz frame";
        let (percent, target) = (contest.seconds / FRAME * 100.0, must_and_aim(10.0, 3.0));
        let share = Figure::new(title, percent, Unit::Percent, target);
        section.figures.insert(0, share.of(Unit::Seconds, contest.seconds, FRAME));
        section.figures.push(tenfold(effort));
        section.figures.push(allocations("`horde`", subject::horde::workload(MONSTERS)));
    }
    Ok(section)
}

/// The two do different work, so they have no checksum in common.
fn tenfold(effort: Effort) -> Figure {
    let mut runners = [("large", 10 * MONSTERS), ("small", MONSTERS)]
        .map(|(name, size)| (name, subject::horde::workload(size)));
    let lanes = time(effort, &mut runners);
    let [large, small] = [0, 1].map(|lane| lanes[lane].seconds() / FRAMES as f64);
    let title = "`horde`: 50,000 monsters / 5,000";
    let figure = Figure::new(title, lanes[0].over(&lanes[1]), Unit::Times, must(13.0));
    figure.of(Unit::Seconds, large, small)
}
