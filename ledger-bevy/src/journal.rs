//! The journal as messages.

use bevy_ecs::prelude::*;
use ledger_runtime::{Catalog, Entry, What};

use crate::Ledger;

/// One entry of the world's journal. Each is sent once, in the journal's order.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Happened<C: Catalog> {
    /// What happened.
    pub entry: Entry<C>,
    /// The Bevy entity that was linked to the entry's actor when this was sent.
    pub actor: Option<Entity>,
    /// The same for its target. Either may have been despawned since.
    pub target: Option<Entity>,
}

pub(crate) fn send<C: Catalog>(
    mut commands: Commands,
    mut ledger: ResMut<Ledger<C>>,
    mut messages: MessageWriter<Happened<C>>,
) {
    let Ledger { world, links, orphans, .. } = ledger.bypass_change_detection();
    // The game may have assigned a loaded world, whose journal is off.
    world.set_journal(true);
    for entry in world.drain_journal() {
        let [actor, target] = [entry.actor, entry.target].map(|id| links.get(&id).copied());
        messages.write(Happened { entry, actor, target });
        if entry.what == What::Left {
            orphans.extend(target);
        }
    }
    for orphan in orphans.drain(..) {
        commands.entity(orphan).try_despawn();
    }
}
