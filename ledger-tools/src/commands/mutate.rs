//! `ledger mutate`: which numbers could change with no play the wiser.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::model::{Num, PlayFile};
use ledger_codegen::source::{Edit, Sources, Span};
use ledger_codegen::symbols::Symbols;
use serde_json::json;

use super::play::{checked_plays, play_files};
use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format, count, printable};
use crate::runner::{self, FileResult, Options, Progress, Trials};
use crate::{numbers, parallel};

/// A run has gone on too long at so many times what its file took as it is, and this much more.
const PATIENCE: (u32, Duration) = (10, Duration::from_secs(5));

#[derive(Args)]
#[command(after_help = "Example:\n  ledger mutate content --at-least 90")]
pub struct Arguments {
    /// Play files, folders of them, or catalogs, which stand for their plays [default: this folder]
    paths: Vec<PathBuf>,
    /// Exit with 1 unless the plays catch this share of the changes
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    at_least: Option<f64>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("it is a number from 0 to 100")
}

/// The plays as they are.
struct Baseline<'a> {
    sources: &'a Sources,
    symbols: &'a Symbols,
    files: &'a [PlayFile],
    trials: Trials,
    /// For each job, what came of it and how long it took.
    results: Vec<(FileResult, Duration)>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut compiler = Compiler::new(&Disk);
    let Some(files) =
        checked_plays(&play_files(&arguments.paths)?, &mut compiler, arguments.format)
    else {
        return Ok(Verdict::Bad);
    };
    let (sources, written) = (compiler.sources(), numbers::written(&compiler));
    let options = Options { notes_reads: true, ..Options::default() };
    let trials = Trials::build(runner::prepare(sources, &files, &options))?;
    let progress = Progress::new(written.len());
    let results = parallel::map(&trials.jobs, |job| {
        let (start, built) = (Instant::now(), trials.built_for(job).unwrap_or_default());
        Ok((trials.run(built, job, &options, &progress)?, start.elapsed()))
    });
    let results = results.into_iter().collect::<Result<Vec<_>, Trouble>>()?;
    let mut failures = results.iter().flat_map(|it| &it.0.plays).flat_map(|play| &play.failure);
    if let Some(failure) = failures.next() {
        output::remark(format_args!(
            "{}\n\nA play fails as it is, so no number was changed.",
            failure.report.trim_end()
        ));
        return Ok(Verdict::Bad);
    }

    let baseline =
        Baseline { sources, symbols: compiler.symbols(), files: &files, trials, results };
    progress.describe("Changing each number");
    let verdicts = parallel::map(&written, |&span| {
        let verdict = baseline.try_number(span);
        progress.finish_task();
        verdict
    });
    drop(progress);
    let (mut tried, mut caught) = (0, 0);
    for (&span, verdict) in written.iter().zip(verdicts) {
        let ((file, line), was) = (numbers::place(sources, span), sources.slice(span));
        let Some((now, is_caught)) = verdict? else {
            if arguments.format == Format::Json {
                output::say(json!({ "type": "not_tried", "file": file, "line": line, "was": was }));
            }
            continue;
        };
        (tried, caught) = (tried + 1, caught + usize::from(is_caught));
        let own_line = sources.line_span(span.file, sources.line_number(span.file, span.start));
        let text = sources.cell(span).map_or(sources.slice(own_line), |cell| cell.column);
        match arguments.format {
            Format::Json => output::say(
                json!({ "type": "mutant", "file": file, "line": line, "was": was, "now": now, "caught": is_caught }),
            ),
            Format::Text if is_caught => {}
            Format::Text => output::say(printable(&format!(
                "{file}:{line}: no play notices {now} for {was} in `{}`",
                text.trim()
            ))),
        }
    }
    let (share, fixed) = (
        if tried == 0 { 100.0 } else { 100.0 * caught as f64 / tried as f64 },
        written.len() - tried,
    );
    match arguments.format {
        Format::Json => output::say(
            json!({ "type": "summary", "mutants": tried, "caught": caught, "not_tried": fixed }),
        ),
        Format::Text => {
            let rest = if fixed > 0 {
                format!("; {fixed} more cannot change without a rebuild")
            } else {
                String::new()
            };
            output::say(format_args!(
                "{}, {caught} caught ({:.1}%){rest}",
                count(tried, "number"),
                (share * 10.0).floor() / 10.0
            ));
        }
    }
    Ok(Verdict::good_if(arguments.at_least.is_none_or(|least| share >= least)))
}

impl Baseline<'_> {
    /// What it was changed to, and whether that was caught. `None` if no change leaves the code as it is.
    fn try_number(&self, span: Span) -> Result<Option<(String, bool)>, Trouble> {
        let sources = self.sources;
        let home = sources.in_block(span).file;
        let reads_it = |file: &&PlayFile| self.symbols.read_by(file.file).contains(&home);
        let paths: Vec<_> = self
            .files
            .iter()
            .filter(reads_it)
            .map(|file| sources.path(file.file).to_owned())
            .collect();
        for now in changes(sources.slice(span)) {
            if let Some(is_caught) = self.try_edit(&[sources.edit(span, &now)], &paths)? {
                return Ok(Some((now, is_caught)));
            }
        }
        Ok(None)
    }

    fn try_edit(&self, edit: &[Edit], paths: &[PathBuf]) -> Result<Option<bool>, Trouble> {
        let mut compiler = Compiler::new(&Disk).with_edits(edit);
        let files: Option<Vec<_>> = paths.iter().map(|path| compiler.plays(path)).collect();
        let Some(files) = files else {
            // An origin has noticed, unless it is the catalog that refuses the new number.
            let is_in_play = |file| paths.iter().any(|path| path == compiler.sources().path(file));
            let mut errors = compiler.diagnostics().iter().filter(|it| it.is_error());
            return Ok(errors.all(|error| is_in_play(error.span.file)).then_some(true));
        };
        for mut job in runner::prepare(compiler.sources(), &files, &Options::default()) {
            let Some(built) = self.trials.built_for(&job) else { return Ok(None) };
            let changed: HashSet<_> = job.differences(&self.trials.jobs[built]).collect();
            let (FileResult { plays }, time) = &self.results[built];
            let reaching =
                plays.iter().filter(|play| play.numbers_read.iter().any(|it| changed.contains(it)));
            job.plays = reaching.map(|play| play.index).collect();
            if !job.plays.is_empty()
                && !self.trials.passes(built, &job, *time * PATIENCE.0 + PATIENCE.1)?
            {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }
}

/// A tenth more, and in case that is refused, a tenth less and then double. A whole number stays whole.
fn changes(written: &str) -> Vec<String> {
    let (digits, unit) = numbers::split(written);
    let Ok(value) = digits.parse::<Num>() else { return Vec::new() };
    let tenth = value / Num::new(10);
    let step = if value.is_whole() { tenth.round().max(Num::ONE) } else { tenth };
    // More than certain is no different.
    let step = if unit == "%" && value == Num::new(100) { -step } else { step };
    let all = [value + step, value - step, value + value].into_iter();
    all.filter(|it| *it != value && *it >= Num::ZERO).map(|it| format!("{it}{unit}")).collect()
}
