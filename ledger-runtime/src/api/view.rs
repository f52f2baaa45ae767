//! Reading a world: its entities, stats and pools.

use alloc::vec::Vec;
use core::fmt;

use super::ArchetypeStruct;
use crate::catalog::{Catalog, Named};
use crate::journal::Entry;
use crate::state::Group;
use crate::steps::Engine;
use crate::store::Status;
use crate::values::{Entity, Gone, Id, Num, Tags, Ticks, Wait};

/// Everything that can be read of a world. A [`World`](crate::World) derefs to one, and a preview
/// is one.
///
/// Reading changes nothing and uses no dice. An id that names no entity reads as `None`, `false` or
/// empty. An entity that has left counts as dead, and reads as it last stood for as long as an
/// effect names it as source.
pub struct View<'w, C: Catalog> {
    pub(crate) engine: Engine<'w, C>,
}

impl<C: Catalog> View<'_, C> {
    /// The time since the world began.
    #[inline]
    pub fn now(&self) -> Ticks<C> {
        Ticks::new(self.engine.now())
    }

    /// An entity's own pools, as its archetype's struct.
    #[inline]
    pub fn get<A: ArchetypeStruct<Catalog = C>>(&self, id: Id<A>) -> Result<A, Gone> {
        let entity = id.entity();
        self.typed::<A>(entity).map(|_| A::read(self, entity)).ok_or(Gone { entity })
    }

    /// The typed id of an entity, if it is in the world and its archetype is `A`.
    #[inline]
    pub fn typed<A: ArchetypeStruct<Catalog = C>>(&self, entity: Entity) -> Option<Id<A>> {
        (self.contains(entity) && self.engine.archetype(entity) == A::ARCHETYPE)
            .then_some(Id::new(entity))
    }

    /// Whether an entity is in the world, alive or dead.
    #[inline]
    pub fn contains(&self, entity: impl Into<Entity>) -> bool {
        self.engine.entities.is_present(entity.into())
    }

    /// Every entity in the world, alive or dead, in the order in which they were made.
    pub fn entities(&self) -> Vec<Entity> {
        let mut present: Vec<_> =
            self.engine.entities.ids().filter(|&who| self.contains(who)).collect();
        self.engine.sort_by_birth(&mut present);
        present
    }

    /// The living entities, in the order in which they were made.
    pub fn living(&self) -> Vec<Entity> {
        let mut entities = self.entities();
        entities.retain(|&entity| self.is_alive(entity));
        entities
    }

    /// A group of an entity's, in the order in which its members were made.
    pub fn group(&self, of: impl Into<Entity>, group: Group) -> Vec<Entity> {
        let mut members = Vec::new();
        self.group_into(of, group, &mut members);
        members
    }

    /// The same, in place of what a list held. It allocates nothing once the list has grown to size.
    pub fn group_into(&self, of: impl Into<Entity>, group: Group, members: &mut Vec<Entity>) {
        members.clear();
        if let Some(of) = self.who(of) {
            self.engine.push_group(group, of, self.engine.entities[of].team, members);
        }
    }

    /// An entity's archetype.
    #[inline]
    pub fn archetype(&self, entity: impl Into<Entity>) -> Option<C::Archetype> {
        self.who(entity).map(|who| self.engine.archetype(who))
    }

    /// Whether an entity is in the world and alive.
    #[inline]
    pub fn is_alive(&self, entity: impl Into<Entity>) -> bool {
        self.engine.entities.is_without(entity.into(), Status::DEAD)
    }

    /// Whether an entity is casting or channelling.
    #[inline]
    pub fn is_busy(&self, entity: impl Into<Entity>) -> bool {
        self.who(entity).is_some_and(|who| self.engine.is_busy(who))
    }

    /// An entity's team, which is 0 if it has none.
    #[inline]
    pub fn team(&self, entity: impl Into<Entity>) -> Option<u32> {
        self.who(entity).map(|who| self.engine.entities[who].team)
    }

    /// Whether an entity's archetype, or an effect that it holds, has a tag.
    pub fn has_tag(&self, entity: impl Into<Entity>, tag: C::Tag) -> bool {
        self.who(entity).is_some_and(|who| self.engine.has_tag(who, tag))
    }

    /// A stat, with its modifiers.
    #[inline]
    pub fn stat(&self, entity: impl Into<Entity>, stat: C::Stat) -> Option<Num> {
        self.engine.entities.remembered(entity.into()).map(|row| row.stats.as_ref()[stat.index()])
    }

    /// A stat, with those of its `having` modifiers too that match some tags.
    pub fn stat_tagged(
        &self,
        entity: impl Into<Entity>,
        stat: C::Stat,
        tags: Tags<C>,
    ) -> Option<Num> {
        self.who(entity).map(|who| self.engine.add_up(who, stat, tags, &mut Vec::new()))
    }

    /// A stat's base.
    pub fn base(&self, entity: impl Into<Entity>, stat: C::Stat) -> Option<Num> {
        self.who(entity).map(|who| self.engine.base(who, stat))
    }

    /// A pool's value, or `None` if the entity lacks it. Every entity has every item.
    #[inline]
    pub fn pool(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Num> {
        self.engine.held_pool(self.who(entity)?, pool)
    }

    /// A pool's min, or `None` if the entity lacks it.
    pub fn pool_min(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Num> {
        let who = self.who(entity)?;
        self.engine.held_pool(who, pool).map(|_| self.engine.min_of(who, pool))
    }

    /// A pool's max, or `None` if the entity lacks it or it has no max.
    #[inline]
    pub fn pool_max(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Num> {
        let who = self.who(entity).filter(|_| C::pool(pool).max.is_some())?;
        self.engine.held_pool(who, pool).map(|_| self.engine.max_of(who, pool))
    }

    /// The wait for a pool's next refill, while its timer runs.
    pub fn refill(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Wait<C>> {
        let timer = self.engine.refill_timer(self.who(entity)?, pool);
        self.engine.timers.wait(timer).map(|(left, period)| Wait::new(left, period))
    }

    /// The journal's entries since it was last drained. A preview of a world whose journal is on
    /// has those of its own act.
    pub fn journal(&self) -> &[Entry<C>] {
        self.engine.journal.entries()
    }

    /// Runs a routine that changes nothing.
    #[doc(hidden)]
    pub fn with_rules<T>(&self, run: impl FnOnce(&mut Engine<'_, C>) -> T) -> T {
        run(&mut self.engine.overlay())
    }

    #[inline]
    pub(crate) fn who(&self, entity: impl Into<Entity>) -> Option<Entity> {
        self.engine.remembered(entity.into())
    }

    pub(super) fn for_preview(&self) -> View<'_, C> {
        let mut engine = self.engine.overlay();
        engine.journal.is_on = self.engine.journal.is_on;
        View { engine }
    }
}

impl<C: Catalog> fmt::Debug for View<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("World");
        fields
            .field("now", &self.now())
            .field("entities", &self.entities().len())
            .finish_non_exhaustive()
    }
}
