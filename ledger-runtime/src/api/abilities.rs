//! Reading abilities: for hotbars, cast bars, tooltips and AI.

use alloc::vec::Vec;

use super::{Targets, Value, View};
use crate::catalog::Catalog;
use crate::dice::Luck;
use crate::steps::act::{self, Attempt};
use crate::steps::frames::{AbilityCall, Act};
use crate::steps::info::{Aim, Line, NamedValue, Timing};
use crate::steps::refusal::Refusal;
use crate::steps::{Engine, cooldown, price};
use crate::values::{Entity, Num, Tags, Ticks, Wait, whole_ticks};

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

impl<C: Catalog> Tooltip<C> {
    pub(super) fn of<F: Copy>(
        show: &NamedValue<C, F>,
        world: &mut Engine<'_, C>,
        frame: &F,
    ) -> Self {
        let [low, high] = [Luck::Low, Luck::High].map(|luck| {
            world.state.dice.luck = luck;
            Value::of(show.ty, show.value.get(world, frame))
        });
        Self { name: show.name, low, high }
    }
}

/// The waits that an act would start, in whole ticks. Each is `None` if the ability has no such line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Times<C: Catalog> {
    /// Its own cooldown after the `before Cooldown` rules, or 0 if one prevents it.
    pub cooldown: Option<Ticks<C>>,
    /// The longest of its shared cooldowns.
    pub shared_cooldown: Option<Ticks<C>>,
    /// Its cast time.
    pub cast: Option<Ticks<C>>,
    /// The length of its channel.
    pub channel: Option<Ticks<C>>,
    /// The time between its channel's beats.
    pub period: Option<Ticks<C>>,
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
        let (Some(who), state) = (self.who(entity), &self.engine) else { return Vec::new() };
        let lent = state
            .held(who)
            .filter(|(_, row)| !row.is_idle())
            .flat_map(|(me, _)| C::info(me).grants);
        let mut abilities: Vec<_> =
            C::archetype(state.archetype(who)).grants.iter().chain(lent).copied().collect();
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
        C::ability(ability).travels && C::ability(ability).on_hit.is_some()
    }

    /// Whether an act would be done, and if not, why.
    pub fn check(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<(), Refusal<C>> {
        let (actor, targets) = (actor.into(), targets.entities());
        act::act(&mut self.engine.overlay(), actor, ability.into(), targets, Attempt::Question)
    }

    /// Like [`check`](Self::check), before a target is chosen: why a button is grey. Where a line
    /// reads the target, the actor stands in for it.
    pub fn readiness(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
    ) -> Result<(), Refusal<C>> {
        let (actor, mut engine) = (actor.into(), self.engine.overlay());
        act::act(&mut engine, actor, ability.into(), [actor].into_iter(), Attempt::Readiness)
    }

    /// The world as it would be right after an act: a cast as if it had ended, a channel with no
    /// beats. It uses no dice, and costs only as much as the act touches.
    pub fn preview(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Result<View<'_, C>, Refusal<C>> {
        let mut view = self.for_preview();
        act::act(
            &mut view.engine,
            actor.into(),
            ability.into(),
            targets.entities(),
            Attempt::Preview,
        )?;
        Ok(view)
    }

    /// The longest wait left on an ability's cooldowns, while one runs.
    pub fn cooldown(&self, entity: impl Into<Entity>, ability: C::Ability) -> Option<Wait<C>> {
        self.engine.longest_wait(self.who(entity)?, ability)
    }

    /// The cast or channel under way.
    pub fn cast(&self, entity: impl Into<Entity>) -> Option<CastState<C>> {
        let (who, mut targets) = (self.who(entity)?, Vec::new());
        let cast = self.engine.cast(who)?;
        self.engine.visit_cast_targets(who, |target| targets.push(target));
        let time = Wait::new(cast.ends.saturating_sub(self.engine.now()), cast.length);
        let period = (cast.period > 0).then(|| Ticks::new(cast.period));
        Some(CastState { ability: cast.ability, targets, time, period })
    }

    /// An ability's costs, with the actor as its target, whether or not the act would be refused.
    pub fn prices(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
    ) -> Vec<Price<C>> {
        self.prices_at(actor, ability, ())
    }

    /// The same for an act at these targets. With none that is in the world, the actor stands in.
    pub fn prices_at(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Vec<Price<C>> {
        self.imagine(actor.into(), ability.into(), targets, |world, act| {
            let prices = C::ability(act.ability).costs.iter().map(|&(pool, ref cost)| {
                let original = cost.get(world, act).max(Num::ZERO);
                Price { pool, original, amount: price::price(world, act.cause(), pool, original) }
            });
            prices.collect()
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

    /// The cooldowns and the cast or channel of an act at these targets, as things stand now, and
    /// whether or not it would be refused. It is `None` for an id of no entity.
    pub fn times(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Option<Times<C>> {
        self.imagine(actor.into(), ability.into(), targets, |world, act| {
            let (info, whole) = (C::ability(act.ability), |time| Ticks::new(whole_ticks(time)));
            let mut time = |line: &Line<C, Act<C>>| whole(line.get(world, act));
            let (cast, channel, period) = match &info.timing {
                Timing::Instant => (None, None, None),
                Timing::Cast(length) => (Some(time(length)), None, None),
                Timing::Channel { length, period } => {
                    (None, Some(time(length)), Some(time(period).max(Ticks::ONE)))
                }
            };
            let shared_cooldown = info.shared_cooldowns.iter().map(|(_, line)| time(line)).max();
            let cooldown = cooldown::foresee(world, act).map(whole);
            Some(Times { cooldown, shared_cooldown, cast, channel, period })
        })
    }

    /// How far from the actor these targets may be. It is `None` if the ability has no `range`.
    pub fn range(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Option<Num> {
        self.imagine(actor.into(), ability.into(), targets, |world, act| {
            Some(C::ability(act.ability).range.as_ref()?.get(world, act))
        })
    }

    /// An ability's `show` lines, in order.
    pub fn tooltips(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
    ) -> Vec<Tooltip<C>> {
        self.tooltips_at(actor, ability, ())
    }

    /// The same for an act at these targets. With none that is in the world, the actor stands in.
    pub fn tooltips_at(
        &self,
        actor: impl Into<Entity>,
        ability: impl Into<AbilityCall<C>>,
        targets: impl Targets,
    ) -> Vec<Tooltip<C>> {
        self.imagine(actor.into(), ability.into(), targets, |world, act| {
            C::ability(act.ability).shows.iter().map(|show| Tooltip::of(show, world, act)).collect()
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
    fn imagine<T: Default>(
        &self,
        actor: Entity,
        call: AbilityCall<C>,
        targets: impl Targets,
        read: impl FnOnce(&mut Engine<'_, C>, &Act<C>) -> T,
    ) -> T {
        let Some(actor) = self.who(actor) else { return T::default() };
        let mut world = self.engine.overlay();
        let act = act::imagined(&mut world, call, actor, targets.entities());
        read(&mut world, &act)
    }
}
