//! The command line. Each command keeps its own arguments, and its example, in its module.

use clap::{Parser, Subcommand};

use crate::commands;

const AFTER_HELP: &str = "\
Exit status: 0 when all is well, 1 when the content is at fault or a play fails, and 2 for a wrong
call or a broken set-up. `ledger COMMAND --help` shows an example.";

/// Check, play and publish a game's rules.
#[derive(Parser)]
#[command(name = "ledger", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report the errors in catalogs and plays, without running anything
    Check(commands::check::Arguments),
    /// Compile plays and run them
    Play(commands::play::Arguments),
    /// Run the plays that report, for each value of a number
    Sweep(commands::sweep::Arguments),
    /// Change each number in turn, and list those that no play notices
    Mutate(commands::mutate::Arguments),
    /// Write a catalog's numbers, as a balance patch for a tunable build
    Tune(commands::tune::Arguments),
    /// Write the Rust that catalogs become, or check that a copy of it is current
    Gen(commands::generate::Arguments),
    /// Write labels and texts as a gettext template, or check a translation of them
    Texts(commands::texts::Arguments),
    /// Make a small game that is ready to run
    New(commands::new::Arguments),
    /// Lay out catalogs and plays in the one standard way
    Fmt(crate::fmt::Arguments),
    /// Serve an editor over the Language Server Protocol
    Lsp(crate::lsp::Arguments),
    /// Make a website of a folder's catalogs and plays
    Book(crate::book::Arguments),
    /// Print a script that completes this command in a shell
    Completions(commands::completions::Arguments),
}
