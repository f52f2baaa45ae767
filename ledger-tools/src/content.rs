//! Compiling the files that a command was given, and reporting what is wrong with them.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::{Compiler, Disk, Files};
use ledger_codegen::model::PlayFile;
use ledger_codegen::source::Sources;
use ledger_codegen::syntax::{self, ast};

use crate::graph;
use crate::inputs::{Input, identity};
use crate::output::{self, Format, count};

/// How many diagnostics were printed.
#[derive(Clone, Copy, Default)]
pub struct Problems {
    pub errors: usize,
    pub warnings: usize,
}

/// Compiles the play files and the [`whole_catalogs`], and gives the play files that have no error.
/// The diagnostics stay in the compiler.
pub fn compile(compiler: &mut Compiler<'_>, inputs: &[Input]) -> Vec<PlayFile> {
    for path in whole_catalogs(inputs) {
        compiler.catalog(path);
    }
    let plays = inputs.iter().filter(|input| input.is_play());
    plays.filter_map(|input| compiler.plays(&input.path)).collect()
}

/// The catalogs among the inputs, without those that are only parts of others.
///
/// A file found in a folder is a part if another includes it and no play starts from it.
pub fn whole_catalogs(inputs: &[Input]) -> Vec<&Path> {
    let catalogs: Vec<_> = inputs.iter().filter(|input| !input.is_play()).collect();
    if catalogs.len() == 1 || catalogs.iter().all(|input| input.named) {
        return catalogs.iter().map(|input| input.path.as_path()).collect();
    }
    let mut includes = Includes::default();
    let identities: Vec<_> = catalogs.iter().map(|input| identity(&input.path)).collect();
    let mut whole = graph::tops(identities.iter().cloned(), |path| includes.of(path));
    let plays = inputs.iter().filter(|input| input.is_play());
    whole.extend(plays.filter_map(|input| catalog_of(&input.path)));
    let catalogs = catalogs.into_iter().zip(&identities);
    let catalogs = catalogs.filter(|(input, identity)| input.named || whole.contains(*identity));
    catalogs.map(|(input, _)| input.path.as_path()).collect()
}

/// Keeps the play files that start from this catalog, or from one that includes it.
pub fn keep_plays_of(catalog: &Path, play_files: &mut Vec<PathBuf>) {
    let (catalog, mut includes) = (identity(catalog), Includes::default());
    play_files
        .retain(|file| graph::reach(catalog_of(file), |path| includes.of(path)).contains(&catalog));
}

/// Prints the compiler's diagnostics: as text on standard error, or as JSON on standard output.
pub fn report(compiler: &mut Compiler<'_>, format: Format) -> Problems {
    let diagnostics = compiler.take_diagnostics();
    print(&diagnostics, compiler.sources(), format)
}

impl Problems {
    /// `2 errors, 1 warning`, or `no errors`.
    pub fn describe(self) -> String {
        let errors =
            if self.errors == 0 { "no errors".into() } else { count(self.errors, "error") };
        match self.warnings {
            0 => errors,
            warnings => format!("{errors}, {}", count(warnings, "warning")),
        }
    }
}

pub fn print(diagnostics: &[Diagnostic], sources: &Sources, format: Format) -> Problems {
    let colour = output::wants_colour(&io::stderr());
    let mut problems = Problems::default();
    // A part that several catalogs include is checked with each of them.
    let mut seen = HashSet::new();
    for diagnostic in diagnostics {
        let json = diagnostic.to_json(sources);
        if !seen.insert(json.clone()) {
            continue;
        }
        match format {
            Format::Json => output::say(json),
            Format::Text => {
                output::remark(format_args!("{}\n", diagnostic.render(sources, colour).trim_end()));
            }
        }
        *(if diagnostic.is_error() { &mut problems.errors } else { &mut problems.warnings }) += 1;
    }
    problems
}

/// What each file includes, by identity. A file that cannot be read includes nothing.
#[derive(Default)]
struct Includes(HashMap<PathBuf, Vec<PathBuf>>);

impl Includes {
    fn of(&mut self, path: &Path) -> Vec<PathBuf> {
        self.0.entry(path.to_owned()).or_insert_with(|| included(path)).clone()
    }
}

fn included(path: &Path) -> Vec<PathBuf> {
    let mut sources = Sources::new();
    let file = sources.add(path, Disk.read(path).unwrap_or_default());
    // Most files include nothing, and need not be parsed twice.
    if !sources.text(file).contains("include") {
        return Vec::new();
    }
    let items = syntax::parse_catalog(&sources, file).0.items.into_iter();
    let include = |item: ast::Item| match item.kind {
        ast::ItemKind::Include(name) => Some(beside(path, &name.text)),
        _ => None,
    };
    items.filter_map(include).collect()
}

fn catalog_of(play_file: &Path) -> Option<PathBuf> {
    let mut sources = Sources::new();
    let file = sources.add(play_file, Disk.read(play_file).ok()?);
    Some(beside(play_file, &syntax::parse_plays(&sources, file).0.catalog?.text))
}

fn beside(file: &Path, name: &str) -> PathBuf {
    identity(&file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/")))
}
