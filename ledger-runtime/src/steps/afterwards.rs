//! The queue of `afterwards` blocks.
//!
//! Each block of a catalog is a closure of a type of its own, and has a queue of that type. So
//! queueing one allocates nothing once that has grown to size.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::panic::AssertUnwindSafe;

use super::Engine;
use super::frames::Act;
use super::happening::Happening;
use super::kinds::Happens;
use super::limits::Flow;
use crate::catalog::Catalog;
use crate::probe::{Note, note};
use crate::values::Entity;

/// An act whose targets start here or beyond has them in `Queue::targets`.
pub(super) const KEPT: u32 = 1 << 31;

pub(crate) struct Queue<C: Catalog> {
    /// For each block, its subject and the function that runs the next one of its type.
    turns: VecDeque<(Entity, Turn<C>)>,
    blocks: BTreeMap<TypeId, AssertUnwindSafe<Box<dyn Any + Send + Sync>>>,
    pub(super) targets: Vec<Entity>,
}

type Turn<C> = fn(&mut Engine<'_, C>, Entity);

impl<C: Catalog> Queue<C> {
    pub(super) const fn new() -> Self {
        Self { turns: VecDeque::new(), blocks: BTreeMap::new(), targets: Vec::new() }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    fn of_type<B: Send + Sync + 'static>(&mut self) -> &mut VecDeque<B> {
        let new = || AssertUnwindSafe(Box::new(VecDeque::<B>::new()) as _);
        let blocks = self.blocks.entry(TypeId::of::<B>()).or_insert_with(new);
        blocks.downcast_mut().expect("each is found by its own type")
    }
}

pub fn afterwards<C: Catalog, B>(world: &mut Engine<'_, C>, subject: Entity, block: B)
where
    B: FnOnce(&mut Engine<'_, C>) -> Flow + Send + Sync + 'static,
{
    world.scratch.afterwards.of_type().push_back(block);
    world.scratch.afterwards.turns.push_back((subject, |world, subject| {
        let block = world.scratch.afterwards.of_type::<B>().pop_front();
        if let Some(block) = block.filter(|_| !world.has_left(subject)) {
            note::<C>(|| Note::Afterwards);
            _ = block(world);
            note::<C>(|| Note::Finished);
        }
    }));
}

#[inline(never)]
pub(super) fn run_queued<C: Catalog>(world: &mut Engine<'_, C>) {
    while let Some((subject, run)) = world.scratch.afterwards.turns.pop_front() {
        run(world, subject);
        // A loop that was stopped has left its members behind.
        world.scratch.entities.clear();
    }
    world.scratch.afterwards.targets.clear();
}

impl<C: Catalog> Act<C> {
    /// The same, with targets that outlast it.
    pub fn kept(&self, world: &mut Engine<'_, C>) -> Self {
        let Some(first) = self.stacked.filter(|&first| first < KEPT) else { return *self };
        let (stack, kept) = (&world.scratch.entities, &mut world.scratch.afterwards.targets);
        let targets = &stack[first as usize..][..self.target_count as usize];
        // The hits of one act share a copy.
        if !kept.ends_with(targets) {
            kept.extend(targets);
        }
        Self { stacked: Some(KEPT + (kept.len() - targets.len()) as u32), ..*self }
    }
}

impl<C: Catalog, K: Happens<C>> Happening<C, K> {
    pub fn kept(&self, world: &mut Engine<'_, C>) -> Self {
        let mut kept = *self;
        if let Some(act) = kept.details.act() {
            *act = act.kept(world);
        }
        kept
    }
}
