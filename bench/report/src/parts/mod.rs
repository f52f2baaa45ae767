//! The parts of a run, each with its own targets.

mod arena;
mod builds;
mod editor;
mod memory;
mod rivals;
mod scale;
mod workshop;

use anyhow::Result;
use clap::ValueEnum;

use crate::figure::Section;
use crate::race::Effort;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// Casts through cost rules, against the rivals
    Cast,
    /// Timed effects on 10,000 entities, against the rivals
    Tick,
    /// A modifier comes and goes, against the rivals
    Stat,
    /// Two teams fight to the end, against the rivals
    Battle,
    /// A cast in larger catalogs, and with the journal on
    Catalog,
    /// Idle ticks, previews, auras and wide rules in large worlds
    World,
    /// A draw from a long list
    Draw,
    /// The rules of examples/arena, with 5,000 fighters
    Arena,
    /// Bytes, allocations and clone_from
    Memory,
    /// The time of `ledger check`
    Check,
    /// A cold debug build of the content
    Build,
    /// From an edit to the verdict of `ledger play`
    Play,
    /// The language server's answer to an edit
    Lsp,
}

use Part::*;

pub const ALL: &[Part] =
    &[Cast, Tick, Stat, Battle, Catalog, World, Draw, Arena, Memory, Check, Build, Play, Lsp];
pub const WITH_RIVALS: &[Part] = &[Cast, Tick, Stat, Battle];

impl Part {
    pub fn run(self, effort: Effort) -> Result<Section> {
        match self {
            Cast => rivals::cast(effort),
            Tick => rivals::tick(effort),
            Stat => rivals::stat(effort),
            Battle => rivals::battle(effort),
            Catalog => scale::catalog(effort),
            World => scale::world(effort),
            Draw => scale::draw(effort),
            Arena => arena::arena(effort),
            Memory => memory::memory(effort),
            Check => builds::check(),
            Build => builds::build(),
            Play => builds::play(),
            Lsp => editor::lsp(),
        }
    }
}

/// Runs each workload briefly on every engine that is built in. A race fails if its checksums differ.
pub fn verify() -> Result<()> {
    for part in WITH_RIVALS {
        if let Some(contest) = part.run(Effort::Brief)?.contest {
            let rivals: Vec<_> = contest.rivals.iter().map(|rival| rival.name).collect();
            println!("{}: Ledger agrees with {}", contest.workload, rivals.join(", "));
        }
    }
    Catalog.run(Effort::Brief)?;
    println!("cast: the same in larger catalogs and with the journal on");
    Ok(())
}
