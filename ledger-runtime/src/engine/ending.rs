//! Removing effects, and their running out.

use super::{Audience, Cause, Context, Held, Kinded, Who};
use crate::catalog::{Catalog, EffectInfo, Hook, Kind, Tags};
use crate::store::Marks;
use crate::{Num, What};

#[derive(Clone, Copy)]
pub(crate) enum Ending<C: Catalog> {
    RanOut,
    Removed(Cause<C>),
    Death,
}

/// `remove` passes over what auras give, and does nothing to one that has left.
impl<C: Catalog> Context<'_, C> {
    pub fn remove_self(&mut self, cause: Cause<C>, me: Held) {
        if !self.instances[me.instance].marks.has(Marks::ENDED.and(Marks::AURA)) {
            self.end_one_deeper(me, Ending::Removed(cause));
        }
    }

    #[inline(never)]
    pub fn remove(&mut self, cause: Cause<C>, effect: C::Effect, holder: Who) {
        self.remove_known(cause, effect, holder);
    }

    /// Where `effect` is a constant, this becomes that effect's own code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove_known(&mut self, cause: Cause<C>, effect: C::Effect, holder: Who) {
        let (mut found, mut count) = (None, 0_u32);
        for (me, instance) in self.held(holder) {
            if instance.is_removable_as(effect) {
                (found, count) = (Some(me), count + 1);
            }
        }
        if count > 1 {
            self.remove_several(cause, effect, holder);
        } else if let Some(me) = found {
            self.end_known(me, (effect, C::effect(effect)), Ending::Removed(cause));
        }
    }

    #[inline(never)]
    fn remove_several(&mut self, cause: Cause<C>, effect: C::Effect, holder: Who) {
        let first = self.push_removable(holder, effect);
        self.end_deeper(holder, first, Ending::Removed(cause));
    }

    fn push_removable(&mut self, holder: Who, effect: C::Effect) -> usize {
        self.push_held(holder, |instance| instance.is_removable_as(effect))
    }

    pub fn remove_having(
        &mut self,
        cause: Cause<C>,
        holder: Who,
        up_to: Option<Num>,
        matches: impl Fn(Tags<C>) -> bool,
    ) {
        let first = self.push_held(holder, |instance| {
            let info = C::effect(instance.effect);
            !instance.marks.has(Marks::AURA.and(Marks::INBORN))
                && !info.permanent
                && matches(info.tags)
        });
        if let Some(most) = up_to {
            self.work.stack.truncate(
                first.saturating_add(usize::try_from(most.to_i64().max(0)).unwrap_or(usize::MAX)),
            );
        }
        self.end_deeper(holder, first, Ending::Removed(cause));
    }

    pub fn remove_own_stacks(&mut self, cause: Cause<C>, me: Held, count: Num) {
        if !self.instances[me.instance].marks.has(Marks::ENDED.and(Marks::AURA)) {
            let first = self.work.stack.len();
            self.work.stack.push(me.instance);
            self.take_stacks(cause, me.holder, first, count);
        }
    }

    pub fn remove_stacks(&mut self, cause: Cause<C>, effect: C::Effect, holder: Who, count: Num) {
        let first = self.push_removable(holder, effect);
        self.take_stacks(cause, holder, first, count);
    }

    /// One of an instance's counted limits has matched a happening.
    #[inline]
    pub fn count_down(&mut self, me: Held, limit: usize) {
        let field = self.value_field(me, self.effect_info(me).first_limit() + limit);
        let left = &mut self.blocks[field];
        *left = (*left - 1).max(0);
        if *left == 0 {
            self.instances[me.instance].marks.set(Marks::SPENT, true);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fade_or_list_if_spent(&mut self, me: Held, effect: C::Effect) {
        if self.instances[me.instance].marks.has(Marks::SPENT) {
            self.fade_or_list(me, C::effect(effect));
        }
    }

    #[inline(never)]
    fn fade_or_list(&mut self, me: Held, info: &EffectInfo<C>) {
        if self.can_go_unseen(me, info) {
            self.take_off(me, info);
        } else if self.fade(me) {
            self.settle();
        } else {
            self.work.spent.push(me);
        }
    }

    /// Whether nothing could tell if a spent instance ran out now, and not after all have counted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn can_go_unseen(&self, me: Held, info: &EffectInfo<C>) -> bool {
        !C::USES.conditional_limits
            && info.ends_unseen()
            && self.work.spent.is_empty()
            && self.can_descend()
            && !self.is_noticed(Kind::Remove, me.holder, me.holder)
    }

    /// Runs out the instances listed from `first` on, which are in rule order.
    pub(super) fn run_out_spent(&mut self, first: usize) {
        let mut next = first;
        while let Some(holder) = self.work.spent.get(next).map(|me| me.holder) {
            let start = self.work.stack.len();
            while let Some(&me) = self.work.spent.get(next).filter(|me| me.holder == holder) {
                // An earlier holder's blocks may have ended it, or applied it again.
                if self.is_held(me) && self.instances[me.instance].marks.has(Marks::SPENT) {
                    self.work.stack.push(me.instance);
                }
                next += 1;
            }
            self.end_deeper(holder, start, Ending::RanOut);
        }
        self.work.spent.truncate(first);
    }

    /// If an instance that has run out `fades` and has a stack to spare, it loses that instead.
    #[inline]
    pub(super) fn fade(&mut self, me: Held) -> bool {
        let instance = &self.instances[me.instance];
        let fades = instance.stacks > 1 && C::effect(instance.effect).fades;
        if fades {
            self.lose_faded_stack(me);
        }
        fades
    }

    #[inline(never)]
    fn lose_faded_stack(&mut self, me: Held) {
        let duration = self.instances[me.instance].duration(&self.blocks);
        self.restart_limits(me, self.effect_info(me), &self.latest_application(me), duration);
        self.lose_stacks(me.holder, me, 1);
    }

    /// Takes stacks from the instances on the stack, oldest first. Those that lose all end.
    fn take_stacks(&mut self, cause: Cause<C>, holder: Who, first: usize, count: Num) {
        let (mut left, mut end) = (count.to_i64(), first);
        while left > 0 && end < self.work.stack.len() && !self.has_left(holder) {
            let me = Held { instance: self.work.stack[end], holder };
            let stacks = i64::from(self.instances[me.instance].stacks);
            if left < stacks {
                self.lose_stacks(cause.by, me, left as u32);
                break;
            }
            (left, end) = (left - stacks, end + 1);
        }
        self.work.stack.truncate(end);
        self.end_deeper(holder, first, Ending::Removed(cause));
        self.settle();
    }

    fn lose_stacks(&mut self, by: Who, me: Held, count: u32) {
        let instance = &mut self.instances[me.instance];
        instance.stacks -= count;
        let effect = instance.effect;
        self.mention(What::StacksLost(effect), by, me.holder, count.into());
        self.holding_changed(me.holder, C::effect(effect));
    }

    /// Ends the instances on the stack as happenings one level down. Returns whether any ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_deeper(&mut self, holder: Who, first: usize, ending: Ending<C>) -> bool {
        if let [instance] = self.work.stack[first..] {
            self.work.stack.truncate(first);
            return self.end_one_deeper(Held { instance, holder }, ending);
        }
        let ends = self.work.stack.len() > first && !self.has_left(holder) && self.descend();
        if ends {
            self.end_together(holder, first, ending);
            self.ascend();
        }
        self.work.stack.truncate(first);
        ends
    }

    fn end_one_deeper(&mut self, me: Held, ending: Ending<C>) -> bool {
        self.end_known(me, self.kind_of(me), ending)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_known(&mut self, me: Held, kind @ (_, info): Kinded<'_, C>, ending: Ending<C>) -> bool {
        let by = if let Ending::Removed(cause) = ending { cause.by } else { me.holder };
        let is_noticed = self.is_noticed(Kind::Remove, by, me.holder)
            || (C::USES.auras && !info.auras.is_empty());
        self.one_deeper(
            is_noticed,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx| !cx.has_left(me.holder),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx, audience| {
                if audience.rules {
                    cx.work.stack.push(me.instance);
                    cx.end_together(me.holder, cx.work.stack.len() - 1, ending);
                } else {
                    cx.take_off(me, info);
                    cx.holding_changed(me.holder, info);
                    cx.settle();
                    cx.see_off(audience, me, kind, ending, cx.globals.next_age);
                }
                true
            },
        )
    }

    /// The instances on the stack from `first` on all go at once. Then each runs its blocks and
    /// its Remove, oldest first.
    pub(super) fn end_together(&mut self, holder: Who, first: usize, ending: Ending<C>) {
        let (end, first_moved) = (self.work.stack.len(), self.work.moved.len());
        for place in first..end {
            let me = Held { instance: self.work.stack[place], holder };
            self.mark_ended(me, self.effect_info(me));
        }
        self.unlink_ended(holder);
        if C::USES.auras {
            self.hold_pools();
        }
        for place in first..end {
            let me = Held { instance: self.work.stack[place], holder };
            self.holding_changed(holder, self.effect_info(me));
            self.withdraw_auras(me);
        }
        if C::USES.auras {
            self.let_pools_fit();
        }
        self.settle();
        let began = self.globals.next_age;
        self.run_moved_blocks_in_order(first_moved);
        for place in first..end {
            let me = Held { instance: self.work.stack[place], holder };
            self.see_off(self.everyone(), me, self.kind_of(me), ending, began);
        }
        self.work.stack.truncate(first);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_ended(&mut self, me: Held, info: &EffectInfo<C>) {
        self.instances[me.instance].marks.set(Marks::ENDED, true);
        self.stop_listening(me, info);
        self.list_instance(me, info, false);
        self.work.ended.push(me.instance);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn see_off(
        &mut self,
        audience: Audience,
        me: Held,
        kind @ (effect, info): Kinded<'_, C>,
        ending: Ending<C>,
        began: u64,
    ) {
        let cause = match ending {
            Ending::Removed(cause) => cause,
            Ending::RanOut => Cause::untagged(me.holder),
            Ending::Death => {
                self.mention(What::Ended(effect), me.holder, me.holder, Num::ZERO);
                return self.run_hook(me, kind, Hook::End);
            }
        };
        let cause = Cause { tags: info.tags, ..cause };
        let mut removal = self.happening(What::Remove(effect), cause, me.holder, Num::ZERO);
        removal.began = began;
        self.announce(
            (Kind::Remove, audience),
            &mut removal,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |cx| {
                if matches!(ending, Ending::RanOut) {
                    cx.run_hook(me, kind, Hook::Expire);
                }
                cx.run_hook(me, kind, Hook::End);
            },
        );
    }
}
