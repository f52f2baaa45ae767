//! The statements that have an actor and tags, as a game gives them.

use super::World;
use crate::catalog::Catalog;
use crate::steps::copying::Copying;
use crate::steps::frames::{Application, Cause};
use crate::steps::{Engine, apply, cast, change, ending, life};
use crate::values::{Entity, Gone, InstanceId, Num, Tags};

/// The `by` and the `as` of a statement: `world.by(mage).tagged(Tag::Fire).deal(imp, 12)`.
///
/// [`World`] has each of these methods too, with the entity acted on as the actor and no tags.
#[must_use = "it does nothing until one of its statements is called"]
pub struct Attributed<'w, C: Catalog> {
    pub(super) world: &'w mut World<C>,
    pub(super) by: Option<Entity>,
    pub(super) tags: Tags<C>,
}

/// Another name for [`Attributed`].
pub type Doer<'w, C> = Attributed<'w, C>;

impl<C: Catalog> World<C> {
    /// Names the actor of a statement.
    #[inline]
    pub fn by(&mut self, actor: impl Into<Entity>) -> Attributed<'_, C> {
        Attributed { by: Some(actor.into()), ..self.plainly() }
    }

    /// Gives a statement a tag.
    #[inline]
    pub fn tagged(&mut self, tag: C::Tag) -> Attributed<'_, C> {
        self.plainly().tagged(tag)
    }

    #[inline]
    pub(super) fn plainly(&mut self) -> Attributed<'_, C> {
        Attributed { world: self, by: None, tags: Tags::none() }
    }
}

impl<C: Catalog> Attributed<'_, C> {
    /// Adds a tag.
    #[inline]
    pub fn tagged(self, tag: C::Tag) -> Self {
        Self { tags: self.tags.with(tag), ..self }
    }

    #[inline]
    pub(super) fn run<T>(
        self,
        target: Entity,
        statement: impl FnOnce(&mut Engine<'_, C>, Cause<C>, Entity) -> T,
    ) -> Result<T, Gone> {
        let by = self.by.map(|entity| self.world.who(entity).ok_or(Gone { entity })).transpose()?;
        self.world.change(target, |world, target| {
            statement(world, Cause::new(by.unwrap_or(target), self.tags), target)
        })
    }
}

/// Writes each statement once for `Attributed`, and once more for `World`.
macro_rules! statements {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($target:ident $(, $parameter:ident: $type:ty)*) -> $result:ty = |$world:ident, $cause:ident| $body:expr;
    )*) => {
        impl<C: Catalog> Attributed<'_, C> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(self, $target: impl Into<Entity> $(, $parameter: $type)*) -> Result<$result, Gone> {
                self.run($target.into(), |$world, $cause, $target| $body)
            }
        )*}

        impl<C: Catalog> World<C> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&mut self, $target: impl Into<Entity> $(, $parameter: $type)*) -> Result<$result, Gone> {
                self.plainly().$name($target $(, $parameter)*)
            }
        )*}
    };
}

statements! {
    /// Deals damage. Returns what the pools took.
    fn deal(target, amount: impl Into<Num>) -> Num = |world, cause| change::deal(world, cause, target, amount.into());

    /// Heals the life pool. Returns what it gained.
    fn heal(target, amount: impl Into<Num>) -> Num = |world, cause| change::heal(world, cause, target, amount.into());

    /// Adds to a pool. Returns what it gained.
    fn gain(target, pool: C::Pool, amount: impl Into<Num>) -> Num = |world, cause| change::gain(world, cause, pool, target, amount.into());

    /// Takes from a pool. Returns what it lost.
    fn lose(target, pool: C::Pool, amount: impl Into<Num>) -> Num = |world, cause| change::lose(world, cause, pool, target, amount.into());

    /// Raises an event. Returns its amount after the rules, or 0 if it was prevented.
    fn raise(target, event: C::Event, amount: impl Into<Num>) -> Num = |world, cause| change::raise(world, cause, event, target, amount.into());

    /// Applies an effect. Returns its instance, unless it was prevented or did not happen.
    fn apply(holder, effect: impl Into<Application<C>>) -> Option<InstanceId> = |world, cause| {
        let applied = apply::apply_known(world, cause, holder, effect.into());
        applied.map(|me| InstanceId { holder, age: world.instances[me].age() })
    };

    /// Removes every instance of an effect, but for what an aura gives.
    fn remove(holder, effect: C::Effect) -> () = |world, cause| ending::remove_known(world, cause, effect, holder);

    /// Removes stacks of an effect, oldest instance first.
    fn remove_stacks(holder, effect: C::Effect, stacks: impl Into<Num>) -> () =
        |world, cause| ending::remove_stacks(world, cause, effect, holder, stacks.into());

    /// Removes the instances whose effects' tags pass a test, oldest first, and at most `up_to`.
    /// It spares `has` effects, `permanent` ones, and what an aura gives.
    fn remove_having(holder, up_to: Option<Num>, test: impl Fn(Tags<C>) -> bool) -> () =
        |world, cause| ending::remove_having(world, cause, holder, up_to, test);

    /// The same, but it takes `has` effects and `permanent` ones too.
    fn remove_all_having(holder, up_to: Option<Num>, test: impl Fn(Tags<C>) -> bool) -> () =
        |world, cause| ending::remove_all_having(world, cause, holder, up_to, test);

    /// Applies to another each instance that `remove` would take, with its source, values, stacks and
    /// time left. It does nothing unless the other is alive.
    fn copy_effect(from, effect: C::Effect, to: impl Into<Entity>) -> () =
        |world, cause| copying(world, cause, from, to.into(), false).effect(world, effect, None);

    /// The same, but each is removed first.
    fn pass_effect(from, effect: C::Effect, to: impl Into<Entity>) -> () =
        |world, cause| copying(world, cause, from, to.into(), true).effect(world, effect, None);

    /// Copies each instance that `remove_having` would take.
    fn copy_having(from, to: impl Into<Entity>, up_to: Option<Num>, test: impl Fn(Tags<C>) -> bool) -> () =
        |world, cause| copying(world, cause, from, to.into(), false).having(world, up_to, test);

    /// Passes each of those.
    fn pass_having(from, to: impl Into<Entity>, up_to: Option<Num>, test: impl Fn(Tags<C>) -> bool) -> () =
        |world, cause| copying(world, cause, from, to.into(), true).having(world, up_to, test);

    /// Empties the life pool, with a Death that rules may prevent.
    fn kill(target) -> () = |world, cause| life::kill(world, cause, target);

    /// Ends a cast or a channel, if there is one.
    fn interrupt(caster) -> () = |world, cause| cast::interrupt(world, cause, caster);
}

fn copying<C: Catalog>(
    world: &Engine<'_, C>,
    cause: Cause<C>,
    from: Entity,
    to: Entity,
    removes: bool,
) -> Copying<C> {
    // Nothing goes from an entity to itself.
    let to = world.remembered(to).unwrap_or(from);
    Copying { cause, from, to, removes, is_limited: false }
}

impl<C: Catalog> Attributed<'_, C> {
    /// Removes one instance. Returns false if it was no longer held, or is lent or given by an aura.
    pub fn remove_instance(self, id: InstanceId) -> Result<bool, Gone> {
        let held = self.world.instance(id).map(|instance| instance.me).filter(|me| !me.is_lent());
        self.run(id.holder, |world, cause, _| {
            held.is_some_and(|me| {
                ending::remove_self(world, cause, me);
                !world.is_held(me)
            })
        })
    }
}

impl<C: Catalog> World<C> {
    /// Removes one instance. Returns false if it was no longer held, or is lent or given by an aura.
    pub fn remove_instance(&mut self, id: InstanceId) -> Result<bool, Gone> {
        self.plainly().remove_instance(id)
    }
}
