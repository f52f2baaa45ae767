//! The limits that a game can set: on what content makes and applies, and on the journal.

use super::{View, World};
use crate::catalog::Catalog;

impl<C: Catalog> World<C> {
    /// Sets [`instance_limit`](View::instance_limit). Nothing that is held already is removed.
    pub fn set_instance_limit(&mut self, most: u32) {
        self.view.engine.state.caps.instances = most;
    }

    /// Sets [`entity_limit`](View::entity_limit). Nobody who is in the world already is removed.
    pub fn set_entity_limit(&mut self, most: u32) {
        self.view.engine.state.caps.entities = most;
    }

    /// Lets the journal hold only so many entries, or with `None`, any number, as it does in a new
    /// or a loaded world. Once it is full, it leaves out all that follows until it is drained.
    pub fn set_journal_limit(&mut self, most: Option<usize>) {
        self.view.engine.journal.set_limit(most.unwrap_or(usize::MAX));
    }

    /// How many entries the journal has left out since it was last drained, because it was full.
    pub fn journal_overflow(&self) -> u64 {
        self.view.engine.journal.left_out()
    }
}

impl<C: Catalog> View<'_, C> {
    /// The count of instances at which content's `apply` gives a holder no more, and records a
    /// fault. It is 25,000 unless it is set, and is saved. It never stops the game's own calls.
    pub fn instance_limit(&self) -> u32 {
        self.engine.caps.instances
    }

    /// The count of entities, living or dead, at which content's `make` makes no more, and records
    /// a fault. It is 250,000 unless it is set, and is saved. It never stops the game's own calls.
    pub fn entity_limit(&self) -> u32 {
        self.engine.caps.entities
    }
}
