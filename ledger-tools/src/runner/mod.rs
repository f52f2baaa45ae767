//! Builds plays and runs them, printing nothing but progress.
//!
//! Each catalog becomes a library and each play file a program, so a changed play leaves its
//! catalog alone. They are built by rustc directly, in a cache of our own.

mod cache;
mod crates;
mod progress;
mod results;
mod runtime;
mod toolchain;

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use ledger_codegen::emit::plays::test_names;
use ledger_codegen::model::{Catalog, PlayFile};
use ledger_codegen::source::Sources;

use crate::exit::Trouble;
use crate::parallel;
use cache::{Cache, Entry, fingerprint};
use crates::{Builder, Crate};
use progress::Progress;
pub use results::*;
use runtime::Runtime;
use toolchain::Toolchain;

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
}

/// A play file that is ready to build.
struct Job {
    /// Its place among the files.
    file: usize,
    program: Crate,
    plays: Vec<usize>,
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
        for (job, result) in new_jobs.iter().zip(execute(&new_jobs, &toolchain?, options)?) {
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
        Job { file: *at, program: Crate::of_plays(file, sources, used), plays: plays.clone() }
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
    let builder = Builder { toolchain, runtime: &runtime, progress: &progress };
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
            progress.describe(format!("Running {}", job.program.shown));
            play(job, &program, options)
        });
        results.into_iter().collect()
    });
    cache.trim();
    results
}

fn play(job: &Job, program: &Path, options: &Options) -> Result<FileResult, Trouble> {
    let mut command = Command::new(program);
    command.args(options.explain.then_some("explain"));
    command.args(options.seed.map(|seed| format!("seed={seed}")));
    command.args(job.plays.iter().map(usize::to_string));
    let output = command.stdin(Stdio::null()).output().map_err(Trouble::cannot("run", program))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    match printed.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>() {
        Ok(plays) if output.status.success() && plays.len() == job.plays.len() => {
            Ok(FileResult { plays })
        }
        _ => Err(Trouble(format!(
            "the plays of {} did not run to their end ({})\n{}",
            job.program.shown,
            output.status,
            String::from_utf8_lossy(&output.stderr).trim_end()
        ))),
    }
}
