//! `ledger tune`.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::emit::Tuning;
use ledger_runtime::rules::glue::digest;

use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format, count};
use crate::{content, inputs};

#[derive(Args)]
#[command(after_help = "Example:\n  ledger tune content/game.ledger --out patch.numbers")]
pub struct Arguments {
    /// The catalog, as the game's build script names it
    catalog: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(Arguments { catalog, out }: &Arguments) -> Outcome {
    if !inputs::find(std::slice::from_ref(catalog))?.iter().all(|it| it.named && !it.is_play()) {
        return Err(Trouble(format!(
            "{} is no catalog: name one `.ledger` file",
            catalog.display()
        )));
    }
    let mut compiler = Compiler::new(&Disk);
    let checked = compiler.catalog(catalog);
    let problems = content::report(&mut compiler, Format::Text);
    let Some(checked) = checked else {
        output::say(format_args!("{}, so nothing was written", problems.describe()));
        return Ok(Verdict::Bad);
    };
    let tuning = Tuning::of(&checked, compiler.sources());
    let file = tuning.file();
    // The first bytes say what kind of file it is.
    if fs::read(out).is_ok_and(|old| !old.is_empty() && !old.starts_with(&file[..8])) {
        return Err(Trouble(format!(
            "{} is no file of numbers, so it is left as it is",
            out.display()
        )));
    }
    fs::write(out, &file).map_err(Trouble::cannot("write", out))?;
    let (numbers, id) = (count(tuning.numbers.len(), "number"), digest(&file));
    output::say(format_args!("Wrote {numbers} to {}. Their id is {id:016x}.", out.display()));
    Ok(Verdict::Good)
}
