//! Telling the journal and the probe what happens.

use alloc::vec::Vec;

use super::{Audience, Cause, Context, Happening, Who};
use crate::catalog::{Catalog, Named};
use crate::probe::{Note, Probe};
use crate::{Entry, Num, Ticks, What};

impl<C: Catalog> Context<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_watched(&self) -> bool {
        C::Probe::LISTENS || self.journal.is_on
    }

    /// Lists a happening, and makes it the parent of what follows. Returns the parent until now.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(&mut self, audience: Audience, happening: &mut Happening<C>) -> Option<u64> {
        if audience.journal {
            happening.id = self.record_start(happening);
        }
        self.reopen(audience, happening.id)
    }

    /// Goes back under a happening that was opened earlier.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn reopen(&mut self, audience: Audience, id: u64) -> Option<u64> {
        audience.journal.then(|| core::mem::replace(&mut self.journal.parent, id))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close(&mut self, outer: Option<u64>) {
        if let Some(outer) = outer {
            self.journal.parent = outer;
        }
    }

    /// Lists a change that is no happening. Returns its id.
    #[inline]
    pub(crate) fn mention(&mut self, what: What<C>, by: Who, target: Who, amount: Num) -> u64 {
        if self.is_watched() { self.record_mention(what, by, target, amount) } else { 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn note(&mut self, note: impl FnOnce() -> Note<'static>) {
        if C::Probe::LISTENS {
            self.probe.note(note());
        }
    }

    #[inline(never)]
    fn record_mention(&mut self, what: What<C>, by: Who, target: Who, amount: Num) -> u64 {
        let mut change = self.happening(what, Cause::untagged(by), target, amount);
        (change.amount, change.original) = (amount, amount);
        change.id = self.record_start(&change);
        self.record_outcome(&change, amount);
        change.id
    }

    #[inline(never)]
    #[cold]
    fn record_start(&mut self, happening: &Happening<C>) -> u64 {
        self.journal.last_id += 1;
        let (id, parent, tick) = (self.journal.last_id, self.journal.parent, self.globals.now);
        let Happening { what, tags, ability, original, .. } = *happening;
        let (actor, target) = (self.id(happening.actor), self.id(happening.target));
        if self.journal.is_on {
            self.journal.entries.push(Entry {
                id,
                parent: (parent != 0).then_some(parent),
                tick: Ticks::new(tick),
                what,
                actor,
                target,
                ability,
                tags,
                original,
                adjusted: original,
                amount: Num::ZERO,
                excess: Num::ZERO,
                prevented: false,
            });
        }
        if C::Probe::LISTENS {
            let has_amount = original != Num::ZERO || always_has_amount(what);
            self.probe.note(Note::Began {
                id,
                parent,
                tick,
                kind: what.name(),
                about: what.about(),
                actor,
                target,
                tags: &tags.iter().map(Named::name).collect::<Vec<_>>(),
                amount: has_amount.then_some(original),
                timed: what.is_timed(),
            });
        }
        id
    }

    #[inline(never)]
    #[cold]
    pub(super) fn record_outcome(&mut self, happening: &Happening<C>, adjusted: Num) {
        let Happening { id, tags, amount, excess, prevented, .. } = *happening;
        if let Some(entry) = self.journal.entry_mut(id) {
            *entry = Entry { tags, adjusted, amount, excess, prevented, ..*entry };
        }
        self.note(|| Note::Settled { id, amount, excess, prevented });
    }
}

fn always_has_amount<C: Catalog>(what: What<C>) -> bool {
    use What::*;
    matches!(what, Cost(_) | Cooldown(_) | Damage | Drain(_) | Heal | Gain(_) | Lose(_))
        || matches!(what, SetBase(_) | SetPool(_) | SetTeam | SetDrawCount(_) | SetXp)
}
