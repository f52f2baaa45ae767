//! Running the same programs of plays many times, each with other numbers.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{FileResult, Held, Job, Options, Progress, Toolchain, child, execute, play};
use crate::exit::Trouble;

/// Programs that are built, and that stay in the cache for as long as this is held.
pub struct Trials {
    pub jobs: Vec<Job>,
    programs: Vec<PathBuf>,
    _held: Held,
}

impl Trials {
    pub fn build(jobs: Vec<Job>) -> Result<Self, Trouble> {
        let (all, stop): (Vec<_>, _) = (jobs.iter().collect(), AtomicBool::new(false));
        let (programs, _held) =
            execute(&all, &Toolchain::find()?, &stop, |_, program, _| Ok(program.to_owned()))?;
        Ok(Self { jobs, programs, _held })
    }

    /// The place of the built job that this one differs from in numbers alone.
    pub fn built_for(&self, job: &Job) -> Option<usize> {
        let is_alike = |built: &Job| {
            built.program.name == job.program.name
                && built.program.fingerprint == job.program.fingerprint
        };
        self.jobs.iter().position(is_alike)
    }

    pub fn run(
        &self,
        built: usize,
        job: &Job,
        options: &Options,
        progress: &Progress,
    ) -> Result<FileResult, Trouble> {
        play(job, &self.programs[built], options, progress, &AtomicBool::new(false))
    }

    /// Whether all of a job's plays pass within the time. It stops at the first that fails.
    pub fn passes(&self, built: usize, job: &Job, limit: Duration) -> Result<bool, Trouble> {
        let (program, stop, start) =
            (&self.programs[built], AtomicBool::new(false), Instant::now());
        let attend = |lines: &[String]| {
            let has_failed = |line: &String| {
                serde_json::from_str(line).is_ok_and(|it: super::PlayResult| it.failure.is_some())
            };
            stop.fetch_or(
                lines.last().is_some_and(has_failed) || start.elapsed() > limit,
                Ordering::Relaxed,
            );
        };
        match child::run(
            &mut job.command(program, &Options::default()),
            &job.input(),
            &stop,
            attend,
        ) {
            _ if stop.load(Ordering::Relaxed) => Ok(false),
            // One that runs out of memory has noticed too.
            ended => Ok(ended.map_err(Trouble::cannot("run", program))?.status.success()),
        }
    }
}
