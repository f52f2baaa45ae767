//! Loops: over groups and piles, in order, and so many times.

use core::ops::Range;

use super::Engine;
use super::frames::Act;
use super::limits::Flow;
use crate::catalog::Catalog;
use crate::probe::read;
use crate::state::{Area, Group, State, held_at};
use crate::values::{Entity, Num, Point};

/// The members that a loop has yet to visit, which lie on the stack of entities.
pub struct Members<C: Catalog> {
    first: usize,
    next: usize,
    end: usize,
    takes: Takes<C>,
}

/// Which members still get their turn.
#[derive(Clone, Copy)]
enum Takes<C: Catalog> {
    Living,
    Any,
    Fallen,
    Those { of: Entity, pile: C::Pile },
}

#[inline]
pub fn members<C: Catalog>(world: &mut Engine<'_, C>, group: Group, of: Entity) -> Members<C> {
    let first = world.scratch.entities.len();
    if of != Entity::NOBODY {
        world.state.push_group(
            group,
            of,
            world.state.entities[of].team,
            &mut world.scratch.entities,
        );
    }
    Members::of_group(world, first, group)
}

pub fn near<C: Catalog>(
    world: &mut Engine<'_, C>,
    group: Group,
    of: Entity,
    centre: Option<Point>,
    radius: Num,
) -> Members<C> {
    let first = world.scratch.entities.len();
    world.state.push_near((group, of), (centre, radius), &mut world.scratch.entities);
    Members::of_group(world, first, group)
}

pub fn living<C: Catalog>(world: &mut Engine<'_, C>) -> Members<C> {
    let first = world.scratch.entities.len();
    world.state.push_group(Group::All, Entity::NOBODY, 0, &mut world.scratch.entities);
    Members::new(world, first, Takes::Living)
}

pub fn targets<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>) -> Members<C> {
    let first = world.scratch.entities.len();
    for place in 0..act.target_count {
        world.scratch.entities.push(act.target_at(world, place));
    }
    Members::new(
        world,
        first,
        if C::ability(act.ability).aim.dead { Takes::Any } else { Takes::Living },
    )
}

#[inline]
pub fn pile<C: Catalog>(world: &mut Engine<'_, C>, pile: C::Pile, of: Entity) -> Members<C> {
    let first = world.scratch.entities.len();
    world.scratch.entities.extend(world.state.members_of(of, pile));
    Members::new(world, first, Takes::Those { of, pile })
}

impl<C: Catalog> Members<C> {
    #[inline]
    fn new(world: &Engine<'_, C>, first: usize, takes: Takes<C>) -> Self {
        Self { first, next: first, end: world.scratch.entities.len(), takes }
    }

    #[inline]
    fn of_group(world: &Engine<'_, C>, first: usize, group: Group) -> Self {
        Self::new(world, first, if group == Group::Fallen { Takes::Fallen } else { Takes::Living })
    }

    #[must_use]
    pub fn within(mut self, world: &mut Engine<'_, C>, centre: Option<Point>, radius: Num) -> Self {
        let area = Area::<C>::new(centre.map(held_at::<C>), radius);
        _ = self.keep(world, |world, member| {
            Ok(area.zip(world.at(member)).is_some_and(|(area, at)| area.has(at)))
        });
        self
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn count(self, world: &mut Engine<'_, C>) -> Num {
        let count = Num::from(self.places().len());
        self.close(world);
        read::<C>(None, || (["near", "count"], count.into()));
        count
    }

    /// The next member that is still to be taken. Its turn counts as a statement.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn next(&mut self, world: &mut Engine<'_, C>) -> Flow<Option<Entity>> {
        while self.next < self.end {
            let member = world.scratch.entities[self.next];
            self.next += 1;
            if self.takes(world, member) {
                world.step().inspect_err(|_| self.close(world))?;
                return Ok(Some(member));
            }
        }
        self.close(world);
        Ok(None)
    }

    /// One of the members that pass a test, by a roll. Its turn counts as a statement.
    #[track_caller]
    pub fn one(
        mut self,
        world: &mut Engine<'_, C>,
        passes: impl FnMut(&mut Engine<'_, C>, Entity) -> Flow<bool>,
    ) -> Flow<Option<Entity>> {
        self.keep(world, passes)?;
        let count = self.end - self.first;
        let chosen =
            (count > 0).then(|| world.scratch.entities[self.first + world.state.dice.pick(count)]);
        self.close(world);
        if chosen.is_some() {
            world.step()?;
        }
        Ok(chosen)
    }

    /// Leaves only those that pass a test.
    pub fn keep(
        &mut self,
        world: &mut Engine<'_, C>,
        mut passes: impl FnMut(&mut Engine<'_, C>, Entity) -> Flow<bool>,
    ) -> Flow {
        let mut end = self.first;
        for place in self.places() {
            let member = world.scratch.entities[place];
            if self.takes(world, member)
                && passes(world, member).inspect_err(|_| self.close(world))?
            {
                world.scratch.entities[end] = member;
                end += 1;
            }
        }
        self.end = end;
        Ok(())
    }

    /// Sorts them by a key. Ties keep their order.
    pub fn lowest(
        &mut self,
        world: &mut Engine<'_, C>,
        mut key: impl FnMut(&mut Engine<'_, C>, Entity) -> Flow<Num>,
    ) -> Flow {
        let first = world.scratch.keyed.len();
        let keyed = self.places().try_for_each(|place| {
            let member = world.scratch.entities[place];
            key(world, member).map(|key| world.scratch.keyed.push((key, place as u32, member)))
        });
        world.scratch.keyed[first..].sort_unstable();
        for (place, (.., member)) in self.places().zip(world.scratch.keyed.drain(first..)) {
            world.scratch.entities[place] = member;
        }
        keyed.inspect_err(|_| self.close(world))
    }

    pub fn highest(
        &mut self,
        world: &mut Engine<'_, C>,
        mut key: impl FnMut(&mut Engine<'_, C>, Entity) -> Flow<Num>,
    ) -> Flow {
        // Flipping the bits reverses the order, and cannot saturate.
        self.lowest(world, |world, member| {
            key(world, member).map(|key| Num::from_millionths(!key.millionths()))
        })
    }

    pub fn shuffle(&mut self, world: &mut Engine<'_, C>) {
        world.state.dice.shuffle(&mut world.scratch.entities[self.places()]);
    }

    #[inline]
    pub fn up_to(&mut self, most: Num) {
        self.end = self.first + most.to_i64().clamp(0, self.places().len() as i64) as usize;
    }

    #[inline]
    pub(super) fn places(&self) -> Range<usize> {
        self.first..self.end
    }

    #[inline]
    pub(super) fn close(&self, world: &mut Engine<'_, C>) {
        world.scratch.entities.truncate(self.first);
    }

    #[inline]
    fn takes(&self, state: &State<'_, C>, member: Entity) -> bool {
        match self.takes {
            Takes::Living => state.is_alive(member),
            Takes::Any => true,
            Takes::Fallen => state.is_dead(member) && !state.has_left(member),
            Takes::Those { of, pile } => {
                state.is_in_pile(member, pile) && state.ties(member).owner == of
            }
        }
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
