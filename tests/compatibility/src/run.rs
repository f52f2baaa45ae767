//! One run: a world, the calls on it, and what is written down after each.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use ledger_runtime::{Catalog, Entity, Entry, FaultKind, World};

use crate::facts::Facts;
use crate::transcript::Transcript;
use crate::{Random, TypedCall, is_corrected};

const CALLS: usize = 150;
/// A runaway's journal is too long to read, so the rest of it is hashed.
const ENTRIES_SHOWN: usize = 300;
/// A run ends when its save is this long, or its calls would grow ever slower.
const LONGEST_SAVE: usize = 6_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Journal {
    On,
    Off,
    Switched,
}

pub struct Run<'a, C: Catalog> {
    pub world: World<C>,
    /// An earlier clone, to roll back to.
    pub earlier: World<C>,
    pub random: Random,
    pub transcript: &'a mut Transcript,
    pub typed_calls: &'a [TypedCall<C>],
    pub journal: Journal,
    /// The number of entities that it keeps the world near.
    pub crowd: usize,
    /// Those that it took out of the world.
    pub left: Vec<Entity>,
    seed: u64,
    facts: Facts,
    old_save: Vec<u8>,
}

impl<'a, C: Catalog> Run<'a, C> {
    pub fn new(seed: u64, typed_calls: &'a [TypedCall<C>], transcript: &'a mut Transcript) -> Self {
        let mut random = Random::new(seed);
        let (world, crowd) = (World::new(random.bits()), 2 + random.below(6) as usize);
        let journal = [Journal::On, Journal::Off, Journal::Switched][seed as usize % 3];
        let (left, facts, old_save) = Default::default();
        let earlier = world.clone();
        Self {
            world,
            earlier,
            random,
            transcript,
            typed_calls,
            journal,
            crowd,
            left,
            seed,
            facts,
            old_save,
        }
    }

    pub fn play(mut self, inherited: Option<Vec<u8>>) {
        self.transcript.call(format_args!("run {}, journal {:?}", self.seed, self.journal));
        self.world.set_journal(self.journal != Journal::Off);
        if let Some(save) = inherited {
            self.load("the other edition's save", &save);
        }
        let mut calls = 0..CALLS;
        while self.observe() && calls.next().is_some() {
            while self.step().is_none() {}
        }
        self.transcript.call(format_args!("end"));
    }

    fn step(&mut self) -> Option<()> {
        match self.random.below(100) {
            0 => self.load("the old engine's save", &self.old_save.clone()),
            1 => self.load("its own save", &self.world.save()),
            2..16 => self.ask()?,
            _ => self.change()?,
        }
        Some(())
    }

    fn load(&mut self, what: &str, save: &[u8]) {
        self.transcript.call(format_args!("load {what}"));
        match World::load(save) {
            Ok((world, report)) => {
                self.world = world;
                self.world.set_journal(self.journal != Journal::Off);
                report.dropped().for_each(|it| self.transcript.line(format_args!("  drops {it}")));
            }
            Err(error) => self.transcript.line(format_args!("  is refused: {error:?}")),
        }
    }

    /// Writes down what the last call did, and says whether the run may go on.
    fn observe(&mut self) -> bool {
        // Now and then the entries of several calls gather.
        if !self.random.one_in(10) {
            let entries: Vec<_> = self.world.drain_journal().collect();
            write_journal(self.transcript, &entries);
        }
        let ran_away = self.write_faults();
        let facts = Facts::of(&self.world);
        facts.write_changes(&self.facts, self.transcript);
        self.facts = facts;
        self.compare_saves();
        !ran_away && self.old_save.len() < LONGEST_SAVE
    }

    /// Says whether one was the limit on statements.
    fn write_faults(&mut self) -> bool {
        use FaultKind::{DivisionByZero, NegativeRoot, TooDeep, TooLong};
        let faults = self.world.faults().to_vec();
        assert!(self.world.drain_faults().eq(faults.iter().copied()));
        for fault in &faults {
            let (kind, name, line) = (fault.kind(), fault.declaration(), fault.line());
            let is_old = matches!(kind, DivisionByZero | NegativeRoot | TooDeep | TooLong);
            if is_old || !is_corrected("overflow") {
                self.transcript.line(format_args!("  fault {kind:?} in {name}, line {line}"));
            }
        }
        faults.iter().any(|fault| fault.kind() == TooLong)
    }

    fn compare_saves(&mut self) {
        let (save, json) = (self.world.save(), self.world.to_json());
        let field = |name| json.lines().find(|line| line.contains(name)).expect(name).trim();
        self.transcript.line(format_args!("  dice {} {}", field("\"rolled\""), field("\"drawn\"")));
        self.old_save = self.transcript.old_save(&save);
        if !is_corrected("save_bytes") {
            if save != self.old_save {
                let old = World::<C>::load(&self.old_save).map(|(world, _)| world.to_json());
                self.transcript.saves_differ(&old.unwrap_or_else(|it| it.to_string()), &json);
            }
            self.transcript.line(format_args!("  checksum {:x}", self.world.checksum()));
        }
    }
}

/// The old engine listed what auras give a new entity under its Make, and today's lists that before
/// it. So each Make goes to the end with nothing under it, and the entries are numbered afresh.
fn with_makes_apart<C: Catalog>(entries: &[Entry<C>]) -> Vec<Entry<C>> {
    let (mut others, mut makes, mut new_ids) = (Vec::new(), Vec::new(), HashMap::new());
    for mut entry in entries.iter().copied() {
        let old_id = entry.id;
        entry.parent = entry.parent.and_then(|parent| *new_ids.get(&parent)?);
        if entry.what.name() == "Make" {
            entry.id = 0;
            new_ids.insert(old_id, entry.parent);
            makes.push(entry);
        } else {
            entry.id = others.len() as u64 + 1;
            new_ids.insert(old_id, Some(entry.id));
            others.push(entry);
        }
    }
    [others, makes].concat()
}

pub fn write_journal<C: Catalog>(transcript: &mut Transcript, entries: &[Entry<C>]) {
    let entries = if is_corrected("make_order") { &with_makes_apart(entries) } else { entries };
    let (shown, rest) = entries.split_at(entries.len().min(ENTRIES_SHOWN));
    for entry in shown {
        let Entry { id, parent, tick, what, actor, target, ability, tags, .. } = entry;
        let Entry { original, adjusted, amount, excess, prevented, .. } = entry;
        transcript.line(format_args!(
            "  journal {id} under {parent:?} at {tick}: {what:?} by {actor:?} to {target:?} \
             in {ability:?} {tags:?}, {original} then {adjusted} then {amount}, \
             excess {excess}, prevented {prevented}"
        ));
    }
    if !rest.is_empty() {
        let mut hasher = DefaultHasher::new();
        for it in rest {
            let amounts = [it.original, it.adjusted, it.amount].map(|it| it.millionths());
            let parties = [it.actor, it.target].map(Entity::to_bits);
            (it.parent, it.what.name(), it.what.about(), parties, amounts).hash(&mut hasher);
        }
        let (count, hash) = (rest.len(), hasher.finish());
        transcript.line(format_args!("  journal of {count} more, with hash {hash:x}"));
    }
}

/// Writes a call down with its arguments, makes it, and writes down its result.
macro_rules! call {
    ($run:ident, $receiver:expr, $method:ident($($argument:expr),*) $(.$then:ident($with:expr))?) => {{
        let arguments = [$(format!("{:?}", $argument)),*].join(", ");
        $run.transcript.call(format_args!("{}({arguments})", stringify!($method)));
        let result = $receiver.$method($($argument),*)$(.$then($with))?;
        $run.transcript.line(format_args!("  gives {result:?}"));
    }};
}
pub(crate) use call;
