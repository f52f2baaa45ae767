//! How many entities a world has and how many instances each holds, against the limits on those.

use super::State;
use crate::catalog::Catalog;
use crate::values::Entity;

/// Where content's `apply` and `make` stop.
#[derive(Clone, Copy)]
pub(crate) struct Caps {
    pub(crate) instances: u32,
    pub(crate) entities: u32,
}

impl Caps {
    pub(crate) const USUAL: Self = Self { instances: 25_000, entities: 250_000 };
}

impl<C: Catalog> State<'_, C> {
    #[inline]
    pub(crate) fn is_world_full(&self) -> bool {
        self.entities.present >= self.caps.entities
    }

    #[inline]
    pub(crate) fn is_holder_full(&self, who: Entity) -> bool {
        self.entities[who].held >= self.caps.instances
    }
}
