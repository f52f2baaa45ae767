//! `ledger check`.

use std::path::PathBuf;

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};

use crate::content;
use crate::exit::{Outcome, Verdict};
use crate::inputs;
use crate::output::{self, Format, count};

#[derive(Args)]
#[command(after_help = "Example:\n  ledger check content")]
pub struct Arguments {
    /// Catalogs, play files, or folders of them [default: this folder]
    paths: Vec<PathBuf>,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = inputs::find(&arguments.paths)?;
    let mut compiler = Compiler::new(&Disk);
    content::compile(&mut compiler, &inputs);
    let problems = content::report(&mut compiler, arguments.format);
    if arguments.format == Format::Text {
        output::say(format_args!("{}, {}", count(inputs.len(), "file"), problems.describe()));
    }
    Ok(Verdict::good_if(problems.errors == 0))
}
