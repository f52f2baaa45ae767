//! The stats and pools that an entity is made with, worked out for origins.
//!
//! It follows the making of an entity: the `has` effects take hold in order, and then the pools
//! are filled. Auras and `on start` blocks are left out.

use std::collections::HashMap;

use crate::check::evaluate::{Evaluator, Work, truth};
use crate::model::*;

/// The new entities of one catalog, by archetype and team.
#[derive(Default)]
pub struct Starts(HashMap<(ArchetypeId, u64), Start>);

impl Starts {
    /// `None` if it rests on dice, a routine, time or other entities.
    pub fn read(
        &mut self,
        catalog: &Catalog,
        work: &Work,
        archetype: ArchetypeId,
        team: u64,
        reading: &Reading,
    ) -> Option<Num> {
        let start = self
            .0
            .entry((archetype, team))
            .or_insert_with(|| Start::new(catalog, work.clone(), archetype, team));
        start.settle(catalog, |start, missing| start.reading(catalog, reading, missing))
    }
}

struct Start {
    work: Work,
    archetype: ArchetypeId,
    team: u64,
    /// Each effect that has taken hold, with its kept values.
    held: HashMap<EffectId, Vec<Option<Num>>>,
    /// For each stat, its effects and the places of their modifiers, oldest first.
    modifiers: HashMap<StatId, Vec<(EffectId, usize)>>,
    /// The archetype's pools. One that is not filled yet holds 0.
    pools: HashMap<PoolId, Option<Num>>,
    /// What has been worked out since the last change. For a pool, its max.
    known: HashMap<Derived, Option<Num>>,
}

/// The instance that an expression belongs to: its effect and its kept values.
type Within<'a> = Option<(EffectId, &'a [Option<Num>])>;

impl Start {
    fn new(catalog: &Catalog, work: Work, archetype: ArchetypeId, team: u64) -> Self {
        let pools =
            catalog[archetype].pools.iter().map(|pool| (pool.value.0, Some(Num::ZERO))).collect();
        let (held, modifiers, known) = Default::default();
        let mut start = Self { work, archetype, team, held, modifiers, pools, known };
        for &effect in &catalog[archetype].has {
            let mut kept = vec![Some(Num::ZERO); catalog[effect].keeps.len()];
            for (index, keep) in catalog[effect].keeps.iter().enumerate() {
                kept[index] = start.settle(catalog, |start, missing| {
                    start.value(catalog, &keep.value, Some((effect, &kept)), missing)
                });
            }
            for (place, modifier) in catalog[effect].modifiers.iter().enumerate() {
                start.modifiers.entry(modifier.value.stat).or_default().push((effect, place));
            }
            start.held.insert(effect, kept);
            start.known.clear();
        }
        for (pool, first) in catalog[archetype].pools.iter().map(|pool| &pool.value) {
            let value = start.settle(catalog, |start, missing| {
                let (min, max) = start.bounds(catalog, *pool, missing)?;
                let value = first
                    .as_ref()
                    .map_or(Some(max), |first| start.value(catalog, first, None, missing))?;
                Some(Num::clamp(if catalog[*pool].whole { value.floor() } else { value }, min, max))
            });
            start.pools.insert(*pool, value);
            start.known.clear();
        }
        start
    }

    /// Runs `attempt` until it misses nothing, working out what it misses with no recursion.
    fn settle(
        &mut self,
        catalog: &Catalog,
        attempt: impl Fn(&Self, &mut Vec<Derived>) -> Option<Num>,
    ) -> Option<Num> {
        let mut missing = Vec::new();
        loop {
            let value = attempt(self, &mut missing);
            if missing.is_empty() {
                return value;
            }
            while let Some(&next) = missing.last() {
                let count = missing.len();
                let value = self
                    .known
                    .get(&next)
                    .copied()
                    .unwrap_or_else(|| self.work_out(catalog, next, &mut missing));
                if missing.len() == count {
                    self.known.insert(next, value);
                    missing.pop();
                }
            }
        }
    }

    /// A value that is not known yet is noted as missing, and reads 0 for now.
    fn get(&self, derived: Derived, missing: &mut Vec<Derived>) -> Option<Num> {
        self.known.get(&derived).copied().unwrap_or_else(|| {
            missing.push(derived);
            Some(Num::ZERO)
        })
    }

    fn work_out(
        &self,
        catalog: &Catalog,
        derived: Derived,
        missing: &mut Vec<Derived>,
    ) -> Option<Num> {
        match derived {
            Derived::Stat(stat) => self.stat(catalog, stat, missing),
            Derived::Pool(pool) => self.bounds(catalog, pool, missing).map(|(_, max)| max),
            Derived::Base(stat) => {
                let own = catalog[self.archetype].bases.iter().find(|base| base.value.0 == stat);
                let base = own.map(|base| &base.value.1).or(catalog[stat].base.as_ref());
                base.map_or(Some(Num::ZERO), |base| self.value(catalog, base, None, missing))
            }
        }
    }

    fn value(
        &self,
        catalog: &Catalog,
        expr: &Expr,
        within: Within,
        missing: &mut Vec<Derived>,
    ) -> Option<Num> {
        let mut outside = |part: &Expr| match &part.kind {
            // The source of a `has` effect is its holder, so there is only one entity.
            ExprKind::Subject | ExprKind::Source | ExprKind::Stacks => Some(Num::ONE),
            ExprKind::Parameter(index) => Some(catalog[within?.0].parameters[*index].default),
            ExprKind::Kept(index) => within?.1[*index],
            ExprKind::Read(_, reading) => self.reading(catalog, reading, missing),
            _ => None,
        };
        Evaluator::new(catalog, &self.work, &mut outside).value(expr)
    }

    fn reading(
        &self,
        catalog: &Catalog,
        reading: &Reading,
        missing: &mut Vec<Derived>,
    ) -> Option<Num> {
        Some(match *reading {
            Reading::Stat(stat) => self.get(Derived::Stat(stat), missing)?,
            Reading::StatBase(stat) => self.get(Derived::Base(stat), missing)?,
            Reading::Pool(pool) => self.pools.get(&pool).copied().unwrap_or(Some(Num::ZERO))?,
            Reading::PoolMax(pool) if self.pools.contains_key(&pool) => {
                self.get(Derived::Pool(pool), missing)?
            }
            Reading::PoolMax(_) | Reading::Dead | Reading::Busy | Reading::Cooldown(_) => Num::ZERO,
            Reading::Alive => Num::ONE,
            Reading::Team => Num::new(self.team as i64),
            Reading::Stacks(effect) => truth(self.held.contains_key(&effect)),
            Reading::Has(effect, tag) => {
                let tags = self
                    .held
                    .keys()
                    .flat_map(|held| &catalog[*held].tags)
                    .chain(&catalog[self.archetype].tags);
                let mut above = tags
                    .flat_map(|tag| std::iter::successors(Some(*tag), |tag| catalog[*tag].parent));
                truth(
                    effect.is_some_and(|effect| self.held.contains_key(&effect))
                        || above.any(|held| Some(held) == tag),
                )
            }
            Reading::Value(effect, index) => {
                match (self.held.get(&effect), catalog[effect].parameters.get(index)) {
                    (None, _) => Num::ZERO,
                    (_, Some(parameter)) => parameter.default,
                    (Some(kept), None) => kept[index - catalog[effect].parameters.len()]?,
                }
            }
            _ => return None,
        })
    }

    fn bounds(
        &self,
        catalog: &Catalog,
        id: PoolId,
        missing: &mut Vec<Derived>,
    ) -> Option<(Num, Num)> {
        let pool = &catalog[id];
        let mut bound = |bound: &Option<Expr>, absent| {
            bound.as_ref().map_or(Some(absent), |bound| self.value(catalog, bound, None, missing))
        };
        let (min, max) = (bound(&pool.min, Num::ZERO)?, bound(&pool.max, Num::MAX)?);
        let (min, max) = if pool.whole { (min.ceil(), max.floor()) } else { (min, max) };
        Some((min, max.max(min)))
    }

    fn stat(&self, catalog: &Catalog, id: StatId, missing: &mut Vec<Derived>) -> Option<Num> {
        let (mut sum, mut share) = (self.get(Derived::Base(id), missing)?, Num::ONE);
        let modifiers = self.active_modifiers(catalog, id, missing)?;
        for (modifier, value) in &modifiers {
            match modifier.operator {
                Operator::Add => sum += *value,
                Operator::Subtract => sum -= *value,
                Operator::Increase => share += *value,
                Operator::Reduce => share -= *value,
                Operator::Multiply | Operator::Override => {}
            }
        }
        let with = |operator| {
            modifiers
                .iter()
                .filter(move |(modifier, _)| modifier.operator == operator)
                .map(|(_, value)| *value)
        };
        let product = with(Operator::Multiply)
            .fold(sum * share.max(Num::ZERO), |product, factor| product * factor);
        let value = with(Operator::Override).next_back().unwrap_or(product);
        let stat = &catalog[id];
        let mut bound = |bound: &Option<Expr>, absent| {
            bound.as_ref().map_or(Some(absent), |bound| self.value(catalog, bound, None, missing))
        };
        let value = Num::clamp(value, bound(&stat.min, Num::MIN)?, bound(&stat.max, Num::MAX)?);
        Some(match stat.rounding {
            None => value,
            Some(Rounding::Down) => value.floor(),
            Some(Rounding::Up) => value.ceil(),
            Some(Rounding::Nearest) => value.round(),
        })
    }

    /// Those that count, oldest first, each with its value.
    fn active_modifiers<'c>(
        &self,
        catalog: &'c Catalog,
        stat: StatId,
        missing: &mut Vec<Derived>,
    ) -> Option<Vec<(&'c Modifier, Num)>> {
        let mut active = Vec::new();
        let mut strongest = HashMap::new();
        for &(effect, place) in self.modifiers.get(&stat).into_iter().flatten() {
            let modifier = &catalog[effect].modifiers[place].value;
            let mut value =
                |expr| self.value(catalog, expr, Some((effect, &self.held[&effect])), missing);
            if modifier.having.is_some()
                || modifier.when.as_ref().map_or(Some(Num::ONE), &mut value)? == Num::ZERO
            {
                continue;
            }
            let value = value(&modifier.value)?;
            if let Some(group) = modifier.strongest {
                let strength = if modifier.operator == Operator::Multiply {
                    (value - Num::ONE).abs()
                } else {
                    value
                };
                let best = strongest
                    .entry((group, modifier.operator as u8))
                    .or_insert((strength, active.len()));
                if strength > best.0 {
                    *best = (strength, active.len());
                }
            }
            active.push((modifier, value));
        }
        let counts = |place, modifier: &Modifier| {
            modifier
                .strongest
                .is_none_or(|group| strongest[&(group, modifier.operator as u8)].1 == place)
        };
        Some(
            active
                .into_iter()
                .enumerate()
                .filter(|(place, (modifier, _))| counts(*place, modifier))
                .map(|(_, each)| each)
                .collect(),
        )
    }
}
