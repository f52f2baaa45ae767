//! `ledger play`.

mod coverage;
mod print;
mod watch;

use std::path::{Path, PathBuf};

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::model::PlayFile;
use ledger_codegen::walk;

use crate::content;
use crate::exit::{Outcome, Trouble, Verdict};
use crate::inputs::{self, Input};
use crate::output::{self, Format};
use crate::runner::{self, Memory, Options, Summary};

#[derive(Args)]
#[command(after_help = "Examples:
  ledger play content
  ledger play content/wands.play --filter spark --explain
  ledger play content --watch")]
pub struct Arguments {
    /// Play files, folders of them, or catalogs, which stand for their plays [default: this folder]
    paths: Vec<PathBuf>,
    /// Run only the plays whose title, rows or file hold this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run each play that is over many seeds under this one alone
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Show each step's happenings, and the rules that changed them
    #[arg(long)]
    explain: bool,
    /// List what no play reaches, and the plays that show each row
    #[arg(long)]
    coverage: bool,
    /// Run again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.watch {
        return watch::run(arguments);
    }
    run_once(arguments, &mut Compiler::new(&Disk), &mut Memory::default())
}

fn run_once(arguments: &Arguments, compiler: &mut Compiler<'_>, memory: &mut Memory) -> Outcome {
    let Some(files) = checked_plays(&play_files(&arguments.paths)?, compiler, arguments.format)
    else {
        return Ok(Verdict::Bad);
    };
    let sources = compiler.sources();
    let options = Options {
        filter: arguments.filter.clone(),
        seed: arguments.seed,
        explain: arguments.explain,
        ..Options::default()
    };
    let results = runner::run_again(sources, &files, &options, memory)?;
    let summary = Summary::of(files.iter().zip(&results));
    if summary.plays == 0 {
        let place = inputs::list(&arguments.paths);
        return Err(Trouble(match &arguments.filter {
            Some(filter) => format!("no play in {place} matches `{filter}`"),
            None => format!("there is no play in {place}"),
        }));
    }
    for ((file, result), &ran) in files.iter().zip(&results).zip(&memory.ran) {
        // A file that did not run again is worth repeating only while it fails.
        if ran || result.plays.iter().any(|play| play.failure.is_some()) {
            print::file(file, result, sources, arguments);
        }
    }
    if arguments.coverage {
        coverage::print(&files, &results, sources, arguments.format);
    }
    print::summary(summary, arguments.format);
    Ok(Verdict::good_if(summary.failing == 0))
}

/// Prints the diagnostics, and gives a file for each path unless there are errors.
pub fn checked_plays(
    paths: &[PathBuf],
    compiler: &mut Compiler<'_>,
    format: Format,
) -> Option<Vec<PlayFile>> {
    let files: Vec<_> = paths.iter().filter_map(|path| compiler.plays(path)).collect();
    let problems = content::report(compiler, format);
    if problems.errors > 0 && format == Format::Text {
        output::say(format_args!("{}, so no play was run", problems.describe()));
    }
    (problems.errors == 0).then_some(files)
}

/// A catalog that is named stands for the play files in and under its folder that use it.
pub fn play_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Trouble> {
    let mut files = Vec::new();
    for input in inputs::find(paths)? {
        if input.is_play() {
            files.push(input.path);
        } else if input.named {
            let folder = folder_of(&input.path);
            let near = walk::files_under(folder, &["play"]);
            let mut near = near.map_err(|error| Trouble(error.to_string()))?;
            content::keep_plays_of(&input.path, &mut near);
            files.append(&mut near);
        }
    }
    if files.is_empty() {
        return Err(Trouble(format!("there is no play for {}", inputs::list(paths))));
    }
    Ok(inputs::find(&files)?.into_iter().map(|input: Input| input.path).collect())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
