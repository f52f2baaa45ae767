//! What each stat and pool bound reads, and the loops that would make one depend on itself.

use std::collections::BTreeMap;

use super::report::loop_text;
use super::settle::Calls;
use super::whose::{Whose, whose};
use super::{Checker, graph, limits};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::Span;

/// Numbers the live values for a graph: the stats, then their bases, then the pools.
#[derive(Clone, Copy)]
pub struct Nodes {
    stats: usize,
    pub count: usize,
}

impl Nodes {
    pub fn of(catalog: &Catalog) -> Self {
        Self { stats: catalog.stats.len(), count: catalog.stats.len() * 2 + catalog.pools.len() }
    }

    pub fn index(self, derived: Derived) -> usize {
        match derived {
            Derived::Stat(stat) => stat.0,
            Derived::Base(stat) => self.stats + stat.0,
            Derived::Pool(pool) => self.stats * 2 + pool.0,
        }
    }

    pub fn derived(self, index: usize) -> Derived {
        match index {
            _ if index < self.stats => Derived::Stat(StatId(index)),
            _ if index < self.stats * 2 => Derived::Base(StatId(index - self.stats)),
            _ => Derived::Pool(PoolId(index - self.stats * 2)),
        }
    }
}

/// An expression that a live value is worked out from.
struct Ingredient<'a> {
    reader: Derived,
    expr: &'a Expr,
    effect: Option<EffectId>,
}

impl Checker<'_> {
    pub fn find_dependencies(&mut self) {
        let nodes = Nodes::of(&self.catalog);
        let ingredients = ingredients(&self.catalog);
        let mut found: BTreeMap<Dependency, Span> = BTreeMap::new();
        for &Ingredient { reader, expr, effect } in &ingredients {
            expr.walk(&mut |part| {
                let ExprKind::Read(who, reading) = &part.kind else { return };
                for Whose { is_source, hops } in whose(who) {
                    let (source_of, is_of_modifier) =
                        (effect.filter(|_| is_source), effect.is_some());
                    for input in inputs(reading).into_iter().flatten() {
                        found
                            .entry(Dependency { input, reader, source_of, hops, is_of_modifier })
                            .or_insert(part.span);
                    }
                }
            });
        }
        let whole = graph_of(nodes, &found, |_, _| true);
        let parts = graph::components(&whole);
        let is_in_loop =
            |it: &Dependency, input: usize| parts[nodes.index(it.reader)] == parts[input];
        // Owners form no loop, so a value that reads only upwards comes to an end.
        let edges = graph_of(nodes, &found, |it, input| it.hops == 0 || !is_in_loop(it, input));
        let order = graph::order(&edges);
        let mut errors: Vec<_> =
            order.loops.iter().map(|steps| loop_error(&self.catalog, steps)).collect();
        if errors.is_empty() {
            let of_sources = graph_of(nodes, &found, |it, input| {
                it.source_of.is_some() && is_in_loop(it, input)
            });
            errors.extend(loop_through_source(&self.catalog, &whole, &of_sources));
        }
        if errors.is_empty() {
            errors.extend(check_reads_on_demand(&self.catalog, &ingredients, &order.nodes));
        }
        errors.into_iter().for_each(|error| self.report.add(error));
        let mut depths = vec![0; nodes.count];
        for node in order.nodes {
            depths[node] =
                edges[node].iter().map(|(input, _)| depths[*input] + 1).max().unwrap_or(0);
        }
        let depths = depths.into_iter().enumerate().filter(|(_, depth)| *depth > 0);
        let depths = depths.map(|(node, depth)| (nodes.derived(node), depth)).collect();
        self.catalog.dependencies = Dependencies { edges: found.into_keys().collect(), depths };
    }
}

/// The dependencies among live values that pass a test, which is also given the input's node.
fn graph_of(
    nodes: Nodes,
    found: &BTreeMap<Dependency, Span>,
    test: impl Fn(&Dependency, usize) -> bool,
) -> graph::Edges {
    let mut edges: graph::Edges = vec![Vec::new(); nodes.count];
    for (dependency, span) in found {
        if let Input::Derived(input) = dependency.input
            && test(dependency, nodes.index(input))
        {
            edges[nodes.index(dependency.reader)].push((nodes.index(input), *span));
        }
    }
    edges
}

/// The error for the first of some edges that read a source, each of which is part of a loop.
fn loop_through_source(
    catalog: &Catalog,
    whole: &graph::Edges,
    of_sources: &graph::Edges,
) -> Option<Diagnostic> {
    let (reader, &(input, span)) =
        of_sources.iter().enumerate().find_map(|(node, edges)| Some((node, edges.first()?)))?;
    let steps: Vec<_> =
        [(reader, span)].into_iter().chain(graph::path(whole, input, reader)).collect();
    Some(
        loop_error(catalog, &steps)
            .hint("a loop may pass through `owner`, but not through `source` as well"),
    )
}

fn ingredients(catalog: &Catalog) -> Vec<Ingredient<'_>> {
    let mut all = Vec::new();
    let mut add = |reader, expr, effect| all.push(Ingredient { reader, expr, effect });
    let stats = || catalog.stats.iter().enumerate().map(|(index, stat)| (StatId(index), stat));
    let defaults = stats().filter_map(|(id, stat)| Some((id, stat.base.as_ref()?)));
    let stated = catalog.archetypes.iter().flat_map(|archetype| &archetype.bases);
    for (stat, base) in defaults.chain(stated.map(|base| (base.value.0, &base.value.1))) {
        add(Derived::Base(stat), base, None);
        add(Derived::Stat(stat), base, None);
    }
    for (id, stat) in stats() {
        stat.min.iter().chain(&stat.max).for_each(|bound| add(Derived::Stat(id), bound, None));
    }
    for (index, pool) in catalog.pools.iter().enumerate() {
        pool.min
            .iter()
            .chain(&pool.max)
            .for_each(|bound| add(Derived::Pool(PoolId(index)), bound, None));
    }
    for (index, effect) in catalog.effects.iter().enumerate() {
        for Modifier { stat, value, when, .. } in effect.modifiers.iter().map(|each| &each.value) {
            when.iter()
                .chain([value])
                .for_each(|expr| add(Derived::Stat(*stat), expr, Some(EffectId(index))));
        }
    }
    all
}

fn inputs(reading: &Reading) -> [Option<Input>; 2] {
    let input = match *reading {
        Reading::Stat(stat) => Input::Derived(Derived::Stat(stat)),
        Reading::StatBase(stat) => Input::Derived(Derived::Base(stat)),
        Reading::Pool(pool) | Reading::PoolMax(pool) => Input::Derived(Derived::Pool(pool)),
        Reading::Stacks(effect) => Input::Effect(effect),
        Reading::Has(effect, tag) => return [effect.map(Input::Effect), tag.map(Input::Tag)],
        Reading::Owner => Input::Owner,
        Reading::PileCount(pile) => Input::Pile(pile),
        Reading::Place | Reading::IsIn(_) => Input::Place,
        Reading::Alive | Reading::Dead | Reading::Busy | Reading::Team => Input::Status,
        // An archetype never changes, and no live line can read the others.
        Reading::IsOf(_)
        | Reading::StatTagged(_)
        | Reading::Remaining(_)
        | Reading::Refill(_)
        | Reading::Coordinate(_)
        | Reading::Placed
        | Reading::Value(..)
        | Reading::Cooldown(_)
        | Reading::SourceOf(_)
        | Reading::DrawCount(_)
        | Reading::Level
        | Reading::Xp
        | Reading::XpMin
        | Reading::XpMax
        | Reading::Offer(..)
        | Reading::Price(..)
        | Reading::ThingPrice(_)
        | Reading::Shown { .. } => return [None; 2],
    };
    [Some(input), None]
}

fn name(catalog: &Catalog, node: usize) -> String {
    match Nodes::of(catalog).derived(node) {
        Derived::Stat(stat) => catalog[stat].head.name.clone(),
        Derived::Base(stat) => format!("{}.base", catalog[stat].head.name),
        Derived::Pool(pool) => catalog[pool].head.name.clone(),
    }
}

fn loop_error(catalog: &Catalog, steps: &[(usize, Span)]) -> Diagnostic {
    // The line that was written last is most likely the one that closed the loop.
    let last = (0..steps.len()).max_by_key(|&step| steps[step].1).unwrap_or(0);
    let steps = [&steps[last..], &steps[..last]].concat();
    let path = loop_text(&steps, |(node, _)| name(catalog, *node));
    let message = format!("`{}` could depend on itself: {path}", name(catalog, steps[0].0));
    let mut error = Diagnostic::error(steps[0].1, message);
    for (&(node, span), &(next, _)) in steps.iter().zip(steps.iter().cycle().skip(1)).take(6) {
        let is_pool = matches!(Nodes::of(catalog).derived(node), Derived::Pool(_));
        let reader =
            format!("{}`{}`", if is_pool { "a bound of " } else { "" }, name(catalog, node));
        error = error.label(span, format!("{reader} reads `{}`", name(catalog, next)));
    }
    error.hint("to break the loop, read the value once in an effect's `keep` line and use that, or read a stat's `.base`")
}

/// A `.base` or `.max` is worked out by a call each time it is read, so such reads may nest and
/// expand no further than formulas.
fn check_reads_on_demand(
    catalog: &Catalog,
    ingredients: &[Ingredient],
    order: &[usize],
) -> Option<Diagnostic> {
    let nodes = Nodes::of(catalog);
    let mut exprs = vec![Vec::new(); nodes.count];
    for ingredient in ingredients.iter().filter(|each| !matches!(each.reader, Derived::Stat(_))) {
        exprs[nodes.index(ingredient.reader)].push(ingredient.expr);
    }
    let mut calls = vec![Calls::default(); nodes.count];
    for &node in order {
        let mut most = Calls::default();
        for expr in &exprs[node] {
            // Both bounds of a pool are worked out, but only one of a stat's bases.
            let mut sum = if matches!(nodes.derived(node), Derived::Pool(_)) {
                most
            } else {
                Calls::default()
            };
            expr.walk(&mut |part| match part.kind {
                ExprKind::Read(_, Reading::StatBase(stat)) => {
                    sum.include(calls[nodes.index(Derived::Base(stat))])
                }
                ExprKind::Read(_, Reading::PoolMax(pool)) => {
                    sum.include(calls[nodes.index(Derived::Pool(pool))])
                }
                _ => {}
            });
            let fault = match sum {
                _ if sum.depth > limits::NESTING => format!("nest deeper than {}", limits::NESTING),
                _ if sum.count > limits::EXPANSION => {
                    format!("expand to over {}", limits::grouped(limits::EXPANSION as u64))
                }
                _ => {
                    most = Calls {
                        depth: most.depth.max(sum.depth),
                        count: most.count.max(sum.count),
                    };
                    continue;
                }
            };
            let message =
                format!("reads of `.base` and `.max` {fault} from `{}`", name(catalog, node));
            return Some(
                Diagnostic::error(expr.span, message)
                    .hint("put a step in a stat of its own, and read that stat"),
            );
        }
        calls[node] = Calls { depth: most.depth + 1, count: most.count + 1 };
    }
    None
}
