//! From a world to a snapshot. It takes live state alone, in an order that depends on nothing else.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::snapshot::*;
use crate::catalog::{Catalog, Length, Named};
use crate::state::{self, Cell, Keepable, State};
use crate::steps::info::ValueType;
use crate::steps::radius::Circle;
use crate::steps::{draw, trade};
use crate::store::{Held, Marks, NONE, Pair};
use crate::values::{Entity as Who, Num, Outcome, Slot};

pub(super) fn world<C: Catalog>(state: &State<'_, C>) -> Snapshot<'static> {
    let (rows, dice) = (&state.entities.rows, &state.dice);
    let in_use: BTreeSet<_> =
        state.entities.ids().map(|who| state.archetype(who).index()).collect();
    let archetype = |archetype: C::Archetype| Archetype {
        name: archetype.name(),
        has: C::archetype(archetype).has.iter().map(|effect| effect.name()).collect(),
        is_thing: C::archetype(archetype).is_thing,
    };
    let places = places(state);
    let listed = |slot: u32| (slot != NONE).then_some(slot);
    let offered = core::iter::successors(listed(state.entities.vacant), |&slot| {
        listed(rows[slot].references)
    });
    let retired = (0..rows.len())
        .filter(|&slot| rows[slot].archetype.is_none() && rows[slot].id.generation() == u32::MAX);
    let vacancy = |slot| Vacancy { slot, generation: rows[slot].id.generation() };
    Snapshot {
        rate: C::RATE,
        now: state.now(),
        seed: dice.seed,
        rolled: dice.used[0],
        drawn: dice.used[1],
        shuffled: dice.used[2],
        next_birth: state.entities.next_birth,
        next_age: state.instances.next_age,
        instance_limit: state.caps.instances,
        entity_limit: state.caps.entities,
        drew: state.drew.map(draw_entry),
        items: Vec::new(),
        archetypes: in_use.into_iter().map(|index| archetype(C::Archetype::ALL[index])).collect(),
        vacant: offered.chain(retired).map(vacancy).collect(),
        entities: state.entities.ids().map(|who| entity(state, who, &places)).collect(),
    }
}

/// The pools that every entity has.
pub(super) fn items<C: Catalog>() -> &'static [C::Pool] {
    &C::Pool::ALL[C::PoolCount::LEN..]
}

/// Each entity's place in its pile, by slot.
fn places<C: Catalog>(state: &State<'_, C>) -> Vec<u32> {
    let mut places = alloc::vec![0; state.entities.rows.len() as usize];
    for owner in state.entities.ids() {
        for ends in state.piles.chain(state.ties(owner).piles) {
            let members = state.members_of(owner, ends.pile).zip(1..);
            members.for_each(|(member, place)| places[member.slot() as usize] = place);
        }
    }
    places
}

fn entity<C: Catalog>(state: &State<'_, C>, who: Who, places: &[u32]) -> Entity<'static> {
    let (row, first_shared) = (&state.entities[who], State::<C>::FIRST_SHARED);
    let last_stats = if state.has_left(who) { C::Stat::ALL } else { &[] };
    let mut waits: Vec<_> = state.waits(who).collect();
    waits.sort_unstable();
    let (own, shared) = waits.split_at(waits.partition_point(|wait| wait.0 < first_shared));
    let cooldown =
        |name, &(_, left, full): &(usize, u64, u64)| Cooldown { name, wait: Wait { left, full } };
    Entity {
        slot: who.slot(),
        generation: row.id.generation(),
        birth: row.birth,
        archetype: state.archetype(who).name(),
        dead: state.is_dead(who),
        left: state.has_left(who),
        team: row.team,
        owner: state.owner(who).unless_nobody().map(Who::slot),
        pile: state
            .ties(who)
            .pile
            .map(|pile| InPile { name: pile.name(), place: places[who.slot() as usize] }),
        position: row
            .position
            .as_ref()
            .iter()
            .filter(|it| it.is_placed)
            .flat_map(|it| it.at.as_ref())
            .map(|&it| Num::from_millionths(it))
            .collect(),
        last_stats: last_stats.iter().map(|&it| stat::<C>(it, state.stat(who, it))).collect(),
        bases: cells(state, who, Cell::Base, |index, [base, _]| {
            stat::<C>(C::Stat::ALL[index], Num::from_millionths(base))
        }),
        pools: pools(state, who),
        cooldowns: own.iter().map(|it| cooldown(C::Ability::ALL[it.0].name(), it)).collect(),
        shared_cooldowns: shared
            .iter()
            .map(|it| cooldown(C::SharedCooldown::ALL[it.0 - first_shared].name(), it))
            .collect(),
        cast: cast(state, who),
        instances: state.held_in_order(who).map(|me| instance(state, me)).collect(),
        draws: cells(state, who, Cell::DrawCount, |draw, [count, _]| Amount {
            name: C::Draw::ALL[draw].name(),
            value: Num::new(count),
        }),
        taken: taken(state, who),
        trader: trader(state, who),
    }
}

fn stat<C: Catalog>(stat: C::Stat, value: Num) -> Stat<'static> {
    Stat { name: stat.name(), value, member: C::CHOICES.member(Slot::Stat(stat.index()), value) }
}

/// Most pools have none, and nothing more can happen to one that has left.
fn history<C: Catalog>(state: &State<'_, C>, who: Who, pool: C::Pool) -> Option<History> {
    let history @ state::History { owed, ratio, carried } = state.history(who, pool);
    (history != state::History::default() && !state.has_left(who)).then(|| History {
        follows: C::pool(pool).follows as u32,
        max: state.max_of(who, pool),
        owed,
        ratio: ratio.map(|(value, max)| Ratio { value, max }),
        carried,
    })
}

fn pools<C: Catalog>(state: &State<'_, C>, who: Who) -> Vec<Pool<'static>> {
    let own = C::Pool::ALL[..C::PoolCount::LEN].iter().filter_map(|&pool| {
        let refill = state.timers.wait(state.refill_timer(who, pool)).map(wait);
        Some(Pool {
            name: pool.name(),
            value: state.held_pool(who, pool)?,
            refill,
            history: history(state, who, pool),
        })
    });
    let items = cells(state, who, Cell::Item, |item, [held, _]| Pool {
        name: C::Pool::ALL[item].name(),
        value: Num::from_millionths(held),
        refill: None,
        history: None,
    });
    own.chain(items).collect()
}

fn cast<C: Catalog>(state: &State<'_, C>, who: Who) -> Option<Cast<'static>> {
    let (cast, mut targets) = (state.cast(who)?, Vec::new());
    let info = C::ability(cast.ability);
    state.visit_cast_targets(who, |target| targets.push(target.slot()));
    let parameters = info.parameters.iter().zip(cast.arguments.as_ref()).enumerate();
    let slot = |index| Slot::OfAbility(cast.ability.index(), index);
    let paid = info.costs.iter().zip(cast.paid.as_ref());
    Some(Cast {
        ability: cast.ability.name(),
        wait: Wait { left: cast.ends.saturating_sub(state.now()), full: cast.length },
        period: cast.period,
        next_beat: state.timers.wait(cast.timer).filter(|_| cast.beats_when_due).map(|it| it.0),
        targets,
        parameters: parameters
            .map(|(index, (it, value))| {
                kept(state, slot(index), it.name, it.ty, value.unwrap_or_default())
            })
            .collect(),
        paid: paid.map(|((pool, _), &value)| Amount { name: pool.name(), value }).collect(),
        thing: state.remembered(cast.used.get()).map(Who::slot),
    })
}

fn instance<C: Catalog>(state: &State<'_, C>, me: Held<C>) -> Instance<'static> {
    let (row, info) = (&state.instances[me], C::info(me));
    let values = info.named_values().enumerate();
    let slot = |index| Slot::OfEffect(me.effect.index(), index);
    let beats = (0..info.beats.len()).map(|beat| state.until_beat(me, beat));
    Instance {
        effect: me.effect.name(),
        age: row.age(),
        source: row.source,
        of_archetype: row.marks.has(Marks::INBORN),
        of_aura: row.marks.has(Marks::AURA),
        lent_by: me.is_lent().then(|| state.instances[state.partner(me).unwrap_or(me)].age()),
        stacks: row.stack_count(),
        time: state.time_limit(me).map(wait),
        values: values
            .map(|(index, (name, ty))| kept(state, slot(index), name, ty, state.value(me, index)))
            .collect(),
        counts_left: (0..info.limits.len())
            .map(|limit| state.count_left(me, limit) as u64)
            .collect(),
        beats: beats.collect(),
        radii: Circle::all(me)
            .filter_map(|it| Some(Amount { name: it.effect().name(), value: it.radius(state)? }))
            .collect(),
    }
}

fn taken<C: Catalog>(state: &State<'_, C>, who: Who) -> Vec<Taken<'static>> {
    let mut taken = Vec::new();
    state.visit_cells(who, Cell::Taken, |order, [count, _]| {
        let (asked, entry) = draw::read_taken_order::<C>(order);
        taken.push(Taken { asked: asked.name(), entry: draw_entry(entry), count });
    });
    taken
}

fn trader<C: Catalog>(state: &State<'_, C>, who: Who) -> Option<Trader<'static>> {
    let ([look, _], restock) = (state.cell(who, Cell::Look, 0)?, state.cell(who, Cell::Restock, 0));
    let offers = trade::stocks(state, who).map(|stock| Offer {
        name: stock.terms.offer.name(),
        uses: stock.uses as u64,
        demand: stock.demand as u64,
    });
    Some(Trader {
        look,
        xp: state.xp(who).to_i64() as u64,
        level: state.level(who).to_i64() as u32,
        last_restock: restock.map(|[tick, _]| tick as u64),
        restocks_that_day: restock.map_or(0, |[_, count]| count as u64),
        used_since: state.cell(who, Cell::Traded, 0).is_some(),
        offers: offers.collect(),
    })
}

fn kept<C: Catalog>(
    state: &State<'_, C>,
    slot: Slot,
    name: &'static str,
    ty: ValueType,
    value: Num,
) -> Kept<'static> {
    let value = match ty {
        ValueType::Number => {
            C::CHOICES.member(slot, value).map_or(Value::Number(value), Value::Member)
        }
        ValueType::Duration => Value::Ticks(value),
        ValueType::Entity => Value::Entity(state.kept_entity(value).unless_nobody().map(Who::slot)),
        ValueType::Condition => Value::Condition(Keepable::from_kept(value)),
        ValueType::Ability => {
            Value::Ability(Option::<C::Ability>::from_kept(value).map(Named::name))
        }
    };
    Kept { name, value }
}

fn wait((left, full): (u64, u64)) -> Wait {
    Wait { left, full }
}

fn draw_entry<C: Catalog>(outcome: Outcome<C>) -> DrawEntry<'static> {
    DrawEntry { draw: outcome.draw.name(), entry: outcome.name() }
}

/// The cells of one kind, each of which is by an enum's index.
fn cells<C: Catalog, T>(
    state: &State<'_, C>,
    who: Who,
    cell: Cell,
    read: impl Fn(usize, Pair) -> T,
) -> Vec<T> {
    let mut items = Vec::new();
    state.visit_cells(who, cell, |order, value| items.push(read(order as usize, value)));
    items
}
