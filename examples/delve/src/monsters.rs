//! How monsters choose: each legal act is tried on a clone, and the catalog scores the result.

use crate::rules::{Ability, Entity, Num, Ticks, World, routines};
use crate::run::target_lists;

/// Long enough for a cast to land and for poison to bite.
pub(crate) const FORESIGHT: Ticks = Ticks::new(2);

/// A bound on one turn, in case the catalog ever gives a monster an act that is free.
const MOST_ACTS: usize = 8;

/// Acts until the monster can do no more. `scratch` is overwritten.
pub(crate) fn take_turn(world: &mut World, monster: Entity, scratch: &mut World) {
    for _ in 0..MOST_ACTS {
        let Some((ability, targets)) = best_act(world, monster, scratch) else { return };
        world.act_untyped(monster, ability, targets).expect("it was done on the clone");
    }
}

fn best_act(world: &World, monster: Entity, scratch: &mut World) -> Option<(Ability, Vec<Entity>)> {
    let mut best: Option<(Num, Ability, Vec<Entity>)> = None;
    for ability in world.abilities(monster) {
        for targets in target_lists(world, monster, ability) {
            if world.check(monster, ability, &targets).is_err() {
                continue;
            }
            scratch.clone_from(world);
            scratch.set_journal(false);
            scratch.act_untyped(monster, ability, &targets).expect("it passed its check");
            let at_once = routines::outlook(scratch, monster)?;
            scratch.advance(FORESIGHT);
            let score = at_once + routines::outlook(scratch, monster)?;
            if best.as_ref().is_none_or(|(highest, ..)| score > *highest) {
                best = Some((score, ability, targets));
            }
        }
    }
    best.map(|(_, ability, targets)| (ability, targets))
}
