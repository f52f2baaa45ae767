//! Draws: floors, ceilings, and the pick by weight.

use super::Engine;
use super::happening::{close, entry, mention, open};
use super::info::{EntryInfo, Line, Repeats};
use super::limits::run_block;
use crate::catalog::{Catalog, Named};
use crate::dice::{Luck, is_below};
use crate::journal::What;
use crate::probe::{Note, Probe, note};
use crate::state::{Cell, Given, State};
use crate::values::{Entity, Num, Outcome};

/// One entity's turn at the draw that it was asked to make. Nested draws share it.
#[derive(Clone, Copy)]
pub(super) struct Turn<C: Catalog> {
    who: Entity,
    asked: C::Draw,
    count: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Closed,
    Open,
    Due,
}

/// The order of the cell in which an entry is remembered.
pub(crate) fn taken_order<C: Catalog>(asked: C::Draw, taken: Outcome<C>) -> u64 {
    (asked.index() as u64) << 48 | (taken.draw.index() as u64) << 32 | u64::from(taken.entry)
}

/// The draw that was asked for and the entry, from such an order.
pub(crate) fn read_taken_order<C: Catalog>(order: u64) -> (C::Draw, Outcome<C>) {
    let draw = |shift: u32| C::Draw::ALL[usize::from((order >> shift) as u16)];
    (draw(48), Outcome { draw: draw(32), entry: order as u32 })
}

pub(crate) fn entry_of<C: Catalog>(outcome: Outcome<C>) -> &'static EntryInfo<C> {
    &C::draw(outcome.draw).entries[outcome.entry as usize]
}

/// The running sums of the last `N` entries' constant weights, worked out while compiling.
pub const fn running_sums<C: Catalog, const N: usize>(entries: &[EntryInfo<C>]) -> [i128; N] {
    let (mut sums, mut index, mut total) = ([0; N], 0, 0);
    while index < N {
        total += match &entries[entries.len() - N + index].weight {
            None => Num::ONE.millionths() as i128,
            Some(Given::Fixed(weight, _)) if weight.millionths() > 0 => weight.millionths() as i128,
            Some(_) => 0,
        };
        sums[index] = total;
        index += 1;
    }
    sums
}

pub fn draw<C: Catalog>(world: &mut Engine<'_, C>, draw: C::Draw, who: Entity) {
    draw_and_read(world, draw, who, |_| ());
}

pub fn set_draw_count<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    draw: C::Draw,
    count: Num,
) {
    if !world.has_left(who) {
        mention(world, What::SetDrawCount(draw), who, who, count.floor());
        store_count(&mut world.state, who, draw, count.to_i64());
    }
}

pub(crate) fn store_count<C: Catalog>(
    state: &mut State<'_, C>,
    who: Entity,
    draw: C::Draw,
    count: i64,
) {
    state.set_cell(who, Cell::DrawCount, draw.index() as u64, (count != 0).then_some([count, 0]));
}

/// Draws, and gives `read` the chain of entries that was chosen, outermost first.
pub(crate) fn draw_and_read<C: Catalog, T>(
    world: &mut Engine<'_, C>,
    draw: C::Draw,
    who: Entity,
    read: impl FnOnce(&[Outcome<C>]) -> T,
) -> T {
    if world.dice.luck != Luck::Rolled || world.has_left(who) {
        return read(&[]);
    }
    let (first, turn) = (world.scratch.chain.len(), Turn::begin(world, draw, who));
    turn.choose(world, draw);
    turn.take_chain(world, first);
    let result = read(&world.scratch.chain[first..]);
    world.scratch.chain.truncate(first);
    result
}

impl<C: Catalog> Turn<C> {
    pub(super) fn begin(world: &mut Engine<'_, C>, asked: C::Draw, who: Entity) -> Self {
        let count = (world.draw_count(who, asked) + Num::ONE).to_i64();
        store_count(&mut world.state, who, asked, count);
        Self { who, asked, count }
    }

    /// One of an entry's clauses, if it has it.
    pub(super) fn clause(
        self,
        world: &mut Engine<'_, C>,
        entry: &EntryInfo<C>,
        clause: &Option<Line<C, Entity>>,
    ) -> Option<Num> {
        world.scratch.entry = entry.row;
        clause.as_ref().map(|clause| clause.get(world, &self.who))
    }

    pub(super) fn standing(self, world: &mut Engine<'_, C>, place: Outcome<C>) -> Standing {
        let entry = entry_of(place);
        let remembers = entry.repeats != Repeats::Freely || entry.ceiling.is_some();
        let taken = remembers
            .then(|| world.cell(self.who, Cell::Taken, taken_order(self.asked, place)))
            .flatten();
        world.scratch.entry = entry.row;
        let since = match (entry.repeats, taken) {
            (Repeats::Once, Some(_)) => return Standing::Closed,
            (Repeats::Recurring, Some([taken_at, _])) => {
                Num::new(self.count.saturating_sub(taken_at))
            }
            _ => Num::new(self.count),
        };
        if since <= self.clause(world, entry, &entry.floor).unwrap_or_default()
            || entry.when.is_some_and(|holds| !holds(world, &self.who))
        {
            return Standing::Closed;
        }
        let may_be_due = entry.repeats == Repeats::Recurring || taken.is_none();
        let is_due = may_be_due
            && self.clause(world, entry, &entry.ceiling).is_some_and(|ceiling| since > ceiling);
        if is_due { Standing::Due } else { Standing::Open }
    }

    /// Pushes the entries that lead to an outcome on the chain. Returns whether there is one.
    fn choose(self, world: &mut Engine<'_, C>, draw: C::Draw) -> bool {
        let info = C::draw(draw);
        for (index, entry) in info.entries[..info.first_count].iter().enumerate() {
            let standing = self.standing(world, Outcome::new(draw, index));
            let is_taken = standing == Standing::Due
                || (standing == Standing::Open && self.passes(world, entry));
            if is_taken && self.follow(world, draw, index) {
                return true;
            }
        }
        // With constant weights alone, all are open, and a search finds the one that is picked.
        let mut passed_over = None;
        if let Some(&total) =
            info.sums.last().filter(|&&total| total > 0 && self.count > 0 && !C::Probe::READS_TABLE)
        {
            let point = point_in(world, total);
            let index = info.first_count + info.sums.partition_point(|&sum| sum <= point);
            if self.follow(world, draw, index) {
                return true;
            }
            passed_over = Some(index);
        }
        let first = world.scratch.candidates.len();
        let is_chosen = self.choose_weighted(world, draw, passed_over, first);
        world.scratch.candidates.truncate(first);
        is_chosen
    }

    fn choose_weighted(
        self,
        world: &mut Engine<'_, C>,
        draw: C::Draw,
        passed_over: Option<usize>,
        first: usize,
    ) -> bool {
        let info = C::draw(draw);
        for index in (info.first_count..info.entries.len()).filter(|&it| Some(it) != passed_over) {
            match self.standing(world, Outcome::new(draw, index)) {
                Standing::Due if self.follow(world, draw, index) => return true,
                Standing::Open => world.scratch.candidates.push((index, 0)),
                Standing::Due | Standing::Closed => {}
            }
        }
        let (end, mut total) = (world.scratch.candidates.len(), 0);
        for place in first..end {
            let entry = &info.entries[world.scratch.candidates[place].0];
            let weight = self.clause(world, entry, &entry.weight).unwrap_or(Num::ONE);
            if weight > Num::ZERO && self.passes(world, entry) {
                world.scratch.candidates[place].1 = weight.millionths().into();
                total += world.scratch.candidates[place].1;
            }
        }
        while total > 0 {
            let (point, mut sum) = (point_in(world, total), 0);
            let picked = world.scratch.candidates[first..end].iter_mut().find(|(_, weight)| {
                sum += *weight;
                sum > point
            });
            let Some(&mut (index, ref mut weight)) = picked else { break };
            total -= core::mem::take(weight);
            if self.follow(world, draw, index) {
                return true;
            }
        }
        false
    }

    fn passes(self, world: &mut Engine<'_, C>, entry: &EntryInfo<C>) -> bool {
        self.clause(world, entry, &entry.chance)
            .is_none_or(|odds| is_below(world.state.dice.for_draw(), odds))
    }

    /// Takes an entry, unless it names a draw that gives nothing.
    fn follow(self, world: &mut Engine<'_, C>, draw: C::Draw, index: usize) -> bool {
        world.scratch.chain.push(Outcome::new(draw, index));
        // Draws that share nested ones could otherwise be tried an exponential number of times.
        let nested = C::draw(draw).entries[index].nested;
        let gives = nested
            .is_none_or(|nested| world.limits.spend::<C>().is_ok() && self.choose(world, nested));
        if !gives {
            world.scratch.chain.pop();
        }
        gives
    }

    /// Remembers the chosen entries, and only then runs their statements.
    fn take_chain(self, world: &mut Engine<'_, C>, first: usize) {
        for &taken in &world.scratch.chain[first..] {
            world.state.set_cell(
                self.who,
                Cell::Taken,
                taken_order(self.asked, taken),
                Some([self.count, 0]),
            );
            note(|| Note::Taken(taken));
        }
        world.state.drew = world.scratch.chain[first..].last().copied();
        let what = What::Drew(self.asked, world.drew);
        let outer = open(world, |world| entry(world, what, self.who, self.who, Num::ZERO));
        note::<C>(|| Note::Settled { amount: Num::ZERO, prevented: false });
        for place in first..world.scratch.chain.len() {
            if let EntryInfo { row, body: Some(body), .. } = *entry_of(world.scratch.chain[place]) {
                world.scratch.entry = row;
                _ = run_block(world, body, &self.who);
            }
        }
        close(world, outer);
    }
}

/// `x / 2^32` of a total, rounded down. A whole sum is above that just when it is above this.
fn point_in<C: Catalog>(world: &mut Engine<'_, C>, total: i128) -> i128 {
    (i128::from(world.state.dice.for_draw()) * total) >> 32
}
