//! The `ledger` command.

mod cli;
mod commands;
mod exit;
mod fmt;
mod inputs;
mod lsp;
mod output;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

fn main() -> ExitCode {
    exit::code(match Cli::parse().command {
        Command::Fmt(arguments) => fmt::run(&arguments),
        Command::Lsp(arguments) => lsp::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments),
    })
}
