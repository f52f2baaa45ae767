//! Instances: their rows, their values, and what can be read of them.

use super::{Applying, Arguments, Context, Held, Who};
use crate::Num;
use crate::catalog::{Catalog, Ears, EffectInfo, Hook};
use crate::store::{Cell, InstanceRow, Marks, NEVER, NONE};
use crate::time::whole_ticks;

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
        Num::from_millionths(self.blocks[(self.instances[me.instance].values, index)])
    }

    pub fn set_value(&mut self, me: Held, index: usize, value: Num) {
        self.store_value(me, index, value.millionths());
        self.modifiers_changed(me.holder, self.instances[me.instance].effect);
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

    #[inline]
    pub(crate) fn ticks_left(&self, instance: &InstanceRow<C>) -> Option<u64> {
        let is_running = instance.expires != NEVER && !instance.marks.has(Marks::ENDED);
        is_running.then(|| instance.expires.saturating_sub(self.globals.now))
    }

    #[inline]
    pub(crate) fn store_value(&mut self, me: Held, index: usize, value: i64) {
        self.blocks[(self.instances[me.instance].values, index)] = value;
    }

    /// The application that an instance's limits start again from.
    pub(crate) fn latest_application(&self, me: Held) -> Applying<C> {
        let given = 0..self.effect_info(me).parameters.len();
        let arguments =
            given.fold(Arguments::none(), |all, index| all.with(index, self.value(me, index)));
        Applying { holder: me.holder, source: self.source(me), arguments }
    }

    /// A row with one stack and no limit, which its holder does not hold yet.
    #[inline(always)]
    pub(crate) fn new_instance(
        &mut self,
        effect: C::Effect,
        holder: Who,
        source: Who,
        marks: Marks,
    ) -> Held {
        let value_count = C::effect(effect).value_count();
        let row = InstanceRow {
            age: self.globals.next_age,
            expires: NEVER,
            duration: 0,
            next: NONE,
            holder,
            source,
            stacks: 1,
            values: if value_count == 0 { NONE } else { self.blocks.take(value_count) },
            effect,
            marks,
        };
        self.globals.next_age += 1;
        if source != holder {
            self.retain(source);
        }
        let mut instance = self.globals.free_instance;
        if instance == NONE {
            instance = self.instances.push(row);
        } else {
            self.globals.free_instance =
                core::mem::replace(&mut self.instances[instance], row).next;
        }
        let me = Held { instance, holder };
        for beat in 0..C::effect(effect).beats.len() {
            self.store_value(me, C::effect(effect).first_beat() + beat, NEVER as i64);
        }
        me
    }

    /// Adds a new instance to its holder's list.
    #[inline(always)]
    pub(crate) fn link(&mut self, me: Held, effect: C::Effect) {
        let row = self.row_mut(me.holder);
        row.ears = row.ears.and(C::effect(effect).ears);
        match core::mem::replace(&mut row.last, me.instance) {
            NONE => row.first = me.instance,
            last => self.instances[last].next = me.instance,
        }
    }

    /// Takes the instances that are marked as ended out of their holder's list.
    #[inline]
    pub(crate) fn unlink_ended(&mut self, holder: Who) {
        let (mut first, mut last, mut ears) = (NONE, NONE, Ears::NONE);
        let mut next = self.row(holder).first;
        while next != NONE {
            let (here, instance) = (next, &self.instances[next]);
            next = instance.next;
            if !instance.marks.has(Marks::ENDED) {
                ears = ears.and(C::effect(instance.effect).ears);
                first = if last == NONE { here } else { first };
                last = here;
            } else if last != NONE {
                self.instances[last].next = next;
            }
        }
        let row = self.row_mut(holder);
        (row.first, row.last, row.ears) = (first, last, ears);
    }

    /// Enters or withdraws an instance as a listener, and as one that reads its source.
    #[inline(always)]
    pub(crate) fn list_instance(&mut self, me: Held, is_listed: bool) {
        if !C::USES.overheard.is_empty() && !self.effect_info(me).overhears.is_empty() {
            self.list_as_listener(me, is_listed);
        }
        if C::USES.live_sources && self.effect_info(me).reads_source {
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
        self.list_instance(me, false);
        self.instances[me.instance].source = source;
        self.list_instance(me, true);
        if source != me.holder {
            self.retain(source);
        }
        if old != me.holder {
            self.work.released.push(old);
        }
    }

    #[inline]
    pub(crate) fn free_instance(&mut self, instance: u32) {
        let row = &mut self.instances[instance];
        row.next = core::mem::replace(&mut self.globals.free_instance, instance);
        let InstanceRow { holder, source, values, effect, .. } = *row;
        if values != NONE {
            self.blocks.give_back(values, C::effect(effect).value_count());
        }
        if source != holder {
            self.release(source);
        }
    }

    #[inline(always)]
    pub(crate) fn run_hook(&mut self, me: Held, effect: C::Effect, hook: Hook) {
        if C::USES.hooks && C::effect(effect).hooks.contains(&hook) {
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
        self.wake_by(me.holder, due);
    }

    /// Sets a beat for one period from now.
    #[inline]
    pub(crate) fn start_beat(&mut self, me: Held, beat: usize) {
        let period = self.effect_info(me).beats[beat].get(self, &me);
        self.set_beat(me, beat, self.globals.now + whole_ticks(period).max(1));
    }

    #[inline]
    pub(crate) fn start_stopped_beats(&mut self, me: Held) {
        for beat in 0..self.effect_info(me).beats.len() {
            if self.beat_due(me, beat) == NEVER {
                self.start_beat(me, beat);
            }
        }
    }
}
