//! Saves.
//!
//! A world is captured as a snapshot in which everything is named by text, and the snapshot is
//! encoded. Only `capture` and `restore` know the catalog, so the rest is compiled once.

mod capture;
mod container;
mod error;
mod field;
mod json;
mod restore;
mod snapshot;
mod tuning;

use alloc::string::String;
use alloc::vec::Vec;

pub use error::{Dropped, DroppedKind, LoadError, LoadReport};
pub use tuning::{Numbers, NumbersError, file_of_numbers};

use crate::api::World;
use crate::catalog::{Catalog, Named};

impl<C: Catalog> World<C> {
    /// The whole world as bytes. They load under this catalog and under later editions of it.
    pub fn save(&self) -> Vec<u8> {
        let mut snapshot = capture::world(&self.view.engine);
        // A later edition must tell an item of which none are held from one that is new.
        snapshot.items = capture::items::<C>().iter().map(|item| item.name()).collect();
        container::encode(&snapshot)
    }

    /// The world that was saved, and what the content has lost since. It runs no rules.
    pub fn load(bytes: &[u8]) -> Result<(Self, LoadReport), LoadError> {
        Self::load_tuned(bytes, &Numbers::unchecked(C::NUMBERS))
    }

    /// A hash of all that a save holds, for lockstep games. It is the same for equal worlds on
    /// every machine, whatever their history of clones and loads.
    pub fn checksum(&self) -> u64 {
        container::checksum(&capture::world(&self.view.engine))
    }

    /// All that a save holds as readable JSON, for debugging. It cannot be loaded.
    pub fn to_json(&self) -> String {
        json::text(&capture::world(&self.view.engine))
    }
}
