//! What each kind of line can see, and what a statement passes on.

use super::Engine;
use super::afterwards::KEPT;
use super::info::{AbilityInfo, EffectInfo, NamedValue, ValueType};
use crate::catalog::{ArrayOf, Catalog, Length, Named};
use crate::probe::read;
use crate::state::State;
use crate::store::{Held, Status};
use crate::values::{Entity, Num, Tags, Used};

/// The values of an ability's or an effect's parameters, by index.
pub(crate) type Arguments<C> = ArrayOf<<C as crate::catalog::Layout>::ParameterCount, Option<Num>>;

/// An ability, with the parameters that are given to it.
///
/// An ability's struct converts into one, and so does a variant of the `Ability` enum. A parameter
/// that is left unset falls back to the grant, then to its default.
#[derive(Clone, Copy)]
pub struct AbilityCall<C: Catalog> {
    pub(crate) ability: C::Ability,
    pub(crate) info: &'static AbilityInfo<C>,
    pub(crate) used: Used<C>,
    pub(crate) arguments: Arguments<C>,
}

/// An effect, with all that `apply` can say of it.
///
/// An effect's struct converts into one, and so does a variant of the `Effect` enum.
#[derive(Clone, Copy)]
pub struct Application<C: Catalog> {
    pub(crate) effect: C::Effect,
    pub(crate) info: &'static EffectInfo<C>,
    pub(crate) duration: Option<Num>,
    pub(crate) stacks: Num,
    pub(crate) arguments: Arguments<C>,
    /// Its original is the last on the stack of those.
    pub(crate) is_copy: bool,
}

impl<C: Catalog> AbilityCall<C> {
    /// The ability, with no parameter set.
    #[inline]
    pub fn new(ability: C::Ability) -> Self {
        Self::known(ability, C::ability(ability))
    }

    /// A struct's conversion passes a constant, for which an act is then compiled.
    #[doc(hidden)]
    #[inline]
    pub fn known(ability: C::Ability, info: &'static AbilityInfo<C>) -> Self {
        Self { ability, info, used: Used::none(), arguments: C::ParameterCount::filled(None) }
    }

    /// The `use` of a thing that is in the world, if it has one.
    #[inline]
    pub(crate) fn of_thing(state: &State<'_, C>, thing: Entity) -> Option<Self> {
        let archetype = state.entities.unless(thing, Status::LEFT)?.archetype?;
        Some(Self::new(C::archetype(archetype).uses.as_ref()?.ability).using(thing))
    }

    #[inline]
    pub(crate) fn using(self, thing: Entity) -> Self {
        Self { used: Used::new(thing), ..self }
    }

    /// Sets those parameters that it has, with those types.
    #[doc(hidden)]
    #[must_use]
    pub fn giving_any(self, with: &[(&str, ValueType, Num)]) -> Self {
        with.iter().fold(self, |call, &(name, ty, value)| {
            let index = call.info.parameters.iter().position(|it| (it.name, it.ty) == (name, ty));
            index.map_or(call, |index| call.giving(index, value))
        })
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn giving(mut self, index: usize, value: impl Into<Option<Num>>) -> Self {
        self.arguments.as_mut()[index] = value.into();
        self
    }
}

impl<C: Catalog> Application<C> {
    /// One stack of the effect, for its own duration, with its default parameters.
    #[inline]
    pub fn new(effect: C::Effect) -> Self {
        Self::known(effect, C::effect(effect))
    }

    /// Applies so many stacks. Below 1, nothing happens.
    #[inline]
    #[must_use]
    pub fn stacks(self, stacks: impl Into<Num>) -> Self {
        Self { stacks: stacks.into(), ..self }
    }

    /// A struct's conversion passes a constant, for which `apply` is then compiled.
    #[doc(hidden)]
    #[inline]
    pub fn known(effect: C::Effect, info: &'static EffectInfo<C>) -> Self {
        let arguments = C::ParameterCount::filled(None);
        Self { effect, info, duration: None, stacks: Num::ONE, arguments, is_copy: false }
    }

    /// The same, with its table as a constant.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn with_table(self, table: impl FnOnce(C::Effect) -> &'static EffectInfo<C>) -> Self {
        Self { info: table(self.effect), ..self }
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn for_time(self, duration: Num) -> Self {
        Self { duration: Some(duration), ..self }
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn giving(mut self, index: usize, value: impl Into<Option<Num>>) -> Self {
        self.arguments.as_mut()[index] = value.into();
        self
    }
}

#[inline]
pub(crate) fn fill_defaults<C: Catalog>(
    world: &mut Engine<'_, C>,
    arguments: &mut Arguments<C>,
    parameters: &[NamedValue<C, ()>],
) {
    for (argument, parameter) in arguments.as_mut().iter_mut().zip(parameters) {
        argument.get_or_insert_with(|| parameter.value.get(world, &()));
    }
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
fn argument<C: Catalog>(
    arguments: &Arguments<C>,
    parameters: impl Fn() -> &'static [NamedValue<C, ()>],
    index: usize,
) -> Num {
    let value = arguments.as_ref()[index].unwrap_or_default();
    read::<C>(None, || ([parameters()[index].name, ""], parameters()[index].ty.seen::<C>()(value)));
    value
}

/// An application of an effect, before it has an instance.
#[derive(Clone, Copy)]
pub struct Applying<C: Catalog> {
    pub holder: Entity,
    pub source: Entity,
    pub(crate) effect: C::Effect,
    pub(crate) arguments: Arguments<C>,
}

impl<C: Catalog> Applying<C> {
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn value(&self, index: usize) -> Num {
        argument(&self.arguments, || C::effect(self.effect).parameters, index)
    }

    pub fn cause(&self) -> Cause<C> {
        Cause::new(self.source, C::effect(self.effect).tags)
    }
}

/// One use of an ability.
#[derive(Clone, Copy)]
pub struct Act<C: Catalog> {
    pub(crate) ability: C::Ability,
    pub actor: Entity,
    /// The first target, or in `on hit`, the one that is hit.
    pub target: Entity,
    pub tags: Tags<C>,
    pub(crate) arguments: Arguments<C>,
    pub(crate) paid: ArrayOf<C::CostCount, Num>,
    pub(crate) used: Used<C>,
    pub(crate) target_count: u32,
    /// Where its targets start on the stack of entities, unless `target` is the only one.
    pub(crate) stacked: Option<u32>,
}

impl<C: Catalog> Act<C> {
    #[inline]
    pub(crate) fn new(call: AbilityCall<C>, actor: Entity, target: Entity) -> Self {
        let AbilityCall { ability, info: &AbilityInfo { tags, .. }, used, arguments } = call;
        let paid = C::CostCount::filled(Num::ZERO);
        Self { ability, actor, target, tags, arguments, paid, used, target_count: 1, stacked: None }
    }

    #[inline]
    pub fn cause(&self) -> Cause<C> {
        Cause { by: self.actor, tags: self.tags, ability: Some(self.ability), used: self.used }
    }

    #[inline]
    pub fn thing(&self) -> Entity {
        self.used.get()
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn value(&self, index: usize) -> Num {
        argument(&self.arguments, || C::ability(self.ability).parameters, index)
    }

    #[inline]
    pub fn target_count(&self) -> Num {
        self.target_count.into()
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn paid(&self, pool: C::Pool) -> Num {
        let place = C::ability(self.ability).costs.iter().position(|cost| cost.0 == pool);
        let paid = place.map_or(Num::ZERO, |place| self.paid.as_ref()[place]);
        read::<C>(None, || (["paid", pool.name()], paid.into()));
        paid
    }

    #[inline]
    pub(crate) fn target_at(&self, world: &Engine<'_, C>, place: u32) -> Entity {
        match self.stacked.map(|first| first + place) {
            Some(place @ KEPT..) if C::USES.afterwards => {
                world.scratch.afterwards.targets[(place - KEPT) as usize]
            }
            Some(place) => world.scratch.entities[place as usize],
            None => self.target,
        }
    }
}

/// What a statement passes to the happening that it sets off.
#[derive(Clone, Copy)]
pub struct Cause<C: Catalog> {
    pub(crate) by: Entity,
    pub tags: Tags<C>,
    pub(crate) ability: Option<C::Ability>,
    pub(crate) used: Used<C>,
}

impl<C: Catalog> Cause<C> {
    #[inline]
    pub(crate) fn new(by: Entity, tags: Tags<C>) -> Self {
        Self { by, tags, ability: None, used: Used::none() }
    }

    #[inline]
    pub fn untagged(by: Entity) -> Self {
        Self::new(by, Tags::none())
    }

    #[inline]
    #[must_use]
    pub fn by(self, by: Entity) -> Self {
        if State::<C>::HAS_OWNERS && by == Entity::NOBODY { self } else { Self { by, ..self } }
    }

    #[inline]
    #[must_use]
    pub fn without_tags(self) -> Self {
        self.with_tags(Tags::none())
    }

    #[inline]
    #[must_use]
    pub fn with_tags(self, tags: Tags<C>) -> Self {
        Self { tags, ..self }
    }

    #[inline]
    #[must_use]
    pub fn tagged(self, tag: C::Tag) -> Self {
        Self { tags: self.tags.with(tag), ..self }
    }

    /// What a routine sees of a caller that has this cause.
    #[inline]
    pub fn calling(self, subject: Entity) -> Caller<C> {
        Caller { subject, cause: self, tags: self.tags, ability: self.ability, used: self.used }
    }
}

impl<C: Catalog> Held<C> {
    /// The cause of a statement of its own, with an actor.
    #[inline]
    pub fn by(self, by: Entity) -> Cause<C> {
        Cause::new(by, C::effect(self.effect).tags)
    }

    #[inline]
    pub fn cause(self) -> Cause<C> {
        self.by(self.holder)
    }
}

/// What a routine sees of its caller.
#[derive(Clone, Copy)]
pub struct Caller<C: Catalog> {
    pub subject: Entity,
    pub cause: Cause<C>,
    /// The current tags and `ability`. In a rule they are the happening's, not the cause's.
    pub tags: Tags<C>,
    pub ability: Option<C::Ability>,
    pub(crate) used: Used<C>,
}

impl<C: Catalog> Caller<C> {
    #[inline]
    pub fn thing(&self) -> Entity {
        self.used.get()
    }
}
