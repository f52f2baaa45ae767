//! Reading abilities: for hotbars, cast bars, tooltips and AI.

use alloc::vec::Vec;

use super::{AbilityCall, Refusal, Targets, Value, View};
use crate::catalog::{Hits, OfAct};
use crate::engine::{Act, Attempt, Context, Luck};
use crate::{Aim, Catalog, Entity, Num, Tags, Ticks, Wait};

/// One cost of an ability or an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Price<C: Catalog> {
    /// The pool that pays it.
    pub pool: C::Pool,
    /// The cost before the payer's rules.
    pub original: Num,
    /// The cost after the `before Cost` rules, or 0 if one prevents it.
    pub amount: Num,
}

/// The range of one `show` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tooltip<C: Catalog> {
    /// Its name.
    pub name: &'static str,
    /// With every `chance` below 1 false and every roll at its least.
    pub low: Value<C>,
    /// With every `chance` above 0 true and every roll at its most.
    pub high: Value<C>,
}

/// A cast or a channel that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastState<C: Catalog> {
    /// Its ability.
    pub ability: C::Ability,
    /// Its targets, as they were given.
    pub targets: Vec<Entity>,
    /// The time to its end, and its length.
    pub time: Wait<C>,
    /// A channel's period, or `None` for a cast.
    pub period: Option<Ticks<C>>,
}

impl<C: Catalog> View<'_, C> {
    /// The abilities that an entity's archetype and effects grant it, in the catalog's order.
    pub fn abilities(&self, entity: impl Into<Entity>) -> Vec<C::Ability> {
        let Some(who) = self.who(entity) else { return Vec::new() };
        let own = self.cx.archetype_info(who).grants.iter().map(|grant| grant.ability);
        let lent = self
            .cx
            .held(who)
            .flat_map(|(_, held)| C::effect(held.effect).grants)
            .map(|grant| grant.ability);
        let mut abilities: Vec<_> = own.chain(lent).collect();
        abilities.sort_unstable();
        abilities.dedup();
        abilities
    }

    /// Whom an ability can be used on.
    pub fn aim(&self, ability: C::Ability) -> Aim {
        C::ability(ability).aim
    }

    /// An ability's tags.
    pub fn ability_tags(&self, ability: C::Ability) -> Tags<C> {
        C::ability(ability).tags
    }

    /// Whether an ability's Hits wait for the game to call [`land`](crate::World::land).
    pub fn travels(&self, ability: C::Ability) -> bool {
        C::ability(ability).hits == Hits::OnLanding
    }

    /// Whether an act would be done, and if not, why.
    pub fn check(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>> {
        self.cx.overlay().act(
            actor.into(),
            ability.into().parts(),
            targets.entities(),
            Attempt::Question,
        )
    }

    /// Like [`check`](Self::check), before a target is chosen: why a button is grey. Where a line
    /// reads the target, the actor stands in for it.
    pub fn readiness(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
    ) -> Result<(), Refusal<C>> {
        let actor = actor.into();
        self.cx.overlay().act(actor, ability.into().parts(), [actor], Attempt::Readiness)
    }

    /// The world as it would be right after an act: a cast as if it had ended, a channel with no
    /// beats. It uses no dice, and costs only as much as the act touches.
    pub fn preview(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<View<'_, C>, Refusal<C>> {
        let mut cx = self.cx.overlay();
        cx.journal.is_on = self.cx.journal.is_on;
        cx.act(actor.into(), ability.into().parts(), targets.entities(), Attempt::Preview)?;
        Ok(View { cx })
    }

    /// The longest wait left on an ability's cooldowns, while one runs.
    pub fn cooldown(&self, entity: impl Into<Entity>, ability: C::Ability) -> Option<Wait<C>> {
        self.cx.longest_cooldown(self.who(entity)?, ability)
    }

    /// The cast or channel under way.
    pub fn cast(&self, entity: impl Into<Entity>) -> Option<CastState<C>> {
        let who = self.who(entity)?;
        let cast = self.cx.cast(who)?;
        Some(CastState {
            ability: cast.ability,
            targets: self.cx.cast_targets(who).map(|target| self.cx.id(target)).collect(),
            time: Wait::new(cast.ends.saturating_sub(self.cx.globals.now), cast.length),
            period: (cast.period > 0).then(|| Ticks::new(cast.period)),
        })
    }

    /// An ability's costs, with the actor as its target, whether or not the act would be refused.
    pub fn prices(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
    ) -> Vec<Price<C>> {
        self.imagine(actor.into(), ability.into(), |cx, act| {
            let costs = C::ability(act.ability).costs.iter();
            let price = |(pool, cost): &(C::Pool, OfAct<C>)| {
                let original = cost.get(cx, act).max(Num::ZERO);
                Price { pool: *pool, original, amount: cx.price(act.cause(), *pool, original) }
            };
            costs.map(price).collect()
        })
    }

    /// One of those costs after the rules, or 0 for a pool that the ability does not cost.
    pub fn price(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        pool: C::Pool,
    ) -> Num {
        let prices = self.prices(actor, ability);
        prices.iter().find(|price| price.pool == pool).map_or(Num::ZERO, |price| price.amount)
    }

    /// An ability's `show` lines, in order.
    pub fn tooltips(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
    ) -> Vec<Tooltip<C>> {
        self.imagine(actor.into(), ability.into(), |cx, act| {
            let shows = C::ability(act.ability).shows.iter();
            let tooltips = shows.map(|show| {
                let [low, high] = [Luck::Low, Luck::High].map(|luck| {
                    cx.globals.dice.luck = luck;
                    Value::of(show.ty, show.value.get(cx, act))
                });
                Tooltip { name: show.name, low, high }
            });
            tooltips.collect()
        })
    }

    /// One of an ability's `show` lines.
    pub fn tooltip(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        name: &str,
    ) -> Option<Tooltip<C>> {
        self.tooltips(actor, ability).into_iter().find(|tooltip| tooltip.name == name)
    }

    /// Reads the lines of an act that is never checked or done.
    fn imagine<T>(
        &self,
        actor: Entity,
        call: AbilityCall<C>,
        read: impl FnOnce(&mut Context<'_, C>, &Act<C>) -> Vec<T>,
    ) -> Vec<T> {
        let Some(actor) = self.who(actor) else { return Vec::new() };
        let (mut cx, (ability, _, arguments)) = (self.cx.overlay(), call.parts());
        let act = cx.act_with_defaults(ability, actor, actor, arguments);
        read(&mut cx, &act)
    }
}
