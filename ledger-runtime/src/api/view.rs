//! Reading a world: its entities, stats and pools.

use alloc::vec::Vec;
use core::fmt;

use super::ArchetypeStruct;
use crate::engine::{Context, Who};
use crate::store::Status;
use crate::{Catalog, Entity, Entry, Gone, Group, Id, Named, Num, Tags, Ticks, Wait};

/// Everything that can be read of a world. A [`World`](crate::World) derefs to one, and a preview
/// is one.
///
/// Reading changes nothing and uses no dice. An id that names no entity reads as `None`, `false` or
/// empty. An entity that has left counts as dead, and reads as it last stood for as long as an
/// effect names it as source.
pub struct View<'w, C: Catalog> {
    pub(crate) cx: Context<'w, C>,
}

impl<C: Catalog> View<'_, C> {
    /// The time since the world began.
    #[inline]
    pub fn now(&self) -> Ticks<C> {
        Ticks::new(self.cx.globals.now)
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
        let who = self.cx.present(entity)?;
        (self.cx.archetype(who) == A::ARCHETYPE).then_some(Id::new(entity))
    }

    /// Whether an entity is in the world, alive or dead.
    #[inline]
    pub fn contains(&self, entity: impl Into<Entity>) -> bool {
        self.cx.present(entity.into()).is_some()
    }

    /// Every entity in the world, alive or dead, in the order in which they were made.
    pub fn entities(&self) -> Vec<Entity> {
        let mut present: Vec<_> =
            (0..self.cx.entities.len()).map(Who).filter(|&who| !self.cx.has_left(who)).collect();
        present.sort_unstable_by_key(|&who| self.cx.row(who).birth);
        present.into_iter().map(|who| self.cx.id(who)).collect()
    }

    /// The living entities, in the order in which they were made.
    pub fn living(&self) -> Vec<Entity> {
        let mut entities = self.entities();
        entities.retain(|&entity| self.is_alive(entity));
        entities
    }

    /// A group of an entity's, in the order in which its members were made.
    pub fn group(&self, of: impl Into<Entity>, group: Group) -> Vec<Entity> {
        let Some(of) = self.who(of) else { return Vec::new() };
        let mut entities = self.entities();
        entities.retain(|member| self.cx.is_in(group, of, Who(member.slot)));
        entities
    }

    /// An entity's archetype.
    #[inline]
    pub fn archetype(&self, entity: impl Into<Entity>) -> Option<C::Archetype> {
        self.who(entity).map(|who| self.cx.archetype(who))
    }

    /// Whether an entity is in the world and alive.
    #[inline]
    pub fn is_alive(&self, entity: impl Into<Entity>) -> bool {
        self.cx.remembered_row(entity.into()).is_some_and(|row| !row.status.has(Status::DEAD))
    }

    /// Whether an entity is casting or channelling.
    #[inline]
    pub fn is_busy(&self, entity: impl Into<Entity>) -> bool {
        self.who(entity).is_some_and(|who| self.cx.is_busy(who))
    }

    /// An entity's team, which is 0 if it has none.
    #[inline]
    pub fn team(&self, entity: impl Into<Entity>) -> Option<u32> {
        self.who(entity).map(|who| self.cx.row(who).team)
    }

    /// Whether an entity's archetype, or an effect that it holds, has a tag.
    pub fn has_tag(&self, entity: impl Into<Entity>, tag: C::Tag) -> bool {
        self.who(entity).is_some_and(|who| self.cx.has_tag(who, tag))
    }

    /// A stat, with its modifiers.
    #[inline]
    pub fn stat(&self, entity: impl Into<Entity>, stat: C::Stat) -> Option<Num> {
        self.cx.remembered_row(entity.into()).map(|row| row.stats.as_ref()[stat.index()])
    }

    /// A stat, with those of its `having` modifiers too that match some tags.
    pub fn stat_tagged(
        &self,
        entity: impl Into<Entity>,
        stat: C::Stat,
        tags: Tags<C>,
    ) -> Option<Num> {
        self.who(entity).map(|who| self.cx.overlay().stat_tagged(who, stat, tags))
    }

    /// A stat's base.
    pub fn base(&self, entity: impl Into<Entity>, stat: C::Stat) -> Option<Num> {
        self.who(entity).map(|who| self.cx.base(who, stat))
    }

    /// A pool's value, or `None` if the entity lacks it. Every entity has every item.
    #[inline]
    pub fn pool(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Num> {
        self.cx.held_pool(self.who(entity)?, pool)
    }

    /// A pool's min, or `None` if the entity lacks it.
    pub fn pool_min(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Num> {
        let who = self.who(entity)?;
        self.cx.held_pool(who, pool).map(|_| self.cx.pool_min(who, pool))
    }

    /// A pool's max, or `None` if the entity lacks it or it has no max.
    #[inline]
    pub fn pool_max(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Num> {
        let who = self.who(entity)?;
        self.cx
            .held_pool(who, pool)
            .and(C::pool_max(&self.cx, who, pool))
            .map(|_| self.cx.pool_max(who, pool))
    }

    /// The wait for a pool's next refill, while its timer runs.
    pub fn refill(&self, entity: impl Into<Entity>, pool: C::Pool) -> Option<Wait<C>> {
        let timer = self.cx.running_refill(self.who(entity)?, pool)?;
        Some(Wait::new(timer.due.saturating_sub(self.cx.globals.now), timer.period))
    }

    /// The journal's entries since it was last drained. A preview of a world whose journal is on
    /// has those of its own act.
    pub fn journal(&self) -> &[Entry<C>] {
        &self.cx.journal.entries
    }

    /// Runs a routine that changes nothing.
    #[doc(hidden)]
    pub fn with_rules<T>(&self, run: impl FnOnce(&mut Context<'_, C>) -> T) -> T {
        run(&mut self.cx.overlay())
    }

    #[inline]
    pub(crate) fn who(&self, entity: impl Into<Entity>) -> Option<Who> {
        self.cx.remembered(entity.into())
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
