//! What a game passes in: abilities and effects with their values, and targets.

use alloc::vec::Vec;
use core::fmt;

use super::View;
use crate::catalog::{AbilityInfo, EffectInfo, Parameter, ValueType};
use crate::engine::{Arguments, Call, Dose, Keepable};
use crate::{Catalog, Entity, Id, Named, Num, Ticks};

/// The struct of an archetype, in the generated module `archetypes`.
pub trait ArchetypeStruct: Sized {
    /// The catalog that declares it.
    type Catalog: Catalog;
    /// Its variant of the untyped enum.
    const ARCHETYPE: <Self::Catalog as Catalog>::Archetype;

    #[doc(hidden)]
    fn read(world: &View<'_, Self::Catalog>, entity: Entity) -> Self;
}

/// Says that an entity of the archetype `A` can ever have this ability: the archetype grants it,
/// or some effect does.
#[diagnostic::on_unimplemented(
    message = "the archetype `{A}` is never granted `{Self}`",
    label = "`{A}` cannot use this",
    note = "add the ability to a `grants` line of the archetype or of an effect",
    note = "for an ability that is chosen as the game runs, call `act_untyped`"
)]
pub trait GrantedTo<A> {}

/// An ability, with the parameters that are given to it.
///
/// An ability's struct converts into one, and so does a variant of the `Ability` enum. A parameter
/// that is left unset falls back to the grant, then to its default.
#[derive(Clone, Copy)]
pub struct AbilityCall<C: Catalog> {
    ability: C::Ability,
    info: &'static AbilityInfo<C>,
    arguments: Arguments<C>,
}

impl<C: Catalog> AbilityCall<C> {
    /// The ability, with no parameter set.
    #[inline]
    pub fn new(ability: C::Ability) -> Self {
        Self::known(ability, C::ability(ability))
    }

    /// A struct's conversion passes a constant, for which an act is then compiled.
    #[doc(hidden)]
    #[inline(always)]
    pub fn known(ability: C::Ability, info: &'static AbilityInfo<C>) -> Self {
        Self { ability, info, arguments: Arguments::none() }
    }

    /// The ability.
    pub fn ability(&self) -> C::Ability {
        self.ability
    }

    /// Sets a parameter by its name, or gives `None` if there is none of that name and type.
    pub fn with(self, name: &str, value: impl Into<Value<C>>) -> Option<Self> {
        let (index, value) = argument(self.info.parameters, name, value.into())?;
        Some(self.with_argument(index, Some(value)))
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with_argument(self, index: usize, value: Option<Num>) -> Self {
        Self { arguments: self.arguments.with(index, value), ..self }
    }

    #[inline]
    pub(crate) fn parts(self) -> Call<C> {
        (self.ability, self.info, self.arguments)
    }
}

impl<C: Catalog> fmt::Debug for AbilityCall<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_arguments(formatter, self.ability.name(), self.info.parameters, self.arguments)
            .finish()
    }
}

/// An effect, with all that `apply` can say of it.
///
/// An effect's struct converts into one, and so does a variant of the `Effect` enum.
#[derive(Clone, Copy)]
pub struct Application<C: Catalog> {
    pub(crate) dose: Dose<C>,
    pub(crate) info: &'static EffectInfo<C>,
}

impl<C: Catalog> Application<C> {
    /// One stack of the effect, for its own duration, with its default parameters.
    #[inline]
    pub fn new(effect: C::Effect) -> Self {
        Self::known(effect, C::effect(effect))
    }

    /// A struct's conversion passes a constant, for which `apply` is then compiled.
    #[doc(hidden)]
    #[inline(always)]
    pub fn known(effect: C::Effect, info: &'static EffectInfo<C>) -> Self {
        Self { dose: Dose::of(effect), info }
    }

    /// Replaces the effect's own duration.
    #[inline]
    #[must_use]
    pub fn lasting(self, duration: Ticks<C>) -> Self {
        Self { dose: self.dose.lasting(duration.to_num()), ..self }
    }

    /// Applies so many stacks. Below 1, nothing happens.
    #[inline]
    #[must_use]
    pub fn stacks(self, stacks: impl Into<Num>) -> Self {
        Self { dose: self.dose.stacks(stacks.into()), ..self }
    }

    /// Sets a parameter by its name, or gives `None` if there is none of that name and type.
    pub fn with(self, name: &str, value: impl Into<Value<C>>) -> Option<Self> {
        let (index, value) = argument(self.info.parameters, name, value.into())?;
        Some(self.with_argument(index, Some(value)))
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with_argument(self, index: usize, value: Option<Num>) -> Self {
        Self {
            dose: Dose { arguments: self.dose.arguments.with(index, value), ..self.dose },
            ..self
        }
    }
}

impl<C: Catalog> fmt::Debug for Application<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Dose { effect, duration, stacks, arguments } = self.dose;
        debug_arguments(formatter, effect.name(), self.info.parameters, arguments)
            .field("lasting", &duration.map(Ticks::<C>::from_num))
            .field("stacks", &stacks)
            .finish()
    }
}

fn argument<C: Catalog>(
    parameters: &[Parameter],
    name: &str,
    value: Value<C>,
) -> Option<(usize, Num)> {
    let index = parameters.iter().position(|parameter| parameter.name == name)?;
    let value = if parameters[index].ty == ValueType::Duration {
        value.duration().map(Ticks::to_num)
    } else {
        value.number()
    };
    Some((index, value?))
}

fn debug_arguments<'a, 'b, C: Catalog>(
    formatter: &'a mut fmt::Formatter<'b>,
    name: &str,
    parameters: &[Parameter],
    arguments: Arguments<C>,
) -> fmt::DebugStruct<'a, 'b> {
    let mut fields = formatter.debug_struct(name);
    for (index, parameter) in parameters.iter().enumerate() {
        fields.field(
            parameter.name,
            &arguments.given(index).map(|value| Value::<C>::of(parameter.ty, value)),
        );
    }
    fields
}

/// A parameter, a kept value or a tooltip's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<C: Catalog> {
    /// A number.
    Number(Num),
    /// A duration.
    Duration(Ticks<C>),
    /// A condition.
    Condition(bool),
    /// An ability, or `none`.
    Ability(Option<C::Ability>),
}

impl<C: Catalog> Value<C> {
    /// The number, if it is one.
    pub fn number(self) -> Option<Num> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The duration, if it is one.
    pub fn duration(self) -> Option<Ticks<C>> {
        if let Self::Duration(duration) = self { Some(duration) } else { None }
    }

    /// The condition, if it is one.
    pub fn condition(self) -> Option<bool> {
        if let Self::Condition(holds) = self { Some(holds) } else { None }
    }

    /// The ability, if it is one and is not `none`.
    pub fn ability(self) -> Option<C::Ability> {
        if let Self::Ability(ability) = self { ability } else { None }
    }

    pub(crate) fn of(ty: ValueType, kept: Num) -> Self {
        match ty {
            ValueType::Number => Self::Number(kept),
            ValueType::Duration => Self::Duration(Ticks::from_num(kept)),
            ValueType::Condition => Self::Condition(Keepable::from_kept(kept)),
            ValueType::Ability => Self::Ability(Keepable::from_kept(kept)),
        }
    }
}

impl<C: Catalog> From<Num> for Value<C> {
    fn from(number: Num) -> Self {
        Self::Number(number)
    }
}

impl<C: Catalog> From<Ticks<C>> for Value<C> {
    fn from(duration: Ticks<C>) -> Self {
        Self::Duration(duration)
    }
}

impl<C: Catalog> fmt::Display for Value<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Duration(duration) => duration.fmt(formatter),
            Self::Condition(holds) => holds.fmt(formatter),
            Self::Ability(ability) => ability.map_or("none", Named::name).fmt(formatter),
        }
    }
}

/// What an entity is made with, beside its archetype.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub(crate) team: u32,
    pub(crate) look: i64,
}

impl Setup {
    /// No team, and look 0.
    pub const fn new() -> Self {
        Self { team: 0, look: 0 }
    }

    /// Teams count from 1, and 0 is none.
    #[must_use]
    pub const fn team(self, team: u32) -> Self {
        Self { team, ..self }
    }

    /// The number that decides which offers a trader has.
    #[must_use]
    pub const fn look(self, look: i64) -> Self {
        Self { look, ..self }
    }
}

/// The targets of an act: `()` for none, an id, or an array, slice, `Vec` or `Option` of ids.
pub trait Targets {
    #[doc(hidden)]
    fn entities(self) -> impl Iterator<Item = Entity>;
}

macro_rules! targets {
    ($([$($generics:tt)*] $targets:ty: |$this:pat_param| $entities:expr;)*) => {$(
        impl<$($generics)*> Targets for $targets {
            #[inline]
            fn entities(self) -> impl Iterator<Item = Entity> {
                let $this = self;
                $entities
            }
        }
    )*};
}

targets! {
    [] (): |()| core::iter::empty();
    [] Entity: |entity| core::iter::once(entity);
    [A] Id<A>: |id| core::iter::once(id.entity());
    [T: Into<Entity>] Option<T>: |id| id.into_iter().map(T::into);
    [T: Into<Entity>, const N: usize] [T; N]: |ids| ids.into_iter().map(T::into);
    [T: Into<Entity>] Vec<T>: |ids| ids.into_iter().map(T::into);
    [T: Into<Entity> + Copy] &[T]: |ids| ids.iter().copied().map(T::into);
    [T: Into<Entity> + Copy] &Vec<T>: |ids| ids.iter().copied().map(T::into);
}
