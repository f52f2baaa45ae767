//! Changing teams, and the loops over groups.

use super::frames::Act;
use super::happening::mention;
use super::limits::Flow;
use super::{Engine, aura, hearing, instance, live};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::state::Group;
use crate::store::Marks;
use crate::values::{Entity, Num};

pub fn set_team<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, team: Num) {
    let (old, new) = (world.entities[who].team, team.to_i64().clamp(0, u32::MAX.into()) as u32);
    if world.has_left(who) || new == old {
        return;
    }
    mention(world, What::SetTeam, who, who, new.into());
    let first_moved = world.scratch.moved.len();
    world.stale.hold_pools();
    for (is_listed, team) in [(false, old), (true, new)] {
        world.state.entities[who].team = team;
        world.state.list_as_member(who, is_listed && world.state.is_alive(who));
        instance::for_each_held(
            world,
            who,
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
    live::let_pools_fit(world);
    aura::run_moved_blocks_deeper(world, first_moved);
}

/// The members that a loop has yet to visit, which lie on the stack of entities.
#[derive(Debug)]
pub struct Members {
    first: usize,
    next: usize,
    end: usize,
    with_dead: bool,
}

pub fn members<C: Catalog>(world: &mut Engine<'_, C>, group: Group, of: Entity) -> Members {
    let first = world.scratch.entities.len();
    world.state.push_group(group, of, world.state.entities[of].team, &mut world.scratch.entities);
    Members { first, next: first, end: world.scratch.entities.len(), with_dead: false }
}

pub fn living<C: Catalog>(world: &mut Engine<'_, C>) -> Members {
    let first = world.scratch.entities.len();
    world.state.push_group(Group::All, Entity::from_bits(u64::MAX), 0, &mut world.scratch.entities);
    Members { first, next: first, end: world.scratch.entities.len(), with_dead: false }
}

pub fn targets<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>) -> Members {
    let first = world.scratch.entities.len();
    for place in 0..act.target_count {
        world.scratch.entities.push(act.target_at(world, place));
    }
    let with_dead = C::ability(act.ability).aim.dead;
    Members { first, next: first, end: world.scratch.entities.len(), with_dead }
}

impl Members {
    /// The next member that has not died since the loop began. Its turn counts as a statement.
    #[inline]
    #[track_caller]
    pub fn next<C: Catalog>(&mut self, world: &mut Engine<'_, C>) -> Flow<Option<Entity>> {
        while self.next < self.end {
            let member = world.scratch.entities[self.next];
            self.next += 1;
            if self.with_dead || world.is_alive(member) {
                let turn = world.step();
                turn.inspect_err(|_| world.scratch.entities.truncate(self.first))?;
                return Ok(Some(member));
            }
        }
        world.scratch.entities.truncate(self.first);
        Ok(None)
    }

    /// One of the members that pass a test, by a roll. Its turn counts as a statement.
    #[track_caller]
    pub fn one<C: Catalog>(
        self,
        world: &mut Engine<'_, C>,
        mut passes: impl FnMut(&mut Engine<'_, C>, Entity) -> Flow<bool>,
    ) -> Flow<Option<Entity>> {
        let mut count = 0;
        for place in self.first..self.end {
            let member = world.scratch.entities[place];
            if (self.with_dead || world.is_alive(member)) && passes(world, member)? {
                world.scratch.entities[self.first + count] = member;
                count += 1;
            }
        }
        let chosen =
            (count > 0).then(|| world.scratch.entities[self.first + world.state.dice.pick(count)]);
        world.scratch.entities.truncate(self.first);
        if chosen.is_some() {
            world.step()?;
        }
        Ok(chosen)
    }
}

/// The turns that a `repeat` has left.
pub struct Turns(i64);

impl Turns {
    #[inline]
    pub fn of(count: Num) -> Self {
        Self(count.to_i64())
    }

    /// Whether there is another. It counts as a statement.
    #[inline]
    #[track_caller]
    pub fn next<C: Catalog>(&mut self, world: &mut Engine<'_, C>) -> Flow<bool> {
        self.0 -= 1;
        if self.0 >= 0 {
            world.step()?;
        }
        Ok(self.0 >= 0)
    }
}
