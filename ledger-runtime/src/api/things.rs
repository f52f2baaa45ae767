//! Owners, piles and things, as a game reads and changes them.

use super::{ArchetypeStruct, Attributed, Setup, Targets, View, World};
use crate::catalog::Catalog;
use crate::state::State;
use crate::steps::frames::{AbilityCall, Cause};
use crate::steps::making::{self, Making};
use crate::steps::moving::{self, At};
use crate::steps::refusal::Refusal;
use crate::steps::{Engine, owning};
use crate::values::{Entity, Gone, Id, Num};

/// The struct of a thing that has a `use`. Its id converts into an [`AbilityCall`], which acts,
/// checks, previews, prices and tooltips all take.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `use`",
    label = "this cannot be used",
    note = "give the thing a `use`, or make it `like` one that has",
    note = "for a thing that is chosen as the game runs, call `use_untyped`"
)]
pub trait Usable: ArchetypeStruct {
    /// The ability that its `use` is.
    const ABILITY: <Self::Catalog as Catalog>::Ability;
}

impl<C: Catalog, T: Usable<Catalog = C>> From<Id<T>> for AbilityCall<C> {
    #[inline]
    fn from(thing: Id<T>) -> Self {
        Self::new(T::ABILITY).using(thing.entity())
    }
}

impl<C: Catalog> View<'_, C> {
    /// An entity's owner. What it owns is in its piles, or among its [`Minions`](crate::Group).
    pub fn owner(&self, entity: impl Into<Entity>) -> Option<Entity> {
        self.engine.owner(self.who(entity)?).unless_nobody()
    }

    /// Whether an entity is a `thing`.
    pub fn is_thing(&self, entity: impl Into<Entity>) -> bool {
        self.who(entity).is_some_and(|who| self.engine.ties(who).is_thing)
    }

    /// The members of an entity's pile, from the top. It allocates nothing.
    #[inline]
    pub fn pile<E: Into<Entity>>(
        &self,
        owner: E,
        pile: C::Pile,
    ) -> impl Iterator<Item = Entity> + use<'_, C, E> {
        let state: &State<'_, C> = &self.engine;
        state.members_of(self.who(owner).unwrap_or(Entity::NOBODY), pile)
    }

    /// How many members an entity's pile has.
    #[inline]
    pub fn pile_count(&self, owner: impl Into<Entity>, pile: C::Pile) -> usize {
        self.who(owner).map_or(0, |who| self.engine.count_of(who, pile) as usize)
    }

    /// The pile that an entity is in.
    pub fn pile_of(&self, entity: impl Into<Entity>) -> Option<C::Pile> {
        self.engine.ties(self.who(entity)?).pile
    }

    /// An entity's place in its pile, from 1, which is the top.
    pub fn place_in_pile(&self, entity: impl Into<Entity>) -> Option<usize> {
        Some(self.engine.place_of(self.who(entity)?) as usize).filter(|&place| place > 0)
    }

    /// The act of using a thing, if it has a `use`: for its readiness, prices, tooltips and preview,
    /// or to be given parameters.
    #[inline]
    pub fn use_of(&self, thing: impl Into<Entity>) -> Option<AbilityCall<C>> {
        AbilityCall::of_thing(&self.engine, thing.into())
    }
}

impl<C: Catalog> World<C> {
    /// Makes an entity as a `make` statement could. It gives `None` if nothing is made: the pile
    /// would not take it, or there was nothing to copy or to pick.
    pub fn make_from(&mut self, making: Making<'_, C>) -> Option<Entity> {
        let world = &mut self.view.engine;
        let making = match making.into {
            Some((pile, owner)) => {
                making.into(pile, world.remembered(owner).unwrap_or(Entity::NOBODY))
            }
            None => making,
        };
        world.limits.go_deeper();
        let who = making::make_for(world, None, making);
        world.limits.ascend();
        world.finish();
        who.unless_nobody()
    }

    /// Makes an entity at the bottom of a pile, if that takes it.
    pub fn make_into<A: ArchetypeStruct<Catalog = C>>(
        &mut self,
        pile: C::Pile,
        owner: impl Into<Entity>,
    ) -> Option<Id<A>> {
        self.make_from(Making::of(A::ARCHETYPE).into(pile, owner)).map(Id::new)
    }

    /// Makes an entity whose pools are filled from these bases.
    pub fn make_with_bases<A: ArchetypeStruct<Catalog = C>>(
        &mut self,
        setup: Setup,
        bases: &[(C::Stat, Num)],
    ) -> Id<A> {
        let making = Making::of(A::ARCHETYPE).team(setup.team).look(setup.look).with(bases);
        Id::new(self.make_from(making).unwrap_or(Entity::NOBODY))
    }

    /// Uses a thing. It does not compile for one that has no `use`.
    #[inline]
    pub fn use_thing<T: Usable<Catalog = C>>(
        &mut self,
        actor: impl Into<Entity>,
        thing: Id<T>,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>> {
        self.act_untyped(actor, thing, targets)
    }

    /// Uses a thing that is chosen as the game runs. One that has no `use` is not granted.
    #[inline]
    pub fn use_untyped(
        &mut self,
        actor: impl Into<Entity>,
        thing: impl Into<Entity>,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>> {
        let actor = actor.into();
        match self.use_of(thing) {
            Some(call) => self.act_untyped(actor, call, targets),
            None if self.is_alive(actor) => Err(Refusal::NotGranted),
            None => Err(Refusal::Dead),
        }
    }

    /// Gives an entity an owner, or none, and takes it out of any pile. It is no happening. It
    /// gives false, and records a fault, if the entity would own itself.
    pub fn set_owner(
        &mut self,
        entity: impl Into<Entity>,
        owner: Option<Entity>,
    ) -> Result<bool, Gone> {
        let owner = owner.map_or(Ok(Entity::NOBODY), |owner| self.present(owner))?;
        self.change(entity.into(), |world, who| {
            world.limits.site = 0;
            owning::set_owner(world, who, owner);
            world.owner(who) == owner
        })
    }

    /// Shuffles an entity's pile, by a generator of its own.
    pub fn shuffle(&mut self, owner: impl Into<Entity>, pile: C::Pile) -> Result<(), Gone> {
        self.change(owner.into(), |world, owner| owning::shuffle(world, pile, owner))
    }

    #[inline]
    fn present(&self, entity: impl Into<Entity>) -> Result<Entity, Gone> {
        let entity = entity.into();
        self.contains(entity).then_some(entity).ok_or(Gone { entity })
    }
}

/// Writes each kind of Move once for `Attributed`, and once more for `World`.
macro_rules! moves {
    ($($(#[$doc:meta])* fn $name:ident($($parameter:ident: $type:ty),*) = |$this:ident| $body:expr;)*) => {
        impl<C: Catalog> Attributed<'_, C> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(self, $($parameter: $type),*) -> Result<bool, Gone> {
                let $this = self;
                $body
            }
        )*}

        impl<C: Catalog> World<C> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&mut self, $($parameter: $type),*) -> Result<bool, Gone> {
                self.plainly().$name($($parameter),*)
            }
        )*}
    };
}

moves! {
    /// Moves an entity into a pile, and returns whether it was done. The default actor is the pile's owner.
    fn move_into(entity: impl Into<Entity>, pile: C::Pile, owner: impl Into<Entity>, at: At) = |this| {
        let owner = this.world.present(owner)?;
        this.moving(entity.into(), Some(owner), |world, cause, who| moving::move_into(world, cause, who, pile, owner, at))
    };

    /// The same, but that a full pile swaps its top member with it.
    fn move_swapping(entity: impl Into<Entity>, pile: C::Pile, owner: impl Into<Entity>, at: At) = |this| {
        let owner = this.world.present(owner)?;
        this.moving(entity.into(), Some(owner), |world, cause, who| moving::move_swapping(world, cause, who, pile, owner, at))
    };

    /// Moves an entity out of its pile, to have no owner. The default actor is that owner.
    fn move_out(entity: impl Into<Entity>) = |this| this.moving(entity.into(), None, moving::move_out);

    /// Gives two members of piles each other's places. The default actor is the first one's owner.
    fn swap(one: impl Into<Entity>, other: impl Into<Entity>) = |this| {
        let other = this.world.present(other)?;
        this.moving(one.into(), None, |world, cause, one| moving::swap(world, cause, one, other))
    };
}

impl<C: Catalog> Attributed<'_, C> {
    #[inline]
    fn moving(
        self,
        who: Entity,
        owner: Option<Entity>,
        statement: impl FnOnce(&mut Engine<'_, C>, Cause<C>, Entity) -> bool,
    ) -> Result<bool, Gone> {
        let by = self.by.or(owner).or_else(|| self.world.owner(who));
        self.world.view.engine.limits.site = 0;
        Self { by, ..self }.run(who, statement)
    }
}
