//! The `ledger` command.

mod cli;
mod commands;
mod exit;
mod inputs;
mod output;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

fn main() -> ExitCode {
    exit::code(match Cli::parse().command {
        Command::Completions(arguments) => commands::completions::run(&arguments),
    })
}
