//! Placing entities. It is no happening, but auras follow it.

use super::happening::mention;
use super::{Engine, aura, live, radius};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::state::{State, held_at};
use crate::store::At;
use crate::values::{Entity, Num, Point};

/// An entity that is in the world and is not carried, and where it is to be.
pub(crate) type Placing<C> = (Entity, Option<At<C>>);

/// The statement. The game's own call is not journalled, since it may place thousands in each frame.
pub fn place<C: Catalog, const N: usize>(
    world: &mut Engine<'_, C>,
    placed: [(Entity, Option<Point>); N],
) {
    for (who, point) in placed {
        if world.entities.is_present(who) && !world.is_carried(who) {
            let what = if point.is_some() { What::Placed } else { What::Unplaced };
            mention(world, what, who, who, Num::ZERO);
            world.scratch.placings.push((who, point.map(held_at::<C>)));
        }
    }
    place_listed(world);
}

pub fn unplace<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    place(world, [(who, None)]);
}

/// Makes all of the listed placings at once.
pub(crate) fn place_listed<C: Catalog>(world: &mut Engine<'_, C>) {
    let (mut placings, first_moved) =
        (core::mem::take(&mut world.scratch.placings), world.scratch.moved.len());
    world.stale.hold_pools();
    radius::follow_moves(world, placings.iter().map(|placing| placing.0), |world| {
        for &(who, at) in &placings {
            world.state.store_position(who, at);
            if C::USES.radii && world.state.entities.position_at(who.slot()).carries_auras {
                world.scratch.entities.push(who);
            }
        }
    });
    placings.clear();
    world.scratch.placings = placings;
    live::let_pools_fit(world);
    aura::run_moved_blocks_deeper(world, first_moved);
}

/// `change` gives an entity another owner, or none. A thing that is left with none stays where it is.
#[inline]
pub(super) fn change_hands<C: Catalog>(
    world: &mut Engine<'_, C>,
    (who, owner): (Entity, Entity),
    change: impl FnOnce(&mut Engine<'_, C>),
) {
    if !State::<C>::HAS_SPACE || !world.ties(who).is_thing {
        return change(world);
    }
    radius::follow_moves(world, [who].into_iter(), |world| {
        let at = if owner == Entity::NOBODY { world.at(who) } else { None };
        world.state.store_position(who, at);
        change(world);
        // A radius may read the new owner.
        live::mark_readers(world, who, C::owner_readers());
        world.scratch.entities.extend(C::USES.radii.then_some(who));
    });
}
