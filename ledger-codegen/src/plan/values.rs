//! What an entity stores of its stats and pools, and what is worked out again when each input changes.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::rules;

use crate::model::*;

/// The runtime relies on those of modifiers coming first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reader {
    /// A stat of the entity's own, through a live modifier that it may hold.
    Modified(StatId),
    Own(Derived),
    /// A stat of each holder of an effect whose modifier reads its source.
    Sourced(EffectId, StatId),
}

/// Each with how many steps of `owner` lie between it and what it reads.
pub type Readers = BTreeSet<(usize, Reader)>;

#[derive(Default)]
pub struct Values {
    readers: BTreeMap<Input, Readers>,
    /// The place of each running sum: of what is added to a stat, or with true, of its increases.
    pub sums: BTreeMap<(StatId, bool), usize>,
    /// The stats that have live modifiers.
    pub live: BTreeSet<StatId>,
    /// The place of what a pool remembers of its max, and of its refill's timer.
    pub memories: BTreeMap<PoolId, usize>,
    pub memory_count: usize,
    pub timers: BTreeMap<PoolId, usize>,
}

/// Whether a modifier must be read each time. The others are parts of running sums.
pub fn is_live(modifier: &Modifier) -> bool {
    let is_own = |part: &Expr| {
        part.is_arithmetic()
            || matches!(part.kind, ExprKind::Stacks | ExprKind::Parameter(_) | ExprKind::Kept(_))
    };
    matches!(modifier.operator, Operator::Multiply | Operator::Override)
        || modifier.having.is_some()
        || modifier.strongest.is_some()
        || modifier.when.is_some()
        || modifier.value.any(|part| !is_own(part))
}

impl Values {
    pub fn new(catalog: &Catalog) -> Self {
        let mut values = Self::default();
        let edges = &catalog.dependencies.edges;
        let read: BTreeSet<_> = edges.iter().map(|edge| edge.input).collect();
        for edge in edges {
            let reader = match (edge.reader, edge.source_of) {
                // A base is stored nowhere, so it matters only as a way to its own readers.
                (Derived::Base(_), _) if !read.contains(&Input::Derived(edge.reader)) => continue,
                (Derived::Stat(stat), Some(effect)) => Reader::Sourced(effect, stat),
                (Derived::Stat(stat), None) if edge.is_of_modifier => Reader::Modified(stat),
                (own, _) => Reader::Own(own),
            };
            values.readers.entry(edge.input).or_default().insert((edge.hops, reader));
        }
        for Stated { value: modifier, .. } in catalog.effects.iter().flat_map(|it| &it.modifiers) {
            if is_live(modifier) {
                values.live.insert(modifier.stat);
            } else {
                let (is_increase, next) = (
                    matches!(modifier.operator, Operator::Increase | Operator::Reduce),
                    values.sums.len(),
                );
                values.sums.entry((modifier.stat, is_increase)).or_insert(next);
            }
        }
        for (index, pool) in catalog.pools.iter().enumerate() {
            let carries = pool.refill.as_ref().is_some_and(|refill| refill.carrying);
            let places = usize::from(carries)
                + match pool.follows {
                    Follows::Stays => rules::Follows::Stays,
                    Follows::Grows => rules::Follows::Grows,
                    Follows::KeepsRatio => rules::Follows::KeepsRatio,
                    Follows::UpAndDown => rules::Follows::UpAndDown,
                }
                .places();
            if places > 0 {
                values.memories.insert(PoolId(index), values.memory_count);
                values.memory_count += places;
            }
            if pool.refill.is_some() {
                values.timers.insert(PoolId(index), values.timers.len());
            }
        }
        values
    }

    /// The readers of any of these inputs.
    pub fn readers(&self, inputs: impl IntoIterator<Item = Input>) -> Readers {
        inputs.into_iter().filter_map(|input| self.readers.get(&input)).flatten().copied().collect()
    }

    pub fn all_readers(&self) -> impl Iterator<Item = &(usize, Reader)> {
        self.readers.values().flatten()
    }
}
