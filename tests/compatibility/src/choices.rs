//! The arguments of calls: mostly such as fit, and now and then such as must be refused.

use ledger_runtime::{AbilityCall, Application, Catalog, Entity, Named, Num, Side, Ticks};

use crate::is_corrected;
use crate::run::Run;

impl<C: Catalog> Run<'_, C> {
    pub fn any<N: Named>(&mut self) -> Option<N> {
        self.random.pick(N::ALL)
    }

    pub fn entity(&mut self) -> Option<Entity> {
        match self.random.below(40) {
            0 => self.random.pick(&self.left),
            1..10 => self.random.pick(&self.world.entities()),
            _ => self.random.pick(&self.world.living()),
        }
    }

    pub fn amount(&mut self, end: u64) -> Num {
        match self.random.below(200) {
            0 if !is_corrected("overflow") => Num::from_millionths(self.random.bits() as i64),
            1..10 => -Num::from(self.random.below(end)),
            10..50 => Num::from_millionths(self.random.below(end * 1_000_000) as i64),
            _ => self.random.below(end).into(),
        }
    }

    /// Often whole seconds, so that timers fall due together.
    pub fn time(&mut self) -> Ticks<C> {
        let rate = u64::from(C::RATE);
        Ticks::new(match self.random.below(10) {
            0 => self.random.below(6 * rate),
            1..3 => self.random.below(4),
            3..5 => self.random.below(rate + 1),
            _ => rate * (1 + self.random.below(2)),
        })
    }

    pub fn ability(&mut self, actor: Entity) -> Option<C::Ability> {
        match self.random.one_in(20) {
            true => self.any(),
            false => self.random.pick(&self.world.abilities(actor)),
        }
    }

    pub fn ability_call(&mut self, actor: Entity) -> Option<Shown<AbilityCall<C>>> {
        let ability = self.ability(actor)?;
        let (plain, level, span) = (AbilityCall::new(ability), self.amount(5), self.time());
        let (call, rest) = match self.random.below(4) {
            0 => (plain.with("Level", level), format!(" with Level = {level}")),
            1 => (plain.with("Span", span), format!(" with Span = {span}")),
            _ => (None, String::new()),
        };
        let (call, rest) = call.map_or((plain, ""), |call| (call, &rest));
        Some(Shown(call, format!("{ability}{rest}")))
    }

    pub fn application(&mut self) -> Option<Shown<Application<C>>> {
        let effect = self.any()?;
        let (plain, number, span) = (Application::new(effect), self.amount(5), self.time());
        let (dose, rest) = match self.random.below(8) {
            0 => (Some(plain.lasting(span)), format!(" for {span}")),
            1 => (Some(plain.stacks(number)), format!(" stacks {number}")),
            2 => (plain.with("Level", number), format!(" with Level = {number}")),
            3 => (plain.with("Span", span), format!(" with Span = {span}")),
            _ => (None, String::new()),
        };
        let (dose, rest) = dose.map_or((plain, ""), |dose| (dose, &rest));
        Some(Shown(dose, format!("{effect}{rest}")))
    }

    pub fn targets(&mut self, actor: Entity, ability: C::Ability) -> Vec<Entity> {
        if self.random.one_in(12) {
            return (0..self.random.below(4)).filter_map(|_| self.entity()).collect();
        }
        let (aim, team) = (self.world.aim(ability), self.world.team(actor));
        let mut targets = self.world.entities();
        targets.retain(|&other| {
            let is_ally = other == actor || (team != Some(0) && self.world.team(other) == team);
            let is_on_side = match aim.side {
                Side::Own => false,
                Side::Ally => is_ally,
                Side::Enemy => !is_ally,
                _ => true,
            };
            is_on_side && self.world.is_alive(other) != aim.dead
        });
        targets.sort_by_cached_key(|_| self.random.bits());
        targets.truncate(1 + self.random.below(aim.most.min(3).into()) as usize);
        targets
    }

    /// Mostly a trader, and one of its offers.
    pub fn stall(&mut self) -> Option<(Entity, C::Offer)> {
        if self.random.one_in(8) {
            return self.entity().zip(self.any());
        }
        let trader = self.entity()?;
        Some((trader, self.random.pick(&self.world.trader(trader)?.offers)?.offer))
    }
}

/// An argument with its text in a transcript, which is ours and so the same for both engines.
pub struct Shown<T>(pub T, String);

impl<T> std::fmt::Debug for Shown<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.1)
    }
}

impl<C: Catalog> From<&Shown<AbilityCall<C>>> for AbilityCall<C> {
    fn from(shown: &Shown<Self>) -> Self {
        shown.0
    }
}

impl<C: Catalog> From<&Shown<Application<C>>> for Application<C> {
    fn from(shown: &Shown<Self>) -> Self {
        shown.0
    }
}
