//! Every call that changes a world.

use ledger_runtime::{Catalog, Entity, InstanceId, Num, Setup, Tags, Ticks};

use crate::run::{Journal, Run, call};

impl<C: Catalog> Run<'_, C> {
    /// Makes one call, or gives `None` if the catalog or the world has nothing for the one chosen.
    pub fn change(&mut self) -> Option<()> {
        let count = self.world.entities().len();
        if count == 0 || (count < self.crowd && self.random.one_in(2)) {
            return self.make();
        }
        let who = self.random.pick(&self.world.entities())?;
        if !self.world.is_alive(who) && self.random.one_in(3) {
            let life = self.amount(70);
            call!(self, self.world, revive(who, life));
            return Some(());
        }
        let who = self.entity()?;
        match self.random.below(100) {
            0..20 => self.act(who)?,
            20..33 => self.advance(),
            33..64 => self.statement(who)?,
            64..76 => self.typed_call(who)?,
            76..86 => self.set(who)?,
            86..94 => self.economy(who)?,
            94..96 => self.whole_world()?,
            96 => self.make()?,
            _ if count >= self.crowd => {
                self.left.push(who);
                call!(self, self.world, leave(who));
            }
            _ => return None,
        }
        Some(())
    }

    fn make(&mut self) -> Option<()> {
        let (archetype, team) = (self.any()?, self.random.pick(&[0, 1, 1, 1, 2, 2, 2, 3])?);
        let look = self.random.below(9) as i64 - 2;
        self.transcript.call(format_args!("make_untyped({archetype}, team {team}, look {look})"));
        let made = self.world.make_untyped(archetype, Setup::new().team(team).look(look));
        self.transcript.line(format_args!("  gives {made:?}"));
        Some(())
    }

    fn act(&mut self, actor: Entity) -> Option<()> {
        let ability = self.ability_call(actor)?;
        let targets = self.targets(actor, ability.0.ability());
        let odds = if self.world.travels(ability.0.ability()) { 2 } else { 30 };
        if self.random.one_in(odds) {
            call!(self, self.world, land(actor, &ability, &targets));
        } else {
            call!(self, self.world, act_untyped(actor, &ability, &targets));
        }
        Some(())
    }

    fn advance(&mut self) {
        let mut time = self.time();
        // A long wait reaches far timers, but would take too long in a busy world.
        if self.random.one_in(20) {
            let mut trial = self.world.clone();
            trial.set_journal(true);
            self.transcript.call(format_args!("advance a clone by 6s"));
            trial.advance(Ticks::from_seconds(6));
            if trial.journal().len() < 30 && trial.faults().is_empty() {
                time = Ticks::from_seconds(self.random.below(300));
            }
        }
        call!(self, self.world, advance(time));
    }

    fn statement(&mut self, to: Entity) -> Option<()> {
        let by = self.entity().filter(|_| !self.random.one_in(3));
        let tag = self.any::<C::Tag>().filter(|_| self.random.one_in(2));
        let held: Vec<_> = self.world.instances(to).map(|it| (it.id(), it.effect())).collect();
        let held = self.random.pick(&held);
        let (amount, few, pool) = (self.amount(45), self.amount(4), self.any::<C::Pool>()?);
        // `World` has each statement as well as `Doer`.
        macro_rules! state {
            ($($call:tt)*) => {{
                self.transcript.line(format_args!("> by {by:?}, tagged {tag:?}:"));
                match (by, tag) {
                    (None, None) => call!(self, self.world, $($call)*),
                    _ => call!(self, match (by, tag) {
                        (Some(by), _) => tag.into_iter().fold(self.world.by(by), |it, tag| it.tagged(tag)),
                        (None, _) => self.world.tagged(tag?),
                    }, $($call)*),
                }
            }};
        }
        match self.random.below(30) {
            0..7 => state!(deal(to, amount)),
            7 => state!(heal(to, amount)),
            8..10 => state!(gain(to, pool, amount)),
            10 => state!(lose(to, pool, amount)),
            11..13 => {
                let event = self.any::<C::Event>()?;
                state!(raise(to, event, few));
            }
            13..25 => {
                let effect = self.application()?;
                state!(apply(to, &effect).map(|id| id.map(InstanceId::to_bits)));
            }
            25 => {
                let (_, effect) = held?;
                state!(remove(to, effect));
            }
            26 => {
                let (_, effect) = held?;
                state!(remove_stacks(to, effect, few));
            }
            27 => {
                let (id, _) = held?;
                state!(remove_instance(id));
            }
            28 => self.remove_having(to, Some(few).filter(|_| by.is_some()), tag),
            _ => state!(interrupt(to)),
        }
        Some(())
    }

    fn remove_having(&mut self, from: Entity, up_to: Option<Num>, tag: Option<C::Tag>) {
        self.transcript.call(format_args!("remove_having({from:?}, {up_to:?}, {tag:?})"));
        let test = |tags: Tags<C>| tag.is_none_or(|tag| tags.has(tag));
        let result = self.world.remove_having(from, up_to, test);
        self.transcript.line(format_args!("  gives {result:?}"));
    }

    fn typed_call(&mut self, a: Entity) -> Option<()> {
        let (text, call) = self.random.pick(self.typed_calls)?;
        let b = if self.random.one_in(4) { a } else { self.entity()? };
        self.transcript.call(format_args!("{text} where a = {a:?}, b = {b:?}"));
        let result = call(&mut self.world, a, b);
        // Of a formula that can fault, a game could only ever read the field `value`.
        let shown = if result.starts_with("Checked") { result.split(',').next()? } else { &result };
        self.transcript.line(format_args!("  gives {shown}"));
        Some(())
    }

    fn set(&mut self, who: Entity) -> Option<()> {
        let (amount, team, time) = (self.amount(70), self.amount(4), self.time());
        match (self.random.below(12), self.any(), self.any(), self.ability(who)) {
            (0..2, Some(stat), ..) => call!(self, self.world, set_base(who, stat, amount)),
            (2..5, _, Some(pool), _) => call!(self, self.world, set_pool(who, pool, amount)),
            (5, _, Some(pool), _) => call!(self, self.world, hasten_refill(who, pool, time)),
            (6, .., Some(ability)) => call!(self, self.world, reset_cooldown(who, ability)),
            (7, .., Some(ability)) => call!(self, self.world, restart_cooldown(who, ability)),
            (8, .., Some(ability)) => call!(self, self.world, hasten_cooldown(who, ability, time)),
            (9..11, ..) => call!(self, self.world, set_team(who, team)),
            (11, ..) => call!(self, self.world, revive(who, amount)),
            _ => return None,
        }
        Some(())
    }

    fn economy(&mut self, who: Entity) -> Option<()> {
        let (amount, stall) = (self.amount(12), (0..8).find_map(|_| self.stall()));
        match (self.random.below(16), self.any(), stall) {
            (0..4, Some(draw), _) => call!(self, self.world, draw_untyped(who, draw)),
            (4, Some(draw), _) => call!(self, self.world, set_draw_count(who, draw, amount)),
            (5..12, _, Some((trader, offer))) => {
                let offer = Some(offer).filter(|_| !self.random.one_in(20));
                call!(self, self.world, trade(who, trader, offer).map(|it| it.levels_gained));
            }
            (12..14, _, Some((trader, _))) => call!(self, self.world, restock(trader)),
            (14, _, Some((trader, _))) => call!(self, self.world, set_xp(trader, amount)),
            (15, _, Some((trader, _))) => call!(self, self.world, add_xp(trader, amount)),
            _ => return None,
        }
        Some(())
    }

    fn whole_world(&mut self) -> Option<()> {
        let (seed, is_on) = (self.random.below(100), self.random.one_in(2));
        match self.random.below(10) {
            0 => call!(self, self.world, reseed(seed)),
            1..3 => {
                self.transcript.call(format_args!("go on with a clone, and keep the original"));
                self.earlier = self.world.clone();
                std::mem::swap(&mut self.world, &mut self.earlier);
            }
            3 if !self.earlier.entities().is_empty() => {
                self.transcript.call(format_args!("clone_from the one that was kept"));
                self.world.clone_from(&self.earlier);
            }
            _ if self.journal == Journal::Switched => call!(self, self.world, set_journal(is_on)),
            _ => return None,
        }
        Some(())
    }
}
