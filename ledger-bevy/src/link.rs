//! The tie between a Bevy entity and a Ledger entity.

use std::marker::PhantomData;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use ledger_runtime::{Catalog, Entity as LedgerEntity};

use crate::Ledger;

/// Ties its Bevy entity to an entity of the [`Ledger`]. `&link` can be passed wherever the world
/// takes an untyped id.
///
/// - When the Bevy entity is despawned, or loses its link, the Ledger entity leaves the world.
/// - When the Ledger entity leaves the world, or is not in it, the Bevy entity is despawned. One
///   that has only died is still in the world.
/// - A Ledger entity has one link. A new link to it takes the place of the old, which is removed.
///
/// Cloning a Bevy entity does not copy its link.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(immutable, clone_behavior = Ignore, on_insert = tie::<C>, on_discard = cut::<C>)]
pub struct Link<C: Catalog> {
    id: LedgerEntity,
    catalog: PhantomData<C>,
}

impl<C: Catalog> Link<C> {
    /// A link to an entity that the world has made.
    pub fn new(id: impl Into<LedgerEntity>) -> Self {
        Self { id: id.into(), catalog: PhantomData }
    }

    /// The Ledger entity.
    pub fn id(self) -> LedgerEntity {
        self.id
    }
}

impl<C: Catalog> From<&Link<C>> for LedgerEntity {
    fn from(link: &Link<C>) -> Self {
        link.id
    }
}

fn tie<C: Catalog>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&link) = world.get::<Link<C>>(entity) else { return };
    let Some(mut ledger) = world.get_resource_mut::<Ledger<C>>() else { return };
    if !ledger.contains(link.id) {
        ledger.orphans.push(entity);
    } else if let Some(former) = ledger.links.insert(link.id, entity) {
        world.commands().entity(former).try_remove::<Link<C>>();
    }
}

fn cut<C: Catalog>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&Link { id, .. }) = world.get::<Link<C>>(entity) else { return };
    let Some(mut ledger) = world.get_resource_mut::<Ledger<C>>() else { return };
    if ledger.linked(id) != Some(entity) {
        // If it was an orphan, it is one no longer: it is being despawned, untied or tied anew.
        ledger.orphans.retain(|&orphan| orphan != entity);
        return;
    }
    ledger.links.remove(&id);
    // This hook also runs when the same link is inserted again, which only shows afterwards.
    world.commands().queue(move |world: &mut World| {
        if let Some(mut ledger) = world.get_resource_mut::<Ledger<C>>()
            && ledger.linked(id).is_none()
        {
            // It may have left already.
            ledger.leave(id).ok();
        }
    });
}
