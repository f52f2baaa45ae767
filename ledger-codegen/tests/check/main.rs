//! The checker. To add an error or a warning, drop a file in `errors/`, and end each line that
//! should get one with `# error` or `# warning`.

mod control;
#[path = "../support/dice.rs"]
mod dice;
mod fuzz;
mod generate;
mod hints;
mod limits;
mod meaning;
mod rows;
mod rustc;
mod sheets;
mod symbols;
mod texts;
mod things;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use ledger_codegen::driver::{Compiler, Files};
use ledger_codegen::emit;
use ledger_codegen::model::Catalog;

#[test]
fn each_mistake_is_reported_once_on_its_line() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(folder().join("errors"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _scope = settings.bind_to_scope();
    for (path, text) in cases("errors") {
        let mut compiler = Compiler::new(&CaseFiles);
        let accepted = compile(&mut compiler, &path);
        let (diagnostics, sources) = (compiler.take_diagnostics(), compiler.sources());
        let rendered: Vec<_> = diagnostics.iter().map(|each| each.render(sources, false)).collect();
        let rendered =
            rendered.join("\n\n").replace("parts\\", "parts/").replace("errors\\", "errors/");
        let name = path.file_name().unwrap().to_string_lossy();
        insta::assert_snapshot!(&*name, format!("{text}\n-----\n{rendered}"));

        let own = diagnostics.iter().filter(|each| sources.path(each.span.file) == path);
        let found: Vec<_> =
            own.map(|each| (sources.position(each.span).0, each.severity.word())).collect();
        let marks = text
            .lines()
            .zip(1..)
            .flat_map(|(line, number)| line.split(" # ").skip(1).map(move |mark| (number, mark)));
        assert_eq!(found, marks.collect::<Vec<_>>(), "{name}:\n{rendered}");
        assert_eq!(accepted, !diagnostics.iter().any(|each| each.is_error()), "{name}");
    }
}

/// The files beside this one, by paths that are the same on every machine.
struct CaseFiles;

impl Files for CaseFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        ledger_codegen::driver::Disk.read(&folder().join(path))
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check")
}

/// The catalogs and plays in a folder beside this file, each with its text.
fn cases(name: &str) -> Vec<(PathBuf, String)> {
    let paths =
        ledger_codegen::walk::files_under(&folder().join(name), &["ledger", "play"]).unwrap();
    assert!(!paths.is_empty());
    let case = |path: PathBuf| {
        (Path::new(name).join(path.file_name().unwrap()), fs::read_to_string(path).unwrap())
    };
    paths.into_iter().map(case).collect()
}

/// Whether a catalog or play file is accepted.
fn compile(compiler: &mut Compiler, path: &Path) -> bool {
    match path.extension().is_some_and(|extension| extension == "play") {
        true => compiler.plays(path).is_some(),
        false => compiler.catalog(path).is_some(),
    }
}

fn in_memory(files: &[(&str, &str)]) -> HashMap<PathBuf, String> {
    files.iter().map(|(path, text)| (path.into(), text.to_string())).collect()
}

/// The messages of the errors in the first of these files and what it reads.
fn errors(files: &[(&str, &str)]) -> Vec<String> {
    let all = in_memory(files);
    let mut compiler = Compiler::new(&all);
    compile(&mut compiler, Path::new(files[0].0));
    let errors = compiler.take_diagnostics().into_iter().filter(|each| each.is_error());
    errors.map(|error| error.message).collect()
}

#[track_caller]
fn checked(text: &str) -> Arc<Catalog> {
    let files = in_memory(&[("game.ledger", text)]);
    let mut compiler = Compiler::new(&files);
    compiler.catalog("game.ledger").unwrap_or_else(|| panic!("{}", rendered_errors(&mut compiler)))
}

fn rendered_errors(compiler: &mut Compiler) -> String {
    let errors = compiler.take_diagnostics().into_iter().filter(|each| each.is_error());
    errors.map(|error| error.render(compiler.sources(), false) + "\n\n").collect()
}

fn mirror(text: &str) -> String {
    let files = in_memory(&[("game.ledger", text)]);
    let mut compiler = Compiler::new(&files);
    let catalog = compiler.catalog("game.ledger");
    let catalog = catalog.unwrap_or_else(|| panic!("{}", rendered_errors(&mut compiler)));
    emit::mirror(&catalog, compiler.sources())
}
