//! `ledger sweep`: how the figures of plays follow a number.

mod chart;
mod print;
mod vary;

use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum};
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::model::{PlayFile, StepKind, Type};
use ledger_codegen::source::{Edit, Sources};

use super::play::{checked_plays, play_files};
use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, count};
use crate::runner::{self, Job, Mean, Options, Progress, Trials};
use crate::{carried, inputs, parallel};
use vary::{Goal, MOST_VALUES, Value, Vary};

/// Of a normal distribution, 95% lies within so many standard deviations of the mean.
const DEVIATIONS: f64 = 1.96;

#[derive(Args)]
#[command(after_help = "Examples:
  ledger sweep content --vary TrollHealth=80..140:5 --solve won=50%
  ledger sweep content --vary content/game.ledger:12=1s,2s,4s --chart rest.svg")]
pub struct Arguments {
    /// Play files, folders of them, or catalogs, which stand for their plays [default: this folder]
    paths: Vec<PathBuf>,
    /// A constant, FILE:LINE or SHEET:ROW:COLUMN, and its values: FROM..TO, FROM..TO:STEP or A,B,C
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    vary: Vec<Vary>,
    /// Run only the plays whose title, rows or file hold this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Say which values bring a report's mean nearest to this
    #[arg(long, value_name = "REPORT=VALUE")]
    solve: Option<Goal>,
    /// Draw lines with bands, or for two numbers a heat map
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    /// One object a line
    Json,
    Csv,
}

/// One report of one play, under one combination of values.
struct Point {
    values: Vec<Value>,
    /// The play's file and its place there, and its title.
    play: ((usize, usize), String),
    report: String,
    unit: String,
    mean: f64,
    /// The 95% interval of the mean.
    low: f64,
    high: f64,
    runs: u64,
    /// The play's expectations that failed, and its runs that could not go on.
    failed: u64,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Arguments { vary, filter, .. } = arguments;
    let combinations = combinations(arguments)?;
    let (paths, mut compiler) =
        (play_files(&arguments.paths)?, Compiler::new(&Disk).skipping_origins());
    let problems =
        if arguments.format == Format::Json { output::Format::Json } else { output::Format::Text };
    let Some(files) = checked_plays(&paths, &mut compiler, problems) else {
        return Ok(Verdict::Bad);
    };
    let options = Options { filter: filter.clone(), goes_on: true, ..Options::default() };
    let (sources, jobs) = (compiler.sources(), reporting(compiler.sources(), &files, &options));
    check_reports(arguments, &files, &jobs)?;
    let places = vary.iter().map(|it| it.places(&compiler)).collect::<Result<Vec<_>, _>>()?;
    let mut all: Vec<_> = places.iter().flatten().collect();
    all.sort();
    if all.windows(2).any(|two| two[0].file == two[1].file && two[1].start < two[0].end) {
        return Err(Trouble("two of the `--vary` options are for one number".into()));
    }
    for name in vary.iter().filter(|it| it.is_unread(compiler.symbols())).map(|it| &it.name) {
        output::remark(format_args!(
            "warning: nothing reads `{name}`, so its value changes nothing"
        ));
    }
    let paths: Vec<_> = jobs.iter().map(|job| paths[job.file].clone()).collect();
    let trials = Trials::build(jobs)?;

    let (progress, start) = (Progress::new(combinations.len()), Instant::now());
    let results = parallel::map(&combinations, |values| {
        let edits = places.iter().zip(values).flat_map(|(spans, value)| {
            spans.iter().map(|span| sources.edit(*span, &written_for(*value, sources, *span)))
        });
        let trial = Trial { trials: &trials, vary, values, edits: edits.collect() };
        let result = trial.run(&paths, &options, &progress);
        progress.finish_task();
        result
    });
    let (seconds, (mut points, mut runs)) = (start.elapsed().as_secs_f64(), (Vec::new(), 0));
    drop(progress);
    for result in results {
        match result? {
            Ok((some, more)) => (_, runs) = (points.extend(some), runs + more),
            Err(mistake) => {
                output::remark(mistake);
                return Ok(Verdict::Bad);
            }
        }
    }
    // Each report's points stand together, in the order of the values.
    points.sort_by(|a, b| (a.play.0, &a.report).cmp(&(b.play.0, &b.report)));
    let series: Vec<_> =
        points.chunk_by(|a, b| (a.play.0, &a.report) == (b.play.0, &b.report)).collect();
    print::points(&series, vary, arguments.format);
    arguments.solve.iter().for_each(|goal| print::solutions(&series, vary, goal, arguments.format));
    if let Some(path) = &arguments.chart {
        carried::write(path, &chart::draw(&series, vary))?;
    }
    output::remark(format_args!(
        "{} in {seconds:.1} s, {:.0} a second",
        count(runs as usize, "run"),
        runs as f64 / seconds
    ));
    Ok(Verdict::Good)
}

fn combinations(Arguments { vary, chart, .. }: &Arguments) -> Result<Vec<Vec<Value>>, Trouble> {
    if chart
        .as_ref()
        .is_some_and(|path| vary.len() > 2 || !ledger_codegen::walk::has_extension(path, "svg"))
    {
        return Err(Trouble(
            "`--chart` draws one or two `--vary` options, in a file that ends in .svg".into(),
        ));
    }
    if vary.iter().fold(1_usize, |all, it| all.saturating_mul(it.values.len())) > MOST_VALUES {
        return Err(Trouble(format!("there are over {MOST_VALUES} combinations of values")));
    }
    Ok(vary.iter().fold(vec![Vec::new()], |all, it| {
        all.iter()
            .flat_map(|earlier| {
                it.values.iter().map(move |value| [earlier, &[*value][..]].concat())
            })
            .collect()
    }))
}

/// A line's `3 ticks` keeps its word, which is no part of the number.
fn written_for(value: Value, sources: &Sources, span: ledger_codegen::source::Span) -> String {
    let after = sources.text(span.file)[span.end as usize..].trim_start_matches([' ', '\t']);
    let is_said = value.unit().starts_with("tick") && after.starts_with("tick");
    if is_said { value.written().to_string() } else { value.to_string() }
}

fn reports(file: &PlayFile, play: usize) -> impl Iterator<Item = (&str, Type)> {
    file.plays[play].all_steps().into_iter().filter_map(|step| match &step.kind {
        StepKind::Report(name, value) => Some((name.as_str(), value.ty)),
        _ => None,
    })
}

/// The jobs of the plays that have a `report`.
fn reporting(sources: &Sources, files: &[PlayFile], options: &Options) -> Vec<Job> {
    let mut jobs = runner::prepare(sources, files, options);
    jobs.retain_mut(|job| {
        let file = &files[job.file];
        job.plays.retain(|&play| reports(file, play).next().is_some());
        !job.plays.is_empty()
    });
    jobs
}

fn check_reports(arguments: &Arguments, files: &[PlayFile], jobs: &[Job]) -> Result<(), Trouble> {
    let all = jobs
        .iter()
        .flat_map(|job| job.plays.iter().flat_map(|&play| reports(&files[job.file], play)));
    let (all, place) = (all.collect::<Vec<_>>(), inputs::list(&arguments.paths));
    let which =
        arguments.filter.iter().map(|text| format!(" that matches `{text}`")).collect::<String>();
    match &arguments.solve {
        _ if all.is_empty() => Err(Trouble(format!("no play in {place}{which} has a `report`"))),
        Some(Goal { report, .. }) if all.iter().all(|it| it.0 != report) => {
            Err(Trouble(format!("no play in {place}{which} reports `{report}`")))
        }
        Some(goal) => {
            all.iter().filter(|it| it.0 == goal.report).try_for_each(|it| goal.fits(it.1))
        }
        None => Ok(()),
    }
}

/// One combination of values.
struct Trial<'a> {
    trials: &'a Trials,
    vary: &'a [Vary],
    values: &'a [Value],
    edits: Vec<Edit>,
}

/// The points and the number of runs, or what the compiler says of the values.
type Tried = Result<(Vec<Point>, u64), String>;

impl Trial<'_> {
    fn run(
        &self,
        paths: &[PathBuf],
        options: &Options,
        progress: &Progress,
    ) -> Result<Tried, Trouble> {
        let setting = print::setting(self.vary, self.values);
        let mut compiler = Compiler::new(&Disk).skipping_origins().with_edits(&self.edits);
        let Some(files) = paths.iter().map(|path| compiler.plays(path)).collect::<Option<Vec<_>>>()
        else {
            let error = compiler.diagnostics().iter().find(|it| it.is_error());
            let error = error.map(|it| it.render(compiler.sources(), false)).unwrap_or_default();
            return Ok(Err(format!("{}\n\nThat is with {setting}.", error.trim_end())));
        };
        let (mut points, mut runs) = (Vec::new(), 0);
        for mut job in reporting(compiler.sources(), &files, options) {
            job.label_with(&setting);
            let shapes = || {
                Trouble(format!("{setting} changes the shape of the code, so it cannot be swept"))
            };
            let built = self.trials.built_for(&job).ok_or_else(shapes)?;
            for result in self.trials.run(built, &job, options, progress)?.plays {
                let play = &files[job.file].plays[result.index];
                runs += play.seeds.unwrap_or(1);
                let is_missing =
                    |(name, _): &(&str, _)| result.reports.iter().all(|it| it.name != *name);
                for (name, _) in reports(&files[job.file], result.index).filter(is_missing) {
                    let title = &play.title;
                    progress.remark(&output::printable(&format!(
                        "With {setting}, no run of \"{title}\" reaches `report {name}`; {} failed.",
                        result.misses
                    )));
                }
                points.extend(result.reports.into_iter().map(|it| {
                    let ((low, high), Mean { mean, unit, runs, .. }) =
                        (interval(&it.samples), it.samples);
                    let (values, play) =
                        (self.values.to_vec(), ((job.file, result.index), play.title.clone()));
                    Point {
                        values,
                        play,
                        report: it.name,
                        unit,
                        mean,
                        low,
                        high,
                        runs,
                        failed: result.misses,
                    }
                }));
            }
        }
        Ok(Ok((points, runs)))
    }
}

/// The samples of one seed may be alike, so only the seeds count as independent.
fn interval(&Mean { mean, spread, seeds, ref unit, .. }: &Mean) -> (f64, f64) {
    let (seeds, square) = (seeds.max(1) as f64, DEVIATIONS * DEVIATIONS);
    // Wilson's, for a share, stays within 0 to 1 and does not shrink to nothing at either.
    let (centre, reach) = match unit.as_str() {
        "share" => (
            (seeds * mean + square / 2.0) / (seeds + square),
            DEVIATIONS * (seeds * mean * (1.0 - mean) + square / 4.0).sqrt() / (seeds + square),
        ),
        _ => (mean, DEVIATIONS * spread / (seeds - 1.0).max(1.0).sqrt()),
    };
    [centre - reach, centre + reach].map(|end| (end * 1e6).round() / 1e6 + 0.0).into()
}
