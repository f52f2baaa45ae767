//! The share of a frame that the arena's rules take.

use anyhow::Result;
use scaling::arena;

use crate::figure::{Figure, Section, Unit, must};
use crate::race::{Effort, race};

pub const FRAME: f64 = 1.0 / 60.0;

pub fn arena(effort: Effort) -> Result<Section> {
    let title = "`arena`: the rules of 5,000 fighters / a 60 Hz frame";
    let lanes = race(title, effort, vec![("ledger", arena::workload())])?;
    let seconds = lanes[0].seconds() / arena::FRAMES as f64;
    let share = Figure::new(title, seconds / FRAME * 100.0, Unit::Percent, must(5.0));
    Ok(Section::of(vec![share.of(Unit::Seconds, seconds, FRAME)]))
}
