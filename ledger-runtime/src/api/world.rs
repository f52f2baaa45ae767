//! A world, and what changes it.

use alloc::vec::Drain;
use core::fmt;
use core::ops::Deref;

use super::{ArchetypeStruct, GrantedTo, Setup, Targets, View};
use crate::catalog::Catalog;
use crate::dice::Dice;
use crate::fault::Fault;
use crate::journal::Entry;
use crate::state::State;
use crate::steps::act::{self, Attempt};
use crate::steps::frames::AbilityCall;
use crate::steps::making::Making;
use crate::steps::refusal::Refusal;
use crate::steps::{Engine, change, group, leaving, life, live, tick};
use crate::values::{Entity, Gone, Id, Num, Ticks};

/// The entities of one game, with their effects, its time and its dice.
///
/// It is `Clone`, `Send` and `Sync`, and has no global state. Everything that reads it is on
/// [`View`], which it derefs to. `clone_from` allocates nothing once the copy has grown to size.
pub struct World<C: Catalog> {
    pub(crate) view: View<'static, C>,
}

impl<C: Catalog> World<C> {
    /// An empty world, whose dice follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { view: View { engine: Engine::new(State::new(seed)) } }
    }

    /// Starts the dice afresh from `seed`. An AI does this to its clone, so that it cannot foresee
    /// the real world's rolls.
    pub fn reseed(&mut self, seed: u64) {
        self.view.engine.state.dice = Dice::new(seed, [0; 3]);
    }

    /// Makes an entity with no team.
    pub fn make<A: ArchetypeStruct<Catalog = C>>(&mut self) -> Id<A> {
        self.make_with(Setup::new())
    }

    /// Makes an entity on a team, or a trader with a look.
    pub fn make_with<A: ArchetypeStruct<Catalog = C>>(&mut self, setup: Setup) -> Id<A> {
        Id::new(self.make_untyped(A::ARCHETYPE, setup))
    }

    /// Makes an entity of an archetype that is chosen as the game runs.
    pub fn make_untyped(&mut self, archetype: C::Archetype, setup: Setup) -> Entity {
        let making = Making::of(archetype).team(setup.team).look(setup.look);
        self.make_from(making).unwrap_or(Entity::NOBODY)
    }

    /// Takes an entity out of the world. The things in its piles go with it, and its auras lapse.
    /// `after Leave` rules hear it, and none of its own `on end` blocks runs.
    pub fn leave(&mut self, entity: impl Into<Entity>) -> Result<(), Gone> {
        self.change(entity.into(), leaving::leave_at_once)
    }

    /// Uses an ability, or starts its cast. `targets` is `()`, an id, or a list of ids.
    ///
    /// It does not compile for an ability that the archetype can never be granted.
    #[inline]
    pub fn act<A, B>(
        &mut self,
        actor: Id<A>,
        ability: B,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>>
    where
        B: GrantedTo<A> + Into<AbilityCall<C>>,
    {
        self.act_untyped(actor, ability, targets)
    }

    /// Uses an ability that is chosen as the game runs, as by a hotbar or an AI.
    #[inline]
    pub fn act_untyped(
        &mut self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>> {
        act::act(
            &mut self.view.engine,
            actor.into(),
            ability.into(),
            targets.entities(),
            Attempt::Use,
        )
    }

    /// Runs the Hits of an ability that `travels`, when its projectile strikes. There is no check,
    /// and targets that are dead or gone are passed over. For any other ability it does nothing.
    pub fn land(
        &mut self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<(), Gone> {
        let call = ability.into();
        let travels = self.travels(call.ability());
        self.change(actor.into(), |world, actor| {
            if travels {
                act::land(world, actor, call, targets.entities());
            }
        })
    }

    /// Moves time on. One long advance equals many short ones, and costs only what falls due.
    #[inline]
    pub fn advance(&mut self, time: Ticks<C>) {
        tick::advance(&mut self.view.engine, time.whole());
    }

    /// Brings a dead entity to life, with so much in its life pool.
    pub fn revive(&mut self, entity: impl Into<Entity>, life: impl Into<Num>) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| life::revive(world, who, life.into()))
    }

    /// Sets a stat's base, which from then on no longer follows the content.
    pub fn set_base(
        &mut self,
        entity: impl Into<Entity>,
        stat: C::Stat,
        base: impl Into<Num>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| live::set_base(world, who, stat, base.into()))
    }

    /// Sets a pool, within its bounds. It is no happening, and never kills.
    #[inline]
    pub fn set_pool(
        &mut self,
        entity: impl Into<Entity>,
        pool: C::Pool,
        value: impl Into<Num>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| change::set_pool(world, who, pool, value.into()))
    }

    /// Moves an entity to a team, or with 0 to none. Auras follow.
    pub fn set_team(
        &mut self,
        entity: impl Into<Entity>,
        team: impl Into<Num>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| group::set_team(world, who, team.into()))
    }

    /// Turns the journal on or off. It is off in a new or a loaded world. While it is on, it grows
    /// until it is drained, or reaches [its limit](Self::set_journal_limit). Turning it off drops
    /// its entries.
    pub fn set_journal(&mut self, is_on: bool) {
        self.view.engine.journal.is_on = is_on;
        if !is_on {
            self.drain_journal();
        }
    }

    /// Takes the journal's entries, and keeps its buffer for the next.
    pub fn drain_journal(&mut self) -> Drain<'_, Entry<C>> {
        self.view.engine.journal.drain()
    }

    /// The faults since they were last drained. Only the first 256 are kept, and none are saved.
    pub fn faults(&self) -> &[Fault] {
        &self.view.engine.limits.faults
    }

    /// Takes the faults.
    pub fn drain_faults(&mut self) -> Drain<'_, Fault> {
        self.view.engine.limits.faults.drain(..)
    }

    /// Makes changing calls, and if they give an error, takes back all that they did. That costs only
    /// as much as they touched. They must not drain the journal or the faults.
    #[doc(hidden)]
    pub fn tentatively<T, E>(
        &mut self,
        calls: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let lengths = (self.journal().len(), self.faults().len(), self.journal_overflow());
        let before = self.view.engine.state.begin();
        let result = calls(self);
        let engine = &mut self.view.engine;
        engine.state.end(before, result.is_ok());
        if result.is_err() {
            engine.journal.go_back(lengths.0, lengths.2);
            engine.limits.faults.truncate(lengths.1);
        }
        result
    }

    /// Runs what a block could, for the steps of plays.
    #[doc(hidden)]
    pub fn with_rules_mut<T>(&mut self, run: impl FnOnce(&mut Engine<'_, C>) -> T) -> T {
        let result = run(&mut self.view.engine);
        self.view.engine.finish();
        result
    }

    /// One call from the game on an entity that is in the world.
    #[inline(always)]
    pub(crate) fn change<T>(
        &mut self,
        entity: Entity,
        change: impl FnOnce(&mut Engine<'static, C>, Entity) -> T,
    ) -> Result<T, Gone> {
        let world = &mut self.view.engine;
        if !world.entities.is_present(entity) {
            return Err(Gone { entity });
        }
        let result = change(world, entity);
        world.finish();
        Ok(result)
    }
}

impl<C: Catalog> Deref for World<C> {
    type Target = View<'static, C>;

    #[inline]
    fn deref(&self) -> &View<'static, C> {
        &self.view
    }
}

impl<C: Catalog> Clone for World<C> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(0);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let (engine, other) = (&mut self.view.engine, &other.view.engine);
        engine.state.copy_from(&other.state);
        engine.dialogue = None;
        engine.limits.resume();
        engine.journal.copy_from(&other.journal);
        engine.limits.faults.clone_from(&other.limits.faults);
    }
}

/// The world of seed 0.
impl<C: Catalog> Default for World<C> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<C: Catalog> fmt::Debug for World<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view.fmt(formatter)
    }
}
