//! The steps that every happening takes, and its place in the journal.

use super::frames::{Caller, Cause};
use super::hearing::{Audience, Step, hear, is_heard_at};
use super::kinds::{Apply, Happens};
use super::limits::Flow;
use super::{Engine, ending};
use crate::catalog::Catalog;
use crate::journal::{Entry, What};
use crate::probe::{Note, detail, note, site};
use crate::store::Held;
use crate::values::{Entity, Num, Tags, Ticks, Used};

/// A happening under way, as its rules see it.
#[derive(Clone, Copy)]
pub struct Happening<C: Catalog, K: Happens<C>> {
    pub details: K,
    pub(crate) subject: K::Subject,
    pub actor: Entity,
    pub target: Entity,
    pub tags: Tags<C>,
    pub ability: Option<C::Ability>,
    pub(crate) used: Used<C>,
    pub amount: Num,
    pub original: Num,
    pub excess: Num,
    pub prevented: bool,
    pub(crate) refusal: Option<C::Reason>,
    /// Only instances older than this hear it.
    pub(crate) began: u64,
}

/// What a kind of happening does.
pub(crate) trait Change<C: Catalog>: Happens<C> {
    /// The change sets off nothing else.
    const IS_LEAF: bool;

    /// A pool without which a target does not have it.
    #[inline(always)]
    fn pool(_: Self::Subject) -> Option<C::Pool> {
        None
    }

    /// Makes the change, and returns how much of the amount it took.
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, noticed: Noticed) -> Num;

    /// Step 6, unless it was prevented.
    #[inline]
    fn follow(_: &mut Engine<'_, C>, _: &Happening<C, Self>, _: Noticed) {}
}

/// Who may notice a happening. Its steps are compiled for each value that is a constant.
#[derive(Clone, Copy)]
pub(crate) struct Noticed {
    pub(crate) by_rules: bool,
    pub(crate) by_journal: bool,
}

/// Steps 2 to 6 of a happening whose target is alive (step 1). They are compiled twice: in place
/// for when no rule listens, which leaves little but the change, and apart for when one may.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn happen<C: Catalog, K: Change<C>>(
    world: &mut Engine<'_, C>,
    mut it: Happening<C, K>,
    noticed: Noticed,
) -> Happening<C, K> {
    #[inline(never)]
    fn apart<C: Catalog, K: Change<C>>(world: &mut Engine<'_, C>, it: &mut Happening<C, K>) {
        let audience = Audience::of(world, it);
        take_steps(world, it, Some(&audience), world.journal.is_on);
    }

    if noticed.by_rules {
        let mut heard = it;
        apart(world, &mut heard);
        return heard;
    }
    take_steps(world, &mut it, None, noticed.by_journal);
    it
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn take_steps<C: Catalog, K: Change<C>>(
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    audience: Option<&Audience<C>>,
    by_journal: bool,
) {
    let noticed @ Noticed { by_rules, .. } = Noticed { by_rules: audience.is_some(), by_journal };
    note(|| Note::Began(it.entry(world)));
    if K::IS_LEAF && !by_rules {
        let taken = K::change(world, it, noticed);
        it.settle(taken);
        if by_journal {
            world.journal.write(it.entry(world));
        }
        return note::<C>(|| Note::Ended);
    }
    let id = if by_journal { Some(world.journal.write(it.entry(world))) } else { None };
    let outer = enter(world, id);
    if let Some(audience) = audience {
        hear(Step::Before, world, it, audience);
    }
    let (is_prevented, adjusted) = (K::HEARING.can_prevent && it.prevented, it.amount);
    let is_cut_short = is_prevented && world.is_dead(it.target);
    let taken = if is_prevented { Num::ZERO } else { K::change(world, it, noticed) };
    it.settle(taken);
    if by_journal && (by_rules || it.prevented || taken != it.original || it.excess != Num::ZERO) {
        amend(world, it, adjusted);
    }
    if let Some(audience) = audience.filter(|_| !is_cut_short) {
        after(world, it, audience);
    }
    if !is_prevented {
        K::follow(world, it, noticed);
    }
    close(world, outer);
}

/// A happening that has only `after` rules. `blocks` run first, as a part of it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn announce<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    mut it: Happening<C, K>,
    blocks: impl FnOnce(&mut Engine<'_, C>),
) {
    let is_heard = is_heard_at::<C, K>(world, it.cause(), it.target) && world.is_alive(it.target);
    let outer = open(world, |world| it.entry(world));
    it.settle(Num::ZERO);
    blocks(world);
    if is_heard {
        let audience = Audience::of(world, &it);
        after(world, &mut { it }, &audience);
    }
    close(world, outer);
}

/// Steps 4 and 5: the `after` rules, then the limits that count it. Those that it spends run out
/// once all have counted.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn after<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    audience: &Audience<C>,
) {
    hear(Step::After, world, it, audience);
    if K::HEARING.is_counted {
        let first = world.scratch.spent.len();
        hear(Step::Count, world, it, audience);
        if world.scratch.spent.len() > first {
            ending::run_out_spent(world, first);
        }
    }
}

/// Lists an entry, and returns its id if the journal is on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn record<C: Catalog>(
    world: &mut Engine<'_, C>,
    entry: impl FnOnce(&Engine<'_, C>) -> Entry<C>,
) -> Option<u64> {
    if world.journal.is_on { Some(world.journal.write(entry(world))) } else { None }
}

/// Lists a happening that nothing hears, and that sets nothing off.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn record_whole<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    it: &Happening<C, K>,
) {
    note_whole(|| it.entry(world));
    record(world, |world| it.entry(world));
}

#[inline(always)]
fn note_whole<C: Catalog>(entry: impl Fn() -> Entry<C>) {
    note(|| Note::Began(entry()));
    note::<C>(|| Note::Settled { amount: entry().amount, prevented: false });
    note::<C>(|| Note::Ended);
}

/// The parent to go back to, if the journal is on.
pub(crate) struct Outer(Option<Option<u64>>);

/// Lists a happening as if all of it will count, and makes it the parent of what follows.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn open<C: Catalog>(
    world: &mut Engine<'_, C>,
    entry: impl Fn(&Engine<'_, C>) -> Entry<C>,
) -> Outer {
    note(|| Note::Began(entry(world)));
    let id = record(world, entry);
    enter(world, id)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn enter<C: Catalog>(world: &mut Engine<'_, C>, id: Option<u64>) -> Outer {
    Outer(id.map(|id| world.journal.parent.replace(id)))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn close<C: Catalog>(world: &mut Engine<'_, C>, outer: Outer) {
    if let Some(parent) = outer.0 {
        world.journal.parent = parent;
    }
    note::<C>(|| Note::Ended);
}

/// Puts what really came of the happening under way in its entry.
#[inline]
pub(crate) fn amend<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    it: &Happening<C, K>,
    adjusted: Num,
) {
    if let Some(entry) = world.journal.current() {
        (entry.tags, entry.adjusted, entry.amount) = (it.tags, adjusted, it.amount);
        (entry.excess, entry.prevented) = (it.excess, it.prevented);
    }
}

/// Lists a change that is no happening.
#[inline]
pub(crate) fn mention<C: Catalog>(
    world: &mut Engine<'_, C>,
    what: What<C>,
    by: Entity,
    target: Entity,
    amount: Num,
) {
    note_whole(|| entry(world, what, by, target, amount));
    if world.journal.is_on {
        write_mention(world, what, by, target, amount);
    }
}

#[inline(never)]
fn write_mention<C: Catalog>(
    world: &mut Engine<'_, C>,
    what: What<C>,
    by: Entity,
    target: Entity,
    amount: Num,
) {
    world.journal.write(entry(world, what, by, target, amount));
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn entry<C: Catalog>(
    world: &Engine<'_, C>,
    what: What<C>,
    actor: Entity,
    target: Entity,
    amount: Num,
) -> Entry<C> {
    Entry {
        id: 0,
        parent: None,
        tick: Ticks::from_num(Num::from_ticks(world.now())),
        what,
        actor,
        target,
        ability: None,
        tags: Tags::none(),
        original: amount,
        adjusted: amount,
        amount,
        excess: Num::ZERO,
        prevented: false,
        used: Used::none(),
    }
}

impl<C: Catalog, K: Happens<C>> Happening<C, K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(
        world: &Engine<'_, C>,
        details: K,
        subject: K::Subject,
        cause: Cause<C>,
        target: Entity,
        amount: Num,
    ) -> Self {
        let (Cause { by: actor, tags, ability, used }, amount) = (cause, amount.max(Num::ZERO));
        Self {
            details,
            subject,
            actor,
            target,
            tags,
            ability,
            used,
            amount,
            original: amount,
            excess: Num::ZERO,
            prevented: false,
            refusal: None,
            began: world.instances.next_age,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn entry(&self, world: &Engine<'_, C>) -> Entry<C> {
        let Self { actor, target, ability, tags, original, amount, excess, prevented, .. } = *self;
        let plain = entry(world, K::what(self.subject), actor, target, original);
        Entry { ability, used: self.used, tags, amount, excess, prevented, ..plain }
    }

    /// From here on `amount` is what really changed, and `excess` the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn settle(&mut self, taken: Num) {
        (self.amount, self.excess) = (taken, self.amount.minus_within_bounds(taken));
        note::<C>(|| Note::Settled { amount: taken, prevented: self.prevented });
        detail::<C>(|| Note::Excess(self.excess));
    }

    /// What a Drain or a Death takes from its Damage.
    #[inline]
    pub(crate) fn cause(&self) -> Cause<C> {
        Cause { by: self.actor, tags: self.tags, ability: self.ability, used: self.used }
    }

    /// What a routine sees of a rule that hears this.
    pub fn calling(&self, me: Held<C>) -> Caller<C> {
        Caller {
            subject: me.holder,
            cause: me.cause(),
            tags: self.tags,
            ability: self.ability,
            used: self.used,
        }
    }

    #[inline]
    pub fn thing(&self) -> Entity {
        self.used.get()
    }

    #[inline]
    pub fn is(&self, subject: K::Subject) -> bool {
        self.subject == subject
    }

    #[inline]
    pub fn by(&self, who: Entity) -> bool {
        self.actor == who
    }

    #[inline]
    pub fn to(&self, who: Entity) -> bool {
        self.target == who
    }

    #[inline]
    pub fn has(&self, tag: C::Tag) -> bool {
        self.tags.has(tag)
    }

    #[inline]
    pub fn tag(&mut self, tag: C::Tag) {
        self.tags = self.tags.with(tag);
    }

    #[inline]
    pub fn untag(&mut self, tag: C::Tag) {
        self.tags = self.tags.without(tag);
    }

    #[inline]
    #[track_caller]
    pub fn scale(&mut self, factor: Num) {
        detail::<C>(|| Note::Operand(factor));
        self.set_amount(self.amount * factor);
    }

    #[inline]
    #[track_caller]
    pub fn reduce(&mut self, flat: Num) {
        detail::<C>(|| Note::Operand(flat));
        self.set_amount(self.amount - flat);
    }

    #[inline]
    #[track_caller]
    pub fn add(&mut self, flat: Num) {
        detail::<C>(|| Note::Operand(flat));
        self.set_amount(self.amount + flat);
    }

    #[inline]
    #[track_caller]
    pub fn set_amount(&mut self, amount: Num) {
        if self.details.has_amount() {
            self.amount = amount.max(Num::ZERO);
        }
        let site = site();
        note::<C>(|| Note::Adjusted { site, amount: Some(self.amount) });
    }

    /// The rule returns what this does, which skips the rest of its block.
    #[inline]
    #[track_caller]
    pub fn prevent(&mut self) -> Flow {
        self.prevented = true;
        let site = site();
        note::<C>(|| Note::Adjusted { site, amount: None });
        Ok(())
    }

    #[inline]
    #[track_caller]
    pub fn refuse(&mut self, reason: C::Reason) -> Flow {
        self.refusal = Some(reason);
        self.prevent()
    }
}

impl<C: Catalog> Happening<C, Apply<C>> {
    #[inline]
    pub fn set_count(&mut self, count: Num) {
        self.details.count = count.floor();
    }
}
