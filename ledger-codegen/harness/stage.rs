//! A play's world, and the statements of the language as a game would give them.
//!
//! One that names an entity which has left does nothing, so its error is dropped.

use ledger_runtime::rules::glue::{Engine, Faults};
use ledger_runtime::rules::{At, ValueType};
use ledger_runtime::{
    AbilityCall, Application, ArchetypeStruct, Attributed, Catalog, Entity, FaultKind, GrantedTo,
    Num, Point, Receipt, Refusal, Tags, Targets, Ticks, View, World, rules,
};

use super::questions::WaitingStep;
use super::reads::Reads;
use super::recorder::uncounted;
use super::values::Applied;

pub struct Stage<C: Catalog> {
    pub world: World<C>,
    /// The first fault in a step's own arithmetic.
    pub(super) fault: Option<FaultKind>,
    /// While a step waits, the real world and that step. `world` is then the view at the question.
    pub(super) before: Option<(World<C>, WaitingStep<C>)>,
}

impl<C: Catalog> Reads<C> for Stage<C> {
    fn view(&self) -> &View<'_, C> {
        &self.world
    }
}

impl<C: Catalog> Faults for Stage<C> {
    fn record(&mut self, kind: FaultKind, _: u32) {
        self.fault.get_or_insert(kind);
    }

    /// A step is the game's own call, whose arithmetic has no limit.
    fn count(&mut self, _: u32, _: u32) {}
}

impl<C: Catalog> Stage<C> {
    pub fn new(seed: u64) -> Self {
        Self { world: super::given::new_world(seed), fault: None, before: None }
    }

    /// Calls a routine as a block of a catalog would: with the world's dice, and with faults.
    pub fn run<T>(&mut self, routine: impl FnOnce(&mut Engine<'_, C>) -> T) -> T {
        self.world.with_rules_mut(routine)
    }

    pub fn act(
        &mut self,
        actor: Entity,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>> {
        self.world.act_untyped(actor, ability, targets)
    }

    /// The typed call, while the actor is still an `A`.
    pub fn act_as<A, B>(
        &mut self,
        actor: Entity,
        ability: B,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>>
    where
        A: ArchetypeStruct<Catalog = C>,
        B: GrantedTo<A> + Into<AbilityCall<C>>,
    {
        match self.world.typed::<A>(actor) {
            Some(actor) => self.world.act(actor, ability, targets),
            None => self.act(actor, ability, targets),
        }
    }

    pub fn preview(
        &self,
        actor: Entity,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<View<'_, C>, Refusal<C>> {
        uncounted(|| self.world.preview(actor, ability, targets))
    }

    pub fn use_thing(
        &mut self,
        actor: Entity,
        thing: Entity,
        targets: impl Targets,
        with: &[(&str, ValueType, Num)],
    ) -> Result<(), Refusal<C>> {
        match self.world.use_of(thing) {
            Some(call) => self.act(actor, call.giving_any(with), targets),
            None => self.world.use_untyped(actor, thing, targets),
        }
    }

    pub fn preview_use(
        &self,
        actor: Entity,
        thing: Entity,
        targets: impl Targets,
        with: &[(&str, ValueType, Num)],
    ) -> Result<View<'_, C>, Refusal<C>> {
        let refusal = if self.world.is_alive(actor) { Refusal::NotGranted } else { Refusal::Dead };
        self.preview(actor, self.world.use_of(thing).ok_or(refusal)?.giving_any(with), targets)
    }

    pub fn land(
        &mut self,
        actor: Entity,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) {
        _ = self.world.land(actor, ability, targets);
    }

    pub fn advance(&mut self, time: Num) {
        self.world.advance(Ticks::from_num(time));
    }

    pub fn leave(&mut self, who: Entity) {
        _ = self.world.leave(who);
    }

    pub fn trade(
        &mut self,
        buyer: Entity,
        trader: Entity,
        offer: Option<C::Offer>,
    ) -> Result<Receipt, Refusal<C>> {
        self.world.trade(buyer, trader, offer)
    }

    pub fn restock(&mut self, trader: Entity) -> Result<(), Refusal<C>> {
        self.world.restock(trader)
    }
}

/// The `by` and the `as` of a statement. With no `by`, the entity acted on is the actor.
pub struct Cause<C: Catalog>(Option<Entity>, Tags<C>);

impl<C: Catalog> Default for Cause<C> {
    fn default() -> Self {
        Self(None, Tags::none())
    }
}

impl<C: Catalog> Cause<C> {
    pub fn by(self, by: Entity) -> Self {
        Self((by != Entity::NOBODY).then_some(by), self.1)
    }

    pub fn tagged(self, tag: C::Tag) -> Self {
        Self(self.0, self.1.with(tag))
    }

    fn on_owner(self, world: &mut World<C>, moved: Entity) -> Attributed<'_, C> {
        let owner = world.owner(moved).unwrap_or(moved);
        self.on(world, owner)
    }

    fn on(self, world: &mut World<C>, target: Entity) -> Attributed<'_, C> {
        self.1.iter().fold(world.by(self.0.unwrap_or(target)), Attributed::tagged)
    }
}

macro_rules! statements {
    ($($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)? = |$world:ident| $call:expr;)*) => {$(
        pub fn $name<C: Catalog>(stage: &mut Stage<C> $(, $parameter: $type)*) $(-> $result)? {
            let $world = &mut stage.world;
            $call.unwrap_or_default()
        }
    )*};
}

statements! {
    deal(cause: Cause<C>, who: Entity, amount: Num) -> Num = |world| cause.on(world, who).deal(who, amount);
    heal(cause: Cause<C>, who: Entity, amount: Num) -> Num = |world| cause.on(world, who).heal(who, amount);
    gain(cause: Cause<C>, pool: C::Pool, who: Entity, amount: Num) -> Num =
        |world| cause.on(world, who).gain(who, pool, amount);
    lose(cause: Cause<C>, pool: C::Pool, who: Entity, amount: Num) -> Num =
        |world| cause.on(world, who).lose(who, pool, amount);
    raise(cause: Cause<C>, event: C::Event, who: Entity, amount: Num) -> Num =
        |world| cause.on(world, who).raise(who, event, amount);
    apply(cause: Cause<C>, who: Entity, application: Application<C>) -> Applied =
        |world| cause.on(world, who).apply(who, application).map(Applied);
    remove(cause: Cause<C>, effect: C::Effect, who: Entity) = |world| cause.on(world, who).remove(who, effect);
    remove_stacks(cause: Cause<C>, effect: C::Effect, who: Entity, stacks: Num) =
        |world| cause.on(world, who).remove_stacks(who, effect, stacks);
    remove_having(cause: Cause<C>, who: Entity, most: Option<Num>, test: impl Fn(Tags<C>) -> bool) =
        |world| cause.on(world, who).remove_having(who, most, test);
    remove_all_having(cause: Cause<C>, who: Entity, most: Option<Num>, test: impl Fn(Tags<C>) -> bool) =
        |world| cause.on(world, who).remove_all_having(who, most, test);
    copy_having(cause: Cause<C>, from: Entity, to: Entity, most: Option<Num>, test: impl Fn(Tags<C>) -> bool) =
        |world| cause.on(world, from).copy_having(from, to, most, test);
    pass_having(cause: Cause<C>, from: Entity, to: Entity, most: Option<Num>, test: impl Fn(Tags<C>) -> bool) =
        |world| cause.on(world, from).pass_having(from, to, most, test);
    remove_instance(id: Applied) -> bool = |world| id.0.and_then(|id| world.remove_instance(id).ok());
    interrupt(cause: Cause<C>, who: Entity) = |world| cause.on(world, who).interrupt(who);
    reset(who: Entity, ability: C::Ability) = |world| world.reset_cooldown(who, ability);
    restart(who: Entity, ability: C::Ability) = |world| world.restart_cooldown(who, ability);
    hasten(who: Entity, ability: C::Ability, by: Num) = |world| world.hasten_cooldown(who, ability, Ticks::from_num(by));
    hasten_refill(who: Entity, pool: C::Pool, by: Num) = |world| world.hasten_refill(who, pool, Ticks::from_num(by));
    delay(who: Entity, ability: C::Ability, by: Num) = |world| world.delay_cooldown(who, ability, Ticks::from_num(by));
    delay_refill(who: Entity, pool: C::Pool, by: Num) = |world| world.delay_refill(who, pool, Ticks::from_num(by));
    restart_refill(who: Entity, pool: C::Pool) = |world| world.restart_refill(who, pool);
    revive(who: Entity, life: Num) = |world| world.revive(who, life);
    draw(draw: C::Draw, who: Entity) = |world| world.draw_untyped(who, draw).map(drop);
    set_base(who: Entity, stat: C::Stat, base: Num) = |world| world.set_base(who, stat, base);
    set_pool(who: Entity, pool: C::Pool, value: Num) = |world| world.set_pool(who, pool, value);
    set_team(who: Entity, team: Num) = |world| world.set_team(who, team);
    set_draw_count(who: Entity, draw: C::Draw, count: Num) = |world| world.set_draw_count(who, draw, count);
    set_owner(who: Entity, owner: Entity) = |world| world.set_owner(who, (owner != Entity::NOBODY).then_some(owner)).map(drop);
    kill(cause: Cause<C>, who: Entity) = |world| cause.on(world, who).kill(who);
    shuffle(pile: C::Pile, of: Entity) = |world| world.shuffle(of, pile);
    move_into(cause: Cause<C>, who: Entity, pile: C::Pile, of: Entity, at: At) -> bool =
        |world| cause.on(world, of).move_into(who, pile, of, at);
    move_swapping(cause: Cause<C>, who: Entity, pile: C::Pile, of: Entity, at: At) -> bool =
        |world| cause.on(world, of).move_swapping(who, pile, of, at);
    move_out(cause: Cause<C>, who: Entity) -> bool = |world| cause.on_owner(world, who).move_out(who);
    swap(cause: Cause<C>, one: Entity, other: Entity) -> bool = |world| cause.on_owner(world, one).swap(one, other);
    set_xp(who: Entity, xp: Num) -> u32 = |world| world.set_xp(who, xp);
}

/// The game's own calls have no `up to`, so these are the statements of rules.
macro_rules! copying {
    ($($name:ident)*) => {$(
        pub fn $name<C: Catalog>(stage: &mut Stage<C>, _: Cause<C>, effect: C::Effect, from: Entity, to: Entity, most: Option<Num>) {
            if stage.world.contains(from) && stage.world.contains(to) {
                stage.run(|world| rules::$name(world, rules::Cause::untagged(from), effect, from, to, most));
            }
        }
    )*};
}

copying!(copy_effect pass_effect);

/// It is the statement of rules, since the game's own call leaves nothing to explain.
pub fn place<C: Catalog, const N: usize>(
    stage: &mut Stage<C>,
    placed: [(Entity, Option<Point>); N],
) {
    let present = |who| if stage.world.contains(who) { who } else { Entity::NOBODY };
    let placed = placed.map(|(who, at)| (present(who), at));
    stage.run(|world| rules::place(world, placed));
}

pub fn unplace<C: Catalog>(stage: &mut Stage<C>, who: Entity) {
    place(stage, [(who, None)]);
}

pub fn chance<C: Catalog>(odds: Num, stage: &mut Stage<C>) -> bool {
    stage.run(|world| rules::chance(odds, world))
}

pub fn roll<C: Catalog>(low: Num, high: Num, stage: &mut Stage<C>) -> Num {
    stage.run(|world| rules::roll(low, high, world))
}

pub fn dice<C: Catalog>(count: Num, sides: Num, stage: &mut Stage<C>) -> Num {
    stage.run(|world| rules::dice(count, sides, world))
}
