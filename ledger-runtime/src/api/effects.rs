//! Reading effects: for buff bars, and for a stat's breakdown.

use alloc::vec::Vec;
use core::fmt;

use super::{Value, View};
use crate::catalog::Catalog;
use crate::state::{Operator, State, Term};
use crate::steps::radius::Circle;
use crate::store::{Held, InstanceRow, Marks};
use crate::values::{Entity, InstanceId, Num, Tags, Ticks, Wait};

/// One instance of an effect, on its holder.
#[derive(Clone, Copy)]
pub struct Instance<'w, C: Catalog> {
    state: &'w State<'w, C>,
    pub(super) me: Held<C>,
}

/// How an instance came to its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// By `apply`.
    Applied,
    /// By its archetype's `has` line.
    Archetype,
    /// By an aura. It cannot be removed.
    Aura,
    /// By a worn effect of its source, with which alone it can be removed.
    Lent,
}

/// How a stat comes to its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown<C: Catalog> {
    /// Its base.
    pub base: Num,
    /// Each modifier whose `when` holds, oldest effect first.
    pub modifiers: Vec<Modifier<C>>,
    /// The stat, after its `min`, `max` and `round`.
    pub value: Num,
}

/// One line of a [`Breakdown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier<C: Catalog> {
    /// The effect that it is a line of.
    pub effect: C::Effect,
    /// The instance of that effect.
    pub instance: InstanceId,
    /// What it does.
    pub operator: Operator,
    /// By how much.
    pub value: Num,
    /// A stronger one of its `strongest` group counts in its place.
    pub is_outdone: bool,
}

impl<C: Catalog> View<'_, C> {
    /// Whether an entity holds an effect.
    #[inline]
    pub fn has_effect(&self, entity: impl Into<Entity>, effect: C::Effect) -> bool {
        self.who(entity).is_some_and(|who| self.engine.has_effect(who, effect))
    }

    /// The stacks of an effect, summed over its instances.
    pub fn stacks(&self, entity: impl Into<Entity>, effect: C::Effect) -> Num {
        self.who(entity).map_or(Num::ZERO, |who| self.engine.stacks_of(who, effect))
    }

    /// The longest time left among an effect's instances. One with no time limit counts as zero.
    pub fn remaining(&self, entity: impl Into<Entity>, effect: C::Effect) -> Ticks<C> {
        Ticks::from_num(
            self.who(entity).map_or(Num::ZERO, |who| self.engine.remaining_of(who, effect)),
        )
    }

    /// An entity's instances, oldest first.
    pub fn instances<E: Into<Entity>>(
        &self,
        entity: E,
    ) -> impl Iterator<Item = Instance<'_, C>> + use<'_, C, E> {
        let state: &State<'_, C> = &self.engine;
        let held = self.who(entity).into_iter().flat_map(|who| state.held_in_order(who));
        held.map(move |me| Instance { state, me })
    }

    /// An instance, while it is held.
    pub fn instance(&self, id: InstanceId) -> Option<Instance<'_, C>> {
        let found = self.engine.held(self.who(id.holder)?).find(|(_, row)| row.age() == id.age);
        found.map(|(me, _)| Instance { state: &self.engine, me })
    }

    /// The oldest instance of an effect.
    pub fn oldest(&self, entity: impl Into<Entity>, effect: C::Effect) -> Option<Instance<'_, C>> {
        let found = self.engine.held_of(self.who(entity)?, effect).next();
        found.map(|(me, _)| Instance { state: &self.engine, me })
    }

    /// A stat's base and each of its modifiers.
    pub fn breakdown(&self, entity: impl Into<Entity>, stat: C::Stat) -> Option<Breakdown<C>> {
        self.breakdown_tagged(entity, stat, Tags::none())
    }

    /// The same, with those of its `having` modifiers too that match some tags.
    pub fn breakdown_tagged(
        &self,
        entity: impl Into<Entity>,
        stat: C::Stat,
        tags: Tags<C>,
    ) -> Option<Breakdown<C>> {
        let (holder, mut terms) = (self.who(entity)?, Vec::new());
        let value = self.engine.add_up_afresh(holder, stat, tags, &mut terms);
        let modifiers = terms.iter().map(|&Term { me, operator, value, is_outdone, .. }| {
            let instance = Instance { state: &self.engine, me }.id();
            Modifier { effect: me.effect, instance, operator, value, is_outdone }
        });
        Some(Breakdown {
            base: self.engine.base(holder, stat),
            modifiers: modifiers.collect(),
            value,
        })
    }
}

impl<'w, C: Catalog> Instance<'w, C> {
    /// The handle that finds it again, and that can remove it.
    pub fn id(self) -> InstanceId {
        InstanceId { holder: self.me.holder, age: self.row().age() }
    }

    /// Its effect.
    pub fn effect(self) -> C::Effect {
        self.me.effect
    }

    /// Its effect's tags.
    pub fn tags(self) -> Tags<C> {
        C::effect(self.effect()).tags
    }

    /// Who applied it last, or whose aura gives it. That entity may have left.
    pub fn source(self) -> Entity {
        self.state.source(self.me)
    }

    /// How it came to its holder.
    pub fn origin(self) -> Origin {
        match self.row().marks {
            marks if marks.has(Marks::AURA) => Origin::Aura,
            marks if marks.has(Marks::LENT) => Origin::Lent,
            marks if marks.has(Marks::INBORN) => Origin::Archetype,
            _ => Origin::Applied,
        }
    }

    /// Whether its modifiers, rules, grants, auras and beats are off.
    pub fn is_idle(self) -> bool {
        self.row().is_idle()
    }

    /// What makes it idle: the oldest instance that suppresses it, or else the strongest of its effect.
    pub fn idled_by(self) -> Option<Self> {
        let Self { state, me } = self;
        let cause = state.suppressors(me).next().or(state.strongest(me.holder, me.effect));
        cause.filter(|_| self.is_idle()).map(|me| Self { state, me })
    }

    /// For each of its auras that has a radius, the effect that it gives and that radius as it stands.
    pub fn radii(self) -> impl Iterator<Item = (C::Effect, Num)> + use<'w, C> {
        Circle::all(self.me).filter_map(move |it| Some((it.effect(), it.radius(self.state)?)))
    }

    /// Its stacks.
    pub fn stacks(self) -> u32 {
        self.row().stack_count()
    }

    /// Its time left and in full, if it has a time limit.
    pub fn time(self) -> Option<Wait<C>> {
        self.state.time_limit(self.me).map(|(left, full)| Wait::new(left, full))
    }

    /// How many more happenings each of its counted limits lasts for.
    pub fn counts_left(self) -> impl Iterator<Item = u64> + use<'w, C> {
        (0..C::effect(self.effect()).limits.len())
            .map(move |limit| self.state.count_left(self.me, limit) as u64)
    }

    /// Its parameters, then its kept values, each with its name.
    pub fn values(self) -> impl Iterator<Item = (&'static str, Value<C>)> + use<'w, C> {
        let info = C::lent(self.effect());
        let count = info.parameters.len() + info.keeps.len() - usize::from(info.strongest);
        let names = info.named_values().take(count).enumerate();
        names.map(move |(index, (name, ty))| {
            (name, Value::of(ty, self.state.value(self.me, index)).as_read_in(self.state))
        })
    }

    /// A parameter or a kept value.
    pub fn value(self, name: &str) -> Option<Value<C>> {
        self.values().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    fn row(self) -> &'w InstanceRow<C> {
        &self.state.instances[self.me]
    }
}

impl<C: Catalog> fmt::Debug for Instance<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Instance");
        fields.field("effect", &self.effect()).field("source", &self.source());
        fields.field("stacks", &self.stacks()).field("time", &self.time()).finish_non_exhaustive()
    }
}
