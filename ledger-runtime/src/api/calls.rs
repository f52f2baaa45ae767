//! What a game passes in: abilities and effects with their values, and targets.

use alloc::vec::Vec;
use core::fmt;

use super::View;
use crate::catalog::{Catalog, Named};
use crate::state::{Keepable, State};
use crate::steps::frames::{AbilityCall, Application};
use crate::steps::info::{NamedValue, ValueType};
use crate::values::{Entity, Id, Num, Ticks};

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

impl<C: Catalog> AbilityCall<C> {
    /// The ability.
    pub fn ability(&self) -> C::Ability {
        self.ability
    }

    /// The thing whose `use` it is.
    pub fn thing(&self) -> Option<Entity> {
        self.used.get().unless_nobody()
    }

    /// Sets a parameter by its name, or gives `None` if there is none of that name and type.
    pub fn with(self, name: &str, value: impl Into<Value<C>>) -> Option<Self> {
        argument(self.info.parameters, name, value.into()).map(|(index, it)| self.giving(index, it))
    }
}

impl<C: Catalog> fmt::Debug for AbilityCall<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.ability.name());
        debug_arguments(&mut fields, self.info.parameters, self.arguments.as_ref());
        fields.finish()
    }
}

impl<C: Catalog> Application<C> {
    /// Replaces the effect's own duration.
    #[inline]
    #[must_use]
    pub fn lasting(self, duration: Ticks<C>) -> Self {
        self.for_time(duration.to_num())
    }

    /// Sets a parameter by its name, or gives `None` if there is none of that name and type.
    pub fn with(self, name: &str, value: impl Into<Value<C>>) -> Option<Self> {
        argument(self.info.parameters, name, value.into()).map(|(index, it)| self.giving(index, it))
    }
}

impl<C: Catalog> fmt::Debug for Application<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.effect.name());
        debug_arguments(&mut fields, self.info.parameters, self.arguments.as_ref());
        fields.field("lasting", &self.duration.map(Ticks::<C>::from_num));
        fields.field("stacks", &self.stacks).finish()
    }
}

fn argument<C: Catalog>(
    parameters: &[NamedValue<C, ()>],
    name: &str,
    value: Value<C>,
) -> Option<(usize, Num)> {
    let index = parameters.iter().position(|parameter| parameter.name == name)?;
    match (parameters[index].ty, value) {
        (ValueType::Number, Value::Number(number)) => Some((index, number)),
        (ValueType::Duration, Value::Duration(duration)) => Some((index, duration.to_num())),
        (ValueType::Entity, Value::Entity(entity)) => {
            Some((index, entity.unwrap_or(Entity::NOBODY).to_kept()))
        }
        _ => None,
    }
}

fn debug_arguments<C: Catalog>(
    fields: &mut fmt::DebugStruct<'_, '_>,
    parameters: &[NamedValue<C, ()>],
    arguments: &[Option<Num>],
) {
    for (parameter, value) in parameters.iter().zip(arguments) {
        fields.field(parameter.name, &value.map(|value| Value::<C>::of(parameter.ty, value)));
    }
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
    /// An entity, or `nobody`.
    Entity(Option<Entity>),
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

    /// The entity, if it is one and is not `nobody`.
    pub fn entity(self) -> Option<Entity> {
        if let Self::Entity(entity) = self { entity } else { None }
    }

    /// An entity that has left reads as `nobody`.
    pub(crate) fn as_read_in(self, state: &State<'_, C>) -> Self {
        self.entity().map_or(self, |it| Self::Entity(state.entities.is_present(it).then_some(it)))
    }

    pub(crate) fn of(ty: ValueType, kept: Num) -> Self {
        match ty {
            ValueType::Number => Self::Number(kept),
            ValueType::Duration => Self::Duration(Ticks::from_num(kept)),
            ValueType::Condition => Self::Condition(Keepable::from_kept(kept)),
            ValueType::Entity => Self::Entity(Entity::from_kept(kept).unless_nobody()),
            ValueType::Ability => Self::Ability(Keepable::from_kept(kept)),
        }
    }
}

impl<C: Catalog> From<Num> for Value<C> {
    fn from(number: Num) -> Self {
        Self::Number(number)
    }
}

impl<C: Catalog> From<Entity> for Value<C> {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity.unless_nobody())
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
            Self::Entity(None) => "nobody".fmt(formatter),
            Self::Entity(Some(entity)) => fmt::Debug::fmt(entity, formatter),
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
