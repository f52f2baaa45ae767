//! Applying an effect, for the first time or again.

use super::ending::Ending;
use super::{Applying, Arguments, Cause, Context, Dose, Happening, Held, Who};
use crate::catalog::{Again, Catalog, EffectInfo, Given, Hook, Kind, Length};
use crate::store::{Marks, NEVER};
use crate::time::whole_ticks;
use crate::{Num, What};

impl<C: Catalog> Context<'_, C> {
    /// Returns the instance, unless it was prevented or did not happen.
    pub fn apply(&mut self, cause: Cause<C>, holder: Who, dose: Dose<C>) -> Option<Held> {
        let (effect, info) = (dose.effect, C::effect(dose.effect));
        let mut new = Applying { holder, source: cause.by, arguments: dose.arguments };
        if dose.stacks < Num::ONE || self.is_dead(holder) {
            return None;
        }
        if matches!(info.again, Again::Ignore) && self.applied_instance(effect, &new).is_some() {
            return None;
        }
        if !self.descend() {
            return None;
        }
        new.arguments.fill_defaults(info.parameters);
        let duration =
            dose.duration.or_else(|| info.lasts.as_ref().map(|lasts| lasts.get(self, &new)));
        let cause = Cause { tags: info.tags, ..cause };
        let mut apply =
            self.happening(What::Apply(effect), cause, holder, duration.unwrap_or_default());
        (apply.count, apply.is_adjustable) = (dose.stacks.floor(), duration.is_some());
        let mut applied = None;
        self.happen(Kind::Apply, &mut apply, |cx, apply| {
            applied = cx.take_hold(effect, &new, apply);
            apply.prevented = applied.is_none();
            if apply.prevented { Num::ZERO } else { apply.amount }
        });
        self.ascend();
        applied
    }

    /// One of an archetype's `has` effects, which comes with no happening and no blocks.
    pub(crate) fn give_inborn(&mut self, holder: Who, effect: C::Effect) -> Held {
        let info = C::effect(effect);
        let new = Self::application_with_defaults(effect, holder, holder);
        let ticks =
            info.lasts.as_ref().map_or(0, |lasts| whole_ticks(lasts.get(self, &new)).max(1));
        let me = self.start_instance(effect, &new, Marks::INBORN, 1, ticks);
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
    #[inline(always)]
    fn take_hold(
        &mut self,
        effect: C::Effect,
        new: &Applying<C>,
        apply: &mut Happening<C>,
    ) -> Option<Held> {
        let info = C::effect(effect);
        let ticks = whole_ticks(apply.amount);
        if (apply.is_adjustable && ticks == 0) || apply.count < Num::ONE {
            return None;
        }
        apply.amount = Num::new(ticks as i64);
        let held = match &info.again {
            Again::Separate { up_to: Some(limit) } => {
                self.make_room(effect, new, limit, apply).then_some(None)?
            }
            Again::Separate { up_to: None } => None,
            _ => self.applied_instance(effect, new),
        };
        let (count, most) = (stack_count(apply.count), stack_count(info.stacks.get(self, new)));
        let me = match held {
            Some(me) if matches!(info.again, Again::Ignore) => return Some(me),
            Some(me) => {
                let stacks = self.instances[me.instance].stacks.saturating_add(count).min(most);
                self.renew(me, info, new, stacks, ticks);
                me
            }
            None => self.start_applied(effect, new, count.min(most), ticks),
        };
        if C::USES.hooks && self.is_held(me) {
            self.run_hook(me, effect, Hook::Apply);
        }
        Some(me)
    }

    /// The instance that an application would renew. What an aura gives is apart from that.
    #[inline(always)]
    fn applied_instance(&self, effect: C::Effect, new: &Applying<C>) -> Option<Held> {
        let per_source = C::effect(effect).per_source;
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
        apply: &Happening<C>,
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
            if surplus == 0 || !self.end_deeper(new.holder, first, Ending::Removed(apply.cause())) {
                return surplus == 0;
            }
        }
        false
    }

    #[inline(always)]
    fn start_applied(
        &mut self,
        effect: C::Effect,
        new: &Applying<C>,
        stacks: u32,
        ticks: u64,
    ) -> Held {
        let has_auras = C::USES.auras && !C::effect(effect).auras.is_empty();
        let first_moved = self.work.moved.len();
        if has_auras {
            self.hold_pools();
        }
        let me = self.start_instance(effect, new, Marks::APPLIED, stacks, ticks);
        if has_auras {
            self.spread_auras(me);
            self.let_pools_fit();
        }
        self.settle();
        if C::USES.beats {
            self.start_stopped_beats(me);
        }
        if has_auras {
            self.run_moved_blocks_in_order(first_moved);
        }
        if C::USES.hooks && self.is_held(me) {
            self.run_hook(me, effect, Hook::Start);
        }
        me
    }

    /// Works out the kept values, then lets the instance take hold. `ticks` is 0 for no time limit.
    #[inline(always)]
    pub(super) fn start_instance(
        &mut self,
        effect: C::Effect,
        new: &Applying<C>,
        marks: Marks,
        stacks: u32,
        ticks: u64,
    ) -> Held {
        let info = C::effect(effect);
        let me = self.new_instance(effect, new.holder, new.source, marks);
        self.instances[me.instance].stacks = stacks;
        self.restart_limits(me, info, new, ticks);
        self.store_arguments(me, info, new);
        if C::USES.kept_values && !info.keeps.is_empty() {
            self.settle();
            self.work_out_keeps(me, info);
        }
        self.link(me, effect);
        self.list_instance(me, true);
        self.holding_changed(new.holder, effect);
        me
    }

    #[inline(always)]
    fn renew(
        &mut self,
        me: Held,
        info: &EffectInfo<C>,
        new: &Applying<C>,
        stacks: u32,
        ticks: u64,
    ) {
        let effect = self.instances[me.instance].effect;
        self.instances[me.instance].stacks = stacks;
        self.set_source(me, new.source);
        self.store_arguments(me, info, new);
        match &info.again {
            Again::Extend { up_to } => self.extend_limits(me, info, new, ticks, up_to.as_ref()),
            // A faded stack lasts as long as the latest application.
            Again::Continue if ticks > 0 && self.instances[me.instance].duration > 0 => {
                self.instances[me.instance].duration = ticks;
            }
            Again::Continue => {}
            _ => self.restart_limits(me, info, new, ticks),
        }
        if C::USES.kept_values && !info.keeps.is_empty() {
            self.without_own_modifiers(me, |cx| cx.work_out_keeps(me, info));
        } else {
            self.holding_changed(me.holder, effect);
            self.settle();
        }
        if C::USES.beats && matches!(info.again, Again::Restart) {
            (0..info.beats.len()).for_each(|beat| self.start_beat(me, beat));
        }
    }

    /// Runs `work` on stats that leave the instance out. Pools never see those stats.
    pub(crate) fn without_own_modifiers(&mut self, me: Held, work: impl FnOnce(&mut Self)) {
        let effect = self.instances[me.instance].effect;
        self.hold_pools();
        self.instances[me.instance].marks.set(Marks::MUTED, true);
        self.holding_changed(me.holder, effect);
        self.settle();
        work(self);
        self.instances[me.instance].marks.set(Marks::MUTED, false);
        self.modifiers_changed(me.holder, effect);
        self.let_pools_fit();
    }

    #[inline(always)]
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

    #[inline(always)]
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
            (0..info.limits.len()).for_each(|limit| self.add_to_count(me, limit, new, 0));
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
            self.add_to_count(me, limit, new, left);
        }
    }

    /// Sets a counted limit to its count, and `left` more.
    pub(crate) fn add_to_count(&mut self, me: Held, limit: usize, new: &Applying<C>, left: i64) {
        let info = self.effect_info(me);
        let count = info.limits[limit].get(self, new).to_i64().max(1);
        self.store_value(me, info.first_limit() + limit, left.saturating_add(count));
    }

    #[inline(always)]
    pub(crate) fn set_time_limit(&mut self, me: Held, left: u64, duration: u64) {
        let expires = if left == 0 { NEVER } else { self.globals.now + left };
        let instance = &mut self.instances[me.instance];
        (instance.expires, instance.duration) = (expires, duration);
        self.wake_by(me.holder, expires);
    }
}

/// A count of stacks or instances: rounded down, and at least 1.
#[inline]
pub(crate) fn stack_count(count: Num) -> u32 {
    count.to_i64().clamp(1, u32::MAX.into()) as u32
}
