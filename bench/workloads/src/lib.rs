//! What the benchmarks ask of Ledger and of each rival: sizes, content and the checksum.
//!
//! Every number in the content is a fraction with a small power of two below it, so Ledger's
//! millionths and a rival's floating point come to the same whole amounts.

pub mod battle;
pub mod generated;
pub mod horde;
pub mod rows;
pub mod varied;

/// One workload on one engine, set up and ready to be timed.
pub trait Workload {
    /// Runs the next batch. The `n`th batch of a workload is the same work on every engine.
    fn run(&mut self);

    /// Sums up every batch so far.
    fn checksum(&mut self) -> Checksum;
}

/// A digest of whole numbers, in arithmetic that is exact in Lua's doubles too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub i64);

impl Checksum {
    /// Folds in the next value.
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.0 = (self.0 * 31 + value).rem_euclid(1_000_000_007);
    }
}

/// Casters with a discount cast at a dummy. The rules are `content/cast.ledger`.
pub mod cast {
    /// How many cast in each round.
    pub const CASTERS: usize = 1_000;
    /// The rounds of a batch, after which the pools are read and topped up.
    pub const ROUNDS: usize = 12;
    /// A free cast is given before each round that is a multiple of this.
    pub const FREE_EVERY: usize = 3;
    /// A flat cut is given before each round that is a multiple of this.
    pub const CUT_EVERY: usize = 4;
    /// A caster's full mana.
    pub const MANA: i64 = 1_000;
    /// The dummy's full health.
    pub const HEALTH: i64 = 1_000_000;
}

/// Timed effects beat, run out and are applied again. The rules are `content/tick.ledger`.
pub mod tick {
    /// How many entities hold the three effects.
    pub const ENTITIES: usize = 10_000;
    /// Entity `n` gets its effects on tick `n % STAGGER`, which spans the longest of them.
    pub const STAGGER: usize = 3_000;
    /// The ticks of a batch.
    pub const TICKS: usize = 120;
}

/// A hero draws five cards, plays three and discards the rest. The rules are `content/deck.ledger`.
pub mod deck {
    /// How many the deck has of `Strike`, `Smash`, `Guard` and `Brace`.
    pub const COPIES: [usize; 4] = [16, 6, 14, 4];
    /// How many cards are played in a turn, from the top of the hand.
    pub const PLAYS: usize = 3;
    /// The turns of a batch, after which the pools are read and reset.
    pub const TURNS: usize = 1_000;
    /// The dummy's full health.
    pub const HEALTH: i64 = 1_000_000;
}

/// A modifier comes and goes. The rules are `content/stat.ledger`.
pub mod stat {
    /// How many entities take turns.
    pub const ENTITIES: usize = 100;
    /// The turns that each gets in a batch.
    pub const ROUNDS: usize = 50;
}
