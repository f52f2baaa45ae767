//! From the trace of a step to its explanation, in the catalog's words.

use ledger_runtime::Num;
use ledger_runtime::rules::glue::SourceLine;

use super::headline::{change, headline, unit};
use super::trace::{Outcome, Trace};
use super::tree::{Node, Part, grow};
use super::values::{Names, Unit};
use super::working::{Working, show};

/// Of happenings that nest deeper than the first, only the second so many levels are shown.
const TOO_DEEP: usize = 16;
const LEVELS_SHOWN: usize = 4;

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
    /// The catalog's `DECLARED`.
    pub declared: &'static str,
}

struct Explainer<'t> {
    nodes: &'t [Node<'t>],
    /// For each node, how many levels of happenings lie under it.
    heights: Vec<usize>,
    names: &'t Names,
    setting: Setting,
    remarks: Vec<Remark>,
}

pub fn explain(trace: &Trace, setting: Setting, names: &mut Names) -> Vec<Remark> {
    let nodes = &grow(&trace.events, setting);
    for began in nodes.iter().filter_map(|node| node.began) {
        if let ("Make", Some(archetype)) = (began.kind, began.about) {
            names.introduce(began.target, archetype);
        }
    }
    let mut heights = vec![0; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        heights[index] = children(node).map(|child| heights[child] + 1).max().unwrap_or(0);
    }
    let mut explainer = Explainer { nodes, heights, names, setting, remarks: Vec::new() };
    explainer.parts(0, 0);
    if trace.is_cut_short {
        explainer.remark(0, "… and more, too many to list".into(), None);
    }
    explainer.remarks
}

fn children<'n>(node: &'n Node<'_>) -> impl Iterator<Item = usize> + use<'n> {
    node.parts
        .iter()
        .filter_map(|part| if let Part::Child(child) = *part { Some(child) } else { None })
}

impl Explainer<'_> {
    fn parts(&mut self, index: usize, depth: usize) {
        let node = &self.nodes[index];
        for (at, part) in node.parts.iter().enumerate() {
            match *part {
                Part::Child(child) if self.says_nothing_new(child, node) => {
                    self.parts(child, depth)
                }
                Part::Child(child) => self.happening(child, depth),
                Part::Change { site, operand, amount, ref working } => {
                    let unit = node.began.map_or(Unit::Number, |began| unit(began, self.setting));
                    self.valued(depth, site, change(site, operand, amount, unit), working);
                }
                Part::Named { site, name, value, ref working } => {
                    let value = show(value, self.setting, self.names);
                    let verb = site.text.split(' ').next().unwrap_or_default();
                    let text = name.map_or(format!("{verb} {value}"), |name| {
                        format!("{verb} {name} = {value}")
                    });
                    self.valued(depth, site, text, working);
                }
                // The change that follows speaks for its rule.
                Part::Rule { fired: true, ref when, .. }
                    if when.readings.is_empty()
                        && matches!(node.parts.get(at + 1), Some(Part::Change { .. })) => {}
                Part::Rule { site, holder, fired, ref when } => {
                    let rule = format!("{} of {}", site.declaration, self.names.of(holder));
                    let text = match site.text.split_once(" when ") {
                        Some((_, when)) if !fired => format!("{rule} heard, but `{when}` is false"),
                        _ => format!("{rule} fired: {}", site.text),
                    };
                    self.remark(depth, text, Some(site));
                    self.values(depth + 1, when);
                }
                Part::Worked(ref working) => {
                    // Its headline has quoted the statement that set a happening off.
                    let line = working.line.filter(|&line| node.cause != Some(line) || at > 0);
                    line.inspect(|it| {
                        self.remark(depth, format!("{}: {}", it.declaration, it.text), line)
                    });
                    self.values(depth + usize::from(line.is_some()), working);
                }
                Part::Refused(site, ability) => {
                    let text =
                        format!("{ability} is refused ({}: {})", site.declaration, site.text);
                    self.remark(depth, text, Some(site));
                }
                Part::Outcome(outcome) => self.remark(depth, self.outcome(outcome), None),
                Part::TooManyValues => self.remark(
                    depth,
                    "… the values from here on are too many to list".into(),
                    None,
                ),
            }
        }
    }

    fn happening(&mut self, index: usize, depth: usize) {
        let (node, below) = (&self.nodes[index], self.heights[index]);
        self.remark(depth, headline(node, depth == 0, self.setting, self.names), node.cause);
        if depth + 1 >= LEVELS_SHOWN && depth + below > TOO_DEEP {
            self.remark(
                depth + 1,
                format!("… and {below} more levels, each set off by the last"),
                None,
            );
        } else {
            self.parts(index, depth + 1);
        }
    }

    /// A statement with its value, and under it, unless that says it all, the statement as written.
    fn valued(&mut self, depth: usize, site: SourceLine, text: String, working: &Working) {
        self.remark(depth, format!("{}: {text}", site.declaration), Some(site));
        match working.values(self.setting, self.names) {
            Some(values) => self.remark(depth + 1, format!("{}, {values}", site.text), None),
            None if text != site.text => self.remark(depth + 1, site.text.into(), None),
            None => {}
        }
    }

    fn values(&mut self, depth: usize, working: &Working) {
        let values = working.values(self.setting, self.names);
        values.into_iter().for_each(|values| self.remark(depth, values, None));
    }

    fn outcome(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::PutOff(who) => {
                format!("the Death of {} waits for the end of `together`", self.names.of(who))
            }
            Outcome::Stacked { applied: Num::ONE, held } => format!("1 stack applied, {held} held"),
            Outcome::Stacked { applied, held } => format!("{applied} stacks applied, {held} held"),
            Outcome::Stored { who, pool, value } => {
                format!("{}.{pool} is now {value}", self.names.of(who))
            }
            Outcome::Moved { who, pool, from, to, bound: (word, bound) } => {
                format!("{}.{pool} {from} → {to}, as its {word} is now {bound}", self.names.of(who))
            }
        }
    }

    /// The one Drain of a Damage, which no rule heard, would only repeat it.
    fn says_nothing_new(&self, child: usize, parent: &Node<'_>) -> bool {
        let is_drain = |node: &usize| self.nodes[*node].began.is_some_and(|at| at.kind == "Drain");
        is_drain(&child)
            && self.nodes[child].parts.iter().all(|part| matches!(part, Part::Outcome(_)))
            && self.nodes[child].began.and_then(|began| began.about) == self.setting.life
            && children(parent).filter(is_drain).count() == 1
    }

    fn remark(&mut self, depth: usize, text: String, site: Option<SourceLine>) {
        let place = site.map(|site| (site.file, site.line));
        self.remarks.push(Remark { depth, text, place });
    }
}
