//! What running a play comes to, as text and as JSON.

use std::collections::{BTreeMap, BTreeSet};

use super::explain::Remark;
use super::json::Json;
use super::means::{Figure, Tally};
use super::play::PlayFile;
use super::recorder::Counter;
use super::saturation::Place;
use ledger_runtime::Num;

/// A failure shows about so many lines of what led to it, and so many of any one step.
const MOST_LINES: usize = 60;
const MOST_LINES_OF_A_STEP: usize = 30;

#[derive(Default)]
pub struct Report {
    pub failure: Option<Failure>,
    /// For a play over many seeds, the one that failed.
    pub seed: Option<u64>,
    pub steps: Vec<StepRecord>,
    /// How many steps one run took in loops.
    pub steps_in_loops: u64,
    /// That run was stopped at a limit on turns or ticks.
    pub is_over_limit: bool,
    /// By line.
    pub means: BTreeMap<u32, Tally>,
    /// By name.
    pub figures: BTreeMap<&'static str, Figure>,
    pub reached: BTreeSet<Counter<'static>>,
    /// Where a number saturated.
    pub saturated: BTreeSet<Place>,
    /// Of the world that one run left.
    pub checksum: u64,
    /// In a sweep, the expectations that failed and the runs that were cut short.
    pub misses: u64,
}

pub struct Failure {
    pub line: u32,
    pub message: String,
    /// The expected and the actual.
    pub values: Option<(String, String)>,
    /// Of the loops that it is in, outermost first.
    pub turns: Vec<Turn>,
}

pub struct Turn {
    /// The loop's.
    pub line: u32,
    pub number: i64,
    /// The loop's name, and the entity that it stands for.
    pub member: Option<(&'static str, String)>,
}

pub struct StepRecord {
    pub line: u32,
    /// How many blocks hold it.
    pub depth: usize,
    pub explanation: Vec<Remark>,
    pub pools: Vec<PoolValue>,
}

#[derive(Clone)]
pub struct PoolValue {
    pub entity: &'static str,
    pub pool: &'static str,
    pub value: Num,
    pub max: Option<Num>,
}

impl Report {
    /// The failure as a diagnostic, and with `history`, the steps that led there.
    pub fn describe(&self, failure: &Failure, file: &PlayFile, history: bool) -> String {
        let Failure { line, message, values, turns } = failure;
        let lines = Lines::of(file);
        let (source, column) = (lines.source(*line), lines.column(*line));
        let gutter = " ".repeat(format!("{line}").len());
        let carets = "^".repeat(without_comment(source).chars().count().max(1));
        let mut text = format!(
            "error: {message}\n{gutter}--> {}:{line}:{column}\n{gutter} |\n\
             {line} |   {source}\n{gutter} |   {carets}\n",
            file.path
        );
        if let Some((expected, actual)) = values {
            text += &format!("{gutter} = expected: {expected}\n{gutter} = actual:   {actual}\n");
        }
        for turn @ Turn { number, line, .. } in turns {
            let whose = turn.whose();
            text +=
                &format!("{gutter} = this is in turn {number} of the loop on line {line}{whose}\n");
        }
        if let Some(seed) = self.seed {
            let advice = format!("`ledger play --seed {seed}` runs it alone");
            text += &format!("{gutter} = this is under seed {seed}; {advice}\n");
        }
        match self.means.get(line) {
            _ if !history || self.is_over_limit => {}
            Some(tally) if self.seed.is_none() => {
                text += &format!("\n{}\n", tally.report(&format!("line {line}")))
            }
            _ => text += &self.history(&lines),
        }
        text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
    }

    /// In the order of their lines.
    pub fn figures(&self) -> Vec<(&'static str, &Figure)> {
        let mut figures: Vec<_> = self.figures.iter().map(|(&name, it)| (name, it)).collect();
        figures.sort_by_key(|(_, figure)| figure.line);
        figures
    }

    /// Each with its file and line.
    pub fn warnings(&self, play: &PlayFile) -> impl Iterator<Item = (&'static str, u32, String)> {
        self.saturated.iter().map(|&(file, line)| {
            let file = file.unwrap_or(play.path);
            (
                file,
                line,
                format!("warning: {file}:{line}: a number saturates here, at about 9.2 trillion"),
            )
        })
    }

    pub fn to_json(&self, index: usize, file: &PlayFile, explain: bool) -> Json {
        let lines = Lines::of(file);
        let failure = self.failure.as_ref().map(|failure| {
            let values = failure.values.as_ref();
            Json::object([
                ("line", Json::number(failure.line)),
                ("column", Json::number(lines.column(failure.line))),
                ("message", Json::text(&failure.message)),
                ("expected", Json::maybe(values.map(|values| Json::text(&values.0)))),
                ("actual", Json::maybe(values.map(|values| Json::text(&values.1)))),
                ("seed", Json::maybe(self.seed.map(Json::number))),
                ("turns", Json::list(failure.turns.iter().map(Turn::to_json))),
                ("report", Json::Text(self.describe(failure, file, !explain))),
            ])
        });
        let steps = self.steps.iter().filter(|_| explain).map(|step| step.to_json(&lines));
        let mean =
            |(&line, it): (&u32, &Tally)| it.to_json(line, it.report(&format!("line {line}")));
        Json::object([
            ("index", Json::number(index)),
            ("failure", Json::maybe(failure)),
            (
                "warnings",
                Json::list(self.warnings(file).map(|(path, line, report)| {
                    Json::object([
                        ("file", Json::text(path)),
                        ("line", Json::number(line)),
                        ("report", Json::Text(report)),
                    ])
                })),
            ),
            ("steps", Json::list(steps)),
            ("misses", Json::number(self.misses)),
            ("numbers_read", Json::list(super::given::take_reads().map(Json::number))),
            ("means", Json::list(self.means.iter().map(mean))),
            ("reports", Json::list(self.figures().iter().map(|(name, it)| it.to_json(name)))),
            ("reached", Json::list(self.reached.iter().filter_map(|&it| reached_to_json(it)))),
        ])
    }

    /// The last steps that did or showed something.
    fn history(&self, lines: &Lines) -> String {
        let mut blocks = Vec::new();
        let mut length = 0;
        let is_telling = |step: &&StepRecord| {
            let is_last = self.steps.last().is_some_and(|last| std::ptr::eq(last, *step));
            is_last || !lines.source(step.line).starts_with("expect")
        };
        for step in self.steps.iter().rev().filter(is_telling) {
            if length > MOST_LINES {
                blocks.push("       … `ledger play --explain` shows the steps before\n".into());
                break;
            }
            length += 1 + step.explanation.len().min(MOST_LINES_OF_A_STEP);
            blocks.push(step.describe(lines));
        }
        blocks.push("\nWhat led there:\n".into());
        blocks.into_iter().rev().collect()
    }
}

impl Turn {
    /// What follows its number in a sentence.
    pub fn whose(&self) -> String {
        self.member.iter().map(|(name, entity)| format!(", where `{name}` is {entity}")).collect()
    }

    fn to_json(&self) -> Json {
        Json::object([
            ("line", Json::number(self.line)),
            ("turn", Json::number(self.number)),
            ("member", Json::maybe(self.member.as_ref().map(|it| Json::text(&it.1)))),
        ])
    }
}

impl StepRecord {
    /// Of a long step, the start and the end.
    fn describe(&self, lines: &Lines) -> String {
        let margin = "  ".repeat(self.depth);
        let mut text = format!("{:>6} {margin}{}\n", self.line, lines.source(self.line));
        let half = MOST_LINES_OF_A_STEP / 2;
        let skipped = half..self.explanation.len().saturating_sub(half);
        for (at, Remark { depth, text: remark, place }) in self.explanation.iter().enumerate() {
            if !skipped.contains(&at) {
                let place = place.map(|(file, line)| format!("  [{file}:{line}]"));
                let indent = 9 + 2 * (self.depth + depth);
                text += &format!("{:indent$}{remark}{}\n", "", place.unwrap_or_default());
            } else if at == half {
                text += &format!("         {margin}… {} more\n", skipped.len());
            }
        }
        text
    }

    fn to_json(&self, lines: &Lines) -> Json {
        let remark = |remark: &Remark| {
            Json::object([
                ("depth", Json::number(remark.depth)),
                ("text", Json::text(&remark.text)),
                ("file", Json::maybe(remark.place.map(|(file, _)| Json::text(file)))),
                ("line", Json::maybe(remark.place.map(|(_, line)| Json::number(line)))),
            ])
        };
        let pool = |pool: &PoolValue| {
            Json::object([
                ("entity", Json::text(pool.entity)),
                ("pool", Json::text(pool.pool)),
                ("value", Json::number(pool.value)),
                ("max", Json::maybe(pool.max.map(Json::number))),
            ])
        };
        Json::object([
            ("line", Json::number(self.line)),
            ("depth", Json::number(self.depth)),
            ("source", Json::text(lines.source(self.line))),
            ("explanation", Json::list(self.explanation.iter().map(remark))),
            ("pools", Json::list(self.pools.iter().map(pool))),
        ])
    }
}

struct Lines {
    written: Vec<&'static str>,
    continued: &'static [(u32, &'static str)],
}

impl Lines {
    fn of(file: &PlayFile) -> Self {
        Self { written: file.text.lines().collect(), continued: file.continued }
    }

    fn whole(&self, line: u32) -> &'static str {
        self.written.get((line as usize).wrapping_sub(1)).copied().unwrap_or_default()
    }

    fn source(&self, line: u32) -> &'static str {
        let continued = self.continued.iter().find(|step| step.0 == line);
        continued.map_or(self.whole(line).trim(), |step| step.1)
    }

    fn column(&self, line: u32) -> usize {
        self.whole(line).chars().take_while(|character| character.is_whitespace()).count() + 1
    }
}

fn without_comment(source: &str) -> &str {
    let mut is_quoted = false;
    let comment = source.find(|character| {
        is_quoted ^= character == '"';
        character == '#' && !is_quoted
    });
    source[..comment.unwrap_or(source.len())].trim_end()
}

fn reached_to_json(counter: Counter<'_>) -> Option<Json> {
    let kind = |kind: &str| ("kind", Json::text(kind));
    let rule = |name, effect: &str, rule| {
        Json::object([kind(name), ("effect", Json::text(effect)), ("rule", Json::number(rule))])
    };
    Some(match counter {
        Counter::Heard(effect, number) => rule("heard", effect, number),
        Counter::Fired(effect, number) => rule("fired", effect, number),
        Counter::Used(ability) => Json::object([kind("used"), ("ability", Json::text(ability))]),
        Counter::Taken(draw, entry) => {
            Json::object([kind("taken"), ("draw", Json::text(draw)), ("entry", Json::text(entry))])
        }
        Counter::Refused(_) => return None,
    })
}
