//! The order of things, written once for every catalog.
//!
//! Generated rules call the public methods of [`Context`], and the context calls back through
//! [`Catalog`]. Start at `happening.rs`, which has the six steps that every happening takes.
//!
//! Much is inlined by force, so that a catalog's constants cut it down. A debug build is spared
//! that: it shares no stack slots, and 64 levels of such frames would not fit a thread's stack.

mod act;
mod agenda;
mod apply;
mod aura;
mod cast;
mod change;
mod cooldown;
mod death;
mod dice;
mod draw;
mod ending;
mod entity;
mod frame;
mod group;
mod happening;
mod hearing;
mod instance;
mod limits;
mod live;
mod odds;
mod pool;
mod price;
mod record;
mod sum;
mod tick;
mod trade;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

pub(crate) use act::{Attempt, Call};
pub(crate) use apply::stack_count;
pub(crate) use cast::Cast;
pub(crate) use dice::{Dice, Luck};
pub(crate) use draw::{read_taken_key, taken_key};
pub use frame::*;
pub use group::{Group, Members};
pub(crate) use happening::Audience;
pub use happening::Happening;
use instance::Kinded;
pub use limits::{Checked, Flow, Site, Slips, Stop};

use agenda::Agenda;
use limits::MOST_STATEMENTS;
use sum::Term;
pub use sum::{Operator, Sum};
pub(crate) use tick::LAST_TICK;
pub(crate) use trade::Stock;

use crate::catalog::{Catalog, Derived, Length, Moment};
use crate::journal::Journal;
use crate::store::{Blocks, EntityRow, InstanceRow, Listeners, NONE, Table, Trees, Wheel};
use crate::{Fault, Outcome};

/// The state of a world, or of a preview that lies over one, as rules see it.
pub struct Context<'w, C: Catalog> {
    pub(crate) entities: Table<'w, EntityRow<C>>,
    pub(crate) instances: Table<'w, InstanceRow<C>>,
    pub(crate) listeners: Listeners<'w, C::Effect>,
    pub(crate) blocks: Blocks<'w>,
    pub(crate) trees: Trees<'w>,
    pub(crate) wheel: Wheel,
    pub(crate) globals: Globals<C>,
    pub(crate) journal: Journal<C>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) probe: C::Probe,
    pub(crate) work: Work<C>,
}

/// The state that is in no table.
#[derive(Clone)]
pub(crate) struct Globals<C: Catalog> {
    pub(crate) now: u64,
    pub(crate) next_birth: u64,
    pub(crate) next_age: u64,
    pub(crate) vacant_entity: u32,
    pub(crate) free_instance: u32,
    /// The root of the index of teams, listeners and auras.
    pub(crate) index: u32,
    /// For each moment, a bit for each earshot that the index has ever had a listener at.
    pub(crate) earshots: [u8; Moment::COUNT],
    /// A bit for each reach that the index has ever had an aura of.
    pub(crate) reaches: u8,
    pub(crate) dice: Dice,
    pub(crate) drew: Option<Outcome<C>>,
}

/// What one act or timer needs as it runs. The lists are kept between them for their capacity.
pub(crate) struct Work<C: Catalog> {
    depth: u32,
    statements_left: i32,
    site: &'static Site,
    /// Arithmetic records no fault.
    is_quiet: bool,
    /// Slots of entities or of instances. Each user pushes its own, and takes them off again.
    pub(crate) stack: Vec<u32>,
    /// The instance and the number of each rule that is running, and has no mark for that.
    running: Vec<(u32, u32)>,
    /// Instances that have ended, and entities that are no longer named.
    ended: Vec<u32>,
    released: Vec<Who>,
    /// Instances whose counted limits have been reached.
    spent: Vec<Held>,
    stale: BinaryHeap<Reverse<(u32, Derived<C>, Who)>>,
    /// While above 0, pools are not fitted to their bounds, but listed in `unfitted`.
    pools_held: u32,
    unfitted: Vec<(Who, C::Pool)>,
    refitted: Vec<(Who, C::Pool)>,
    terms: Vec<Term<C>>,
    /// Instances that auras gave (true) or took, whose blocks have yet to run.
    moved: Vec<(u32, bool)>,
    givers: Vec<(u64, C::Effect, Who)>,
    candidates: Vec<(usize, i128)>,
    /// The entries that the draws under way have chosen, outermost first.
    chain: Vec<Outcome<C>>,
    entities_due: Agenda,
    beats_due: Agenda,
    endings_due: Agenda,
    spare_agenda: Agenda,
}

impl<C: Catalog> Context<'_, C> {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            entities: Table::new(),
            instances: Table::new(),
            listeners: Listeners::new(),
            blocks: Blocks::new(),
            trees: Trees::new(),
            wheel: Wheel::new(),
            globals: Globals {
                now: 0,
                next_birth: 0,
                next_age: 0,
                vacant_entity: NONE,
                free_instance: NONE,
                index: NONE,
                earshots: [0; Moment::COUNT],
                reaches: 0,
                dice: Dice::new(seed, [0, 0]),
                drew: None,
            },
            journal: Journal::new(false),
            faults: Vec::new(),
            probe: C::Probe::default(),
            work: Work::new(),
        }
    }

    /// A context that reads as this one does, keeps its writes to itself and rolls no dice.
    pub(crate) fn overlay(&self) -> Context<'_, C> {
        let mut globals = self.globals.clone();
        globals.dice.luck = Luck::Middle;
        Context {
            entities: self.entities.overlay(),
            instances: self.instances.overlay(),
            listeners: self.listeners.overlay(),
            blocks: self.blocks.overlay(),
            trees: self.trees.overlay(),
            wheel: Wheel::default(),
            globals,
            journal: Journal::new(false),
            faults: Vec::new(),
            probe: C::Probe::default(),
            work: Work::new(),
        }
    }

    /// Ends an act, a timer or a call from the game. Until now no row was freed, so no rule could
    /// meet a row that had been given to something else.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(&mut self) {
        self.work.statements_left = MOST_STATEMENTS;
        self.work.stack.clear();
        if !self.work.ended.is_empty() || !self.work.released.is_empty() {
            self.free_rows();
        }
    }

    fn free_rows(&mut self) {
        while let Some(instance) = self.work.ended.pop() {
            self.free_instance(instance);
        }
        if C::MomentCount::LEN > 0 {
            self.listeners.free_retired();
        }
        if !self.work.released.is_empty() {
            self.release_listed();
        }
    }

    #[inline(never)]
    fn release_listed(&mut self) {
        while let Some(who) = self.work.released.pop() {
            self.release(who);
        }
    }
}

impl<C: Catalog> Work<C> {
    const fn new() -> Self {
        Self {
            depth: 0,
            statements_left: MOST_STATEMENTS,
            site: &Site("", 0),
            is_quiet: false,
            stack: Vec::new(),
            running: Vec::new(),
            ended: Vec::new(),
            released: Vec::new(),
            spent: Vec::new(),
            stale: BinaryHeap::new(),
            pools_held: 0,
            unfitted: Vec::new(),
            refitted: Vec::new(),
            terms: Vec::new(),
            moved: Vec::new(),
            givers: Vec::new(),
            candidates: Vec::new(),
            chain: Vec::new(),
            entities_due: Vec::new(),
            beats_due: Vec::new(),
            endings_due: Vec::new(),
            spare_agenda: Vec::new(),
        }
    }
}

impl<C: Catalog> Clone for Context<'_, C> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(0);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.entities.clone_from(&other.entities);
        self.instances.clone_from(&other.instances);
        self.listeners.clone_from(&other.listeners);
        self.blocks.clone_from(&other.blocks);
        self.trees.clone_from(&other.trees);
        self.wheel.clone_from(&other.wheel);
        self.globals.clone_from(&other.globals);
        self.journal.copy_from(&other.journal);
        self.faults.clone_from(&other.faults);
        self.probe.clone_from(&other.probe);
    }
}
