//! From a world to a snapshot. It takes live state alone, in an order that depends on nothing else.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::snapshot::*;
use crate::catalog::{Catalog, Length, Named, ValueType};
use crate::engine::{Context, Held, Keepable, Who};
use crate::store::{Cell, Marks, NEVER, NONE, Pair};
use crate::{Num, Outcome};

pub(super) fn world<C: Catalog>(cx: &Context<'_, C>) -> Snapshot<'static> {
    let slots = || (0..cx.entities.len()).map(Who);
    let in_use: BTreeSet<_> = slots().filter_map(|who| cx.row(who).archetype).collect();
    let archetype = |archetype: C::Archetype| Archetype {
        name: archetype.name(),
        has: C::archetype(archetype).has.iter().map(|effect| effect.name()).collect(),
    };
    let listed = |slot: u32| (slot != NONE).then_some(Who(slot));
    let offered =
        core::iter::successors(listed(cx.globals.vacant_entity), |&who| listed(cx.row(who).first));
    let retired = slots()
        .filter(|&who| cx.row(who).archetype.is_none() && cx.row(who).generation == u32::MAX);
    let dice = &cx.globals.dice;
    Snapshot {
        rate: C::RATE,
        now: cx.globals.now,
        seed: dice.seed,
        rolled: dice.used[0],
        drawn: dice.used[1],
        next_birth: cx.globals.next_birth,
        next_age: cx.globals.next_age,
        drew: cx.globals.drew.map(draw_entry),
        items: Vec::new(),
        archetypes: in_use.into_iter().map(archetype).collect(),
        vacant: offered
            .chain(retired)
            .map(|who| Vacancy { slot: who.0, generation: cx.row(who).generation })
            .collect(),
        entities: slots()
            .filter(|&who| cx.row(who).archetype.is_some())
            .map(|who| entity(cx, who))
            .collect(),
    }
}

/// The pools that every entity has.
pub(super) fn items<C: Catalog>() -> &'static [C::Pool] {
    &C::Pool::ALL[C::PoolCount::LEN..]
}

fn entity<C: Catalog>(cx: &Context<'_, C>, who: Who) -> Entity<'static> {
    let row = cx.row(who);
    let last_stats = if cx.has_left(who) { C::Stat::ALL } else { &[] };
    Entity {
        slot: who.0,
        generation: row.generation,
        birth: row.birth,
        archetype: cx.archetype(who).name(),
        dead: cx.is_dead(who),
        left: cx.has_left(who),
        team: row.team,
        last_stats: last_stats
            .iter()
            .map(|&stat| Amount { name: stat.name(), value: cx.stat(who, stat) })
            .collect(),
        bases: cells(cx, who, Cell::Base, |stat, [base, _]| {
            Some(Amount { name: name_at::<C::Stat>(stat), value: Num::from_millionths(base) })
        }),
        pools: pools(cx, who),
        cooldowns: cooldowns::<C, C::Ability>(cx, who, Cell::Cooldown),
        shared_cooldowns: cooldowns::<C, C::SharedCooldown>(cx, who, Cell::SharedCooldown),
        cast: cast(cx, who),
        instances: cx.held(who).map(|(me, _)| instance(cx, me)).collect(),
        draws: cells(cx, who, Cell::DrawCount, |draw, [count, _]| {
            Some(Amount { name: name_at::<C::Draw>(draw), value: Num::new(count) })
        }),
        taken: cells(cx, who, Cell::Taken, |order, [count, _]| {
            let (asked, entry) = crate::engine::read_taken_key::<C>(order);
            Some(Taken { asked: asked.name(), entry: draw_entry(entry), count })
        }),
        trader: trader(cx, who),
    }
}

fn pools<C: Catalog>(cx: &Context<'_, C>, who: Who) -> Vec<Pool<'static>> {
    let own = C::Pool::ALL[..C::PoolCount::LEN].iter().filter_map(|&pool| {
        let refill = cx.running_refill(who, pool).map(|timer| wait(cx, timer.due, timer.period));
        Some(Pool { name: pool.name(), value: cx.held_pool(who, pool)?, refill })
    });
    let items = cells(cx, who, Cell::Item, |item, [held, _]| {
        Some(Pool {
            name: name_at::<C::Pool>(item),
            value: Num::from_millionths(held),
            refill: None,
        })
    });
    own.chain(items).collect()
}

fn cooldowns<C: Catalog, N: Named>(
    cx: &Context<'_, C>,
    who: Who,
    cell: Cell,
) -> Vec<Cooldown<'static>> {
    cells(cx, who, cell, |index, [ends, full]| {
        let wait = wait(cx, ends as u64, full as u64);
        (wait.left > 0).then(|| Cooldown { name: name_at::<N>(index), wait })
    })
}

fn cast<C: Catalog>(cx: &Context<'_, C>, who: Who) -> Option<Cast<'static>> {
    let cast = cx.cast(who)?;
    let (info, act) = (C::ability(cast.ability), cx.cast_act(who, cast.ability));
    let parameters = info.parameters.iter().enumerate();
    Some(Cast {
        ability: cast.ability.name(),
        wait: wait(cx, cast.ends, cast.length),
        period: cast.period,
        next_beat: cast.beats_when_due.then(|| cast.due - cx.globals.now),
        targets: cx.cast_targets(who).map(|target| target.0).collect(),
        parameters: parameters
            .map(|(index, it)| kept::<C>(it.name, it.ty, act.arguments.get(index)))
            .collect(),
        paid: info
            .costs
            .iter()
            .map(|(pool, _)| Amount { name: pool.name(), value: act.paid(*pool) })
            .collect(),
    })
}

fn instance<C: Catalog>(cx: &Context<'_, C>, me: Held) -> Instance<'static> {
    let (row, info) = (&cx.instances[me.instance], cx.effect_info(me));
    let values = info.named_values().enumerate();
    let beats = (0..info.beats.len()).map(|beat| cx.beat_due(me, beat));
    Instance {
        effect: row.effect.name(),
        age: row.age,
        source: row.source.0,
        of_archetype: row.marks.has(Marks::INBORN),
        of_aura: row.marks.has(Marks::AURA),
        stacks: row.stacks,
        time: cx.ticks_left(row).map(|left| Wait { left, full: row.duration(&cx.blocks) }),
        values: values
            .map(|(index, (name, ty))| kept::<C>(name, ty, cx.value(me, index)))
            .collect(),
        counts_left: (info.first_limit()..info.first_beat())
            .map(|index| cx.value(me, index).millionths() as u64)
            .collect(),
        beats: beats.map(|due| (due != NEVER).then(|| due - cx.globals.now)).collect(),
    }
}

fn trader<C: Catalog>(cx: &Context<'_, C>, who: Who) -> Option<Trader<'static>> {
    let [look, _] = cx.cell(who, Cell::Look, 0)?;
    let restock = cx.cell(who, Cell::Restock, 0);
    let mut offers = Vec::new();
    cx.visit_stock(who, |stock| {
        offers.push(Offer {
            name: stock.terms.offer.name(),
            uses: stock.uses as u64,
            demand: stock.demand as u64,
        });
    });
    Some(Trader {
        look,
        xp: cx.xp(who).to_i64() as u64,
        level: cx.level(who).to_i64() as u32,
        last_restock: restock.map(|[tick, _]| tick as u64),
        restocks_that_day: restock.map_or(0, |[_, count]| count as u64),
        used_since: cx.cell(who, Cell::Traded, 0).is_some(),
        offers,
    })
}

fn kept<C: Catalog>(name: &'static str, ty: ValueType, value: Num) -> Kept<'static> {
    let value = match ty {
        ValueType::Number => Value::Number(value),
        ValueType::Duration => Value::Ticks(value),
        ValueType::Condition => Value::Condition(Keepable::from_kept(value)),
        ValueType::Ability => {
            Value::Ability(Option::<C::Ability>::from_kept(value).map(Named::name))
        }
    };
    Kept { name, value }
}

fn wait<C: Catalog>(cx: &Context<'_, C>, ends: u64, full: u64) -> Wait {
    Wait { left: ends.saturating_sub(cx.globals.now), full }
}

fn draw_entry<C: Catalog>(outcome: Outcome<C>) -> DrawEntry<'static> {
    DrawEntry { draw: outcome.draw.name(), entry: outcome.name() }
}

fn name_at<N: Named>(index: u64) -> &'static str {
    N::names()[index as usize].text
}

fn cells<C: Catalog, T>(
    cx: &Context<'_, C>,
    who: Who,
    cell: Cell,
    read: impl Fn(u64, Pair) -> Option<T>,
) -> Vec<T> {
    let mut items = Vec::new();
    cx.visit_cells(who, cell, |order, value| items.extend(read(order, value)));
    items
}
