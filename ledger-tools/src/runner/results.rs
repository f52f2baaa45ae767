//! What running plays gives. A play's program prints one [`PlayResult`] a line, as JSON.

use std::fmt;

use ledger_codegen::model::PlayFile;
use serde::{Deserialize, Serialize};

use crate::output::count;

#[derive(Clone, Debug, Default)]
pub struct FileResult {
    /// Those that were asked for, in the file's order.
    pub plays: Vec<PlayResult>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct PlayResult {
    /// Its place in its file's `plays`.
    pub index: usize,
    pub failure: Option<Failure>,
    /// One for each line on which a number saturated.
    pub warnings: Vec<Warning>,
    /// With `explain`: each step that ran. For a play over many seeds, those of one run: the
    /// first that failed, or else the first.
    pub steps: Vec<StepResult>,
    /// One for each `expect mean`.
    pub means: Vec<Mean>,
    /// One for each name that a `report` step has given a sample.
    pub reports: Vec<Reported>,
    /// What the play reached, over all its runs.
    pub reached: Vec<Reached>,
    /// With `goes_on`: the expectations that failed, and the runs that could not go on.
    pub misses: u64,
    /// With `notes_reads`: each number that it read, as `Job::differences` gives them.
    pub numbers_read: Vec<usize>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Failure {
    pub line: u32,
    pub column: u32,
    pub message: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// For a play over many seeds, the first under which it fails.
    pub seed: Option<u64>,
    /// Of the loops that it is in, outermost first.
    pub turns: Vec<Turn>,
    /// All of this as text, with the source line and the happenings that led there.
    pub report: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Turn {
    /// The loop's.
    pub line: u32,
    pub turn: u64,
    /// In a loop over a group, whose turn it is.
    pub member: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Warning {
    pub file: String,
    pub line: u32,
    /// All of it as text.
    pub report: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct StepResult {
    pub line: u32,
    /// How many blocks hold it.
    pub depth: usize,
    /// As written, without its indent.
    pub source: String,
    pub explanation: Vec<Remark>,
    /// The pools of each entity that the play has named, after the step.
    pub pools: Vec<PoolValue>,
}

/// One line of an explanation. It belongs to the nearest line above it that is less deep.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Remark {
    pub depth: usize,
    pub text: String,
    /// The content that it speaks of, if any.
    pub file: Option<String>,
    pub line: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PoolValue {
    pub entity: String,
    pub pool: String,
    pub value: f64,
    pub max: Option<f64>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Reported {
    pub name: String,
    #[serde(flatten)]
    pub samples: Mean,
}

/// How the value of an `expect mean` or a `report` fell.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Mean {
    pub line: u32,
    /// The number of samples: one for each time that its step ran.
    pub runs: u64,
    /// Those under which it ran.
    pub seeds: u64,
    /// `number`, `seconds`, or for a condition `share`, which is from 0 to 1.
    pub unit: String,
    pub mean: f64,
    /// The standard deviation.
    pub spread: f64,
    pub least: f64,
    pub most: f64,
    pub histogram: Vec<Bar>,
    /// All of this as text.
    pub report: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Bar {
    pub label: String,
    pub runs: u64,
}

/// A count above 0 of something that a catalog declares.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Hash)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reached {
    /// Rules count from 1.
    Heard {
        effect: String,
        rule: usize,
    },
    Fired {
        effect: String,
        rule: usize,
    },
    Used {
        ability: String,
    },
    Taken {
        draw: String,
        entry: String,
    },
}

/// Shown as `7 plays, 90 steps, all passing`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Summary {
    pub plays: usize,
    pub steps: usize,
    pub failing: usize,
}

impl Summary {
    /// A play that fails counts all its steps, so the totals are those of the files.
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a PlayFile, &'a FileResult)>) -> Self {
        let mut summary = Self::default();
        for (file, result) in files {
            for play in &result.plays {
                summary.plays += 1;
                summary.steps += file.plays[play.index].all_steps().len();
                summary.failing += usize::from(play.failure.is_some());
            }
        }
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}, ", count(self.plays, "play"), count(self.steps, "step"))?;
        match self.failing {
            0 => write!(formatter, "all passing"),
            failing => write!(formatter, "{failing} failing"),
        }
    }
}
