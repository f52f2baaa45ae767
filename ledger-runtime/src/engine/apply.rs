//! Applying an effect, for the first time or again.

use super::ending::Ending;
use super::{Applying, Arguments, Audience, Cause, Context, Dose, Happening, Held, Kinded, Who};
use crate::catalog::{Again, Catalog, EffectInfo, Given, Hook, Kind, Length};
use crate::probe::Probe;
use crate::store::{InstanceRow, Marks};
use crate::time::whole_ticks;
use crate::{Num, What};

impl<C: Catalog> Context<'_, C> {
    /// Returns the instance, unless it was prevented or did not happen.
    #[inline(never)]
    pub fn apply(&mut self, cause: Cause<C>, holder: Who, dose: Dose<C>) -> Option<Held> {
        self.apply_known(cause, holder, dose, C::effect(dose.effect))
    }

    /// Where `info` is a constant, this becomes that effect's own code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn apply_known(
        &mut self,
        cause: Cause<C>,
        holder: Who,
        dose: Dose<C>,
        info: &'static EffectInfo<C>,
    ) -> Option<Held> {
        // It is not `one_deeper`, whose closure would put the constants of a dose in memory.
        if C::Probe::LISTENS || self.is_noticed(Kind::Apply, cause.by, holder) {
            return self.apart(move |cx| cx.apply_before(cx.everyone(), cause, holder, dose, info));
        }
        self.apply_before(Audience::NOBODY, cause, holder, dose, info)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply_before(
        &mut self,
        audience: Audience,
        cause: Cause<C>,
        holder: Who,
        dose: Dose<C>,
        info: &'static EffectInfo<C>,
    ) -> Option<Held> {
        let mut new = Applying { holder, source: cause.by, arguments: dose.arguments };
        let kind = (dose.effect, info);
        let can_happen = dose.stacks >= Num::ONE
            && self.is_alive(holder)
            && !(matches!(info.again, Again::Ignore)
                && self.applied_instance(kind, &new).is_some());
        if !can_happen || !self.descend() {
            return None;
        }
        new.arguments.fill_defaults(info.parameters);
        let duration = match (dose.duration, &info.lasts) {
            (None, Some(lasts)) => Some(lasts.get(self, &{ new })),
            (given, _) => given,
        };
        let (what, cause) = (What::Apply(dose.effect), Cause { tags: info.tags, ..cause });
        let mut apply = self.happening(what, cause, holder, duration.unwrap_or_default());
        apply.count = dose.stacks.floor_of_amount();
        apply.is_adjustable = duration.is_some();
        let mut applied = None;
        self.happen(
            (Kind::Apply, audience),
            &mut apply,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |cx, apply| {
                applied = cx.take_hold(kind, &new, apply);
                apply.prevented = applied.is_none();
                if apply.prevented { Num::ZERO } else { apply.amount }
            },
        );
        self.ascend();
        applied
    }

    /// One of an archetype's `has` effects, which comes with no happening and no blocks.
    pub(crate) fn give_inborn(&mut self, holder: Who, effect: C::Effect) -> Held {
        let info = C::effect(effect);
        let new = Self::application_with_defaults(effect, holder, holder);
        let ticks =
            info.lasts.as_ref().map_or(0, |lasts| whole_ticks(lasts.get(self, &new)).max(1));
        let me = self.start_instance((effect, info), &new, Marks::INBORN, 1, ticks);
        self.deafen_with_holder(me);
        self.settle();
        me
    }

    pub(super) fn application_with_defaults(
        effect: C::Effect,
        holder: Who,
        source: Who,
    ) -> Applying<C> {
        let mut arguments = Arguments::none();
        arguments.fill_defaults(C::effect(effect).parameters);
        Applying { holder, source, arguments }
    }

    /// The change of an Apply, with the blocks that belong to it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_hold(
        &mut self,
        kind @ (effect, info): Kinded<'_, C>,
        new: &Applying<C>,
        apply: &mut Happening<C>,
    ) -> Option<Held> {
        let ticks = whole_ticks(apply.amount);
        if (apply.is_adjustable && ticks == 0) || apply.count < Num::ONE {
            return None;
        }
        apply.amount = Num::new(ticks as i64);
        let held = match &info.again {
            Again::Separate { up_to: Some(limit) } => {
                self.make_room(effect, &{ *new }, limit, apply.cause()).then_some(None)?
            }
            Again::Separate { up_to: None } => None,
            _ => self.applied_instance(kind, new),
        };
        let most = info.stacks.get(self, &{ *new });
        let me = match held {
            Some(me) if matches!(info.again, Again::Ignore) => return Some(me),
            Some(me) => {
                let stacks = self.instances[me.instance]
                    .stacks
                    .saturating_add(stack_count(apply.count))
                    .min(stack_count(most));
                self.renew(me, info, &{ *new }, stacks, ticks);
                me
            }
            None => self.start_applied(kind, new, stack_count(apply.count.min(most)), ticks),
        };
        if C::USES.hooks && info.hooks.has(Hook::Apply) && self.is_held(me) {
            self.run_hook(me, kind, Hook::Apply);
        }
        Some(me)
    }

    /// The instance that an application would renew. What an aura gives is apart from that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn applied_instance(&self, (effect, info): Kinded<'_, C>, new: &Applying<C>) -> Option<Held> {
        let per_source = info.per_source;
        let mut held = self.held_of(new.holder, effect);
        let found = held.find(|(_, instance)| {
            !instance.marks.has(Marks::AURA) && (!per_source || instance.source == new.source)
        });
        found.map(|(me, _)| me)
    }

    /// Removes the oldest instances of a `separate` effect until one more fits. Their blocks may
    /// apply it again, or kill the holder. Returns whether the application goes on.
    fn make_room(
        &mut self,
        effect: C::Effect,
        new: &Applying<C>,
        limit: &Given<C, Applying<C>>,
        cause: Cause<C>,
    ) -> bool {
        let most = stack_count(limit.get(self, new)) as usize;
        let per_source = C::effect(effect).per_source;
        while self.is_alive(new.holder) {
            let first = self.push_held(new.holder, |instance| {
                instance.effect == effect
                    && !instance.marks.has(Marks::AURA)
                    && (!per_source || instance.source == new.source)
            });
            let surplus = (self.work.stack.len() - first + 1).saturating_sub(most);
            self.work.stack.truncate(first + surplus);
            if surplus == 0 || !self.end_deeper(new.holder, first, Ending::Removed(cause)) {
                return surplus == 0;
            }
        }
        false
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start_applied(
        &mut self,
        kind @ (_, info): Kinded<'_, C>,
        new: &Applying<C>,
        stacks: u32,
        ticks: u64,
    ) -> Held {
        let has_auras = C::USES.auras && !info.auras.is_empty();
        let first_moved = self.work.moved.len();
        if has_auras {
            self.hold_pools();
        }
        let me = self.start_instance(kind, new, Marks::APPLIED, stacks, ticks);
        if has_auras {
            self.spread_auras(me);
            self.let_pools_fit();
        }
        self.settle();
        self.start_stopped_beats(me, info);
        if has_auras {
            self.run_moved_blocks_in_order(first_moved);
        }
        if C::USES.hooks && info.hooks.has(Hook::Start) && self.is_held(me) {
            self.run_hook(me, kind, Hook::Start);
        }
        me
    }

    /// Works out the kept values, then lets the instance take hold. `ticks` is 0 for no time limit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_instance(
        &mut self,
        kind @ (_, info): Kinded<'_, C>,
        new: &Applying<C>,
        marks: Marks,
        stacks: u32,
        ticks: u64,
    ) -> Held {
        let me = self.new_instance(kind, (new.holder, new.source), marks, stacks, (ticks, ticks));
        self.start_counts(me, info, new);
        self.store_arguments(me, info, new);
        if C::USES.kept_values && !info.keeps.is_empty() {
            self.settle();
            self.work_out_keeps(me, info);
        }
        self.link(me, kind);
        self.list_instance(me, info, true);
        self.holding_changed(new.holder, info);
        me
    }

    #[inline(never)]
    fn renew(
        &mut self,
        me: Held,
        info: &EffectInfo<C>,
        new: &Applying<C>,
        stacks: u32,
        ticks: u64,
    ) {
        self.instances[me.instance].stacks = stacks;
        self.set_source(me, new.source);
        self.store_arguments(me, info, new);
        match &info.again {
            Again::Extend { up_to } => self.extend_limits(me, info, new, ticks, up_to.as_ref()),
            // A faded stack lasts as long as the latest application.
            Again::Continue
                if ticks > 0 && self.instances[me.instance].duration(&self.blocks) > 0 =>
            {
                self.blocks[(self.instances[me.instance].values, InstanceRow::<C>::DURATION)] =
                    ticks as i64;
            }
            Again::Continue => {}
            _ => self.restart_limits(me, info, new, ticks),
        }
        if C::USES.kept_values && !info.keeps.is_empty() {
            self.without_own_modifiers(me, |cx| cx.work_out_keeps(me, info));
        } else {
            self.holding_changed(me.holder, info);
            self.settle();
        }
        if C::USES.most_beats > 0 && matches!(info.again, Again::Restart) {
            (0..info.beats.len()).for_each(|beat| self.start_beat(me, beat));
        }
    }

    /// Runs `work` on stats that leave the instance out. Pools never see those stats.
    pub(crate) fn without_own_modifiers(&mut self, me: Held, work: impl FnOnce(&mut Self)) {
        let info = self.effect_info(me);
        self.hold_pools();
        self.instances[me.instance].marks.set(Marks::MUTED, true);
        self.holding_changed(me.holder, info);
        self.settle();
        work(self);
        self.instances[me.instance].marks.set(Marks::MUTED, false);
        self.modifiers_changed(me.holder, info);
        self.let_pools_fit();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_arguments(&mut self, me: Held, info: &EffectInfo<C>, new: &Applying<C>) {
        for index in 0..info.parameters.len().min(C::ParameterCount::LEN) {
            self.store_value(me, index, new.arguments.get(index).millionths());
        }
    }

    fn work_out_keeps(&mut self, me: Held, info: &EffectInfo<C>) {
        for (index, keep) in info.keeps.iter().enumerate() {
            let value = keep.value.get(self, &me);
            self.store_value(me, info.parameters.len() + index, value.millionths());
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn restart_limits(
        &mut self,
        me: Held,
        info: &EffectInfo<C>,
        new: &Applying<C>,
        ticks: u64,
    ) {
        self.set_time_limit(me, ticks, ticks);
        if C::USES.counted_limits {
            self.instances[me.instance].marks.set(Marks::SPENT, false);
        }
        self.start_counts(me, info, new);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start_counts(&mut self, me: Held, info: &EffectInfo<C>, new: &Applying<C>) {
        for limit in 0..info.limit_count() {
            self.add_to_count(me, (info, limit), new, 0);
        }
    }

    fn extend_limits(
        &mut self,
        me: Held,
        info: &EffectInfo<C>,
        new: &Applying<C>,
        ticks: u64,
        cap: Option<&Given<C, Applying<C>>>,
    ) {
        match self.ticks_left(&self.instances[me.instance]).filter(|_| ticks > 0) {
            Some(left) => {
                let cap =
                    cap.map_or(super::LAST_TICK, |cap| whole_ticks(cap.get(self, new)).max(1));
                self.set_time_limit(me, (left + ticks).min(cap), ticks);
            }
            None => self.set_time_limit(me, 0, 0),
        }
        self.instances[me.instance].marks.set(Marks::SPENT, false);
        for limit in 0..info.limits.len() {
            let left = self.value(me, info.first_limit() + limit).millionths();
            self.add_to_count(me, (info, limit), new, left);
        }
    }

    /// Sets a counted limit to its count, and `left` more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_to_count(
        &mut self,
        me: Held,
        (info, limit): (&EffectInfo<C>, usize),
        new: &Applying<C>,
        left: i64,
    ) {
        let count = info.limits[limit].get(self, &{ *new }).to_count();
        self.store_value(me, info.first_limit() + limit, left.saturating_add(count));
    }
}

/// A count of stacks or instances: rounded down, and at least 1.
#[inline]
pub(crate) fn stack_count(count: Num) -> u32 {
    count.to_count().min(u32::MAX.into()) as u32
}
