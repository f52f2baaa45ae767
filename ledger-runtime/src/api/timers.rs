//! Moving cooldowns and refills.

use super::World;
use crate::catalog::Catalog;
use crate::steps::{cooldown, refills};
use crate::values::{Entity, Gone, Ticks};

impl<C: Catalog> World<C> {
    /// Ends an ability's own cooldown.
    pub fn reset_cooldown(
        &mut self,
        entity: impl Into<Entity>,
        ability: C::Ability,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| cooldown::reset(world, who, ability))
    }

    /// Starts an ability's own cooldown afresh, as a Cooldown happening.
    pub fn restart_cooldown(
        &mut self,
        entity: impl Into<Entity>,
        ability: C::Ability,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| cooldown::restart(world, who, ability))
    }

    /// Moves an ability's own cooldown on.
    pub fn hasten_cooldown(
        &mut self,
        entity: impl Into<Entity>,
        ability: C::Ability,
        by: Ticks<C>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| cooldown::hasten(world, who, ability, by.to_num()))
    }

    /// Moves a pool's refill timer on. A refill that falls due happens at once.
    pub fn hasten_refill(
        &mut self,
        entity: impl Into<Entity>,
        pool: C::Pool,
        by: Ticks<C>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| {
            refills::hasten_refill(world, who, pool, by.to_num())
        })
    }

    /// Puts off the end of an ability's own cooldown, if that runs.
    pub fn delay_cooldown(
        &mut self,
        entity: impl Into<Entity>,
        ability: C::Ability,
        by: Ticks<C>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| cooldown::delay(world, who, ability, by.to_num()))
    }

    /// Puts off a pool's next refill, if its timer runs.
    pub fn delay_refill(
        &mut self,
        entity: impl Into<Entity>,
        pool: C::Pool,
        by: Ticks<C>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| {
            refills::delay_refill(world, who, pool, by.to_num())
        })
    }

    /// Sets a pool's refill timer afresh, if it runs.
    pub fn restart_refill(&mut self, entity: impl Into<Entity>, pool: C::Pool) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| refills::restart_refill(world, who, pool))
    }
}
