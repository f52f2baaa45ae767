//! The thing that an act uses.

use core::fmt;

use super::Entity;
use crate::catalog::{ArrayOf, Catalog, Length};

/// A thing, or `nobody`. It takes no room in a catalog where nothing has a `use`.
#[derive(Clone, Copy)]
pub(crate) struct Used<C: Catalog>(ArrayOf<C::HasUses, Entity>);

impl<C: Catalog> Used<C> {
    #[inline]
    pub(crate) fn new(thing: Entity) -> Self {
        Self(C::HasUses::filled(thing))
    }

    #[inline]
    pub(crate) fn none() -> Self {
        Self::new(Entity::NOBODY)
    }

    #[inline]
    pub(crate) fn get(self) -> Entity {
        self.0.as_ref().first().copied().unwrap_or(Entity::NOBODY)
    }
}

impl<C: Catalog> PartialEq for Used<C> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<C: Catalog> Eq for Used<C> {}

impl<C: Catalog> fmt::Debug for Used<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().unless_nobody().fmt(formatter)
    }
}
