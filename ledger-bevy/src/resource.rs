//! The world as a resource.

use std::collections::BTreeMap;
use std::mem;
use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::Entity;
use bevy_ecs::resource::Resource;
use ledger_runtime::{Catalog, Entity as LedgerEntity, World};

/// The Ledger [`World`] of the catalog `C`, which it derefs to.
///
/// The plugin keeps the world's journal on, and drains it. Faults are left for the game to drain.
#[derive(Resource, Debug)]
pub struct Ledger<C: Catalog> {
    pub(crate) world: World<C>,
    /// Ordered, so that entities are despawned in the same order in every run.
    pub(crate) links: BTreeMap<LedgerEntity, Entity>,
    /// Bevy entities whose Ledger entity is gone, until they are despawned.
    pub(crate) orphans: Vec<Entity>,
    /// How often the world has been replaced, which outdates what was seen of it.
    pub(crate) replacements: u64,
}

impl<C: Catalog> Ledger<C> {
    /// The Bevy entity that has the [`Link`](crate::Link) to a Ledger entity.
    pub fn linked(&self, id: impl Into<LedgerEntity>) -> Option<Entity> {
        self.links.get(&id.into()).copied()
    }

    /// Goes on in a load or a clone of this world, or in an empty one, and returns the old world.
    ///
    /// Links to entities that the new world has are kept, and the other linked entities are
    /// despawned. Journal entries that either world holds at this moment are not sent.
    pub fn replace(&mut self, mut world: World<C>) -> World<C> {
        world.drain_journal();
        world.set_journal(true);
        // These are cut now, because the new world may give the same ids to others.
        let lost = self.links.extract_if(.., |&id, _| !world.contains(id));
        self.orphans.extend(lost.map(|(_, entity)| entity));
        self.replacements += 1;
        mem::replace(&mut self.world, world)
    }

    pub(crate) fn new(seed: u64) -> Self {
        let mut world = World::new(seed);
        world.set_journal(true);
        Self { world, links: BTreeMap::new(), orphans: Vec::new(), replacements: 0 }
    }
}

impl<C: Catalog> Deref for Ledger<C> {
    type Target = World<C>;

    fn deref(&self) -> &World<C> {
        &self.world
    }
}

impl<C: Catalog> DerefMut for Ledger<C> {
    fn deref_mut(&mut self) -> &mut World<C> {
        &mut self.world
    }
}
