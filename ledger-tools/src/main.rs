//! The `ledger` command.

mod book;
mod carried;
mod cli;
mod commands;
mod content;
mod exit;
mod fmt;
mod graph;
mod inputs;
mod lsp;
mod numbers;
mod output;
mod parallel;
mod runner;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};
use exit::Outcome;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    exit::code(parallel::on_a_large_stack(|| run(&command)))
}

fn run(command: &Command) -> Outcome {
    match command {
        Command::Check(arguments) => commands::check::run(arguments),
        Command::Play(arguments) => commands::play::run(arguments),
        Command::Sweep(arguments) => commands::sweep::run(arguments),
        Command::Mutate(arguments) => commands::mutate::run(arguments),
        Command::Tune(arguments) => commands::tune::run(arguments),
        Command::Gen(arguments) => commands::generate::run(arguments),
        Command::Texts(arguments) => commands::texts::run(arguments),
        Command::New(arguments) => commands::new::run(arguments),
        Command::Fmt(arguments) => fmt::run(arguments),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Book(arguments) => book::run(arguments),
        Command::Completions(arguments) => commands::completions::run(arguments),
    }
}
