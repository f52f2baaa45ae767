//! From the trace of a step to its explanation, in the catalog's words.

use super::recorder::{Began, Event, Trace};
use super::values::{Names, Unit};
use ledger_runtime::Num;
use ledger_runtime::rules::glue::SourceLine;

/// One line of an explanation. It belongs to the nearest line above it that is less deep.
#[derive(Clone, Debug)]
pub struct Remark {
    pub depth: usize,
    pub text: String,
    pub place: Option<(&'static str, u32)>,
}

/// What is known of the world in which a step began.
#[derive(Clone, Copy)]
pub struct Setting {
    pub rate: u32,
    /// The name of the life pool.
    pub life: Option<&'static str>,
    pub tick: u64,
}

/// A happening, or with no `began`, the step itself.
#[derive(Default)]
struct Node<'t> {
    began: Option<&'t Began>,
    cause: Option<SourceLine>,
    /// The statement that is running under it.
    at: Option<SourceLine>,
    /// The amount, and whether it was prevented.
    outcome: Option<(Num, bool)>,
    parts: Vec<Part>,
}

enum Part {
    Child(usize),
    Rule { site: SourceLine, holder: ledger_runtime::Entity, fired: bool },
    Change { site: SourceLine, amount: Option<Num> },
}

struct Explainer<'t> {
    nodes: Vec<Node<'t>>,
    names: &'t Names,
    setting: Setting,
    remarks: Vec<Remark>,
}

pub fn explain(trace: &Trace, setting: Setting, names: &mut Names) -> Vec<Remark> {
    let nodes = grow(&trace.events);
    for began in nodes.iter().filter_map(|node| node.began) {
        if let ("Make", Some(archetype)) = (began.kind, began.about) {
            names.introduce(began.target, archetype);
        }
    }
    let mut explainer = Explainer { nodes, names, setting, remarks: Vec::new() };
    explainer.parts(0, 0);
    if trace.is_cut_short {
        explainer.remark(0, "… and more, too many to list".into(), None);
    }
    explainer.remarks
}

/// The tree of a trace. Its root comes first.
fn grow(events: &[Event]) -> Vec<Node<'_>> {
    let (mut nodes, mut open, mut callers) = (vec![Node::default()], vec![0], Vec::new());
    for event in events {
        let (here, next) = (open.last().copied().unwrap_or(0), nodes.len());
        let node = &mut nodes[here];
        match *event {
            Event::Began(ref happening) => {
                node.parts.push(Part::Child(next));
                let cause = node.at;
                nodes.push(Node { began: Some(happening), cause, ..Node::default() });
                open.push(next);
            }
            Event::Resumed(kind, about) => {
                let children = nodes[here].parts.iter().filter_map(|part| {
                    if let Part::Child(child) = *part { Some(child) } else { None }
                });
                let is_it = |child: &usize| {
                    nodes[*child].began.is_some_and(|it| (it.kind, it.about) == (kind, about))
                };
                open.push(children.rev().find(is_it).unwrap_or(here));
            }
            Event::Ended => _ = open.pop(),
            Event::Heard(site, holder) => {
                node.parts.push(Part::Rule { site, holder, fired: false })
            }
            Event::Fired => {
                if let Some(Part::Rule { fired, .. }) = node.parts.last_mut() {
                    *fired = true;
                }
            }
            Event::At(site) => node.at = site,
            Event::Calling => callers.push(node.at),
            Event::Returned => node.at = callers.pop().flatten(),
            Event::Changed(site, amount) => node.parts.push(Part::Change { site, amount }),
            Event::Settled { amount, prevented } => node.outcome = Some((amount, prevented)),
        }
    }
    nodes
}

impl Explainer<'_> {
    fn parts(&mut self, node: usize, depth: usize) {
        for at in 0..self.nodes[node].parts.len() {
            let parts = &self.nodes[node].parts;
            match parts[at] {
                Part::Child(child) if self.says_nothing_new(child, node) => {}
                Part::Child(child) => {
                    self.remark(depth, self.headline(child, depth), self.nodes[child].cause);
                    self.parts(child, depth + 1);
                }
                Part::Change { site, .. } => self.remark(depth, self.quote(site), Some(site)),
                // The change that follows speaks for its rule.
                Part::Rule { fired: true, .. }
                    if matches!(parts.get(at + 1), Some(Part::Change { .. })) => {}
                Part::Rule { site, holder, fired } => {
                    let header = site.text;
                    let rule = format!("{} of {}", site.declaration, self.names.of(holder));
                    let text = match header.split_once(" when ") {
                        Some((_, when)) if !fired => format!("{rule} heard, but `{when}` is false"),
                        _ => format!("{rule} fired: {header}"),
                    };
                    self.remark(depth, text, Some(site));
                }
            }
        }
    }

    /// The one Drain of a Damage, which no rule heard, would only repeat it.
    fn says_nothing_new(&self, child: usize, parent: usize) -> bool {
        let is_drain = |node: usize| self.nodes[node].began.is_some_and(|at| at.kind == "Drain");
        let drains = self.nodes[parent].parts.iter();
        let drains = drains.filter(|part| matches!(part, Part::Child(node) if is_drain(*node)));
        is_drain(child)
            && self.nodes[child].parts.is_empty()
            && self.nodes[child].began.and_then(|began| began.about) == self.setting.life
            && drains.count() == 1
    }

    /// `Cost Mana 40 → 28 (Thrifty: scale 0.7) by m`.
    fn headline(&self, node: usize, depth: usize) -> String {
        let Node { began: Some(began), cause, outcome, ref parts, .. } = self.nodes[node] else {
            return String::new();
        };
        let time = Unit::Duration { rate: self.setting.rate };
        let unit = if began.timed { time } else { Unit::Number };
        let mut words = Vec::new();
        if depth == 0 && began.tick != self.setting.tick {
            words.push(format!("at {}:", time.show(Num::new(began.tick as i64))));
        }
        words.push(began.kind.to_string());
        words.extend(began.about.map(String::from));
        words.extend(began.amount.map(|amount| unit.show(amount)));
        let (mut asked, mut was_stopped) = (began.amount, false);
        for part in parts {
            if let Part::Change { site, amount } = *part {
                let result = amount.map_or("prevented".into(), |amount| unit.show(amount));
                words.push(format!("→ {result} ({})", self.quote(site)));
                (asked, was_stopped) = (amount, amount.is_none());
            }
        }
        words.push(self.parties(began));
        if !began.tags.is_empty() && matches!(began.kind, "Damage" | "Heal" | "Gain" | "Lose") {
            words.push(format!("as {}", began.tags));
        }
        let mut text = words.join(" ");
        match outcome {
            None if depth == 0 && !was_stopped => text += ", only checked",
            Some((_, true)) if !was_stopped => text += ", cut short",
            Some((amount, false)) if !began.timed && asked.is_some_and(|asked| asked != amount) => {
                text += &format!(", of which {amount} counted");
            }
            _ => {}
        }
        text.extend(cause.map(|site| format!(" ({})", self.quote(site))));
        text
    }

    fn parties(&self, began: &Began) -> String {
        let [actor, target] = [began.actor, began.target].map(|who| self.names.of(who));
        let link = match began.kind {
            "Activate" | "Cost" | "Cooldown" | "CastStarted" if began.actor == began.target => "by",
            "Activate" | "Hit" | "CastStarted" => "at",
            "Damage" | "Heal" | "Gain" | "Apply" | "AuraGained" => "to",
            "Drain" | "Lose" | "Remove" | "AuraLost" | "StacksLost" | "Traded" => "from",
            "Drew" => "for",
            _ => "of",
        };
        if began.actor == began.target {
            format!("{link} {target}")
        } else {
            format!("{link} {target} by {actor}")
        }
    }

    fn quote(&self, site: SourceLine) -> String {
        format!("{}: {}", site.declaration, site.text)
    }

    fn remark(&mut self, depth: usize, text: String, site: Option<SourceLine>) {
        let place = site.map(|site| (site.file, site.line));
        self.remarks.push(Remark { depth, text, place });
    }
}
