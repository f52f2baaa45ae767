//! From a snapshot to a world, perhaps under content that has changed.
//!
//! First every row is put back as it was saved. Then, with pools held still, what the content has
//! gained is added. Last, pools are cut to their new bounds.

mod entity;
mod instance;
mod names;
mod validate;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use self::names::Names;
use super::snapshot::{DrawEntry, Snapshot, Wait};
use super::{LoadError, LoadReport};
use crate::catalog::{Catalog, Named};
use crate::engine::{Context, Dice, LAST_TICK, Who};
use crate::store::EntityRow;
use crate::{Num, Outcome};

pub(super) fn world<C: Catalog>(
    saved: &Snapshot<'_>,
) -> Result<(Context<'static, C>, LoadReport), LoadError> {
    validate::snapshot(saved)?;
    let mut loader = Loader::<C>::new(saved);
    loader.lay_out_rows()?;
    loader.cx.hold_pools();
    let gaps: Vec<_> = saved.entities.iter().map(|entity| loader.put_back(entity)).collect();
    loader.cx.globals.next_age = saved.next_age;

    let mut present: Vec<_> =
        saved.entities.iter().zip(gaps).filter(|(entity, _)| !entity.left).collect();
    present.sort_unstable_by_key(|(entity, _)| entity.birth);
    let everyone = || present.iter().map(|(entity, _)| Who(entity.slot));
    everyone().for_each(|who| loader.cx.mark_all_stale(who));
    loader.cx.settle();
    present.iter().for_each(|(entity, gaps)| loader.fill_gaps(entity, gaps));
    loader.align_auras(everyone());
    present.iter().for_each(|(entity, gaps)| loader.fit_pools(entity, gaps));

    let Loader { mut cx, report, .. } = loader;
    cx.let_pools_fit();
    for who in everyone() {
        if cx.is_alive(who) {
            cx.start_timers(who);
        }
        cx.finish();
    }
    for who in saved.entities.iter().map(|entity| Who(entity.slot)) {
        let row = cx.row(who);
        if row.archetype.is_some() && row.references == 0 && cx.has_left(who) {
            cx.vacate_row(who);
        }
    }
    cx.faults.clear();
    Ok((cx, report))
}

struct Loader<'s, C: Catalog> {
    cx: Context<'static, C>,
    saved: &'s Snapshot<'s>,
    report: LoadReport,
    abilities: Names<C::Ability>,
    archetypes: Names<C::Archetype>,
    draws: Names<C::Draw>,
    effects: Names<C::Effect>,
    pools: Names<C::Pool>,
    shared_cooldowns: Names<C::SharedCooldown>,
    stats: Names<C::Stat>,
    /// The items, and each archetype's `has` effects, that the saving catalog knew.
    known_items: BTreeSet<C::Pool>,
    known_inborn: BTreeSet<(C::Archetype, C::Effect)>,
}

impl<'s, C: Catalog> Loader<'s, C> {
    fn new(saved: &'s Snapshot<'s>) -> Self {
        let (archetypes, effects, pools) = (Names::new(), Names::new(), Names::new());
        let inborn = saved
            .archetypes
            .iter()
            .flat_map(|archetype| archetype.has.iter().map(|effect| (archetype.name, effect)));
        let mut loader = Self {
            cx: Context::new(saved.seed),
            saved,
            report: LoadReport::default(),
            known_items: saved.items.iter().filter_map(|item| pools.find(item)).collect(),
            known_inborn: inborn
                .filter_map(|(archetype, effect)| {
                    archetypes.find(archetype).zip(effects.find(effect))
                })
                .collect(),
            abilities: Names::new(),
            archetypes,
            draws: Names::new(),
            effects,
            pools,
            shared_cooldowns: Names::new(),
            stats: Names::new(),
        };
        loader.cx.globals.now = loader.ticks(saved.now);
        loader.cx.globals.next_birth = saved.next_birth;
        loader.cx.globals.dice = Dice::new(saved.seed, [saved.rolled, saved.drawn]);
        loader.cx.globals.drew = saved.drew.as_ref().and_then(|drew| loader.latest_draw(drew));
        loader
    }

    /// Every entity needs its row before any instance can name it as source.
    fn lay_out_rows(&mut self) -> Result<(), LoadError> {
        for _ in 0..self.saved.entities.len() + self.saved.vacant.len() {
            let slot = self.cx.entities.push(EntityRow::vacant(0));
            self.cx.add_alarm(Who(slot));
        }
        for vacancy in self.saved.vacant.iter().rev() {
            self.cx.row_mut(Who(vacancy.slot)).generation = vacancy.generation;
            self.cx.offer_row(Who(vacancy.slot));
        }
        self.saved.entities.iter().try_for_each(|entity| self.occupy_row(entity))
    }

    fn align_auras(&mut self, everyone: impl Iterator<Item = Who> + Clone) {
        let cx = &mut self.cx;
        let living: Vec<_> = everyone.filter(|&who| cx.is_alive(who)).collect();
        living.iter().for_each(|&who| cx.start_giving(who));
        living.iter().for_each(|&who| cx.review_all(who));
        cx.forget_moved();
        cx.settle();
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
            .find(|outcome| outcome.info().nested.is_none())
    }
}
