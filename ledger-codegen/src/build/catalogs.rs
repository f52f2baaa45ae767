//! Writing catalogs where `include_catalog!` and `include_plays!` find them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::out_dir::OutDir;
use super::{render, rerun, warn};
use crate::driver::Compiler;
use crate::emit;
use crate::mirror::{self, Names};
use crate::model::Catalog;
use crate::source::{FileId, Sources};

/// The catalogs written so far, each with the name of its files, which is also a module's name.
#[derive(Default)]
pub struct Catalogs {
    names: BTreeMap<FileId, String>,
    taken: emit::plays::Identifiers,
    options: emit::Options,
    is_tunable: bool,
    /// Those whose tunable files have been written.
    tunable: BTreeSet<FileId>,
    /// The files of the mirror that exist, and so can be watched.
    pub mirrored: Vec<PathBuf>,
}

impl Catalogs {
    pub fn new(options: emit::Options, is_tunable: bool) -> Self {
        Self { options, is_tunable, ..Self::default() }
    }

    /// Compiles the catalogs that the build script names. The error is the whole report.
    pub fn compile_named(
        &mut self,
        paths: &[PathBuf],
        mirror_folder: Option<&Path>,
        compiler: &mut Compiler<'_>,
        out: &mut OutDir,
    ) -> Result<(), String> {
        let catalogs = check(paths, compiler)?;
        let sources = compiler.sources();
        let paths: Vec<_> = catalogs.iter().map(|(path, _)| *path).collect();
        let names = Names::new(&paths);
        for (at, (_, catalog)) in catalogs.iter().enumerate() {
            let code = self.write(catalog, sources, out)?;
            if self.is_tunable {
                self.name(catalog, sources, out)?;
            }
            let Some(folder) = mirror_folder else { continue };
            let path = names.file(at, folder);
            match mirror::write(&path, &code) {
                Ok(true) => rerun::date_as_newest(&path, compiler.files_read()),
                Ok(false) => {}
                Err(error) => {
                    warn(&format!("cannot update the mirror {}: {error}", path.display()))
                }
            }
            self.mirrored.extend(path.is_file().then_some(path));
        }
        for (name, meant) in names.all() {
            let text = match meant {
                &[at] => {
                    let up = "../".repeat(name.split('/').count());
                    items(&up, &self.names[&catalogs[at].1.file], self.is_tunable)
                }
                several => {
                    let choices = several.iter().map(|&at| format!("{:?}", names.shortest(at)));
                    let choices = choices.collect::<Vec<_>>().join(" or ");
                    let message = format!("several catalogs are called {name:?}: write {choices}");
                    format!("::core::compile_error!({message:?});\n")
                }
            };
            out.write(&format!("names/{name}.rs"), &text)?;
        }
        Ok(())
    }

    /// The name of a catalog's files of both kinds, which are written if they have not been.
    pub fn name(
        &mut self,
        catalog: &Catalog,
        sources: &Sources,
        out: &mut OutDir,
    ) -> Result<String, String> {
        if !self.names.contains_key(&catalog.file) {
            self.write(catalog, sources, out)?;
        }
        let name = &self.names[&catalog.file];
        if self.tunable.insert(catalog.file) {
            let files = emit::tunable(catalog, sources, name, self.options, &shown).1.files;
            files
                .iter()
                .try_for_each(|(file, text)| out.write(&format!("tunable/{file}"), text))?;
        }
        Ok(name.clone())
    }

    fn write(
        &mut self,
        catalog: &Catalog,
        sources: &Sources,
        out: &mut OutDir,
    ) -> Result<String, String> {
        let stem = sources.path(catalog.file).file_stem().unwrap_or_default().to_string_lossy();
        let name = self.taken.fresh(&stem, "catalog");
        let (code, emit::Compiled { files, .. }) =
            emit::catalog(catalog, sources, &name, self.options, &shown);
        files.iter().try_for_each(|(file, text)| out.write(&format!("catalogs/{file}"), text))?;
        self.names.insert(catalog.file, name);
        Ok(code)
    }
}

/// The item that includes a catalog, for a file from which `up` leads to our folder.
pub fn items(up: &str, name: &str, is_tunable: bool) -> String {
    let folder = if is_tunable { "tunable" } else { "catalogs" };
    format!("::core::include!(\"{up}{folder}/{name}.glue.rs\");\n")
}

/// A path as faults and failures give it: from the package, and the same on every system.
pub fn shown(path: &Path) -> String {
    let package = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(package).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Each catalog once, with the path that first named it.
fn check<'a>(
    paths: &'a [PathBuf],
    compiler: &mut Compiler<'_>,
) -> Result<Vec<(&'a Path, Arc<Catalog>)>, String> {
    let mut catalogs: Vec<(&Path, Arc<Catalog>)> = Vec::new();
    let mut failed = false;
    for path in paths {
        if let Err(error) = fs::metadata(path) {
            return Err(format!("error: cannot read the catalog {}: {error}", path.display()));
        }
        match compiler.catalog(path) {
            Some(new) if catalogs.iter().any(|(_, old)| old.file == new.file) => {}
            Some(new) => catalogs.push((path, new)),
            None => failed = true,
        }
    }
    let diagnostics = compiler.take_diagnostics();
    let report = render(&diagnostics, compiler.sources());
    if failed {
        return Err(report);
    }
    warn(&report);
    Ok(catalogs)
}
