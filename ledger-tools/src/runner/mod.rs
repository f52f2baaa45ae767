//! Builds plays and runs them, printing nothing but progress.
//!
//! Each catalog becomes a library and each play file a program, so a changed play leaves its
//! catalog alone. They are built by rustc directly, in a cache of our own.

mod cache;
mod child;
mod crates;
mod linker;
mod progress;
mod results;
mod runtime;
mod toolchain;

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use ledger_codegen::emit::plays::test_names;
use ledger_codegen::model::{Catalog, PlayFile};
use ledger_codegen::source::Sources;

use crate::exit::Trouble;
use crate::{output, parallel};
use cache::{Cache, Entry, fingerprint};
use crates::{Builder, Crate};
use progress::Progress;
pub use results::*;
use runtime::Runtime;
use toolchain::Toolchain;

/// A play is named once it has run for this long.
const LONG: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Only the plays whose title, rows, file or test name hold this, in any letter case.
    pub filter: Option<String>,
    /// Plays over many seeds run under this one alone.
    pub seed: Option<u64>,
    /// Fills in each play's `steps`.
    pub explain: bool,
}

/// The results of the run before, for a caller that runs the same plays with the same options
/// again and again.
#[derive(Default)]
pub struct Memory {
    results: HashMap<u64, FileResult>,
    /// For each file of the latest run, whether it had to run.
    pub ran: Vec<bool>,
    /// Set from another thread, this ends the run under way with a trouble of no interest.
    pub stop: Arc<AtomicBool>,
}

/// A play file that is ready to build.
struct Job {
    /// Its place among the files.
    file: usize,
    program: Crate,
    plays: Vec<usize>,
    /// The place and title of each of those plays.
    labels: Vec<String>,
}

/// Runs the plays of each file, and gives a result for each file.
pub fn run(
    sources: &Sources,
    files: &[PlayFile],
    options: &Options,
) -> Result<Vec<FileResult>, Trouble> {
    run_again(sources, files, options, &mut Memory::default())
}

/// As [`run`], but a file whose code and catalogs' code are as they were keeps its result.
pub fn run_again(
    sources: &Sources,
    files: &[PlayFile],
    options: &Options,
    memory: &mut Memory,
) -> Result<Vec<FileResult>, Trouble> {
    let (toolchain, jobs) = thread::scope(|scope| {
        let toolchain = scope.spawn(Toolchain::find);
        let jobs = prepare(sources, files, options);
        (toolchain.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload)), jobs)
    });
    let is_new = |job: &&Job| !memory.results.contains_key(&job.program.fingerprint);
    let new_jobs: Vec<_> = jobs.iter().filter(is_new).collect();
    memory.ran = vec![false; files.len()];
    if !new_jobs.is_empty() {
        let results = execute(&new_jobs, &toolchain?, options, &memory.stop)?;
        for (job, result) in new_jobs.iter().zip(results) {
            memory.results.insert(job.program.fingerprint, result);
            memory.ran[job.file] = true;
        }
    }
    memory.results.retain(|&kept, _| jobs.iter().any(|job| job.program.fingerprint == kept));
    let mut results = vec![FileResult::default(); files.len()];
    for job in &jobs {
        results[job.file] = memory.results[&job.program.fingerprint].clone();
    }
    Ok(results)
}

/// Makes the Rust for the files that have a play to run.
fn prepare(sources: &Sources, files: &[PlayFile], options: &Options) -> Vec<Job> {
    let chosen = files.iter().map(|file| choose(file, sources, options.filter.as_deref()));
    let chosen: Vec<_> = chosen.enumerate().filter(|(_, plays)| !plays.is_empty()).collect();
    let mut catalogs: Vec<&Catalog> =
        chosen.iter().flat_map(|(at, _)| &files[*at].catalogs).map(Arc::as_ref).collect();
    catalogs.sort_by_key(|catalog| catalog.file);
    catalogs.dedup_by_key(|catalog| catalog.file);
    let library =
        |catalog: &&Catalog| (catalog.file, Arc::new(Crate::of_catalog(catalog, sources)));
    let libraries: HashMap<_, _> = parallel::map(&catalogs, library).into_iter().collect();
    parallel::map(&chosen, |(at, plays)| {
        let file = &files[*at];
        let used = file.catalogs.iter().map(|catalog| libraries[&catalog.file].clone()).collect();
        let program = Crate::of_plays(file, sources, used);
        let label = |&at: &usize| {
            let play = &file.plays[at];
            let line = sources.position(play.line.span).0;
            output::printable(&format!("{}:{line} \"{}\"", program.shown, play.title))
        };
        Job { file: *at, labels: plays.iter().map(label).collect(), plays: plays.clone(), program }
    })
}

fn choose(file: &PlayFile, sources: &Sources, filter: Option<&str>) -> Vec<usize> {
    let filter = filter.unwrap_or_default().to_lowercase();
    let path = sources.path(file.file).to_string_lossy();
    let names = test_names(file);
    let matches = |&at: &usize| {
        let play = &file.plays[at];
        let texts = [&*path, &play.title, &names[at]].into_iter();
        let mut texts = texts.chain(play.rows.iter().map(String::as_str));
        texts.any(|text| text.to_lowercase().contains(&filter))
    };
    (0..file.plays.len()).filter(matches).collect()
}

fn execute(
    jobs: &[&Job],
    toolchain: &Toolchain,
    options: &Options,
    stop: &AtomicBool,
) -> Result<Vec<FileResult>, Trouble> {
    // Plays that start from one catalog share a folder, which also holds what they reload.
    let home = |job: &Job| fingerprint(&job.program.dependencies[0].name);
    let mut libraries: Vec<(u64, &Crate)> = jobs
        .iter()
        .flat_map(|job| job.program.dependencies.iter().map(|used| (home(job), &**used)))
        .collect();
    libraries.sort_by_key(|&(home, library)| (home, &library.name));
    libraries.dedup_by_key(|&mut (home, library)| (home, &library.name));

    let progress = Progress::new(libraries.len() + jobs.len());
    let cache = Cache::open()?;
    let runtime = Runtime::ensure(&cache, toolchain, &progress)?;
    let key = |home: u64| fingerprint((runtime.key, home));
    let keys: Vec<_> = jobs.iter().map(|job| key(home(job))).collect();
    let _locks = cache.take(&keys, &progress)?;
    let linker_flags = OnceLock::new();
    let builder = Builder { toolchain, runtime: &runtime, progress: &progress, stop, linker_flags };
    let build = |unit: &Crate, home: u64| {
        let entry = Entry::Build(key(home));
        let built = builder.build(unit, &cache.folder(entry));
        cache.note_use(entry, !matches!(built, Ok(false)));
        progress.finish_task();
        built.map(|_| unit.output(&cache.folder(entry)))
    };

    let built = parallel::map(&libraries, |&(home, library)| build(library, home));
    let results = built.into_iter().collect::<Result<Vec<_>, _>>().and_then(|_| {
        let results = parallel::map(jobs, |job| {
            let program = build(&job.program, home(job))?;
            play(job, &program, options, &progress, stop)
        });
        results.into_iter().collect()
    });
    cache.trim();
    results
}

fn play(
    job: &Job,
    program: &Path,
    options: &Options,
    progress: &Progress,
    stop: &AtomicBool,
) -> Result<FileResult, Trouble> {
    let mut command = Command::new(program);
    command.args(options.explain.then_some("explain"));
    command.args(options.seed.map(|seed| format!("seed={seed}")));
    command.args(job.plays.iter().map(usize::to_string));
    // The program prints a line as each play ends, so the count of lines tells which is running.
    let (mut running, mut since) = (None, None);
    let attend = |done: usize| {
        let Some(label) = job.labels.get(done) else { return };
        if running.replace(done) != Some(done) {
            progress.describe(format!("Running {label}"));
            since = Some(Instant::now());
        }
        if since.take_if(|since| since.elapsed() >= LONG).is_some() {
            progress.remark(&format!("Still running after {}s: {label}", LONG.as_secs()));
        }
    };
    let ended = child::run(&mut command, stop, attend).map_err(Trouble::cannot("run", program))?;
    match ended.lines.iter().map(|line| serde_json::from_str(line)).collect::<Result<Vec<_>, _>>() {
        Ok(plays) if ended.status.success() && plays.len() == job.plays.len() => {
            Ok(FileResult { plays })
        }
        _ => Err(Trouble(format!(
            "{} did not run to its end ({})\n{}",
            job.labels.get(ended.lines.len()).unwrap_or(&job.program.shown),
            ended.status,
            ended.complaint.trim_end()
        ))),
    }
}
