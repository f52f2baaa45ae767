//! Changing teams.

use super::happening::mention;
use super::{Engine, aura, hearing, instance, live};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::store::Marks;
use crate::values::{Entity, Num};

/// An owned thing has its owner's team, and no other.
pub fn set_team<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, team: Num) {
    let (ties, new) = (world.ties(who), team.to_i64().clamp(0, u32::MAX.into()) as u32);
    if world.has_left(who)
        || new == world.entities[who].team
        || (ties.is_thing && ties.owner != Entity::NOBODY)
    {
        return;
    }
    mention(world, What::SetTeam, who, who, new.into());
    let first_moved = world.scratch.moved.len();
    world.stale.hold_pools();
    change_team(world, who, new);
    live::let_pools_fit(world);
    aura::run_moved_blocks_deeper(world, first_moved);
}

/// Its things follow it, and theirs. The blocks of auras are left in `moved`.
pub(super) fn change_team<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, new: u32) {
    let first = world.scratch.entities.len();
    world.scratch.entities.push(who);
    while world.scratch.entities.len() > first
        && let Some(who) = world.scratch.entities.pop()
    {
        if world.entities[who].team != new {
            change_own_team(world, who, new);
            let (state, stack) = (&world.state, &mut world.scratch.entities);
            state.visit_owned(who, |owned| {
                stack.extend(state.ties(owned).is_thing.then_some(owned))
            });
        }
    }
}

fn change_own_team<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, new: u32) {
    let old = world.entities[who].team;
    for (is_listed, team) in [(false, old), (true, new)] {
        world.state.entities[who].team = team;
        world.state.list_as_member(who, is_listed);
        instance::for_each_held(
            world,
            (who, C::HOMES),
            |_, info| info.overhears.len() + info.auras.len() > 0,
            |world, me| {
                hearing::list_as_listener(world, me, is_listed);
                aura::list_as_giver(
                    world,
                    me,
                    is_listed && world.instances[me].marks.has(Marks::GIVING),
                );
            },
        );
    }
    if world.is_alive(who) {
        aura::follow_change_of_team(world, who, old);
    }
    live::status_changed(world, who);
}
