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

/// Who may take note of a happening. Where it is a constant, what it rules out compiles to nothing.
#[derive(Clone, Copy)]
pub(crate) struct Audience {
    pub(crate) rules: bool,
    /// Or the probe.
    pub(crate) journal: bool,
}

impl Audience {
    pub(crate) const NOBODY: Self = Self { rules: false, journal: false };
    pub(crate) const RULES: Self = Self { rules: true, journal: false };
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

    /// Takes over what the `before` rules did to a copy of an Activate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn adopt(&mut self, heard: &Self) {
        (self.tags, self.prevented, self.refusal) = (heard.tags, heard.prevented, heard.refusal);
    }

    /// What a Drain or a Death takes from its Damage.
    #[inline]
    pub(crate) fn cause(&self) -> Cause<C> {
        Cause { by: self.actor, tags: self.tags, ability: self.ability }
    }
}

impl<C: Catalog> Context<'_, C> {
    /// Runs `work` one level down, unless it cannot happen or is too deep. It is compiled twice: in
    /// place for when nobody notices, which leaves only its change, and apart for when somebody may.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn one_deeper<T: Default>(
        &mut self,
        is_noticed: bool,
        can_happen: impl FnOnce(&Self) -> bool,
        work: impl FnOnce(&mut Self, Audience) -> T,
    ) -> T {
        if C::Probe::LISTENS || is_noticed {
            return self.apart(move |cx| cx.deeper_before(cx.everyone(), can_happen, work));
        }
        self.deeper_before(Audience::NOBODY, can_happen, work)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deeper_before<T: Default>(
        &mut self,
        audience: Audience,
        can_happen: impl FnOnce(&Self) -> bool,
        work: impl FnOnce(&mut Self, Audience) -> T,
    ) -> T {
        if !can_happen(self) || !self.descend() {
            return T::default();
        }
        let result = work(self, audience);
        self.ascend();
        result
    }

    #[inline(never)]
    pub(super) fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        work(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn everyone(&self) -> Audience {
        Audience { rules: true, journal: self.is_watched() }
    }

    /// Steps 2 to 5 of a happening whose target is alive (step 1). `change` makes the change, and
    /// returns how much of the amount it took. Returns whether the change was made, which is when
    /// a Death may follow (step 6).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn happen(
        &mut self,
        (kind, audience): (Kind, Audience),
        happening: &mut Happening<C>,
        change: impl FnOnce(&mut Self, &mut Happening<C>) -> Num,
    ) -> bool {
        let outer = self.open(audience, happening);
        let was_heard = audience.rules && self.hear(Moment::Before(kind), happening);
        if was_heard && self.is_dead(happening.target) {
            happening.prevented = true;
            self.conclude(audience, happening, happening.amount, Num::ZERO);
        } else {
            let adjusted = happening.amount;
            let taken = if happening.prevented { Num::ZERO } else { change(self, happening) };
            self.conclude(audience, happening, adjusted, taken);
            if audience.rules {
                self.after(kind, happening);
            }
        }
        self.close(outer);
        !happening.prevented
    }

    /// A happening that has only `after` rules. `blocks` run first, as a part of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn announce(
        &mut self,
        (kind, audience): (Kind, Audience),
        happening: &mut Happening<C>,
        blocks: impl FnOnce(&mut Self),
    ) {
        let is_heard = !self.is_dead(happening.target);
        let outer = self.open(audience, happening);
        self.conclude(audience, happening, Num::ZERO, Num::ZERO);
        blocks(self);
        if is_heard && audience.rules {
            self.after(kind, happening);
        }
        self.close(outer);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn conclude(
        &mut self,
        audience: Audience,
        happening: &mut Happening<C>,
        adjusted: Num,
        taken: Num,
    ) {
        happening.excess = happening.amount.minus_within_bounds(taken);
        happening.amount = taken;
        if audience.journal {
            self.record_outcome(happening, adjusted);
        }
    }

    /// Steps 4 and 5: the `after` rules, then the limits that count it. Those that it spends run out
    /// once all have counted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn after(&mut self, kind: Kind, happening: &mut Happening<C>) {
        self.hear(Moment::After(kind), happening);
        let first = self.work.spent.len();
        if self.hear(Moment::Count(kind), happening) && self.work.spent.len() > first {
            self.run_out_spent(first);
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
