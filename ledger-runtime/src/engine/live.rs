//! Keeping stats and the bounds of pools current.
//!
//! A change marks what reads it as stale, and `settle` works those out again, shallowest first. So
//! nothing is worked out from an input that is itself about to change, and no pool is cut by a max
//! that never really stood.

use core::cmp::Reverse;

use super::{Context, Held, Sum, Who};
use crate::catalog::{Catalog, Derived, EffectInfo, Length, Named, Reader, Tags};
use crate::store::{Cell, Marks, NONE, Status};
use crate::{Num, What};

impl<C: Catalog> Context<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stat(&self, who: Who, stat: C::Stat) -> Num {
        self.row(who).stats.as_ref()[stat.index()]
    }

    #[inline]
    pub fn base(&self, who: Who, stat: C::Stat) -> Num {
        if self.row(who).status.has(Status::REBASED) {
            return self.base_if_set(who, stat);
        }
        C::base(self, who, stat)
    }

    #[inline(never)]
    fn base_if_set(&self, who: Who, stat: C::Stat) -> Num {
        let set = self.cell(who, Cell::Base, stat.index());
        set.map_or_else(|| C::base(self, who, stat), |[base, _]| Num::from_millionths(base))
    }

    /// A stat with those of its `having` modifiers that match some tags.
    pub fn stat_tagged(&mut self, who: Who, stat: C::Stat, tags: Tags<C>) -> Num {
        self.work_out(who, stat, tags)
    }

    pub fn set_base(&mut self, who: Who, stat: C::Stat, base: Num) {
        if !self.has_left(who) {
            self.mention(What::SetBase(stat), who, who, base);
            self.store_base(who, stat, base);
            self.mark_stale(who, Derived::Base(stat));
            self.mark_stat(who, stat);
            self.settle();
        }
    }

    pub(crate) fn store_base(&mut self, who: Who, stat: C::Stat, base: Num) {
        self.row_mut(who).status.set(Status::REBASED, true);
        self.set_cell(who, Cell::Base, stat.index(), Some([base.millionths(), 0]));
    }

    /// Adds the modifiers of every instance to `sum`, and gives the stat.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_up(&self, who: Who, stat: C::Stat, mut sum: Sum<'_, C>) -> Num {
        let base = self.base(who, stat);
        let mut next = if C::stat(stat).modified { self.row(who).first } else { NONE };
        while next != NONE {
            let instance = &self.instances[next];
            if instance.marks.has(Marks::MODIFIES)
                && !(C::USES.kept_values && instance.marks.has(Marks::MUTED))
            {
                sum.instance = next;
                C::modify(
                    self,
                    Held { instance: next, holder: who },
                    instance.effect,
                    stat,
                    &mut sum,
                );
            }
            next = instance.next;
        }
        C::limit(self, who, stat, sum.total(base))
    }

    /// Marks what an instance's modifiers change.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn modifiers_changed(&mut self, holder: Who, info: &EffectInfo<C>) {
        for &stat in info.modifies {
            self.mark_stat(holder, stat);
        }
    }

    /// Marks that too, and what reads whether the effect is held or its stacks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn holding_changed(&mut self, holder: Who, info: &EffectInfo<C>) {
        self.modifiers_changed(holder, info);
        self.mark_readers(holder, info.readers);
    }

    #[inline]
    pub(crate) fn status_changed(&mut self, who: Who) {
        self.mark_readers(who, C::STATUS_READERS);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mark_readers(&mut self, who: Who, readers: &[Reader<C>]) {
        if C::USES.live_values && !readers.is_empty() {
            self.mark_each(who, readers);
        }
    }

    pub(crate) fn mark_all_stale(&mut self, who: Who) {
        for &stat in C::Stat::ALL {
            self.mark_stat(who, stat);
        }
    }

    /// Works out everything that is stale.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn settle(&mut self) {
        if C::USES.live_values && !self.work.stale.is_empty() {
            self.settle_stale();
        }
    }

    /// Keeps pools as they are while their bounds pass through states that must not count.
    #[inline]
    pub(crate) fn hold_pools(&mut self) {
        self.work.pools_held += 1;
    }

    /// Ends `hold_pools`, and settles.
    #[inline]
    pub(crate) fn let_pools_fit(&mut self) {
        self.work.pools_held -= 1;
        while C::USES.live_values
            && self.work.pools_held == 0
            && let Some((who, pool)) = self.work.unfitted.pop()
        {
            self.mark_stale(who, Derived::Pool(pool));
        }
        self.settle();
    }

    /// A stat that nothing reads is worked out at once. If one of its inputs is stale, that one
    /// marks it again.
    #[inline]
    fn mark_stat(&mut self, who: Who, stat: C::Stat) {
        if C::USES.live_values && !C::stat(stat).readers.is_empty() {
            self.mark_stale(who, Derived::Stat(stat));
        } else {
            self.refresh_stat(who, stat);
        }
    }

    fn mark_each(&mut self, who: Who, readers: &[Reader<C>]) {
        for reader in readers {
            match *reader {
                Reader::Own(Derived::Stat(stat)) => self.mark_stat(who, stat),
                Reader::Own(derived) => self.mark_stale(who, derived),
                Reader::Sourced(effect, stat) if C::USES.live_sources => {
                    self.mark_dependents(who, effect, stat)
                }
                Reader::Sourced(..) => {}
            }
        }
    }

    fn mark_dependents(&mut self, source: Who, effect: C::Effect, stat: C::Stat) {
        let mut stale = core::mem::take(&mut self.work.stale);
        self.visit_cells(source, Cell::Dependent, |_, [instance, _]| {
            let instance = &self.instances[instance as u32];
            if instance.effect == effect {
                stale.push(Reverse((C::stat(stat).depth, Derived::Stat(stat), instance.holder)));
            }
        });
        self.work.stale = stale;
    }

    fn mark_stale(&mut self, who: Who, derived: Derived<C>) {
        let depth = match derived {
            Derived::Stat(stat) => C::stat(stat).depth,
            Derived::Base(stat) if C::stat(stat).base_readers.is_empty() => return,
            Derived::Base(stat) => C::stat(stat).base_depth,
            Derived::Pool(pool) => C::pool(pool).depth,
        };
        self.work.stale.push(Reverse((depth, derived, who)));
    }

    fn settle_stale(&mut self) {
        let mut latest = None;
        while let Some(Reverse(next @ (_, derived, who))) = self.work.stale.pop() {
            if latest.replace(next) == Some(next) || self.has_left(who) {
                continue;
            }
            match derived {
                Derived::Stat(stat) => {
                    if self.refresh_stat(who, stat) {
                        self.mark_readers(who, C::stat(stat).readers);
                    }
                }
                // A base is worked out whenever it is read, so it only passes the change on.
                Derived::Base(stat) => self.mark_readers(who, C::stat(stat).base_readers),
                Derived::Pool(pool) => {
                    if self.work.pools_held > 0 {
                        self.work.unfitted.push((who, pool));
                    } else {
                        self.fit_pool(who, pool);
                    }
                    self.mark_readers(who, C::pool(pool).readers);
                }
            }
        }
        // A refill's period may read stats, which only now are all current.
        while C::RefillCount::LEN > 0
            && let Some((who, pool)) = self.work.refitted.pop()
        {
            self.mind_refill(who, pool);
        }
    }

    /// Returns whether it changed. One that has left reads as it last stood.
    fn refresh_stat(&mut self, who: Who, stat: C::Stat) -> bool {
        if self.has_left(who) {
            return false;
        }
        let value = self.work_out(who, stat, Tags::none());
        core::mem::replace(&mut self.row_mut(who).stats.as_mut()[stat.index()], value) != value
    }

    #[inline]
    fn work_out(&mut self, who: Who, stat: C::Stat, tags: Tags<C>) -> Num {
        if !C::stat(stat).deferring {
            return self.add_up(who, stat, Sum::new(tags, None));
        }
        self.work_out_by_terms(who, stat, tags)
    }

    #[inline(never)]
    fn work_out_by_terms(&mut self, who: Who, stat: C::Stat, tags: Tags<C>) -> Num {
        let mut terms = core::mem::take(&mut self.work.terms);
        let value = self.add_up(who, stat, Sum::new(tags, Some(&mut terms)));
        terms.clear();
        self.work.terms = terms;
        value
    }
}
