//! A play file as a program, with all that it is given as it runs.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use ledger_codegen::emit::plays::test_names;
use ledger_codegen::model::{Catalog, Play, PlayFile};
use ledger_codegen::source::Sources;

use super::Options;
use super::cache::fingerprint;
use super::crates::Crate;
use crate::{output, parallel};

pub struct Job {
    /// Its place among the files.
    pub file: usize,
    /// Those to run.
    pub plays: Vec<usize>,
    pub(super) program: Crate,
    /// It changes with anything that would change its results.
    pub(super) fingerprint: u64,
    /// The place and title of each play of the file.
    pub(super) labels: Vec<String>,
}

impl Job {
    /// The numbers in which it differs from a job of the same code. A catalog's are even, and the plays' odd.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let pairs = crates(&self.program).zip(crates(&other.program)).enumerate();
        pairs.flat_map(|(place, (own, other))| {
            let numbers = own.numbers.iter().zip(&other.numbers).enumerate();
            numbers
                .filter(|(_, (own, other))| own != other)
                .map(move |it| 2 * it.0 + usize::from(place == 0))
        })
    }

    /// Has whatever names one of its plays say which values it runs with.
    pub fn label_with(&mut self, setting: &str) {
        let setting = output::printable(&format!(", with {setting}"));
        self.labels.iter_mut().for_each(|label| label.push_str(&setting));
    }

    pub(super) fn command(&self, program: &Path, options: &Options) -> Command {
        let flags = [
            (options.explain, "explain"),
            (options.goes_on, "go-on"),
            (options.notes_reads, "note-reads"),
        ];
        let mut command = Command::new(program);
        command.args(flags.into_iter().filter(|it| it.0).map(|it| it.1));
        command.args(options.seed.map(|seed| format!("seed={seed}")));
        command.args(self.plays.iter().map(usize::to_string));
        command
    }

    /// What the harness's `given` reads.
    pub(super) fn input(&self) -> Vec<u8> {
        let parts: Vec<_> = crates(&self.program).flat_map(|it| &it.given).collect();
        let mut input = Vec::from((parts.len() as u64).to_le_bytes());
        for part in parts {
            input.extend((part.len() as u64).to_le_bytes());
            input.extend_from_slice(part);
        }
        input
    }
}

fn crates(program: &Crate) -> impl Iterator<Item = &Crate> {
    [program].into_iter().chain(program.dependencies.iter().map(Arc::as_ref))
}

/// Makes the Rust for the files that have a play to run.
pub fn prepare(sources: &Sources, files: &[PlayFile], options: &Options) -> Vec<Job> {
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
        let label = |play: &Play| {
            let line = sources.position(play.line.span).0;
            output::printable(&format!("{}:{line} \"{}\"", program.shown, play.title))
        };
        let given: Vec<_> = crates(&program).map(|it| &it.given).collect();
        let (fingerprint, labels) =
            (fingerprint((program.fingerprint, given)), file.plays.iter().map(label).collect());
        Job { file: *at, plays: plays.clone(), program, fingerprint, labels }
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
