//! The stats and pools that an entity is made with, worked out for origins.
//!
//! It follows the making of an entity: the `has` effects take hold in order, and then the pools
//! are filled. Auras and `on start` blocks are left out.

use std::collections::HashMap;

use crate::check::evaluate::{Evaluator, Work, truth};
use crate::model::*;

/// The new entities of one catalog.
#[derive(Default)]
pub struct Starts(HashMap<(ArchetypeId, Given), Start>);

/// What a `make` says besides its archetype. A `None` is known only when the play runs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Given {
    team: Option<u64>,
    is_owned: bool,
    /// By the names of their stats, which outlast a `reload`.
    bases: Vec<(String, Option<Num>)>,
}

impl Given {
    pub fn new(catalog: &Catalog, work: &Work, making: &Making, team: Option<u64>) -> Self {
        let is_owned = making.into.is_some();
        let is_thing = making.archetype().is_some_and(|it| catalog[it].is_thing);
        let team = if is_owned { team.filter(|_| !is_thing) } else { team.or(Some(0)) };
        let bases = making.with.iter().map(|(stat, base)| {
            (
                catalog[*stat].head.name.clone(),
                Evaluator::new(catalog, work, &mut |_| None).value(base),
            )
        });
        Self { team, is_owned, bases: bases.collect() }
    }
}

impl Starts {
    /// `None` if it rests on dice, a routine, time or other entities.
    pub fn read(
        &mut self,
        catalog: &Catalog,
        work: &Work,
        archetype: ArchetypeId,
        given: &Given,
        reading: &Reading,
    ) -> Option<Num> {
        let start = self
            .0
            .entry((archetype, given.clone()))
            .or_insert_with(|| Start::new(catalog, work.clone(), archetype, given.clone()));
        start.settle(catalog, |start, missing| start.reading(catalog, reading, missing))
    }
}

struct Start {
    work: Work,
    archetype: ArchetypeId,
    given: Given,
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
    fn new(catalog: &Catalog, work: Work, archetype: ArchetypeId, given: Given) -> Self {
        let pools =
            catalog[archetype].pools.iter().map(|pool| (pool.value.0, Some(Num::ZERO))).collect();
        let (held, modifiers, known) = Default::default();
        let mut start = Self { work, archetype, given, held, modifiers, pools, known };
        for &effect in &catalog[archetype].has {
            let mut kept = vec![Some(Num::ZERO); catalog[effect].keeps.len()];
            for (index, keep) in catalog[effect].keeps.iter().enumerate() {
                kept[index] = start.settle(catalog, |start, missing| {
                    start.value(catalog, &keep.value, Some((effect, &kept)), missing)
                });
            }
            // A worn effect does nothing for its own holder.
            let modifiers = catalog[effect].modifiers.iter().filter(|_| !catalog[effect].worn);
            for (place, modifier) in modifiers.enumerate() {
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
                let Head { name, was, .. } = &catalog[stat].head;
                let mut given = self.given.bases.iter();
                if let Some((_, base)) =
                    given.find(|(it, _)| it == name || Some(it) == was.as_ref())
                {
                    return *base;
                }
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
            ExprKind::Nobody => Some(Num::ZERO),
            ExprKind::Read(_, reading) if !catalog.uses_owners => {
                self.reading(catalog, reading, missing)
            }
            ExprKind::Read(who, reading) => match self.value(catalog, who, within, missing)? {
                Num::ZERO => Some(truth(*reading == Reading::Dead)),
                _ => self.reading(catalog, reading, missing),
            },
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
            Reading::Team => Num::new(self.given.team? as i64),
            Reading::Owner | Reading::Place | Reading::IsIn(_) if !self.given.is_owned => Num::ZERO,
            Reading::PileCount(_) => Num::ZERO,
            Reading::IsOf(head) => truth(catalog.family(head).contains(&self.archetype)),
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
