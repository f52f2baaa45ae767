//! Instances: their rows, their values, and what can be read of them.

use super::{Applying, Arguments, Context, Held, Who};
use crate::Num;
use crate::catalog::{Catalog, EffectInfo, Hook};
use crate::store::{Cell, InstanceRow, Marks, NEVER, NONE, Sleeper, Status};
use crate::time::whole_ticks;

/// An effect, with its table.
pub(crate) type Kinded<'i, C> = (<C as Catalog>::Effect, &'i EffectInfo<C>);

impl<C: Catalog> Context<'_, C> {
    #[inline]
    pub fn source(&self, me: Held) -> Who {
        self.instances[me.instance].source
    }

    #[inline]
    pub fn stacks(&self, me: Held) -> Num {
        Num::new(self.instances[me.instance].stacks.into())
    }

    #[inline]
    pub fn remaining(&self, me: Held) -> Num {
        self.ticks_left(&self.instances[me.instance]).unwrap_or(0).into()
    }

    #[inline]
    pub fn is_held(&self, me: Held) -> bool {
        !self.instances[me.instance].marks.has(Marks::ENDED)
    }

    /// A parameter or a kept value. The parameters come first.
    #[inline]
    pub fn value(&self, me: Held, index: usize) -> Num {
        Num::from_millionths(self.blocks[self.value_field(me, index)])
    }

    pub fn set_value(&mut self, me: Held, index: usize, value: Num) {
        self.store_value(me, index, value.millionths());
        self.modifiers_changed(me.holder, self.effect_info(me));
        self.settle();
    }

    #[inline]
    pub fn has_effect(&self, who: Who, effect: C::Effect) -> bool {
        self.held(who).any(|(_, instance)| instance.effect == effect)
    }

    pub fn has_tag(&self, who: Who, tag: C::Tag) -> bool {
        self.archetype_info(who).tags.has(tag)
            || self.held(who).any(|(_, instance)| C::effect(instance.effect).tags.has(tag))
    }

    #[inline]
    pub fn stacks_of(&self, who: Who, effect: C::Effect) -> Num {
        self.held_of(who, effect)
            .map(|(_, instance)| u64::from(instance.stacks))
            .sum::<u64>()
            .into()
    }

    pub fn remaining_of(&self, who: Who, effect: C::Effect) -> Num {
        let times = self.held_of(who, effect).filter_map(|(_, instance)| self.ticks_left(instance));
        times.max().unwrap_or(0).into()
    }

    /// A parameter or a kept value of the oldest instance, or 0 if there is none.
    pub fn value_of(&self, who: Who, effect: C::Effect, index: usize) -> Num {
        self.held_of(who, effect).next().map_or(Num::ZERO, |(me, _)| self.value(me, index))
    }

    /// An entity's instances, oldest first.
    #[inline]
    pub(crate) fn held(&self, holder: Who) -> impl Iterator<Item = (Held, &InstanceRow<C>)> {
        let mut next = self.row(holder).first;
        core::iter::from_fn(move || {
            let me = Held { instance: next, holder };
            let instance = (next != NONE).then(|| &self.instances[me.instance])?;
            next = instance.next;
            Some((me, instance))
        })
    }

    #[inline]
    pub(crate) fn held_of(
        &self,
        holder: Who,
        effect: C::Effect,
    ) -> impl Iterator<Item = (Held, &InstanceRow<C>)> {
        self.held(holder).filter(move |(_, instance)| instance.effect == effect)
    }

    /// Like `held`, for a `visit` that may end instances.
    #[inline]
    pub(crate) fn for_each_held(&mut self, holder: Who, mut visit: impl FnMut(&mut Self, Held)) {
        let mut next = self.row(holder).first;
        while next != NONE {
            let me = Held { instance: next, holder };
            if self.is_held(me) {
                visit(self, me);
            }
            next = self.instances[me.instance].next;
        }
    }

    /// Pushes the instances that pass a test on the stack, and returns where they start.
    #[inline]
    pub(crate) fn push_held(
        &mut self,
        holder: Who,
        mut passes: impl FnMut(&InstanceRow<C>) -> bool,
    ) -> usize {
        let first = self.work.stack.len();
        let mut next = self.row(holder).first;
        while next != NONE {
            let instance = &self.instances[next];
            if passes(instance) {
                self.work.stack.push(next);
            }
            next = instance.next;
        }
        first
    }

    #[inline]
    pub(crate) fn effect_info(&self, me: Held) -> &'static EffectInfo<C> {
        C::effect(self.instances[me.instance].effect)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn kind_of(&self, me: Held) -> Kinded<'static, C> {
        let effect = self.instances[me.instance].effect;
        (effect, C::effect(effect))
    }

    #[inline]
    pub(crate) fn ticks_left(&self, instance: &InstanceRow<C>) -> Option<u64> {
        let expires = instance.expires(&self.blocks);
        let is_running = expires != NEVER && !instance.marks.has(Marks::ENDED);
        is_running.then(|| expires.saturating_sub(self.globals.now))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn store_value(&mut self, me: Held, index: usize, value: i64) {
        let field = self.value_field(me, index);
        self.blocks[field] = value;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value_field(&self, me: Held, index: usize) -> (u32, usize) {
        (self.instances[me.instance].values, InstanceRow::<C>::VALUES + index)
    }

    /// The application that an instance's limits start again from.
    pub(crate) fn latest_application(&self, me: Held) -> Applying<C> {
        let given = 0..self.effect_info(me).parameters.len();
        let arguments =
            given.fold(Arguments::none(), |all, index| all.with(index, self.value(me, index)));
        Applying { holder: me.holder, source: self.source(me), arguments }
    }

    /// A row that its holder does not hold yet. Its kept values are 0 and its beats are stopped.
    /// `left` is 0 for no time limit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new_instance(
        &mut self,
        (effect, info): Kinded<'_, C>,
        (holder, source): (Who, Who),
        mut marks: Marks,
        stacks: u32,
        (left, duration): (u64, u64),
    ) -> Held {
        let expires = if left == 0 { NEVER } else { self.globals.now + left };
        let has_block = left > 0 || info.value_count() > 0;
        let values = if has_block { self.new_block(info, expires, duration) } else { NONE };
        marks.set(Marks::MODIFIES, !info.modifies.is_empty());
        marks.set(Marks::BEATS, info.beat_count() > 0);
        let instance = match self.globals.free_instance {
            NONE => self.add_instance_row(effect, holder),
            free => free,
        };
        let (row, age) = (&mut self.instances[instance], self.globals.next_age);
        (self.globals.free_instance, self.globals.next_age) = (row.next, age + 1);
        *row = InstanceRow { age, next: NONE, holder, source, stacks, values, effect, marks };
        if source != holder {
            self.retain(source);
        }
        let me = Held { instance, holder };
        if left > 0 {
            self.wheel.wake_in(Sleeper::instance(instance), left, self.globals.now);
        }
        me
    }

    #[inline(never)]
    fn add_instance_row(&mut self, effect: C::Effect, holder: Who) -> u32 {
        let (next, values, marks) = (NONE, NONE, Marks::ENDED);
        let row =
            InstanceRow { age: 0, next, holder, source: holder, stacks: 0, values, effect, marks };
        let instance = self.instances.push(row);
        self.wheel.add(Sleeper::instance(instance));
        instance
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new_block(&mut self, info: &EffectInfo<C>, expires: u64, duration: u64) -> u32 {
        let start = self.blocks.take(InstanceRow::<C>::VALUES + info.value_count());
        self.blocks[(start, InstanceRow::<C>::EXPIRES)] = expires as i64;
        self.blocks[(start, InstanceRow::<C>::DURATION)] = duration as i64;
        for index in 0..info.first_limit() {
            self.blocks[(start, InstanceRow::<C>::VALUES + index)] = 0;
        }
        for beat in 0..info.beat_count() {
            self.blocks[(start, info.beat_field(beat))] = NEVER as i64;
        }
        start
    }

    /// `left` is 0 for no time limit.
    #[inline]
    pub(crate) fn set_time_limit(&mut self, me: Held, left: u64, duration: u64) {
        let expires = if left == 0 { NEVER } else { self.globals.now + left };
        let values = self.instances[me.instance].values;
        if values != NONE {
            self.blocks[(values, InstanceRow::<C>::EXPIRES)] = expires as i64;
            self.blocks[(values, InstanceRow::<C>::DURATION)] = duration as i64;
        } else if left > 0 {
            self.instances[me.instance].values =
                self.new_block(self.effect_info(me), expires, duration);
        }
        self.wake_instance_by(me, expires);
    }

    /// Adds a new instance to its holder's lists.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn link(&mut self, me: Held, (effect, info): Kinded<'_, C>) {
        let row = &mut self.entities[me.holder.0];
        match core::mem::replace(&mut row.last, me.instance) {
            NONE => row.first = me.instance,
            last => self.instances[last].next = me.instance,
        }
        for ear in info.ears() {
            let list = &mut row.listeners.as_mut()[ear.list()];
            self.listeners.insert(list, (me.instance, effect), ear.sieve());
        }
    }

    /// For an instance that loading gives to one that is dead.
    pub(crate) fn deafen_with_holder(&mut self, me: Held) {
        if self.row(me.holder).status.has(Status::DEAF) {
            self.set_deaf(me.holder, true);
        }
    }

    /// Takes the instances that are marked as ended out of their holder's list.
    #[inline]
    pub(crate) fn unlink_ended(&mut self, holder: Who) {
        let (mut first, mut last) = (NONE, NONE);
        let mut next = self.row(holder).first;
        while next != NONE {
            let (here, instance) = (next, &self.instances[next]);
            next = instance.next;
            if !instance.marks.has(Marks::ENDED) {
                first = if last == NONE { here } else { first };
                last = here;
            } else if last != NONE {
                self.instances[last].next = next;
            }
        }
        let row = self.row_mut(holder);
        (row.first, row.last) = (first, last);
    }

    /// Marks one instance as ended, and takes it out of every list.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_off(&mut self, me: Held, info: &EffectInfo<C>) {
        let (row, instance) = (&mut self.entities[me.holder.0], &mut self.instances[me.instance]);
        instance.marks.set(Marks::ENDED, true);
        let (next, mut before, mut here) = (instance.next, NONE, row.first);
        while here != me.instance {
            (before, here) = (here, self.instances[here].next);
        }
        if next == NONE {
            row.last = before;
        }
        match before {
            NONE => row.first = next,
            _ => self.instances[before].next = next,
        }
        for ear in info.ears() {
            self.listeners.remove(&mut row.listeners.as_mut()[ear.list()], me.instance);
        }
        self.list_instance(me, info, false);
        self.work.ended.push(me.instance);
    }

    /// Enters or withdraws an instance as a listener, and as one that reads its source.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn list_instance(&mut self, me: Held, info: &EffectInfo<C>, is_listed: bool) {
        if !C::USES.overheard.is_empty() && !info.overhears.is_empty() {
            self.list_as_listener(me, is_listed);
        }
        if C::USES.live_sources && info.reads_source {
            let InstanceRow { source, age, .. } = self.instances[me.instance];
            self.set_cell_at(
                source,
                Cell::Dependent.key(age),
                is_listed.then_some([me.instance.into(), 0]),
            );
        }
    }

    #[inline]
    pub(crate) fn set_source(&mut self, me: Held, source: Who) {
        let old = self.source(me);
        if old == source {
            return;
        }
        self.list_instance(me, self.effect_info(me), false);
        self.instances[me.instance].source = source;
        self.list_instance(me, self.effect_info(me), true);
        if source != me.holder {
            self.retain(source);
        }
        if old != me.holder {
            self.work.released.push(old);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn free_instance(&mut self, instance: u32) {
        let row = &mut self.instances[instance];
        row.next = core::mem::replace(&mut self.globals.free_instance, instance);
        let InstanceRow { holder, source, values, effect, .. } = *row;
        if values != NONE {
            self.blocks
                .give_back(values, InstanceRow::<C>::VALUES + C::effect(effect).value_count());
        }
        if source != holder {
            self.release(source);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run_hook(&mut self, me: Held, (effect, info): Kinded<'_, C>, hook: Hook) {
        if C::USES.hooks && info.hooks.has(hook) {
            self.run_block(|cx| C::hook(cx, me, effect, hook));
        }
    }

    /// The tick on which an `every` block next runs.
    #[inline]
    pub(crate) fn beat_due(&self, me: Held, beat: usize) -> u64 {
        self.value(me, self.effect_info(me).first_beat() + beat).millionths() as u64
    }

    #[inline]
    pub(crate) fn set_beat(&mut self, me: Held, beat: usize, due: u64) {
        self.store_value(me, self.effect_info(me).first_beat() + beat, due as i64);
        self.wake_instance_by(me, due);
    }

    /// Sets a beat for one period from now.
    #[inline]
    pub(crate) fn start_beat(&mut self, me: Held, beat: usize) {
        let period = self.effect_info(me).beats[beat].get(self, &me);
        self.set_beat(me, beat, self.globals.now + whole_ticks(period).max(1));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start_stopped_beats(&mut self, me: Held, info: &EffectInfo<C>) {
        for beat in 0..info.beat_count() {
            if self.beat_due(me, beat) == NEVER {
                self.start_beat(me, beat);
            }
        }
    }
}
