//! Writing the tests that `include_plays!` includes.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use super::catalogs::{self, Catalogs, shown};
use super::out_dir::OutDir;
use super::{render, warn};
use crate::driver::Compiler;
use crate::emit::plays::{self, Identifiers};
use crate::walk;

/// The module that holds the tests' own copy of each catalog.
const CATALOGS: &str = "ledger_catalogs";

pub fn compile(
    paths: &[PathBuf],
    compiler: &mut Compiler<'_>,
    catalogs: &mut Catalogs,
    out: &mut OutDir,
) -> Result<(), String> {
    let mut modules = Identifiers::default();
    modules.fresh(CATALOGS, "plays");
    let mut used = BTreeSet::new();
    let mut root = String::new();
    for (path, label) in find(paths)? {
        let file = compiler.plays(&path);
        let diagnostics = compiler.take_diagnostics();
        let sources = compiler.sources();
        let code = match file {
            Some(file) => {
                warn(&render(&diagnostics, sources));
                let mut catalog_paths = Vec::new();
                for catalog in &file.catalogs {
                    let name = catalogs.name(catalog, sources, out)?;
                    catalog_paths.push(format!("super::{CATALOGS}::{name}"));
                    used.insert(name);
                }
                plays::tests(&file, sources, &shown(&path), &catalog_paths)
            }
            None => {
                warn(&format!("{} has errors, which `cargo test` will show", shown(&path)));
                plays::failing_test(&render(&diagnostics, sources))
            }
        };
        let module = modules.fresh(&label, "plays");
        out.write(&format!("plays/{module}.rs"), &code)?;
        root += &format!("mod {module} {{\n::core::include!(\"plays/{module}.rs\");\n}}\n");
    }
    root += &format!("#[allow(dead_code, unused_imports)]\nmod {CATALOGS} {{\n");
    for name in used {
        let probe = "type Probe = ::ledger_runtime::plays::Recorder;";
        root += &format!("pub mod {name} {{\n{probe}\n{}}}\n", catalogs::items("", &name));
    }
    out.write("plays.rs", &(root + "}\n"))
}

/// Each play file once, with the part of its path that names its tests.
fn find(paths: &[PathBuf]) -> Result<Vec<(PathBuf, String)>, String> {
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    for path in paths {
        let (base, found) = if path.is_file() {
            (path.parent().unwrap_or(path), vec![path.clone()])
        } else {
            let found = walk::files_under(path, &["play"]);
            (path.as_path(), found.map_err(|error| format!("error: no plays found: {error}"))?)
        };
        for file in found {
            if seen.insert(fs::canonicalize(&file).unwrap_or_else(|_| file.clone())) {
                let label = file.strip_prefix(base).unwrap_or(&file).with_extension("");
                files.push((file, label.to_string_lossy().into_owned()));
            }
        }
    }
    Ok(files)
}
