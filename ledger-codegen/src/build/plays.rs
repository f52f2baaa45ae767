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

/// The module that holds the tests' own copies of each catalog.
const CATALOGS: &str = "ledger_catalogs";

/// Those copies, each with its probe: one is tunable and traces, and one is what a game ships.
const BUILDS: [(&str, &str); 2] = [
    ("traced", "super::super::super::ledger_harness::Recorder"),
    ("shipped", "::ledger_runtime::rules::glue::NoProbe"),
];

pub fn compile(
    paths: &[PathBuf],
    compiler: &mut Compiler<'_>,
    catalogs: &mut Catalogs,
    out: &mut OutDir,
) -> Result<(), String> {
    let mut modules = Identifiers::default();
    modules.fresh(CATALOGS, "plays");
    modules.fresh("ledger_harness", "plays");
    let mut used = BTreeSet::new();
    let mut root = "::core::include!(\"harness.rs\");\n".to_owned();
    out.write("harness.rs", &plays::harness())?;
    for (path, label) in find(paths)? {
        let file = compiler.plays(&path);
        let diagnostics = compiler.take_diagnostics();
        let sources = compiler.sources();
        let code = match file {
            Some(file) => {
                warn(&render(&diagnostics, sources));
                let names =
                    file.catalogs.iter().map(|catalog| catalogs.name(catalog, sources, out));
                let names = names.collect::<Result<Vec<_>, _>>()?;
                let [traced, shipped] = BUILDS.map(|(build, _)| {
                    names
                        .iter()
                        .map(|name| format!("super::super::{CATALOGS}::{build}::{name}"))
                        .collect::<Vec<_>>()
                });
                used.extend(names);
                plays::tests(&file, sources, &shown(&path), [&traced, &shipped])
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
    for (build, probe) in BUILDS {
        let module = |name: &String| {
            format!(
                "pub mod {name} {{\ntype Probe = {probe};\n{}}}\n",
                catalogs::items("", name, build == "traced")
            )
        };
        root += &format!("pub mod {build} {{\n{}}}\n", used.iter().map(module).collect::<String>());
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
