//! How many entities a world has and how many instances each holds, against the limits on those.

use super::{Cell, State};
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
        match self.entities[who].held {
            u16::MAX => i64::from(u16::MAX) + self.held_beyond(who) >= self.caps.instances.into(),
            held => u32::from(held) >= self.caps.instances,
        }
    }

    /// Counts one instance more, or with -1 one fewer, beyond what a row can.
    #[cold]
    #[inline(never)]
    pub(crate) fn count_beyond(&mut self, who: Entity, change: i16) {
        match self.held_beyond(who) + i64::from(change) {
            -1 => self.entities[who].held -= 1,
            beyond => self.set_cell(who, Cell::Held, 0, (beyond > 0).then_some([beyond, 0])),
        }
    }

    #[cold]
    fn held_beyond(&self, who: Entity) -> i64 {
        self.cell(who, Cell::Held, 0).map_or(0, |[count, _]| count)
    }
}
