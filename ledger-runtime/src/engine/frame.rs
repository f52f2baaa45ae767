//! What each kind of line can see: its entities, its instance, its act.

use crate::Num;
use crate::catalog::{ArrayOf, Catalog, Length, Named, Parameter, Tags};

/// An entity's slot. Within an act or a timer it names the same entity throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who(pub(crate) u32);

impl Who {
    /// Reads an entity that was itself worked out with the context.
    #[inline]
    pub fn read<T>(self, read: impl FnOnce(Self) -> T) -> T {
        read(self)
    }
}

/// An instance, as its own lines see it.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub(crate) instance: u32,
    pub holder: Who,
}

/// An application of an effect, before it has an instance.
#[derive(Clone, Copy)]
pub struct Applying<C: Catalog> {
    pub holder: Who,
    pub source: Who,
    pub arguments: Arguments<C>,
}

/// One use of an ability.
#[derive(Clone, Copy)]
pub struct Act<C: Catalog> {
    pub ability: C::Ability,
    pub actor: Who,
    /// The first target, or in `on hit`, the one that is hit.
    pub target: Who,
    pub tags: Tags<C>,
    pub arguments: Arguments<C>,
    pub(crate) target_count: u32,
    pub(crate) only_target: Who,
    /// With several targets, where they start on the context's stack.
    pub(crate) first_target: u32,
    pub(crate) paid: ArrayOf<C::CostCount, Num>,
}

impl<C: Catalog> Act<C> {
    #[inline]
    pub(crate) fn new(
        ability: C::Ability,
        actor: Who,
        target: Who,
        arguments: Arguments<C>,
    ) -> Self {
        Self {
            ability,
            actor,
            target,
            tags: C::ability(ability).tags,
            arguments,
            target_count: 1,
            only_target: target,
            first_target: 0,
            paid: C::CostCount::filled(Num::ZERO),
        }
    }

    #[inline]
    pub fn cause(&self) -> Cause<C> {
        Cause { by: self.actor, tags: self.tags, ability: Some(self.ability) }
    }

    #[inline]
    pub fn caller(&self) -> Caller<C> {
        Caller::new(self.actor, self.cause())
    }

    #[inline]
    pub fn target_count(&self) -> Num {
        self.target_count.into()
    }

    #[inline]
    pub fn paid(&self, pool: C::Pool) -> Num {
        let place = C::ability(self.ability).costs.iter().position(|cost| cost.0 == pool);
        place.map_or(Num::ZERO, |place| self.paid.as_ref()[place])
    }
}

/// What a statement passes to the happening that it sets off.
#[derive(Clone, Copy)]
pub struct Cause<C: Catalog> {
    pub(crate) by: Who,
    pub(crate) tags: Tags<C>,
    pub(crate) ability: Option<C::Ability>,
}

impl<C: Catalog> Cause<C> {
    #[inline]
    pub fn new(by: Who, tags: Tags<C>) -> Self {
        Self { by, tags, ability: None }
    }

    #[inline]
    pub fn untagged(by: Who) -> Self {
        Self::new(by, Tags::none())
    }

    #[inline]
    #[must_use]
    pub fn by(self, by: Who) -> Self {
        Self { by, ..self }
    }

    #[inline]
    #[must_use]
    pub fn tagged(self, tag: C::Tag) -> Self {
        Self { tags: self.tags.with(tag), ..self }
    }
}

/// What a routine sees of its caller.
#[derive(Clone, Copy)]
pub struct Caller<C: Catalog> {
    pub subject: Who,
    pub cause: Cause<C>,
    /// The current tags and `ability`. In a rule they are the happening's, not the cause's.
    pub tags: Tags<C>,
    pub ability: Option<C::Ability>,
}

impl<C: Catalog> Caller<C> {
    #[inline]
    pub fn new(subject: Who, cause: Cause<C>) -> Self {
        Self { subject, cause, tags: cause.tags, ability: cause.ability }
    }

    #[inline]
    #[must_use]
    pub fn hearing(self, happening: &super::Happening<C>) -> Self {
        Self { tags: happening.tags, ability: happening.ability, ..self }
    }
}

/// The values of an ability's or an effect's parameters, by index.
#[derive(Clone, Copy)]
pub struct Arguments<C: Catalog>(ArrayOf<C::ParameterCount, Option<Num>>);

impl<C: Catalog> Arguments<C> {
    #[inline]
    pub fn none() -> Self {
        Self(C::ParameterCount::filled(None))
    }

    #[inline]
    #[must_use]
    pub fn with(mut self, index: usize, value: impl Into<Option<Num>>) -> Self {
        self.0.as_mut()[index] = value.into();
        self
    }

    #[inline]
    pub fn get(&self, index: usize) -> Num {
        self.given(index).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn given(&self, index: usize) -> Option<Num> {
        self.0.as_ref()[index]
    }

    #[inline]
    pub(crate) fn fill_defaults(&mut self, parameters: &[Parameter]) {
        for (value, parameter) in self.0.as_mut().iter_mut().zip(parameters) {
            value.get_or_insert(parameter.default);
        }
    }
}

/// What `apply` is told.
#[derive(Clone, Copy)]
pub struct Dose<C: Catalog> {
    pub(crate) effect: C::Effect,
    pub(crate) duration: Option<Num>,
    pub(crate) stacks: Num,
    pub(crate) arguments: Arguments<C>,
}

impl<C: Catalog> Dose<C> {
    #[inline]
    pub fn of(effect: C::Effect) -> Self {
        Self { effect, duration: None, stacks: Num::ONE, arguments: Arguments::none() }
    }

    #[inline]
    #[must_use]
    pub fn lasting(self, duration: Num) -> Self {
        Self { duration: Some(duration), ..self }
    }

    #[inline]
    #[must_use]
    pub fn stacks(self, stacks: Num) -> Self {
        Self { stacks, ..self }
    }

    #[inline]
    #[must_use]
    pub fn with(self, index: usize, value: Num) -> Self {
        Self { arguments: self.arguments.with(index, value), ..self }
    }
}

/// A value that can be kept. All are stored as numbers, and 0 is `false` and `none`.
pub trait Keepable: Sized {
    fn to_kept(self) -> Num;
    fn from_kept(kept: Num) -> Self;
}

impl Keepable for bool {
    #[inline]
    fn to_kept(self) -> Num {
        Num::from_millionths(self.into())
    }

    #[inline]
    fn from_kept(kept: Num) -> Self {
        kept != Num::ZERO
    }
}

impl<A: Named> Keepable for Option<A> {
    #[inline]
    fn to_kept(self) -> Num {
        Num::from_millionths(self.map_or(0, |ability| ability.index() as i64 + 1))
    }

    #[inline]
    fn from_kept(kept: Num) -> Self {
        A::ALL.get((kept.millionths() as usize).wrapping_sub(1)).copied()
    }
}
