//! Running a play under its seeds, as a test or for the `ledger` command.

use std::cell::Cell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use super::means::{Figure, Tally};
use super::recorder::RECORD;
use super::report::{Failure, Report};
use super::run::{Run, SHOWN_IN_LOOPS, Stopped};

/// A play is one function, whose unoptimised frame has room for the values of all its steps.
const LEAST_STACK: usize = 16 << 20;
const STACK_FOR_A_LINE: usize = 8 << 10;
const MOST_STACK: usize = 1 << 30;

thread_local! {
    /// Set while the `ledger` command is being served, and not in a test.
    static REQUEST: Cell<Option<Request>> = const { Cell::new(None) };
}

pub struct PlayFile {
    pub path: &'static str,
    pub text: &'static str,
    /// Each step that goes on over several lines, as one, by its first.
    pub continued: &'static [(u32, &'static str)],
}

#[must_use]
pub struct Play {
    file: &'static PlayFile,
    seeds: Seeds,
    /// The same steps on the code that a game ships.
    shipped: Option<Steps>,
}

#[derive(Clone, Copy)]
enum Seeds {
    Own(u64),
    /// From 0 to one below this.
    Over(u64),
}

#[derive(Clone, Copy, Default)]
pub struct Request {
    index: usize,
    explain: bool,
    /// No failure ends the play.
    goes_on: bool,
    seed: Option<u64>,
}

type Steps = fn(&mut Run);

/// The `main` of a program that `ledger play` builds. Its arguments are any of `explain`, `go-on`,
/// `note-reads` and `seed=N`, and then the index of each play to run. It prints a line of JSON for each.
pub fn serve(plays: &[fn()]) {
    let mut request = Request::default();
    for argument in env::args().skip(1) {
        request.explain |= argument == "explain";
        request.goes_on |= argument == "go-on";
        if argument == "note-reads" {
            super::given::start_noting_reads();
        }
        let seed = argument.strip_prefix("seed=").and_then(|seed| seed.parse().ok());
        request.seed = request.seed.or(seed);
        if let Ok(index) = argument.parse() {
            REQUEST.set(Some(Request { index, ..request }));
            plays.get(index).inspect(|play| play());
        }
    }
}

/// Fails a test with this text alone. A panic would add a place in Rust, which is of no help.
pub fn fail_with(report: &str) {
    eprintln!("{report}");
    panic::resume_unwind(Box::new(Stopped))
}

impl Play {
    pub fn of(file: &'static PlayFile) -> Self {
        Self { file, seeds: Seeds::Own(0), shipped: None }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seeds: Seeds::Own(seed), ..self }
    }

    pub fn over_seeds(self, count: u64) -> Self {
        Self { seeds: Seeds::Over(count), ..self }
    }

    pub fn also(self, shipped: Steps) -> Self {
        Self { shipped: Some(shipped), ..self }
    }

    pub fn run(self, steps: Steps) {
        let request = REQUEST.get();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let report = self.report(steps, request.unwrap_or_default(), cores);
        // The test runner would hide what `eprintln!` says of a test that passes.
        for (.., warning) in report.warnings(self.file).filter(|_| request.is_none()) {
            _ = writeln!(io::stderr(), "{warning}");
        }
        for (name, figure) in report.figures().into_iter().filter(|_| request.is_none()) {
            let text = figure.report(name);
            let figures = text.lines().next().unwrap_or_default();
            _ = writeln!(io::stderr(), "{}:{}: {figures}", self.file.path, figure.line);
        }
        match (request, &report.failure) {
            (Some(request), _) => {
                println!("{}", report.to_json(request.index, self.file, request.explain));
            }
            (None, Some(failure)) => fail_with(&report.describe(failure, self.file, true)),
            (None, None) => {}
        }
    }

    pub fn report(&self, steps: Steps, request: Request, cores: usize) -> Report {
        let seeds = match (self.seeds, request.seed) {
            (Seeds::Own(seed), _) | (Seeds::Over(_), Some(seed)) => (seed, 1),
            (Seeds::Over(count), None) => (0, count),
        };
        if request.goes_on {
            return self.go_on(steps, seeds, cores);
        }
        let traced = |seed| self.on_threads(1, || self.run_both(steps, seed, true)).remove(0);
        let mut report = match self.run_all(steps, seeds, cores) {
            Ok(report) => report,
            // How far the other seeds got depends on the cores, so they are left out.
            Err(failed) => {
                let seed = failed.seed.filter(|_| matches!(self.seeds, Seeds::Over(_)));
                // A run that went on until it was stopped would take as long again.
                let told =
                    if failed.is_over_limit { *failed } else { traced(failed.seed.unwrap_or(0)) };
                let mut report = Report { seed, means: Default::default(), ..told };
                report.figures.retain(|_, _| seeds.1 == 1);
                return report;
            }
        };
        if request.explain {
            report.steps = traced(seeds.0).steps;
        }
        if request.seed.is_some() {
            // One run has no mean to speak of.
            report.means.clear();
        }
        report.failure =
            report.means.iter().find(|(_, tally)| !tally.holds()).map(|(&line, tally)| {
                let (expected, actual) = (tally.expected(), tally.actual());
                let message = format!("the runs give {actual}, and should give {expected}");
                Failure { line, message, values: Some((expected, actual)), turns: Vec::new() }
            });
        report
    }

    /// Runs every seed, and counts what fails.
    fn go_on(&self, steps: Steps, (first, count): (u64, u64), cores: usize) -> Report {
        let (next, mut whole) = (AtomicU64::new(0), Report::default());
        let parts = self.on_threads(count.min(cores as u64) as usize, || {
            let (turns, mut part) = (
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)),
                Report::default(),
            );
            for turn in turns.take_while(|turn| *turn < count) {
                let mut run = Run::new(first + turn, None);
                run.misses = Some(0);
                let report = run_once(steps, run);
                part.misses += u64::from(report.failure.is_some());
                merge(&mut part, report);
            }
            part
        });
        parts.into_iter().for_each(|part| merge(&mut whole, part));
        whole.misses += whole.means.values().filter(|tally| !tally.holds()).count() as u64;
        whole
    }

    /// Runs so many seeds from the first. The error is the run of the lowest that fails.
    fn run_all(
        &self,
        steps: Steps,
        (first, count): (u64, u64),
        cores: usize,
    ) -> Result<Report, Box<Report>> {
        // Seeds are handed out in order, so each below one that fails is run to its end.
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
        let parts = self.on_threads(count.min(cores as u64) as usize, || {
            let mut part = Report::default();
            loop {
                let turn = next.fetch_add(1, Ordering::Relaxed);
                if turn >= end.load(Ordering::Relaxed) {
                    return part;
                }
                match self.run_both(steps, first + turn, false) {
                    failed @ Report { failure: Some(_), .. } => {
                        end.fetch_min(turn, Ordering::Relaxed);
                        return Report { seed: Some(first + turn), ..failed };
                    }
                    report => merge(&mut part, report),
                }
            }
        });
        let (failed, parts): (Vec<_>, _) = parts.into_iter().partition(|it| it.failure.is_some());
        if let Some(lowest) = failed.into_iter().min_by_key(|run| run.seed) {
            return Err(lowest.into());
        }
        let mut whole = Report::default();
        parts.into_iter().for_each(|part| merge(&mut whole, part));
        Ok(whole)
    }

    /// Runs one seed. The code that a game ships must pass too, and leave the same world.
    fn run_both(&self, steps: Steps, seed: u64, is_traced: bool) -> Report {
        let mut report = run_once(steps, Run::new(seed, is_traced.then_some(u64::MAX)));
        // Only now is it known which turns of its loops are the last.
        if is_traced && report.steps_in_loops >= SHOWN_IN_LOOPS {
            report = run_once(steps, Run::new(seed, Some(report.steps_in_loops - SHOWN_IN_LOOPS)));
        }
        let Some(shipped) = self.shipped.filter(|_| report.failure.is_none()) else {
            return report;
        };
        let shipped = run_once(shipped, Run::new(seed, None));
        let differs = (shipped.checksum != report.checksum).then(|| {
            let line = report.steps.last().map_or(1, |step| step.line);
            let message = "the world ends in another state".into();
            Failure { line, message, values: None, turns: Vec::new() }
        });
        report.failure = shipped.failure.or(differs).map(|failure| Failure {
            message: format!(
                "only as a game ships it, which is a bug in Ledger: {}",
                failure.message
            ),
            ..failure
        });
        report
    }

    /// Does the work on at least one thread and at most so many, each with room for any play.
    fn on_threads(&self, most: usize, work: impl Fn() -> Report + Sync) -> Vec<Report> {
        let lines = self.file.text.lines().count();
        let stack = lines.saturating_mul(STACK_FOR_A_LINE).clamp(0, MOST_STACK) + LEAST_STACK;
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(stack).spawn_scoped(scope, &work);
            let workers: Vec<_> = (0..most).flat_map(spawn).collect();
            if workers.is_empty() {
                return [work()].into();
            }
            let join = |worker: thread::ScopedJoinHandle<'_, Report>| {
                worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
            };
            workers.into_iter().map(join).collect()
        })
    }
}

fn run_once(steps: Steps, mut run: Run) -> Report {
    let ended = panic::catch_unwind(AssertUnwindSafe(|| steps(&mut run)));
    let panicked = ended.err().map(|payload| {
        let text = payload.downcast_ref::<String>().map(|text| text.as_str());
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        let message = format!("the rules panicked, which is a bug in Ledger: {text}");
        run.failure(message, None)
    });
    let record = RECORD.take();
    Report {
        failure: run.failure.or(panicked),
        seed: None,
        steps: run.steps,
        is_over_limit: run.blocks.is_over_limit,
        steps_in_loops: run.steps_in_loops,
        means: run.means,
        figures: run.figures,
        reached: record.reached,
        saturated: record.saturation.places,
        checksum: run.checksum,
        misses: run.misses.unwrap_or(0),
    }
}

fn merge(whole: &mut Report, part: Report) {
    whole.misses += part.misses;
    whole.reached.extend(part.reached);
    whole.saturated.extend(part.saturated);
    merge_each(&mut whole.means, part.means, Tally::merge);
    merge_each(&mut whole.figures, part.figures, Figure::merge);
}

fn merge_each<K: Ord, V>(whole: &mut BTreeMap<K, V>, part: BTreeMap<K, V>, merge: fn(&mut V, V)) {
    for (key, value) in part {
        match whole.entry(key) {
            Entry::Vacant(place) => _ = place.insert(value),
            Entry::Occupied(mut place) => merge(place.get_mut(), value),
        }
    }
}
