//! `ledger completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;
use crate::exit::{Outcome, Verdict};
use crate::output;

#[derive(Args)]
#[command(after_help = "Example:\n  source <(ledger completions bash)")]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "ledger", &mut script);
    output::say(String::from_utf8_lossy(&script).trim_end());
    Ok(Verdict::Good)
}
