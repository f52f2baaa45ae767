//! The order in which a new entity's pools are filled.

use std::collections::HashMap;

use super::dependencies::Nodes;
use super::report::loop_text;
use super::whose::own_reading;
use super::{Checker, graph};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::Span;

impl Checker<'_> {
    pub fn order_pool_fills(&mut self) {
        let inputs = inputs_that_lead_to_pools(&self.catalog);
        for index in 0..self.catalog.archetypes.len() {
            let Catalog { archetypes, dependencies, .. } = &mut self.catalog;
            let mut pools = std::mem::take(&mut archetypes[index].pools);
            pools.sort_by_key(|pool| {
                dependencies.depths.get(&Derived::Pool(pool.value.0)).unwrap_or(&0)
            });
            if pools.iter().any(|pool| !reads(pool, &inputs).is_empty()) {
                self.refuse_start_loops(&pools);
                pools = after_what_they_read(pools, &inputs);
            }
            self.catalog.archetypes[index].pools = pools;
        }
    }

    /// Only a loop of `start` lines that name each other is refused. One through stats may rest on
    /// a modifier that this archetype never has, so it is broken where it is met.
    fn refuse_start_loops(&mut self, pools: &[Fill]) {
        let places: HashMap<_, _> =
            pools.iter().enumerate().map(|(place, pool)| (pool.value.0, place)).collect();
        let mut edges: graph::Edges = vec![Vec::new(); pools.len()];
        for (pool, edges) in pools.iter().zip(&mut edges) {
            let Some(start) = &pool.value.1 else { continue };
            start.walk(&mut |part| {
                if let Some(Reading::Pool(read)) = own_reading(part) {
                    edges.extend(places.get(read).map(|place| (*place, part.span)));
                }
            });
        }
        for steps in graph::order(&edges).loops {
            let name =
                |&(place, _): &(usize, Span)| self.catalog[pools[place].value.0].head.name.clone();
            let message = format!(
                "the `start` of `{}` depends on itself: {}",
                name(&steps[0]),
                loop_text(&steps, name)
            );
            let hint = "a pool holds nothing until it is filled: read its `.max`, or a stat";
            self.report.add(Diagnostic::error(steps[0].1, message).hint(hint));
        }
    }
}

type Fill = Stated<(PoolId, Option<Expr>)>;

/// For each pool, and each stat or base that reads one however indirectly, those of these that it reads.
type Inputs = HashMap<Derived, Vec<Derived>>;

fn inputs_that_lead_to_pools(catalog: &Catalog) -> Inputs {
    let mut inputs: Inputs =
        (0..catalog.pools.len()).map(|pool| (Derived::Pool(PoolId(pool)), Vec::new())).collect();
    let mut edges = catalog.dependencies.edges.clone();
    edges.sort_by_key(|edge| {
        (catalog.dependencies.depths.get(&edge.reader), Nodes::of(catalog).index(edge.reader))
    });
    for edge in edges {
        if let Input::Derived(input) = edge.input
            && edge.hops == 0
            && inputs.contains_key(&input)
        {
            inputs.entry(edge.reader).or_default().push(input);
        }
    }
    inputs
}

/// What a `start` line reads that may rest on a pool's value.
fn reads(pool: &Fill, inputs: &Inputs) -> Vec<Derived> {
    let mut found = Vec::new();
    if let Some(start) = &pool.value.1 {
        start.walk(&mut |part| match own_reading(part) {
            Some(&Reading::Stat(stat)) => found.push(Derived::Stat(stat)),
            Some(&Reading::StatBase(stat)) => found.push(Derived::Base(stat)),
            Some(&Reading::Pool(pool)) => found.push(Derived::Pool(pool)),
            Some(&Reading::PoolMax(pool)) => found.extend(&inputs[&Derived::Pool(pool)]),
            _ => {}
        });
    }
    found.retain(|read| inputs.contains_key(read));
    found
}

fn after_what_they_read(pools: Vec<Fill>, inputs: &Inputs) -> Vec<Fill> {
    // The graph has the archetype's pools, and then whatever they lead to.
    let mut nodes: Vec<_> = pools.iter().map(|pool| Derived::Pool(pool.value.0)).collect();
    let mut places: HashMap<_, _> = nodes.iter().copied().zip(0..).collect();
    let mut edges: graph::Edges = Vec::new();
    while let Some(node) = nodes.get(edges.len()) {
        let start = pools.get(edges.len()).map(|pool| reads(pool, inputs)).unwrap_or_default();
        let next = inputs[node].iter().chain(&start).map(|read| {
            let place = places.entry(*read).or_insert_with(|| {
                nodes.push(*read);
                nodes.len() - 1
            });
            (*place, Span::default())
        });
        edges.push(next.collect());
    }
    let mut pools: Vec<_> = pools.into_iter().map(Some).collect();
    graph::order(&edges).nodes.into_iter().filter_map(|node| pools.get_mut(node)?.take()).collect()
}
