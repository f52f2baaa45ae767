//! Two teams fight to the end. One table gives the content of every engine.

mod catalog;
mod table;

pub use catalog::catalog;
pub use table::{AbilityKind, AbilityRow, ArchetypeRow, ELEMENTS, EffectKind, EffectRow, Table};

use crate::Checksum;

/// The fighters on each side. Those of team 1 come first.
pub const TEAM: usize = 20;
/// The abilities of each archetype.
pub const SLOTS: usize = 4;
/// The ticks that pass after each turn.
pub const TICKS_A_TURN: u32 = 2;

/// Whom a fighter aims an ability at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A living member of the other team.
    Enemy,
    /// A living member of its own team, perhaps itself.
    Ally,
    /// Itself.
    Own,
}

/// What [`Battles`] needs of an engine. Fighters are numbered as made, and content as in the [`Table`].
pub trait Field {
    /// Starts again with an empty world.
    fn reset(&mut self, seed: u64);
    /// Makes the next fighter.
    fn make(&mut self, archetype: usize, team: u32);
    /// Whether the fighter lives.
    fn is_alive(&self, fighter: usize) -> bool;
    /// Tries an act, and tells whether it was done.
    fn act(&mut self, fighter: usize, ability: usize, target: usize) -> bool;
    /// Moves time on.
    fn advance(&mut self, ticks: u32);
    /// The fighter's health, shield and mana.
    fn pools(&self, fighter: usize) -> [i64; 3];
}

/// The game's side of the workload, for the engines in Rust. A batch is one battle, and no two are alike.
pub struct Battles<F> {
    field: F,
    table: Table,
    choices: Choices,
    checksum: Checksum,
}

impl<F: Field> Battles<F> {
    /// Fights on `field`.
    pub fn new(field: F) -> Self {
        Self { field, table: Table::new(), choices: Choices(1), checksum: Checksum::default() }
    }

    /// The first living fighter of a side, looking round it from `start`.
    fn living(&self, side: usize, start: usize) -> Option<usize> {
        (start..TEAM)
            .chain(0..start)
            .map(|place| side * TEAM + place)
            .find(|&fighter| self.field.is_alive(fighter))
    }
}

impl<F: Field> crate::Workload for Battles<F> {
    fn run(&mut self) {
        self.field.reset(self.choices.next() as u64);
        let archetypes: [usize; 2 * TEAM] = std::array::from_fn(|fighter| {
            let archetype = self.choices.next() % self.table.archetypes.len();
            self.field.make(archetype, if fighter < TEAM { 1 } else { 2 });
            archetype
        });
        let (mut turns, mut done) = (0, 0);
        loop {
            let choice = self.choices.next();
            let (side, slot) = (choice % 2, choice / 2 % SLOTS);
            let (own_start, target_start) = (choice / 8 % TEAM, choice / 256 % TEAM);
            let Some(fighter) = self.living(side, own_start) else { break };
            let ability = self.table.archetypes[archetypes[fighter]].abilities[slot];
            let target = match self.table.abilities[ability].kind.aim() {
                Aim::Enemy => self.living(1 - side, target_start),
                Aim::Ally => self.living(side, target_start),
                Aim::Own => Some(fighter),
            };
            let Some(target) = target else { break };
            done += i64::from(self.field.act(fighter, ability, target));
            turns += 1;
            self.field.advance(TICKS_A_TURN);
        }
        self.checksum.add(turns);
        self.checksum.add(done);
        for fighter in 0..2 * TEAM {
            for pool in self.field.pools(fighter) {
                self.checksum.add(pool);
            }
        }
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

/// The players' whims: a Lehmer generator, whose products fit a double.
struct Choices(u64);

impl Choices {
    #[inline]
    fn next(&mut self) -> usize {
        self.0 = self.0 * 48_271 % 2_147_483_647;
        self.0 as usize
    }

    fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.next() % (high - low + 1)
    }
}
