//! Putting back an entity's instances, and giving them what the content has gained.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Loader;
use super::entity::Gaps;
use crate::catalog::{Catalog, Length, Named};
use crate::save::DroppedKind;
use crate::save::snapshot::{Entity, Instance, Kept, Value};
use crate::state::{Given, Keepable};
use crate::steps::frames::Applying;
use crate::steps::info::{Again, Stacks, ValueType};
use crate::steps::radius::Circle;
use crate::steps::{apply, instance, live};
use crate::store::{Held, Marks};
use crate::values::{Entity as Who, Num};

impl<C: Catalog> Loader<'_, C> {
    /// Returns the values that are new to them.
    pub(super) fn put_back_instances(
        &mut self,
        who: Who,
        saved: &Entity<'_>,
    ) -> Vec<(Held<C>, usize)> {
        let inborn = C::archetype(self.world.archetype(who)).has;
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
            if let Some(age) = instance.lent_by {
                if info.worn {
                    let me = self.put_back_instance(who, effect, instance);
                    self.put_back_values(me, instance, &mut Vec::new());
                    self.lent.extend((!saved.left).then_some((me, age)));
                }
                continue;
            }
            let mut is_still_given = || {
                info.auras.is_empty()
                    && (saved.left || (!saved.dead && from_auras.insert((effect.index(), source))))
            };
            if !instance.of_aura || is_still_given() {
                let me = self.put_back_instance(who, effect, instance);
                self.put_back_values(me, instance, &mut gaps);
            }
        }
        gaps
    }

    /// Works out new kept values and counts, and gives new `has` effects, with no blocks run.
    pub(super) fn fill_gaps(&mut self, who: Who, gaps: &Gaps<C>) {
        let world = &mut self.world;
        for &(me, index) in &gaps.values {
            let info = C::info(me);
            let index_after_parameters = index - info.parameters.len();
            match info.keeps.get(index_after_parameters) {
                Some(keep) => instance::without_own_modifiers(world, me, |world| {
                    let value = keep.value.get(world, &me);
                    instance::store_value(world, me, index, value);
                }),
                None => {
                    let (latest, limit) = (
                        instance::latest_application(world, me),
                        index_after_parameters - info.keeps.len(),
                    );
                    instance::add_to_count(world, me, info, &latest, limit, 0);
                }
            }
        }
        let archetype = world.archetype(who);
        let has = C::archetype(archetype).has.iter();
        for &effect in
            has.filter(|&&effect| !self.known_inborn.contains(&(archetype.index(), effect.index())))
        {
            let info = C::effect(effect);
            let is_shared = |source| {
                !matches!(info.again, Again::Separate { .. })
                    && (!info.per_source || source == who.slot())
            };
            let applied = world
                .held_of(who, effect)
                .find(|(_, row)| !row.marks.has(Marks::GIVEN) && is_shared(row.source));
            match applied.map(|(me, _)| me) {
                Some(me) => world.state.instances[me].marks.set(Marks::INBORN, true),
                None => _ = apply::give(world, effect, who, who, Marks::INBORN),
            }
            live::settle(world);
        }
    }

    /// A parameter or kept value by its name, if its type is still the same.
    pub(super) fn kept(&mut self, saved: &[Kept<'_>], name: &str, ty: ValueType) -> Option<Num> {
        match (saved.iter().find(|kept| kept.name == name)?.value, ty) {
            (Value::Number(number), ValueType::Number) => Some(number),
            (Value::Member(name), ValueType::Number) => Some(self.member(name)),
            (Value::Ticks(ticks), ValueType::Duration) => Some(self.duration(ticks)),
            (Value::Entity(slot), ValueType::Entity) => {
                Some(slot.map_or(Who::NOBODY, |slot| self.world.entities.id(slot)).to_kept())
            }
            (Value::Condition(holds), ValueType::Condition) => Some(holds.to_kept()),
            (Value::Ability(name), ValueType::Ability) => {
                Some(name.and_then(|name| self.abilities.find(name)).to_kept())
            }
            _ => None,
        }
    }

    fn put_back_instance(&mut self, who: Who, effect: C::Effect, saved: &Instance<'_>) -> Held<C> {
        let mut marks = Marks::APPLIED;
        marks.set(Marks::INBORN, saved.of_archetype);
        marks.set(Marks::AURA, saved.of_aura);
        marks.set(Marks::LENT, saved.lent_by.is_some());
        marks.set(
            Marks::SPENT,
            saved.counts_left.iter().take(C::effect(effect).limits.len()).any(|&left| left == 0),
        );
        let (left, full) = saved.time.as_ref().map_or((0, 0), |time| self.wait(time));
        let (world, info) = (
            &mut self.world,
            if marks.has(Marks::LENT) { C::lent(effect) } else { C::effect(effect) },
        );
        let most = match info.stacks {
            Stacks::One => 1,
            Stacks::UpTo(Given::Fixed(most, place)) => {
                apply::stack_count(world.number(most, place))
            }
            Stacks::UpTo(Given::Worked(_)) | Stacks::Any => u32::MAX,
        };
        let (source, arguments) =
            (world.entities.id(saved.source), C::ParameterCount::filled(None));
        world.state.instances.next_age = saved.age;
        let me = instance::add(
            world,
            info,
            &Applying { holder: who, source, effect, arguments },
            marks,
            saved.stacks.min(most),
            |_, _, _| {},
        );
        instance::set_time_limit(world, me, left, full);
        instance::link(world, me, info);
        instance::list(world, me, info, !world.has_left(who));
        me
    }

    fn put_back_values(
        &mut self,
        me: Held<C>,
        saved: &Instance<'_>,
        gaps: &mut Vec<(Held<C>, usize)>,
    ) {
        let info = C::info(me);
        for (index, (name, ty)) in info.named_values().enumerate() {
            let default = info.parameters.get(index).map(|it| it.value.get(&mut self.world, &()));
            match self.kept(&saved.values, name, ty).or(default) {
                Some(value) => instance::store_value(&mut self.world, me, index, value),
                None => gaps.push((me, index)),
            }
        }
        self.world.state.add_to_sums(me, info.modifiers, 1);
        for limit in 0..info.limits.len() {
            match saved.counts_left.get(limit) {
                Some(&left) => {
                    self.world.state.set_count_left(me, limit, left.try_into().unwrap_or(i64::MAX))
                }
                None => gaps.push((me, info.parameters.len() + info.keeps.len() + limit)),
            }
        }
        let mut radii: Vec<_> =
            saved.radii.iter().filter(|_| self.world.is_alive(me.holder)).collect();
        for circle in Circle::all(me) {
            let place =
                radii.iter().position(|it| self.effects.find(it.name) == Some(circle.effect()));
            circle.set_radius(&mut self.world.state, place.map(|place| radii.remove(place).value));
        }
        for (beat, left) in saved.beats.iter().enumerate().take(info.beats.len()) {
            if let Some(left) = left.filter(|_| self.world.is_alive(me.holder)) {
                let left = self.ticks_to_come(left);
                crate::steps::beats::set_beat(&mut self.world.state, me, beat, left);
            }
        }
    }
}
