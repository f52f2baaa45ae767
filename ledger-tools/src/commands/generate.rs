//! `ledger gen`.

use std::path::{Path, PathBuf};

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::emit;
use ledger_codegen::mirror::{self, Names, State};
use serde_json::json;

use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format};
use crate::{content, inputs};

#[derive(Args)]
#[command(after_help = "Examples:
  ledger gen content/game.ledger --out generated
  ledger gen content --out generated --check")]
pub struct Arguments {
    /// Catalogs, or folders of them
    #[arg(required = true, value_name = "CATALOG")]
    paths: Vec<PathBuf>,
    /// The folder for the Rust files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write nothing, and fail if a file is missing or stale
    #[arg(long)]
    check: bool,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = inputs::find(&arguments.paths)?;
    let paths = content::whole_catalogs(&inputs);
    if paths.is_empty() {
        return Err(Trouble(format!("there is no catalog in {}", inputs::list(&arguments.paths))));
    }
    let mut compiler = Compiler::new(&Disk);
    let catalogs: Vec<_> = paths.iter().filter_map(|path| compiler.catalog(path)).collect();
    let problems = content::report(&mut compiler, arguments.format);
    if problems.errors > 0 {
        if arguments.format == Format::Text {
            output::say(format_args!("{}, so nothing was generated", problems.describe()));
        }
        return Ok(Verdict::Bad);
    }

    // Every file is looked at before any is written, so a refusal leaves the folder as it was.
    let names = Names::new(&paths);
    let mut files = Vec::new();
    for (at, catalog) in catalogs.iter().enumerate() {
        let (path, code) =
            (names.file(at, &arguments.out), emit::mirror(catalog, compiler.sources()));
        let state = mirror::state(&path, &code).map_err(Trouble::cannot("read", &path))?;
        if state == State::Foreign && !arguments.check {
            return Err(Trouble(format!(
                "Ledger did not write {}, and will not overwrite it\n\
                 Move it away, or choose another folder with --out.",
                path.display()
            )));
        }
        files.push((path, code, state));
    }
    for (path, code, state) in &files {
        let status = match state {
            State::Current => "current",
            State::Missing if arguments.check => "missing",
            _ if arguments.check => "stale",
            _ => {
                mirror::write(path, code).map_err(Trouble::cannot("write", path))?;
                "written"
            }
        };
        say_status(path, status, arguments.format);
    }
    let is_stale = arguments.check && files.iter().any(|(.., state)| *state != State::Current);
    if is_stale && arguments.format == Format::Text {
        output::remark("error: the generated code is out of date; run this again without --check");
    }
    Ok(Verdict::good_if(!is_stale))
}

pub fn say_status(path: &Path, status: &str, format: Format) {
    let file = path.display().to_string();
    match format {
        Format::Text => output::say(format_args!("{status:7} {file}")),
        Format::Json => output::say(json!({ "type": "file", "file": file, "status": status })),
    }
}
