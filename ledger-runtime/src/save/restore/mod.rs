//! From a snapshot to a world, perhaps under content that has changed.
//!
//! First every row is put back as it was saved. Then, with pools held still, what the content has
//! gained is added. Last, pools are cut to their new bounds.

mod entity;
mod instance;
mod names;
mod owners;
mod validate;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use self::names::Names;
use super::snapshot::{DrawEntry, Entity, Snapshot, Stat, Wait};
use super::{DroppedKind, LoadError, LoadReport};
use crate::catalog::{Catalog, Named};
use crate::dice::Dice;
use crate::state::{Caps, State};
use crate::steps::{self, Engine, aura, draw, idle, leaving, life, live};
use crate::store::Held;
use crate::values::{Entity as Who, LAST_TICK, Num, Order, Outcome};

pub(super) fn world<C: Catalog>(
    saved: &Snapshot<'_>,
    numbers: Vec<Num>,
) -> Result<(Engine<'static, C>, LoadReport), LoadError> {
    validate::snapshot(saved)?;
    let mut report = LoadReport::default();
    let saved = &*owners::without_lost_things::<C>(saved, &mut report);
    let mut loader = Loader::<C> { report, ..Loader::new(saved, numbers) };
    loader.lay_out_rows()?;
    let downwards = loader.put_back_owners();
    loader.world.stale.hold_pools();
    let gaps: Vec<_> = saved.entities.iter().map(|entity| loader.put_back(entity)).collect();
    loader.world.state.instances.next_age = saved.next_age;

    let mut present: Vec<_> =
        saved.entities.iter().zip(gaps).filter(|(entity, _)| !entity.left).collect();
    present.order_by(|(entity, _)| entity.birth);
    loader.work_out_stats(&downwards);
    loader.pair_lent();
    present.iter().for_each(|(entity, gaps)| loader.fill_gaps(id(entity), gaps));
    loader.lend_the_rest(&downwards);
    for &who in if C::USES.idling { &downwards[..] } else { &[] } {
        // Only now does each instance have its strength, and each lent one its partner.
        idle::review_all(&mut loader.world, who);
    }
    let living = present.iter().filter(|(entity, _)| !entity.dead).map(|(entity, _)| id(entity));
    align_auras(&mut loader.world, living.clone());
    present.iter().for_each(|(entity, gaps)| loader.fit_pools(id(entity), gaps));

    let Loader { mut world, report, pools, .. } = loader;
    live::let_pools_fit(&mut world);
    world.finish();
    for who in living {
        life::start_timers(&mut world, who);
        world.finish();
    }
    present.iter().for_each(|(entity, _)| entity::recall_pools(&mut world.state, &pools, entity));
    for who in saved.entities.iter().filter(|entity| entity.left).map(id) {
        if world.entities.remembered(who).is_some() {
            leaving::forget_if_unnamed(&mut world, who);
        }
    }
    world.limits.faults.clear();
    Ok((world, report))
}

fn id(saved: &Entity<'_>) -> Who {
    Who::new(saved.slot, saved.generation)
}

fn align_auras<C: Catalog>(world: &mut Engine<'_, C>, living: impl Iterator<Item = Who> + Clone) {
    for who in living.clone() {
        steps::instance::for_each_held(
            world,
            (who, C::GIVING),
            |_, info| !info.auras.is_empty(),
            aura::start_giving,
        );
    }
    living.for_each(|who| aura::review_all(world, who));
    idle::follow_switched(world);
    // Loading runs no blocks.
    world.scratch.moved.clear();
    live::settle(world);
}

struct Loader<'s, C: Catalog> {
    world: Engine<'static, C>,
    saved: &'s Snapshot<'s>,
    report: LoadReport,
    abilities: Names<C::Ability>,
    archetypes: Names<C::Archetype>,
    draws: Names<C::Draw>,
    effects: Names<C::Effect>,
    members: BTreeMap<&'static str, Num>,
    pools: Names<C::Pool>,
    shared_cooldowns: Names<C::SharedCooldown>,
    stats: Names<C::Stat>,
    /// The items, and each archetype's `has` effects, that the saving catalog knew, by index.
    known_items: BTreeSet<usize>,
    known_inborn: BTreeSet<(usize, usize)>,
    /// Each lent instance, with the age of the one that lent it.
    lent: Vec<(Held<C>, u64)>,
}

impl<'s, C: Catalog> Loader<'s, C> {
    fn new(saved: &'s Snapshot<'s>, numbers: Vec<Num>) -> Self {
        let (archetypes, effects, pools) = (Names::new(), Names::new(), Names::new());
        let inborn = saved
            .archetypes
            .iter()
            .flat_map(|archetype| archetype.has.iter().map(|effect| (archetype.name, effect)));
        let mut loader = Self {
            world: Engine::new(State::tuned_to(saved.seed, numbers)),
            saved,
            report: LoadReport::default(),
            known_items: saved.items.iter().filter_map(|item| pools.index(item)).collect(),
            known_inborn: inborn
                .filter_map(|(archetype, effect)| {
                    archetypes.index(archetype).zip(effects.index(effect))
                })
                .collect(),
            abilities: Names::new(),
            archetypes,
            draws: Names::new(),
            effects,
            members: names::members(&C::CHOICES),
            pools,
            shared_cooldowns: Names::new(),
            stats: Names::new(),
            lent: Vec::new(),
        };
        loader.world.state.timers.now = loader.ticks(saved.now);
        loader.world.state.entities.next_birth = saved.next_birth;
        loader.world.state.caps =
            Caps { instances: saved.instance_limit, entities: saved.entity_limit };
        loader.world.state.dice =
            Dice::new(saved.seed, [saved.rolled, saved.drawn, saved.shuffled]);
        loader.world.state.drew = saved.drew.as_ref().and_then(|drew| loader.latest_draw(drew));
        loader
    }

    /// Every entity needs its row before any instance can name it as source.
    fn lay_out_rows(&mut self) -> Result<(), LoadError> {
        let entities = &mut self.world.state.entities;
        for _ in 0..self.saved.entities.len() + self.saved.vacant.len() {
            entities.add_row();
        }
        self.saved.vacant.iter().rev().for_each(|it| entities.vacate(it.slot, it.generation));
        self.saved.entities.iter().try_for_each(|entity| self.occupy_row(entity))
    }

    /// A time in the save's ticks, to the nearest of the catalog's.
    fn ticks(&self, saved: u64) -> u64 {
        let (old, new) = (u128::from(self.saved.rate), u128::from(C::RATE));
        ((u128::from(saved) * new + old / 2) / old).min(LAST_TICK.into()) as u64
    }

    /// A time that is still to come is at least a tick.
    fn ticks_to_come(&self, saved: u64) -> u64 {
        self.ticks(saved).max(1)
    }

    fn wait(&self, saved: &Wait) -> (u64, u64) {
        (self.ticks_to_come(saved.left), self.ticks_to_come(saved.full))
    }

    fn duration(&self, saved: Num) -> Num {
        saved.checked_mul_div(C::RATE.into(), self.saved.rate.into()).unwrap_or(saved)
    }

    /// The number that a member now stands for, in whichever choice it is.
    fn member(&mut self, name: &str) -> Num {
        self.members.get(name).copied().unwrap_or_else(|| {
            self.report.add(DroppedKind::Member, name);
            Num::ZERO
        })
    }

    fn value_of(&mut self, stat: &Stat<'_>) -> Num {
        stat.member.map_or(stat.value, |name| self.member(name))
    }

    fn entry(&self, saved: &DrawEntry<'_>) -> Option<Outcome<C>> {
        let draw = self.draws.find(saved.draw)?;
        let entries = C::draw(draw).entries;
        names::position(entries.iter().map(|entry| (entry.name, entry.was)), saved.entry)
            .map(|place| Outcome::new(draw, place))
    }

    /// `drew` goes by name alone, so an outcome that has moved to another draw still counts.
    fn latest_draw(&self, saved: &DrawEntry<'_>) -> Option<Outcome<C>> {
        let elsewhere = C::Draw::ALL
            .iter()
            .filter_map(|draw| self.entry(&DrawEntry { draw: draw.name(), ..*saved }));
        self.entry(saved)
            .into_iter()
            .chain(elsewhere)
            .find(|&outcome| draw::entry_of(outcome).nested.is_none())
    }
}
