//! Each call by which a game changes a world, as data that several worlds can be given.

use alloc::vec::Vec;

use ledger_runtime::{
    AbilityCall, Application, At, Catalog, Doer, Entity, Gone, InstanceId, Making, Num, Refusal,
    Setup, Ticks, World,
};

/// One call on a [`World`], with the arguments of the method of that name.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub enum Step<C: Catalog> {
    Make(C::Archetype, Setup),
    Leave(Entity),
    Advance(Ticks<C>),
    Act(Entity, AbilityCall<C>, Vec<Entity>),
    Land(Entity, AbilityCall<C>, Vec<Entity>),
    Statement { by: Entity, tag: Option<C::Tag>, to: Entity, statement: Statement<C> },
    Revive(Entity, Num),
    SetBase(Entity, C::Stat, Num),
    SetPool(Entity, C::Pool, Num),
    SetTeam(Entity, Num),
    ResetCooldown(Entity, C::Ability),
    RestartCooldown(Entity, C::Ability),
    HastenCooldown(Entity, C::Ability, Ticks<C>),
    HastenRefill(Entity, C::Pool, Ticks<C>),
    Draw(Entity, C::Draw),
    SetDrawCount(Entity, C::Draw, Num),
    Trade { buyer: Entity, trader: Entity, offer: C::Offer },
    Restock(Entity),
    SetXp(Entity, Num),
    MakeInto(C::Archetype, C::Pile, Entity),
    SetOwner(Entity, Option<Entity>),
    Shuffle(Entity, C::Pile),
    PlaceAll(Vec<(Entity, [Num; 2])>),
    Unplace(Entity),
    DelayCooldown(Entity, C::Ability, Ticks<C>),
}

/// One call on a [`Doer`].
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug)]
pub enum Statement<C: Catalog> {
    Deal(Num),
    Heal(Num),
    Gain(C::Pool, Num),
    Lose(C::Pool, Num),
    Raise(C::Event, Num),
    Apply(Application<C>),
    Remove(C::Effect),
    RemoveStacks(C::Effect, Num),
    RemoveHaving(C::Tag, Option<Num>),
    RemoveInstance(InstanceId),
    Interrupt,
    Kill,
    MoveInto(C::Pile, Entity, At),
    MoveSwapping(C::Pile, Entity),
    MoveOut,
    Swap(Entity),
    CopyEffect(C::Effect, Entity),
    PassHaving(C::Tag, Entity),
    RemoveAllHaving(C::Tag),
}

/// What a step returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<C: Catalog> {
    /// It was done. The number is its result, if it has one.
    Done(i64),
    /// It drew this outcome.
    Drew(&'static str),
    /// It was refused.
    Refused(Refusal<C>),
    /// It named no entity.
    Gone,
}

impl<C: Catalog> Step<C> {
    /// Makes the call.
    pub fn take(&self, world: &mut World<C>) -> Answer<C> {
        let done = |result: Result<(), Gone>| result.map_or(Answer::Gone, |()| Answer::Done(0));
        let tried = |result: Result<i64, _>| result.map_or_else(Answer::Refused, Answer::Done);
        match *self {
            Self::Make(archetype, setup) => {
                Answer::Done(world.make_untyped(archetype, setup).to_bits() as i64)
            }
            Self::Leave(who) => done(world.leave(who)),
            Self::Advance(time) => {
                world.advance(time);
                Answer::Done(0)
            }
            Self::Act(actor, call, ref targets) => {
                tried(world.act_untyped(actor, call, targets).map(|()| 0))
            }
            Self::Land(actor, call, ref targets) => done(world.land(actor, call, targets)),
            Self::Statement { by, tag, to, statement } => {
                let doer = tag.into_iter().fold(world.by(by), Doer::tagged);
                statement.run(doer, to).map_or(Answer::Gone, Answer::Done)
            }
            Self::Revive(who, life) => done(world.revive(who, life)),
            Self::SetBase(who, stat, base) => done(world.set_base(who, stat, base)),
            Self::SetPool(who, pool, value) => done(world.set_pool(who, pool, value)),
            Self::SetTeam(who, team) => done(world.set_team(who, team)),
            Self::ResetCooldown(who, ability) => done(world.reset_cooldown(who, ability)),
            Self::RestartCooldown(who, ability) => done(world.restart_cooldown(who, ability)),
            Self::HastenCooldown(who, ability, by) => done(world.hasten_cooldown(who, ability, by)),
            Self::HastenRefill(who, pool, by) => done(world.hasten_refill(who, pool, by)),
            Self::Draw(who, draw) => world.draw_untyped(who, draw).map_or(Answer::Gone, |drew| {
                Answer::Drew(drew.map_or("nothing", |outcome| outcome.name()))
            }),
            Self::SetDrawCount(who, draw, count) => done(world.set_draw_count(who, draw, count)),
            Self::Trade { buyer, trader, offer } => {
                tried(world.trade(buyer, trader, offer).map(|it| it.levels_gained.into()))
            }
            Self::MakeInto(archetype, pile, owner) => {
                let made = world.make_from(Making::of(archetype).into(pile, owner));
                Answer::Done(made.map_or(-1, |made| made.to_bits() as i64))
            }
            Self::SetOwner(who, owner) => done(world.set_owner(who, owner).map(drop)),
            Self::Shuffle(owner, pile) => done(world.shuffle(owner, pile)),
            Self::PlaceAll(ref placed) => {
                world.place_all(placed.iter().copied()).map_or(Answer::Gone, |()| Answer::Done(0))
            }
            Self::Unplace(who) => world.unplace(who).map_or(Answer::Gone, |()| Answer::Done(0)),
            Self::DelayCooldown(who, ability, by) => done(world.delay_cooldown(who, ability, by)),
            Self::Restock(trader) => tried(world.restock(trader).map(|()| 0)),
            Self::SetXp(trader, xp) => {
                world.set_xp(trader, xp).map_or(Answer::Gone, |levels| Answer::Done(levels.into()))
            }
        }
    }
}

impl<C: Catalog> Statement<C> {
    fn run(self, doer: Doer<'_, C>, to: Entity) -> Result<i64, Gone> {
        match self {
            Self::Deal(amount) => doer.deal(to, amount).map(Num::millionths),
            Self::Heal(amount) => doer.heal(to, amount).map(Num::millionths),
            Self::Gain(pool, amount) => doer.gain(to, pool, amount).map(Num::millionths),
            Self::Lose(pool, amount) => doer.lose(to, pool, amount).map(Num::millionths),
            Self::Raise(event, amount) => doer.raise(to, event, amount).map(Num::millionths),
            Self::Apply(effect) => {
                doer.apply(to, effect).map(|id| id.map_or(-1, |id| id.to_bits()[1] as i64))
            }
            Self::Remove(effect) => doer.remove(to, effect).map(|()| 0),
            Self::RemoveStacks(effect, stacks) => {
                doer.remove_stacks(to, effect, stacks).map(|()| 0)
            }
            Self::RemoveHaving(tag, up_to) => {
                doer.remove_having(to, up_to, |tags| tags.has(tag)).map(|()| 0)
            }
            Self::RemoveInstance(id) => doer.remove_instance(id).map(i64::from),
            Self::Interrupt => doer.interrupt(to).map(|()| 0),
            Self::Kill => doer.kill(to).map(|()| 0),
            Self::MoveInto(pile, owner, at) => doer.move_into(to, pile, owner, at).map(i64::from),
            Self::MoveSwapping(pile, owner) => {
                doer.move_swapping(to, pile, owner, At::Bottom).map(i64::from)
            }
            Self::MoveOut => doer.move_out(to).map(i64::from),
            Self::CopyEffect(effect, other) => doer.copy_effect(to, effect, other).map(|()| 0),
            Self::PassHaving(tag, other) => {
                doer.pass_having(to, other, None, |tags| tags.has(tag)).map(|()| 0)
            }
            Self::RemoveAllHaving(tag) => {
                doer.remove_all_having(to, Some(Num::ONE), |tags| tags.has(tag)).map(|()| 0)
            }
            Self::Swap(other) => doer.swap(to, other).map(i64::from),
        }
    }
}
