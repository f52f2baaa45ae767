//! The steps that every happening takes.

use super::{Cause, Context, Flow, Who};
use crate::catalog::{Catalog, Kind, Moment, Tags};
use crate::probe::{Note, Probe};
use crate::{Num, What};

/// A happening under way, as its rules see it.
#[derive(Clone, Copy)]
pub struct Happening<C: Catalog> {
    pub what: What<C>,
    pub actor: Who,
    pub target: Who,
    pub tags: Tags<C>,
    pub ability: Option<C::Ability>,
    pub amount: Num,
    pub original: Num,
    pub excess: Num,
    /// The stacks that an Apply brings.
    pub count: Num,
    pub prevented: bool,
    pub(crate) refusal: Option<C::Reason>,
    /// False for an Apply with no duration, whose amount stays zero.
    pub(crate) is_adjustable: bool,
    /// Only instances older than this hear it.
    pub(crate) began: u64,
    /// Its id in the journal and the probe, or 0 if neither is listening.
    pub(crate) id: u64,
}

impl<C: Catalog> Happening<C> {
    #[inline]
    pub fn tag(&mut self, tag: C::Tag) {
        self.tags = self.tags.with(tag);
    }

    #[inline]
    pub fn set_count(&mut self, count: Num) {
        self.count = count.floor();
    }

    /// What a Drain or a Death takes from its Damage.
    #[inline]
    pub(crate) fn cause(&self) -> Cause<C> {
        Cause { by: self.actor, tags: self.tags, ability: self.ability }
    }
}

impl<C: Catalog> Context<'_, C> {
    /// Steps 2 to 5 of a happening whose target is alive (step 1). `change` makes the change, and
    /// returns how much of the amount it took. Returns whether the change was made, which is when
    /// a Death may follow (step 6).
    #[inline(always)]
    pub(crate) fn happen(
        &mut self,
        kind: Kind,
        happening: &mut Happening<C>,
        change: impl FnOnce(&mut Self, &mut Happening<C>) -> Num,
    ) -> bool {
        let outer = self.open(happening);
        let was_heard = self.hear(Moment::Before(kind), happening);
        if was_heard && self.is_dead(happening.target) {
            happening.prevented = true;
            self.conclude(happening, happening.amount, Num::ZERO);
        } else {
            let adjusted = happening.amount;
            let taken = if happening.prevented { Num::ZERO } else { change(self, happening) };
            self.conclude(happening, adjusted, taken);
            self.after(kind, happening);
        }
        self.close(outer);
        !happening.prevented
    }

    /// A happening that has only `after` rules. `blocks` run first, as a part of it.
    #[inline(always)]
    pub(crate) fn announce(
        &mut self,
        kind: Kind,
        happening: &mut Happening<C>,
        blocks: impl FnOnce(&mut Self),
    ) {
        let is_heard = !self.is_dead(happening.target);
        let outer = self.open(happening);
        self.conclude(happening, Num::ZERO, Num::ZERO);
        blocks(self);
        if is_heard {
            self.after(kind, happening);
        }
        self.close(outer);
    }

    #[inline(always)]
    pub(crate) fn happening(
        &self,
        what: What<C>,
        cause: Cause<C>,
        target: Who,
        amount: Num,
    ) -> Happening<C> {
        let amount = amount.max(Num::ZERO);
        Happening {
            what,
            actor: cause.by,
            target,
            tags: cause.tags,
            ability: cause.ability,
            amount,
            original: amount,
            excess: Num::ZERO,
            count: Num::ZERO,
            prevented: false,
            refusal: None,
            is_adjustable: true,
            began: self.globals.next_age,
            id: 0,
        }
    }

    /// From here on `amount` is what really changed, and `excess` the rest.
    #[inline(always)]
    pub(crate) fn conclude(&mut self, happening: &mut Happening<C>, adjusted: Num, taken: Num) {
        happening.excess = happening.amount - taken;
        happening.amount = taken;
        if self.is_watched() {
            self.record_outcome(happening, adjusted);
        }
    }

    /// Steps 4 and 5: the `after` rules, then the limits that count it.
    #[inline(always)]
    pub(crate) fn after(&mut self, kind: Kind, happening: &mut Happening<C>) {
        self.hear(Moment::After(kind), happening);
        if C::USES.counted.has(Moment::After(kind)) {
            self.count_towards_limits(kind, happening);
        }
    }

    #[inline]
    pub fn scale(&mut self, happening: &mut Happening<C>, factor: Num) {
        self.set_amount(happening, happening.amount * factor);
    }

    #[inline]
    pub fn reduce(&mut self, happening: &mut Happening<C>, flat: Num) {
        self.set_amount(happening, happening.amount - flat);
    }

    #[inline]
    pub fn add(&mut self, happening: &mut Happening<C>, flat: Num) {
        self.set_amount(happening, happening.amount + flat);
    }

    #[inline]
    pub fn set_amount(&mut self, happening: &mut Happening<C>, amount: Num) {
        if happening.is_adjustable {
            happening.amount = amount.max(Num::ZERO);
        }
        if C::Probe::LISTENS {
            let (id, amount) = (happening.id, happening.amount);
            self.probe.note(Note::Adjusted { id, site: *self.work.site, amount });
        }
    }

    /// The rule returns what this does, which skips the rest of its block.
    #[inline]
    pub fn prevent(&mut self, happening: &mut Happening<C>) -> Flow {
        happening.prevented = true;
        if C::Probe::LISTENS {
            self.probe.note(Note::Prevented { id: happening.id, site: *self.work.site });
        }
        Ok(())
    }

    #[inline]
    pub fn refuse(&mut self, happening: &mut Happening<C>, reason: C::Reason) -> Flow {
        happening.refusal = Some(reason);
        self.prevent(happening)
    }
}
