//! Chooses the steps of a random run, for any catalog.

use alloc::vec::Vec;

use ledger_runtime::{
    AbilityCall, Application, At, Catalog, Entity, Group, Named, Num, PlaceError, Setup, Side,
    Ticks, View, World,
};

use crate::{Random, Statement, Step};

/// Mostly chooses steps that can be done, and now and then one that must be refused.
#[derive(Clone, Debug)]
pub struct Run {
    /// Its choices.
    pub random: Random,
    /// The number of entities that it keeps the world near.
    crowd: usize,
    /// Those that it took out of the world, whose ids are stale.
    left: Vec<Entity>,
}

impl Run {
    /// The run of a seed.
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self { crowd: 2 + random.place(7), random, left: Vec::new() }
    }

    /// The same run, in a world of about so many entities.
    #[must_use]
    pub fn with_crowd(self, crowd: usize) -> Self {
        Self { crowd, ..self }
    }

    /// The next step in a world.
    pub fn step<C: Catalog>(&mut self, world: &View<'_, C>) -> Step<C> {
        loop {
            if let Some(step) = self.try_step(world) {
                return step;
            }
        }
    }

    /// An act, unless the chosen entity has no ability.
    pub fn act<C: Catalog>(&mut self, world: &View<'_, C>) -> Option<Step<C>> {
        let mut actor = self.entity(world)?;
        let call = match world.owner(actor).zip(world.use_of(actor)) {
            Some((owner, call)) => {
                actor = owner;
                call
            }
            None => self.call(world, actor)?,
        };
        let aim = world.aim(call.ability());
        let mut targets = match aim.side {
            _ if aim.dead || self.random.one_in(10) => world.entities(),
            Side::Own => Vec::new(),
            Side::Ally => world.group(actor, Group::Team),
            Side::Enemy => world.group(actor, Group::Enemies),
            _ => world.living(),
        };
        let count = 1 + self.random.below(aim.most.min(4).into()) as usize;
        while targets.len() > count {
            targets.swap_remove(self.random.place(targets.len()));
        }
        if self.random.one_in(40) {
            targets.extend(self.entity(world));
        }
        let lands = world.travels(call.ability()) && self.random.one_in(2);
        Some(if lands { Step::Land(actor, call, targets) } else { Step::Act(actor, call, targets) })
    }

    /// An effect, now and then with its own duration, stacks or parameters.
    pub fn application<C: Catalog>(&mut self) -> Option<Application<C>> {
        let plain = Application::new(self.any()?);
        Some(match self.random.below(8) {
            0 => plain.lasting(self.time()),
            1 => plain.stacks(self.random.below(5)),
            2 => plain.with("Level", self.amount(5)).unwrap_or(plain),
            3 => plain.with("Charge", self.time()).unwrap_or(plain),
            _ => plain,
        })
    }

    /// Mostly a second or so, and now and then minutes.
    pub fn time<C: Catalog>(&mut self) -> Ticks<C> {
        let rate = u64::from(C::RATE);
        let most = match self.random.below(100) {
            0 => 100 * rate,
            1..15 => 6 * rate,
            15..40 => 3,
            _ => rate,
        };
        Ticks::new(self.random.below(most))
    }

    fn try_step<C: Catalog>(&mut self, world: &View<'_, C>) -> Option<Step<C>> {
        let count = world.entities().len();
        if count == 0 || (count < self.crowd && self.random.one_in(3)) {
            let team = [0, 1, 1, 1, 2, 2, 2, 3][self.random.place(8)];
            let setup = Setup::new().team(team).look(self.random.below(9) as i64 - 2);
            return Some(Step::Make(self.any()?, setup));
        }
        let who = self.entity(world)?;
        if !world.is_alive(who) && self.random.one_in(2) {
            return Some(Step::Revive(who, self.amount(80)));
        }
        let has_space = World::<C>::new(0).unplace(who) != Err(PlaceError::NoSpace);
        if has_space && self.random.one_in(4) {
            return self.manoeuvre(world, who);
        }
        if !C::Pile::ALL.is_empty() && self.random.one_in(3) {
            return self.rearrange(world, who);
        }
        Some(match self.random.below(100) {
            0..34 => self.act(world)?,
            34..50 => Step::Advance(self.time()),
            50..76 => Step::Statement {
                by: self.entity(world)?,
                tag: self.any().filter(|_| self.random.one_in(2)),
                to: who,
                statement: self.statement(world, who)?,
            },
            76..78 => {
                self.left.push(who);
                Step::Leave(who)
            }
            78..80 => Step::SetBase(who, self.any()?, self.amount(30)),
            80..83 => Step::SetPool(who, self.any()?, self.amount(120)),
            83 => Step::SetTeam(who, self.amount(4)),
            84 => Step::ResetCooldown(who, self.call(world, who)?.ability()),
            85 => Step::RestartCooldown(who, self.call(world, who)?.ability()),
            86 => Step::HastenCooldown(who, self.call(world, who)?.ability(), self.time()),
            87 => Step::HastenRefill(who, self.any()?, self.time()),
            88..90 => Step::Draw(who, self.any()?),
            90 => Step::SetDrawCount(who, self.any()?, self.amount(15)),
            _ => self.trade(world, who)?,
        })
    }

    fn statement<C: Catalog>(&mut self, world: &View<'_, C>, to: Entity) -> Option<Statement<C>> {
        let held: Vec<_> = world.instances(to).collect();
        let held = self.random.pick(&held);
        Some(match self.random.below(26) {
            0..4 => Statement::Deal(self.amount(70)),
            4 => Statement::Heal(self.amount(40)),
            5..7 => Statement::Gain(self.any()?, self.amount(60)),
            7 => Statement::Lose(self.any()?, self.amount(40)),
            8..10 => Statement::Raise(self.any()?, self.amount(5)),
            10..21 => Statement::Apply(self.application()?),
            21 => Statement::Remove(held?.effect()),
            22 => Statement::RemoveStacks(held?.effect(), self.amount(3)),
            23 => {
                let up_to = Some(self.amount(3)).filter(|_| self.random.one_in(2));
                Statement::RemoveHaving(self.any()?, up_to)
            }
            24 => Statement::RemoveInstance(held?.id()),
            _ => Statement::Interrupt,
        })
    }

    fn rearrange<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) -> Option<Step<C>> {
        let (pile, mut other) = (self.any()?, self.entity(world)?);
        if !self.random.one_in(4) {
            other = world.owner(other).unwrap_or(other);
        }
        let statement = match self.random.below(20) {
            0..4 if world.entities().len() < 4 * self.crowd => {
                return Some(Step::MakeInto(self.any()?, pile, other));
            }
            4 => return Some(Step::SetOwner(who, Some(other).filter(|_| self.random.one_in(2)))),
            5 => return Some(Step::Shuffle(other, pile)),
            6 => Statement::Kill,
            7 => Statement::MoveOut,
            8..11 => Statement::Swap(self.entity(world)?),
            11..13 => Statement::MoveSwapping(pile, other),
            _ => {
                let places = [At::Top, At::Bottom, At::Random, At::Place(self.amount(4))];
                Statement::MoveInto(pile, other, self.random.pick(&places)?)
            }
        };
        Some(Step::Statement { by: other, tag: None, to: who, statement })
    }

    /// The calls of space and control.
    fn manoeuvre<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) -> Option<Step<C>> {
        let place = |run: &mut Self, who| (who, [run.amount(9), run.amount(9)]);
        let statement = match self.random.below(20) {
            0..7 => return Some(Step::PlaceAll([place(self, who)].into())),
            7..14 => {
                let mut movers = world.entities();
                movers.retain(|_| !self.random.one_in(4));
                return Some(Step::PlaceAll(
                    movers.into_iter().map(|who| place(self, who)).collect(),
                ));
            }
            14 => return Some(Step::Unplace(who)),
            15 => {
                return Some(Step::DelayCooldown(
                    who,
                    self.call(world, who)?.ability(),
                    self.time(),
                ));
            }
            16 | 17 => {
                Statement::CopyEffect(world.instances(who).last()?.effect(), self.entity(world)?)
            }
            18 => Statement::PassHaving(self.any()?, self.entity(world)?),
            _ => Statement::RemoveAllHaving(self.any()?),
        };
        Some(Step::Statement { by: who, tag: None, to: who, statement })
    }

    fn trade<C: Catalog>(&mut self, world: &View<'_, C>, buyer: Entity) -> Option<Step<C>> {
        let mut traders = world.entities();
        traders.retain(|&who| world.trader(who).is_some());
        let trader = self.random.pick(&traders)?;
        Some(match self.random.below(12) {
            0 => Step::SetXp(trader, self.amount(30)),
            1..3 => Step::Restock(trader),
            3 => Step::Trade { buyer, trader: self.entity(world)?, offer: self.any()? },
            _ => {
                let offer = self.random.pick(&world.trader(trader)?.offers)?.offer;
                Step::Trade { buyer, trader, offer }
            }
        })
    }

    fn call<C: Catalog>(&mut self, world: &View<'_, C>, actor: Entity) -> Option<AbilityCall<C>> {
        let is_own = !self.random.one_in(30);
        let ability = if is_own { self.random.pick(&world.abilities(actor)) } else { self.any() };
        let plain = AbilityCall::new(ability?);
        Some(match self.random.below(4) {
            0 => plain.with("Level", self.amount(4)).unwrap_or(plain),
            1 => plain.with("Charge", self.time()).unwrap_or(plain),
            _ => plain,
        })
    }

    fn entity<C: Catalog>(&mut self, world: &View<'_, C>) -> Option<Entity> {
        let stale = self.random.pick(&self.left).filter(|_| self.random.one_in(40));
        stale.or_else(|| self.random.pick(&world.entities()))
    }

    /// Mostly whole and below `end`, and now and then a fraction or negative.
    fn amount(&mut self, end: u64) -> Num {
        match self.random.below(20) {
            0 => -Num::from(self.random.below(end)),
            1..6 => Num::from_millionths(self.random.below(end * 1_000_000) as i64),
            _ => self.random.below(end).into(),
        }
    }

    fn any<N: Named>(&mut self) -> Option<N> {
        self.random.pick(N::ALL)
    }
}
