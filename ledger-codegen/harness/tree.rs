//! From the trace of a step to the tree of what set off what.

use std::collections::BTreeMap;
use std::mem::take;

use ledger_runtime::rules::glue::{Seen, SourceLine};
use ledger_runtime::{Entity, Num};

use super::explain::Setting;
use super::trace::{Began, Event, Outcome};
use super::working::{Reading, Working, bare_names, constant};

/// A happening, or with no `began`, the step itself or an `afterwards` block.
#[derive(Default)]
pub(super) struct Node<'t> {
    pub began: Option<&'t Began>,
    pub cause: Option<SourceLine>,
    /// The amount, and whether it was prevented.
    pub outcome: Option<(Num, bool)>,
    pub parts: Vec<Part>,
    /// What its rules read as `amount` and `excess`.
    amount: Num,
    excess: Num,
    /// The `let` names of the blocks under it, by their declarations.
    names: BTreeMap<(&'static str, &'static str), Seen>,
    frame: Frame,
}

/// Where a block under a happening has got to.
#[derive(Default)]
struct Frame {
    at: Option<SourceLine>,
    /// What has been read, and has yet to lead to anything.
    pending: Vec<Working>,
    /// The part that is the rule whose `when` is being tested.
    rule: Option<usize>,
    operand: Option<Num>,
}

pub(super) enum Part {
    Child(usize),
    Rule {
        site: SourceLine,
        holder: Entity,
        fired: bool,
        when: Working,
    },
    Change {
        site: SourceLine,
        operand: Option<Num>,
        amount: Option<Num>,
        working: Working,
    },
    /// A `let`, a `set` of its name, or with no name, a `return`.
    Named {
        site: SourceLine,
        name: Option<&'static str>,
        value: Seen,
        working: Working,
    },
    /// A statement's act, with this ability.
    Refused(SourceLine, &'static str),
    Worked(Working),
    Outcome(Outcome),
    TooManyValues,
}

struct Grower<'t> {
    nodes: Vec<Node<'t>>,
    open: Vec<usize>,
    callers: Vec<Frame>,
    /// For each Death that is put off, the statement that struck, unless several have.
    blows: BTreeMap<Entity, Option<SourceLine>>,
    setting: Setting,
    knows_names: bool,
}

/// The root comes first.
pub(super) fn grow(events: &[Event], setting: Setting) -> Vec<Node<'_>> {
    let (nodes, open) = (vec![Node::default()], vec![0]);
    let mut grower = Grower {
        nodes,
        open,
        callers: Vec::new(),
        blows: BTreeMap::new(),
        setting,
        knows_names: true,
    };
    events.iter().for_each(|event| grower.add(event));
    grower.list_pending();
    grower.nodes
}

impl<'t> Grower<'t> {
    fn add(&mut self, event: &'t Event) {
        match *event {
            Event::Began(ref began) => self.begin(began),
            Event::Resumed(kind, about) => {
                self.open.push(self.child(kind, about).unwrap_or(self.here()))
            }
            Event::ResumedDeath(who) => {
                let death = self.latest(|it| it.kind == "Death" && it.target == who);
                self.open.push(death.unwrap_or(self.here()))
            }
            Event::Afterwards => {
                self.list_pending();
                self.open_child(Node::default());
            }
            Event::At(None) if self.is_in_afterwards() => self.add(&Event::Ended),
            Event::Refused(ability) => {
                self.list_pending();
                let node = self.node();
                node.parts.extend(node.frame.at.map(|site| Part::Refused(site, ability)));
            }
            Event::Ended => {
                self.list_pending();
                self.open.pop();
            }
            Event::Heard(site, holder) => {
                self.list_pending();
                let (when, node) = (self.working(site), self.node());
                node.frame.rule = Some(node.parts.len());
                node.parts.push(Part::Rule { site, holder, fired: false, when });
            }
            Event::Fired => {
                let node = self.node();
                if let Some(Part::Rule { fired, .. }) =
                    node.frame.rule.take().map(|it| &mut node.parts[it])
                {
                    *fired = true;
                }
            }
            Event::At(site) => {
                self.list_pending();
                self.node().frame.at = site;
                if self.is_in_afterwards() {
                    self.node().cause = self.node().cause.or(site);
                }
            }
            Event::Calling => {
                let caller = take(&mut self.node().frame);
                self.node().frame.rule = caller.rule;
                self.callers.push(caller);
            }
            Event::Returned => {
                self.list_pending();
                self.node().frame = self.callers.pop().unwrap_or_default();
            }
            Event::Operand(operand) => self.node().frame.operand = Some(operand),
            Event::Changed(site, amount) => {
                let (working, node) = (self.working(site), self.node());
                node.amount = amount.unwrap_or(node.amount);
                node.parts.push(Part::Change {
                    site,
                    operand: node.frame.operand.take(),
                    amount,
                    working,
                });
            }
            Event::Settled { amount, prevented } => {
                let node = self.node();
                (node.outcome, node.excess, node.amount) =
                    (Some((amount, prevented)), node.amount - amount, amount);
            }
            Event::Excess(excess) => self.node().excess = excess,
            Event::Read(line, ref reading) => self.read(line, reading.clone()),
            Event::Named(site, nth, value) => self.name(site, nth, value),
            Event::TooManyValues => {
                self.knows_names = false;
                self.node().parts.push(Part::TooManyValues);
            }
            Event::Outcome(outcome) => self.outcome(outcome),
        }
    }

    /// What was read for its statement goes under it, and so does what was read for its amount.
    fn begin(&mut self, began: &'t Began) {
        let at = self.node().frame.at;
        let blow = (began.kind == "Death").then(|| self.blows.remove(&began.target)).flatten();
        let cause = at.and(blow.unwrap_or(at));
        let own = at.map(|site| self.working(site)).filter(|it| !it.readings.is_empty());
        let word = match began.kind {
            "Cost" => "cost ",
            "Cooldown" => "cooldown ",
            _ => "lasts ",
        };
        let gives_amount =
            |it: &mut Working| it.line.is_none_or(|line| line.text.starts_with(word));
        let others: Vec<_> = self.node().frame.pending.extract_if(.., gives_amount).collect();
        self.list_pending();
        let amount = began.amount.unwrap_or_default();
        let parts = own.into_iter().chain(others).map(Part::Worked).collect();
        self.open_child(Node { began: Some(began), cause, parts, amount, ..Node::default() });
    }

    fn open_child(&mut self, child: Node<'t>) {
        let next = self.nodes.len();
        self.node().parts.push(Part::Child(next));
        self.nodes.push(child);
        self.open.push(next);
    }

    fn is_in_afterwards(&self) -> bool {
        self.here() > 0 && self.nodes[self.here()].began.is_none()
    }

    fn read(&mut self, line: Option<SourceLine>, reading: Reading) {
        let node = self.node();
        if let Some(Part::Rule { when, .. }) = node.frame.rule.map(|it| &mut node.parts[it])
            && when.line == line
        {
            return when.add(reading);
        }
        let mut working =
            line.map_or(Working { line, readings: Vec::new() }, |site| self.working(site));
        working.add(reading);
        self.node().frame.pending.push(working);
    }

    fn name(&mut self, site: SourceLine, nth: usize, mut value: Seen) {
        let name = match site.text.split_once(' ').unwrap_or_default() {
            ("routine", rest) => {
                let parameters = rest.split(['(', ',', ')']).skip(1).map(str::trim);
                let parameter =
                    parameters.filter(|it| !it.starts_with("entity ")).nth(nth).unwrap_or_default();
                if let (Seen::Number(ticks), true) = (value, parameter.starts_with("duration ")) {
                    value = Seen::Ticks(ticks);
                }
                parameter.rsplit(' ').next()
            }
            (word, rest) => {
                let (name, working) =
                    (rest.split(' ').next().filter(|_| word != "return"), self.working(site));
                self.node().parts.push(Part::Named { site, name, value, working });
                name
            }
        };
        self.node().names.extend(name.map(|name| ((site.declaration, name), value)));
    }

    fn outcome(&mut self, outcome: Outcome) {
        if let Outcome::PutOff(who) = outcome {
            let site = self.node().frame.at.or(self.node().cause);
            self.blows.entry(who).or_insert(site).take_if(|first| Some(*first) != site);
        }
        let kind = self.node().began.filter(|it| !it.is_event).map(|it| it.kind);
        let node = match (outcome, kind) {
            (Outcome::Stacked { .. } | Outcome::Moved { .. } | Outcome::PutOff(_), _) => {
                Some(self.here())
            }
            (Outcome::Stored { .. }, Some("Drain" | "Heal" | "Gain" | "Lose"))
                if self.node().outcome.is_none() && self.node().frame.at.is_none() =>
            {
                Some(self.here())
            }
            // Costs are all paid at once, between their check and their `after` rules.
            (Outcome::Stored { pool, .. }, _) => {
                self.child("Cost", Some(pool)).filter(|&cost| self.nodes[cost].outcome.is_none())
            }
        };
        node.into_iter().for_each(|node| self.nodes[node].parts.push(Part::Outcome(outcome)));
    }

    /// Takes what a line has read so far. If that is nothing, it starts from the names in its text.
    fn working(&mut self, site: SourceLine) -> Working {
        let pending = &mut self.node().frame.pending;
        if let Some(place) = pending.iter().position(|it| it.line == Some(site)) {
            return pending.remove(place);
        }
        let mut working = Working { line: Some(site), readings: Vec::new() };
        for name in bare_names(site.text).filter(|_| self.knows_names) {
            let value = self.value_of(site, name).or_else(|| constant(self.setting, name));
            value
                .into_iter()
                .for_each(|value| working.add(Reading::Value(None, [name, ""], value)));
        }
        working
    }

    fn value_of(&self, site: SourceLine, name: &'static str) -> Option<Seen> {
        let node = &self.nodes[self.here()];
        if let Some(value) = node.names.get(&(site.declaration, name)) {
            return Some(*value);
        }
        let began = node.began?;
        let value = match name {
            "amount" => node.amount,
            "excess" => node.excess,
            "original" => began.amount.unwrap_or_default(),
            _ => return None,
        };
        // Elsewhere, these can only be names of the content's own.
        let is_rule = |part: &Part| matches!(part, Part::Rule { site: it, .. } if it.declaration == site.declaration);
        let is_in_rule = site.rule > 0 || node.parts.iter().any(is_rule);
        is_in_rule.then_some(if began.timed { Seen::Ticks(value) } else { Seen::Number(value) })
    }

    fn list_pending(&mut self) {
        let node = self.node();
        node.parts.extend(node.frame.pending.drain(..).map(Part::Worked));
    }

    /// The latest such happening under the one that is under way.
    fn child(&self, kind: &str, about: Option<&str>) -> Option<usize> {
        self.latest(|it| (it.kind, it.about) == (kind, about))
    }

    fn latest(&self, test: impl Fn(&Began) -> bool) -> Option<usize> {
        self.nodes[self.here()].parts.iter().rev().find_map(|part| match *part {
            Part::Child(child) => self.nodes[child].began.filter(|it| test(it)).map(|_| child),
            _ => None,
        })
    }

    fn here(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }

    fn node(&mut self) -> &mut Node<'t> {
        let here = self.here();
        &mut self.nodes[here]
    }
}
