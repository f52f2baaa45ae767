//! Deaths that a `together` block puts off, and that then happen at once.

use super::frames::Cause;
use super::happening::{Happening, close, enter};
use super::kinds::Death;
use super::{Engine, aura, life};
use crate::catalog::Catalog;
use crate::probe::{Note, note};
use crate::store::Status;
use crate::values::Entity;

pub fn start_together<C: Catalog>(world: &mut Engine<'_, C>) {
    world.scratch.together += 1;
}

pub fn end_together<C: Catalog>(world: &mut Engine<'_, C>) {
    world.scratch.together -= 1;
    if world.scratch.together == 0 && !world.scratch.blows.is_empty() {
        let first = take_fatal_blows(world);
        if world.limits.descend::<C>() {
            die_together(world, first);
            world.limits.ascend();
        }
        world.scratch.dying.truncate(first);
    }
}

pub(super) fn put_off<C: Catalog>(world: &mut Engine<'_, C>, blow: Cause<C>, who: Entity) {
    note::<C>(|| Note::PutOff(who));
    if !world.entities[who].status.has(Status::DOOMED) {
        world.state.entities[who].status.set(Status::DOOMED, true);
        world.scratch.blows.push((who, blow));
    }
}

/// Once an entity has been above its min, its next fatal blow counts in place of the last.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn mind_life<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool) {
    if C::USES.together
        && world.scratch.together > 0
        && C::DAMAGE.last() == Some(&pool)
        && !is_spent(world, who)
    {
        world.state.entities[who].status.set(Status::DOOMED, false);
    }
}

fn is_spent<C: Catalog>(world: &Engine<'_, C>, who: Entity) -> bool {
    C::DAMAGE.last().is_none_or(|&life| world.own_pool(who, life) <= world.min_of(who, life))
}

/// Pushes a Death for the last listed blow of each entity, and returns where they start.
fn take_fatal_blows<C: Catalog>(world: &mut Engine<'_, C>) -> usize {
    let first = world.scratch.dying.len();
    for &(who, _) in &world.scratch.blows {
        world.state.entities[who].status.set(Status::DOOMED, true);
    }
    while let Some((who, blow)) = world.scratch.blows.pop() {
        if world.entities[who].status.has(Status::DOOMED) {
            world.state.entities[who].status.set(Status::DOOMED, false);
            let death = life::death(world, blow, who);
            world.scratch.dying.push((death, None));
        }
    }
    world.scratch.dying[first..].reverse();
    first
}

fn die_together<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    let mut end = first;
    for place in first..world.scratch.dying.len() {
        let (blow, _) = world.scratch.dying[place];
        let who = blow.target;
        if world.entities[who].status.has(Status::DEAD | Status::DYING) || !is_spent(world, who) {
            continue;
        }
        let mut death = life::death(world, blow.cause(), who);
        let outer = life::start_dying(world, &mut death);
        if death.prevented {
            life::hear_of_death(world, &mut death);
            world.state.entities[who].status.set(Status::DYING, false);
        } else {
            world.scratch.dying[end] = (death, world.journal.parent);
            end += 1;
        }
        close(world, outer);
    }
    world.scratch.dying.truncate(end);
    let state = &world.state;
    world.scratch.dying.extract_if(first.., |it| state.has_left(it.0.target)).for_each(drop);

    let (died_at, all) = (world.instances.next_age, first..world.scratch.dying.len());
    let who = |world: &Engine<'_, C>, place: usize| world.scratch.dying[place].0.target;
    life::stop_at_once(world, |world| {
        // While they live, so that each loses what the others gave it.
        all.clone().for_each(|place| aura::unlist_all(world, who(world, place)));
        all.clone().for_each(|place| aura::withdraw_all(world, who(world, place)));
        all.clone().for_each(|place| life::fall(world, who(world, place)));
    });
    all.clone().for_each(|place| resume(world, place, life::hear_of_death));
    for place in all.clone() {
        resume(world, place, |world, death| life::end_effects(world, death.target, died_at));
    }
    for place in all {
        let who = who(world, place);
        world.state.entities[who].status.set(Status::DYING, false);
    }
}

/// Takes more steps of a Death, as a part of it.
fn resume<C: Catalog>(
    world: &mut Engine<'_, C>,
    place: usize,
    steps: impl FnOnce(&mut Engine<'_, C>, &mut Happening<C, Death>),
) {
    let (mut death, entry) = world.scratch.dying[place];
    note::<C>(|| Note::ResumedDeath(death.target));
    let outer = enter(world, entry);
    steps(world, &mut death);
    close(world, outer);
}
