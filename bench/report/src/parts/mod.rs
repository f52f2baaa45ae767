//! The parts of a run, each with its own targets.

#[cfg(feature = "engines")]
mod arena;
mod builds;
mod editor;
#[cfg(feature = "engines")]
mod horde;
mod instructions;
#[cfg(feature = "engines")]
mod memory;
#[cfg(feature = "engines")]
mod rivals;
mod rows;
#[cfg(feature = "engines")]
mod scale;
mod size;
mod workshop;

use anyhow::Result;
use clap::ValueEnum;

use crate::figure::Section;
use crate::race::Effort;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// The instructions of a cast, a tick, a battle, a turn of cards and a frame of the horde
    Instructions,
    /// The instructions of work that must not be quadratic, at two sizes
    Growth,
    /// The instructions of a tunable build
    Tunable,
    /// Casts through cost rules, against the rivals
    Cast,
    /// Timed effects on 10,000 entities, against the rivals
    Tick,
    /// A modifier comes and goes, against the rivals
    Stat,
    /// Two teams fight to the end, against the rivals
    Battle,
    /// Cards are drawn, played and discarded, against `dyn`
    Deck,
    /// 5,000 monsters move among auras, against `grid` and against 50,000
    Horde,
    /// A cast in a large catalog
    Catalog,
    /// Idle ticks, previews, auras, wide rules and questions in large worlds
    World,
    /// A draw from a long list
    Draw,
    /// The rules of examples/arena, with 5,000 fighters
    Arena,
    /// Bytes, allocations and copies of a world
    Memory,
    /// What a minimal game adds to an executable
    Size,
    /// The time of `ledger check`
    Check,
    /// A cold debug build of definitions of which no two have one shape
    Build,
    /// A cold debug build of definitions of ten shapes
    BuildAlike,
    /// A check, a cold debug build and a cast, with 10,000 rows of sheets
    Rows,
    /// From an edit to the verdict of `ledger play`
    Play,
    /// `ledger mutate` on the cookbook, and a sweep of the deck-builder's first fight
    Trials,
    /// The language server's answer to an edit
    Lsp,
}

use Part::*;

pub const WITH_RIVALS: &[Part] = &[Cast, Tick, Stat, Battle, Deck, Horde];

impl Part {
    pub fn run(self, effort: Effort) -> Result<Section> {
        match self {
            Instructions => instructions::instructions(),
            Growth => instructions::growth(),
            Tunable => instructions::tunable(),
            Trials => builds::trials(),
            Size => size::size(),
            Check => builds::check(),
            Build => builds::build(),
            BuildAlike => builds::build_alike(),
            Rows => rows::rows(),
            Play => builds::play(),
            Lsp => editor::lsp(),
            #[cfg(feature = "engines")]
            Cast => rivals::cast(effort),
            #[cfg(feature = "engines")]
            Tick => rivals::tick(effort),
            #[cfg(feature = "engines")]
            Stat => rivals::stat(effort),
            #[cfg(feature = "engines")]
            Battle => rivals::battle(effort),
            #[cfg(feature = "engines")]
            Deck => rivals::deck(effort),
            #[cfg(feature = "engines")]
            Horde => horde::horde(effort),
            #[cfg(feature = "engines")]
            Catalog => scale::catalog(effort),
            #[cfg(feature = "engines")]
            World => scale::world(effort),
            #[cfg(feature = "engines")]
            Draw => scale::draw(effort),
            #[cfg(feature = "engines")]
            Arena => arena::arena(effort),
            #[cfg(feature = "engines")]
            Memory => memory::memory(effort),
            #[cfg(not(feature = "engines"))]
            _ => anyhow::bail!("this part needs the feature `engines`"),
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
    println!("cast: the same in a large catalog");
    Ok(())
}
