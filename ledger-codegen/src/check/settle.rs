//! Working out declarations that use each other, each after those that it uses.
//!
//! A declaration is simply checked. If it turns out to use some that are not worked out yet, the
//! attempt is taken back, those are settled, and it is checked again. An explicit stack does this,
//! so a chain of any length needs no recursion, and each declaration is checked about twice.

use super::Checker;
use super::report::loop_text;
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(ConstId),
    Formula(FormulaId),
    Table(TableId),
    Coins(PoolId),
    Routine(RoutineId),
    /// Only the type of a kept value.
    Keep(EffectId, usize),
}

#[derive(Clone, Copy)]
pub enum State {
    /// It waits for others, at this place on the stack.
    Open(usize),
    Settled(Calls),
    Failed,
}

/// What calling a formula or routine sets off, that call included.
#[derive(Clone, Copy, Default)]
pub struct Calls {
    pub depth: usize,
    pub count: usize,
}

impl Calls {
    pub fn include(&mut self, other: Calls) {
        self.depth = self.depth.max(other.depth);
        self.count = self.count.saturating_add(other.count);
    }
}

/// A kept value that reads itself has the first of these that fits.
const GUESSES: [Type; 5] =
    [Type::Number, Type::Duration, Type::Condition, Type::Ability, Type::Entity];

impl Checker<'_> {
    pub(super) fn settle(&mut self, nodes: impl IntoIterator<Item = Node>) {
        // Each open node, with those that it waits for.
        let mut stack: Vec<(Node, Vec<Node>)> = Vec::new();
        for root in nodes {
            self.open(root, &mut stack);
            while let Some((node, waits_for)) = stack.last_mut() {
                if let Some(next) = waits_for.pop() {
                    self.open(next, &mut stack);
                    continue;
                }
                let (node, mark) = (*node, self.report.mark());
                let mut calls = self.attempt(node);
                let needs = std::mem::take(&mut self.report.needs);
                let unseen = needs.iter().rev().map(|(need, _)| *need);
                waits_for.extend(unseen.filter(|need| !self.names.states.contains_key(need)));
                if !waits_for.is_empty() {
                    self.report.take_back(mark);
                    continue;
                }
                match needs.first() {
                    None => {}
                    Some(_) if self.names.guess.is_some() => calls = self.attempt_each_guess(node),
                    Some(&(need, span)) => self.report_loop(need, span, &stack),
                }
                self.names.states.insert(node, calls.map_or(State::Failed, State::Settled));
                stack.pop();
            }
        }
    }

    fn open(&mut self, node: Node, stack: &mut Vec<(Node, Vec<Node>)>) {
        self.names.states.entry(node).or_insert_with(|| {
            stack.push((node, Vec::new()));
            State::Open(stack.len() - 1)
        });
    }

    fn attempt(&mut self, node: Node) -> Option<Calls> {
        match node {
            Node::Formula(id) => return self.formula(id),
            Node::Routine(id) => return self.routine(id),
            Node::Const(id) => self.constant(id)?,
            Node::Table(id) => self.table(id)?,
            Node::Coins(id) => self.coins(id)?,
            Node::Keep(effect, index) => self.find_kept_type(effect, index)?,
        }
        Some(Calls::default())
    }

    fn attempt_each_guess(&mut self, node: Node) -> Option<Calls> {
        let found = GUESSES.into_iter().find_map(|guess| {
            self.names.guess = Some(guess);
            self.attempt(node)
        });
        self.names.guess = Some(Type::Number);
        self.report.needs.clear();
        found
    }

    fn report_loop(&mut self, need: Node, span: Span, stack: &[(Node, Vec<Node>)]) {
        let Some(&State::Open(start)) = self.names.states.get(&need) else { return };
        let name = |node: Node| match node {
            Node::Const(id) => self.catalog[id].head.name.clone(),
            Node::Formula(id) => self.catalog[id].head.name.clone(),
            Node::Table(id) => self.catalog[id].head.name.clone(),
            Node::Coins(id) => self.catalog[id].head.name.clone(),
            Node::Routine(id) => self.catalog[id].head.name.clone(),
            Node::Keep(id, index) => self.names.effects[id.0].keeps[index].name.clone(),
        };
        let (first, path) = (name(need), loop_text(&stack[start..], |(node, _)| name(*node)));
        let (verb, hint) = match need {
            Node::Routine(_) => (
                "calls",
                "a routine cannot be recursive, even through others; `repeat` makes a loop",
            ),
            Node::Formula(_) => ("calls", "a formula cannot be recursive, even through others"),
            _ => ("depends on", "give one of these a value of its own, to break the loop"),
        };
        self.report
            .add(Diagnostic::error(span, format!("`{first}` {verb} itself: {path}")).hint(hint));
    }
}
