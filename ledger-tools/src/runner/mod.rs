//! Builds plays and runs them, printing nothing but progress.
//!
//! Each catalog becomes a library and each play file a program, so a changed play leaves its
//! catalog alone. No number is in either, so a changed one needs no build. They are built by rustc directly, in a cache of our own.

mod cache;
mod child;
mod crates;
mod job;
mod linker;
mod progress;
mod results;
mod runtime;
mod toolchain;
mod trials;

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use ledger_codegen::model::PlayFile;
use ledger_codegen::source::Sources;

use crate::exit::Trouble;
use crate::parallel;
use cache::{Cache, Entry, fingerprint};
use crates::{Builder, Crate};
pub use job::{Job, prepare};
pub use progress::Progress;
pub use results::*;
use runtime::Runtime;
use toolchain::Toolchain;
pub use trials::Trials;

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
    /// Every seed runs to its end, and what fails is only counted.
    pub goes_on: bool,
    /// Fills in each play's `numbers_read`.
    pub notes_reads: bool,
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

/// What keeps built programs in the cache.
type Held = (Runtime, Vec<File>);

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
    let is_new = |job: &&Job| !memory.results.contains_key(&job.fingerprint);
    let new_jobs: Vec<_> = jobs.iter().filter(is_new).collect();
    memory.ran = vec![false; files.len()];
    if !new_jobs.is_empty() {
        let each = |job: &Job, program: &Path, progress: &Progress| {
            play(job, program, options, progress, &memory.stop)
        };
        let (results, _) = execute(&new_jobs, &toolchain?, &memory.stop, each)?;
        for (job, result) in new_jobs.iter().zip(results) {
            memory.results.insert(job.fingerprint, result);
            memory.ran[job.file] = true;
        }
    }
    memory.results.retain(|&kept, _| jobs.iter().any(|job| job.fingerprint == kept));
    let mut results = vec![FileResult::default(); files.len()];
    for job in &jobs {
        results[job.file] = memory.results[&job.fingerprint].clone();
    }
    Ok(results)
}

/// Builds each job's program, and does `each` with it as soon as it is built.
fn execute<R: Send>(
    jobs: &[&Job],
    toolchain: &Toolchain,
    stop: &AtomicBool,
    each: impl Fn(&Job, &Path, &Progress) -> Result<R, Trouble> + Sync,
) -> Result<(Vec<R>, Held), Trouble> {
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
    let locks = cache.take(&keys, &progress)?;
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
            each(job, &program, &progress)
        });
        results.into_iter().collect()
    });
    cache.trim();
    Ok((results?, (runtime, locks)))
}

fn play(
    job: &Job,
    program: &Path,
    options: &Options,
    progress: &Progress,
    stop: &AtomicBool,
) -> Result<FileResult, Trouble> {
    let label = |done: usize| job.plays.get(done).map(|&play| &job.labels[play]);
    // The program prints a line as each play ends, so the count of lines tells which is running.
    let (mut running, mut since) = (None, None);
    let attend = |lines: &[String]| {
        let done = lines.len();
        let Some(label) = label(done) else { return };
        if running.replace(done) != Some(done) {
            progress.describe(format!("Running {label}"));
            since = Some(Instant::now());
        }
        if since.take_if(|since| since.elapsed() >= LONG).is_some() {
            progress.remark(&format!("Still running after {}s: {label}", LONG.as_secs()));
        }
    };
    let ended = child::run(&mut job.command(program, options), &job.input(), stop, attend);
    let ended = ended.map_err(Trouble::cannot("run", program))?;
    match ended.lines.iter().map(|line| serde_json::from_str(line)).collect::<Result<Vec<_>, _>>() {
        Ok(plays) if ended.status.success() && plays.len() == job.plays.len() => {
            Ok(FileResult { plays })
        }
        _ => Err(Trouble(format!(
            "{} did not run to its end ({})\n{}",
            label(ended.lines.len()).unwrap_or(&job.program.shown),
            ended.status,
            ended.complaint.trim_end()
        ))),
    }
}
