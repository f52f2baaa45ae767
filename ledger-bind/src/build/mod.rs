//! The build script's side: it prints each language's wrappers.

mod api;
mod csharp;
mod gdscript;
mod glue;
mod header;
mod text;

use std::env;
use std::path::{Path, PathBuf};

use api::Api;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::mirror;

/// Writes a catalog's bindings from a build script, after `ledger_codegen::Build` has compiled it.
///
/// ```no_run
/// ledger_codegen::Build::new().catalog("content/game.ledger").run();
/// ledger_bind::Bindings::new("content/game.ledger").csharp("game/Rules").run();
/// ```
///
/// Paths are relative to the package. A file is written only when it differs, and never over one
/// that Ledger did not write.
#[derive(Clone, Debug)]
#[must_use = "nothing is written until `run` is called"]
pub struct Bindings {
    catalog: PathBuf,
    csharp: Option<PathBuf>,
    namespace: String,
    gdscript: Option<PathBuf>,
    header: Option<PathBuf>,
}

impl Bindings {
    /// The bindings of this catalog, in no language yet.
    pub fn new(catalog: impl AsRef<Path>) -> Self {
        Self {
            catalog: catalog.as_ref().into(),
            csharp: None,
            namespace: "Rules".into(),
            gdscript: None,
            header: None,
        }
    }

    /// Writes C# to this folder. It loads the library that has the package's name.
    pub fn csharp(self, folder: impl AsRef<Path>) -> Self {
        Self { csharp: Some(folder.as_ref().into()), ..self }
    }

    /// Puts that C# in another namespace than `Rules`.
    pub fn namespace(self, name: &str) -> Self {
        Self { namespace: name.into(), ..self }
    }

    /// Writes GDScript to this folder of a Godot project. It needs `ledger_godot::export!`.
    pub fn gdscript(self, folder: impl AsRef<Path>) -> Self {
        Self { gdscript: Some(folder.as_ref().into()), ..self }
    }

    /// Writes a C header to this file.
    pub fn header(self, file: impl AsRef<Path>) -> Self {
        Self { header: Some(file.as_ref().into()), ..self }
    }

    /// Writes the files. If it cannot, it says why and ends the process, which fails the build.
    pub fn run(self) {
        ledger_codegen::run_or_exit(|| self.write().map_err(|cause| format!("error: {cause}")));
    }

    fn write(&self) -> Result<(), String> {
        let variable = |name| {
            env::var(name)
                .map_err(|_| format!("{name} is not set: call `Bindings::run` from a build script"))
        };
        let mut compiler = Compiler::new(&Disk);
        let catalog = compiler.catalog(&self.catalog).ok_or_else(|| {
            let errors =
                compiler.diagnostics().iter().map(|it| it.render(compiler.sources(), false));
            format!(
                "cannot bind {}\n{}",
                self.catalog.display(),
                errors.collect::<Vec<_>>().join("\n")
            )
        })?;
        let api = Api::new(&catalog, compiler.sources());
        let path = Path::new(&variable("CARGO_MANIFEST_DIR")?).join(&self.catalog);
        write(
            &Path::new(&variable("OUT_DIR")?).join("ledger_bindings.rs"),
            &glue::text(&api, &path),
        )?;

        let mut files = Vec::new();
        if let Some(folder) = &self.csharp {
            let library = variable("CARGO_PKG_NAME")?.replace('-', "_");
            files.extend(
                csharp::files(&api, &self.namespace, &library)
                    .map(|(name, text)| (folder.join(name), text)),
            );
        }
        if let Some(folder) = &self.gdscript {
            files.extend(gdscript::files(&api).map(|(name, text)| (folder.join(name), text)));
            // Godot unloads the library as it quits, and a leaked world still watches its catalog.
            if variable("CARGO_CFG_TARGET_OS")? == "linux" {
                println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
            }
        }
        files.extend(self.header.iter().map(|file| (file.clone(), header::text(&api))));
        let sources = [compiler.files_read(), env::current_exe().ok().as_slice()].concat();
        for (file, text) in &files {
            if write(file, text)? {
                ledger_codegen::date_as_newest(file, &sources);
            }
            // So that one which is deleted comes back.
            println!("cargo::rerun-if-changed={}", file.display());
        }
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> Result<bool, String> {
    mirror::write(path, text).map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
