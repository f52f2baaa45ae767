//! Draws: floors, ceilings, and the pick by weight.

use super::dice::is_below;
use super::{Context, Luck, Who};
use crate::catalog::{Catalog, EntryInfo, Named, Repeats};
use crate::probe::Note;
use crate::store::{Cell, Key};
use crate::{Num, Outcome, What};

/// One entity's turn at the draw that it was asked to make. Nested draws share it.
#[derive(Clone, Copy)]
pub(super) struct Turn<C: Catalog> {
    pub(super) who: Who,
    asked: C::Draw,
    count: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Closed,
    Open,
    Due,
}

/// The key under which an entry is remembered.
pub(crate) fn taken_key<C: Catalog>(asked: C::Draw, taken: Outcome<C>) -> Key {
    Cell::Taken.key(
        (asked.index() as u64) << 48 | (taken.draw.index() as u64) << 32 | u64::from(taken.entry),
    )
}

/// The draw that was asked for and the entry, from the `order` of such a key.
pub(crate) fn read_taken_key<C: Catalog>(order: u64) -> (C::Draw, Outcome<C>) {
    let draw = |shift: u32| C::Draw::ALL[usize::from((order >> shift) as u16)];
    (draw(48), Outcome { draw: draw(32), entry: order as u32 })
}

impl<C: Catalog> Context<'_, C> {
    pub fn draw(&mut self, draw: C::Draw, who: Who) {
        self.draw_and_read(draw, who, |_| ());
    }

    /// Whether the latest draw gave an outcome of this name, or with `None`, nothing.
    pub fn drew(&self, name: Option<&str>) -> bool {
        self.globals.drew.map(Outcome::name) == name
    }

    pub fn draw_count(&self, who: Who, draw: C::Draw) -> Num {
        Num::new(self.cell(who, Cell::DrawCount, draw.index()).map_or(0, |[count, _]| count))
    }

    pub fn set_draw_count(&mut self, who: Who, draw: C::Draw, count: Num) {
        if !self.has_left(who) {
            self.mention(What::SetDrawCount(draw), who, who, count.floor());
            self.store_draw_count(who, draw, count.to_i64());
        }
    }

    /// Draws, and gives `read` the chain of entries that was chosen, outermost first.
    pub(crate) fn draw_and_read<T>(
        &mut self,
        draw: C::Draw,
        who: Who,
        read: impl FnOnce(&[Outcome<C>]) -> T,
    ) -> T {
        if self.globals.dice.luck != Luck::Rolled || self.has_left(who) {
            return read(&[]);
        }
        let first = self.work.chain.len();
        let turn = self.begin_turn(draw, who);
        self.choose(turn, draw);
        self.take_chain(turn, first);
        let result = read(&self.work.chain[first..]);
        self.work.chain.truncate(first);
        result
    }

    pub(super) fn begin_turn(&mut self, asked: C::Draw, who: Who) -> Turn<C> {
        let count = (self.draw_count(who, asked) + Num::ONE).to_i64();
        self.store_draw_count(who, asked, count);
        Turn { who, asked, count }
    }

    pub(super) fn standing(
        &mut self,
        turn: Turn<C>,
        place: Outcome<C>,
        entry: &EntryInfo<C>,
    ) -> Standing {
        let remembers = entry.repeats != Repeats::Freely || entry.ceiling.is_some();
        let taken = remembers
            .then(|| self.trees.get(self.row(turn.who).cells, taken_key(turn.asked, place)))
            .flatten();
        let since = match (entry.repeats, taken) {
            (Repeats::Once, Some(_)) => return Standing::Closed,
            (Repeats::Recurring, Some([taken_at, _])) => {
                Num::new(turn.count.saturating_sub(taken_at))
            }
            _ => Num::new(turn.count),
        };
        if since <= entry.floor.get(self, &turn.who)
            || entry.when.is_some_and(|holds| !holds(self, &turn.who))
        {
            return Standing::Closed;
        }
        let may_be_due = entry.repeats == Repeats::Recurring || taken.is_none();
        let is_due = may_be_due
            && entry.ceiling.as_ref().is_some_and(|ceiling| since > ceiling.get(self, &turn.who));
        if is_due { Standing::Due } else { Standing::Open }
    }

    pub(crate) fn store_draw_count(&mut self, who: Who, draw: C::Draw, count: i64) {
        self.set_cell(who, Cell::DrawCount, draw.index(), (count != 0).then_some([count, 0]));
    }

    /// Pushes the entries that lead to an outcome on the chain. Returns whether there is one.
    fn choose(&mut self, turn: Turn<C>, draw: C::Draw) -> bool {
        let info = C::draw(draw);
        for (index, entry) in info.entries[..info.first_count].iter().enumerate() {
            let standing = self.standing(turn, Outcome::new(draw, index), entry);
            let is_taken = standing == Standing::Due
                || (standing == Standing::Open && self.passes(turn, entry));
            if is_taken && self.follow(turn, draw, index) {
                return true;
            }
        }
        // With constant weights alone, all are open, and a search finds the one that is picked.
        let mut passed_over = None;
        if let Some(&total) = info.sums.last().filter(|&&total| total > 0 && turn.count > 0) {
            let point = self.point_in(total);
            let index = info.first_count + info.sums.partition_point(|&sum| sum <= point);
            if self.follow(turn, draw, index) {
                return true;
            }
            passed_over = Some(index);
        }
        let first = self.work.candidates.len();
        let is_chosen = self.choose_weighted(turn, draw, passed_over, first);
        self.work.candidates.truncate(first);
        is_chosen
    }

    fn choose_weighted(
        &mut self,
        turn: Turn<C>,
        draw: C::Draw,
        passed_over: Option<usize>,
        first: usize,
    ) -> bool {
        let info = C::draw(draw);
        for index in
            (info.first_count..info.entries.len()).filter(|&index| Some(index) != passed_over)
        {
            match self.standing(turn, Outcome::new(draw, index), &info.entries[index]) {
                Standing::Due if self.follow(turn, draw, index) => return true,
                Standing::Open => self.work.candidates.push((index, 0)),
                Standing::Due | Standing::Closed => {}
            }
        }
        let (end, mut total) = (self.work.candidates.len(), 0);
        for place in first..end {
            let entry = &info.entries[self.work.candidates[place].0];
            let weight = entry.weight.get(self, &turn.who);
            if weight > Num::ZERO && self.passes(turn, entry) {
                self.work.candidates[place].1 = weight.millionths().into();
                total += self.work.candidates[place].1;
            }
        }
        while total > 0 {
            let (point, mut sum) = (self.point_in(total), 0);
            let picked = self.work.candidates[first..end].iter_mut().find(|(_, weight)| {
                sum += *weight;
                sum > point
            });
            let Some((index, weight)) = picked else { break };
            total -= core::mem::take(weight);
            let index = *index;
            if self.follow(turn, draw, index) {
                return true;
            }
        }
        false
    }

    /// `x / 2^32` of a total, rounded down. A whole sum is above that just when it is above this.
    fn point_in(&mut self, total: i128) -> i128 {
        (i128::from(self.globals.dice.for_draw()) * total) >> 32
    }

    fn passes(&mut self, turn: Turn<C>, entry: &EntryInfo<C>) -> bool {
        entry.chance.as_ref().is_none_or(|chance| {
            let odds = chance.get(self, &turn.who);
            is_below(self.globals.dice.for_draw(), odds)
        })
    }

    /// Takes an entry, unless it names a draw that gives nothing.
    fn follow(&mut self, turn: Turn<C>, draw: C::Draw, index: usize) -> bool {
        self.work.chain.push(Outcome::new(draw, index));
        // Draws that share nested ones could otherwise be tried an exponential number of times.
        let gives = C::draw(draw).entries[index]
            .nested
            .is_none_or(|nested| self.spend().is_ok() && self.choose(turn, nested));
        if !gives {
            self.work.chain.pop();
        }
        gives
    }

    /// Remembers the chosen entries, and only then runs their statements.
    fn take_chain(&mut self, turn: Turn<C>, first: usize) {
        let end = self.work.chain.len();
        for place in first..end {
            let taken = self.work.chain[place];
            self.set_cell_at(turn.who, taken_key(turn.asked, taken), Some([turn.count, 0]));
            self.note(|| Note::Taken { draw: taken.draw.name(), entry: taken.name() });
        }
        self.globals.drew = self.work.chain[first..].last().copied();
        let id =
            self.mention(What::Drew(turn.asked, self.globals.drew), turn.who, turn.who, Num::ZERO);
        let outer = self.reopen(self.everyone(), id);
        for place in first..end {
            if let Some(body) = self.work.chain[place].info().body {
                self.run_block(|cx| body(cx, turn.who));
            }
        }
        self.close(outer);
    }
}
