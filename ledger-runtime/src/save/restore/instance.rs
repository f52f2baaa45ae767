//! Putting back an entity's instances, and giving them what the content has gained.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Loader;
use super::entity::Gaps;
use crate::Num;
use crate::catalog::{Again, Catalog, Given, ValueType};
use crate::engine::{Held, Keepable, Who, stack_count};
use crate::save::DroppedKind;
use crate::save::snapshot::{Entity, Instance, Kept, Value};
use crate::store::Marks;

impl<C: Catalog> Loader<'_, C> {
    /// Returns the values that are new to them.
    pub(super) fn put_back_instances(
        &mut self,
        who: Who,
        saved: &Entity<'_>,
    ) -> Vec<(Held, usize)> {
        let inborn = self.cx.archetype_info(who).has;
        let (mut gaps, mut from_auras) = (Vec::new(), BTreeSet::new());
        for instance in &saved.instances {
            let effect = self
                .effects
                .find(instance.effect)
                .filter(|effect| !instance.of_archetype || inborn.contains(effect));
            let Some(effect) = effect else {
                self.report.add(DroppedKind::Effect, instance.effect);
                continue;
            };
            // No aura gives an effect that has one of its own, and an effect that is no longer
            // `per source` keeps only the oldest that auras gave.
            let info = C::effect(effect);
            let source = info.per_source.then_some(instance.source);
            let mut is_still_given = || {
                info.auras.is_empty()
                    && (saved.left || (!saved.dead && from_auras.insert((effect, source))))
            };
            if !instance.of_aura || is_still_given() {
                let me = self.put_back_instance(who, effect, instance);
                self.put_back_values(me, instance, &mut gaps);
            }
        }
        gaps
    }

    /// Works out new kept values and counts, and gives new `has` effects, with no blocks run.
    pub(super) fn fill_gaps(&mut self, saved: &Entity<'_>, gaps: &Gaps<C>) {
        let (cx, who) = (&mut self.cx, Who(saved.slot));
        for &(me, index) in &gaps.values {
            let info = cx.effect_info(me);
            match info.keeps.get(index - info.parameters.len()) {
                Some(keep) => cx.without_own_modifiers(me, |cx| {
                    let value = keep.value.get(cx, &me);
                    cx.store_value(me, index, value.millionths());
                }),
                None => cx.add_to_count(
                    me,
                    (info, index - info.first_limit()),
                    &cx.latest_application(me),
                    0,
                ),
            }
        }
        let archetype = cx.archetype(who);
        for &effect in C::archetype(archetype)
            .has
            .iter()
            .filter(|&&effect| !self.known_inborn.contains(&(archetype, effect)))
        {
            let info = C::effect(effect);
            let is_shared = |source| {
                !matches!(info.again, Again::Separate { .. }) && (!info.per_source || source == who)
            };
            let applied = cx
                .held_of(who, effect)
                .find(|(_, held)| !held.marks.has(Marks::AURA) && is_shared(held.source));
            match applied.map(|(me, _)| me) {
                Some(me) => cx.instances[me.instance].marks.set(Marks::INBORN, true),
                None => drop(cx.give_inborn(who, effect)),
            }
        }
    }

    /// A parameter or kept value by its name, if its type is still the same.
    pub(super) fn kept(&self, saved: &[Kept<'_>], name: &str, ty: ValueType) -> Option<Num> {
        match (saved.iter().find(|kept| kept.name == name)?.value, ty) {
            (Value::Number(number), ValueType::Number) => Some(number),
            (Value::Ticks(ticks), ValueType::Duration) => Some(self.duration(ticks)),
            (Value::Condition(holds), ValueType::Condition) => Some(holds.to_kept()),
            (Value::Ability(name), ValueType::Ability) => {
                Some(name.and_then(|name| self.abilities.find(name)).to_kept())
            }
            _ => None,
        }
    }

    fn put_back_instance(&mut self, who: Who, effect: C::Effect, saved: &Instance<'_>) -> Held {
        let mut marks = Marks::APPLIED;
        marks.set(Marks::INBORN, saved.of_archetype);
        marks.set(Marks::AURA, saved.of_aura);
        self.cx.globals.next_age = saved.age;
        let info = C::effect(effect);
        let stacks = match info.stacks {
            Given::Fixed(most) => saved.stacks.min(stack_count(most)),
            Given::Worked(_) => saved.stacks,
        };
        let time = saved.time.as_ref().map_or((0, 0), |time| self.wait(time));
        let me =
            self.cx.new_instance((effect, info), (who, Who(saved.source)), marks, stacks, time);
        self.cx.link(me, (effect, info));
        self.cx.deafen_with_holder(me);
        if !self.cx.has_left(who) {
            self.cx.list_instance(me, info, true);
        }
        me
    }

    fn put_back_values(&mut self, me: Held, saved: &Instance<'_>, gaps: &mut Vec<(Held, usize)>) {
        let info = self.cx.effect_info(me);
        for (index, (name, ty)) in info.named_values().enumerate() {
            let default = info.parameters.get(index).map(|parameter| parameter.default);
            match self.kept(&saved.values, name, ty).or(default) {
                Some(value) => self.cx.store_value(me, index, value.millionths()),
                None => gaps.push((me, index)),
            }
        }
        for (limit, index) in (info.first_limit()..info.first_beat()).enumerate() {
            match saved.counts_left.get(limit) {
                Some(&left) => self.cx.store_value(me, index, left.try_into().unwrap_or(i64::MAX)),
                None => gaps.push((me, index)),
            }
            if saved.counts_left.get(limit) == Some(&0) {
                self.cx.instances[me.instance].marks.set(Marks::SPENT, true);
            }
        }
        for (beat, left) in saved.beats.iter().enumerate().take(info.beats.len()) {
            if let Some(left) = left.filter(|_| self.cx.is_alive(me.holder)) {
                self.cx.set_beat(me, beat, self.cx.globals.now + self.ticks_to_come(left));
            }
        }
    }
}
