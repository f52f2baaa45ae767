//! What a step shows of the world. None of it is worked out unless the run is traced.

use std::collections::BTreeSet;

use super::explain::Remark;
use super::idle::{idle_modifiers, why_idle};
use super::recorder::{RECORD, declared, lines_in};
use super::report::PoolValue;
use super::run::Run;
use super::trace::Trace;
use super::values::Value;
use ledger_runtime::rules::glue::Length;
use ledger_runtime::{Catalog, Entity, Instance, Modifier, Named, Num, Operator, Point, View};

impl Run {
    /// Shows a value that a larger condition reads.
    pub fn show(&mut self, what: &str, value: impl Into<Value>) {
        if self.is_traced {
            self.remark(0, format!("{what} is {}", self.spell(&value.into())));
        }
    }

    /// Shows a stat's breakdown.
    pub fn show_stat<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity, stat: C::Stat) {
        let Some(breakdown) = self.is_traced.then(|| world.breakdown(who, stat)).flatten() else {
            return;
        };
        let (value, base) = (breakdown.value, breakdown.base);
        let heading = format!("{}.{} is {value}", self.names.of(who), stat.name());
        let idle = idle_modifiers(world, who, stat.name());
        if breakdown.modifiers.is_empty() && idle.is_empty() && value == base {
            return self.remark(0, format!("{heading}, its base"));
        }
        self.remark(0, heading);
        self.remark(1, format!("base {base}"));
        for modifier in &breakdown.modifiers {
            self.remarks.push(modifier_remark(modifier, stat.name()));
        }
        self.remarks.extend(idle);
        let (total, min, max) = RECORD.with_borrow(|record| record.added_up);
        let raised = min.map_or(total, |min| total.max(min));
        let lowered = max.map_or(raised, |max| raised.min(max));
        let line = declared(super::given::declared::<C>(), stat.name()).unwrap_or_default();
        let mut ways = ["round down", "round up", "round nearest"].into_iter();
        let round = ways.find(|way| line.text.contains(way)).unwrap_or("round");
        for (word, from, to) in
            [("min", total, raised), ("max", raised, lowered), (round, lowered, value)]
        {
            if from != to {
                let (text, place) =
                    (format!("{from} → {to} ({word})"), Some((line.file, line.line)));
                self.remarks.push(Remark { depth: 1, text, place });
            }
        }
    }

    /// Shows which effects an entity holds.
    pub fn show_effects<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        if self.is_traced {
            let described = |held: Instance<'_, C>| match (held.effect().name(), why_idle(held)) {
                (effect, Some(why)) => format!("{effect} (idle: {why})"),
                (effect, None) => effect.into(),
            };
            let held: Vec<_> = world.instances(who).map(described).collect();
            let held = if held.is_empty() { "no effect".into() } else { held.join(", ") };
            self.remark(0, format!("{} holds {held}", self.names.of(who)));
        }
    }

    pub fn show_position<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        if self.is_traced {
            let place = match world.position(who) {
                Some(Point { x, y, z: Num::ZERO, .. }) => format!("at {x}, {y}"),
                Some(Point { x, y, z, .. }) => format!("at {x}, {y}, {z}"),
                None => "not placed".into(),
            };
            self.remark(0, format!("{} is {place}", self.names.of(who)));
        }
    }

    /// Shows where those are that a step has placed, since its notes do not say.
    pub(super) fn show_placed<C: Catalog>(&mut self, world: &View<'_, C>, trace: &Trace) {
        let mut seen = BTreeSet::new();
        for began in trace.begun().filter(|it| it.kind == "Placed" && !it.is_event) {
            if seen.insert(began.target) {
                self.show_position(world, began.target);
            }
        }
    }

    /// Everyone has every item, so one is listed only from when it is first held.
    pub(super) fn pools<C: Catalog>(&self, world: &View<'_, C>) -> Vec<PoolValue> {
        let before = self.steps.last().map_or(&[][..], |step| &step.pools);
        let mut pools = Vec::new();
        for &(entity, who) in &self.names.given {
            for &pool in C::Pool::ALL {
                let Some(value) = world.pool(who, pool) else { continue };
                let name = pool.name();
                if pool.index() < C::PoolCount::LEN
                    || value != Num::ZERO
                    || before.iter().any(|old| (old.entity, old.pool) == (entity, name))
                {
                    let max = world.pool_max(who, pool);
                    pools.push(PoolValue { entity, pool: name, value, max });
                }
            }
        }
        pools
    }
}

fn modifier_remark<C: Catalog>(modifier: &Modifier<C>, stat: &str) -> Remark {
    let operator = match modifier.operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Increase => "increased",
        Operator::Reduce => "reduced",
        Operator::Multiply => "*",
        _ => "=",
    };
    let value: String = match modifier.operator {
        Operator::Increase | Operator::Reduce => format!("{}%", modifier.value * Num::new(100)),
        _ => format!("{}", modifier.value),
    };
    let effect = modifier.effect.name();
    let outdone = if modifier.is_outdone { ", which a stronger one replaces" } else { "" };

    // A breakdown names no line, so the place is given where only one line can be meant.
    let start = format!("{stat} {operator} ");
    let lines = lines_in::<C>(effect).into_iter();
    let lines: Vec<_> = lines.filter(|line| line.text.starts_with(&start)).collect();
    let place = if let [line] = lines[..] { Some((line.file, line.line)) } else { None };
    Remark { depth: 1, text: format!("{operator} {value} ({effect}){outdone}"), place }
}
