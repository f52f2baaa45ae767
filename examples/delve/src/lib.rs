//! Delve: a short dungeon run in the terminal.
//!
//! Every rule is in `content/`. This crate only takes turns, chooses, draws and saves.

pub mod balance;
pub mod bot;
mod monsters;
pub mod run;
pub mod save;
pub mod terminal;
pub mod ui;

/// The rules, compiled from `content/delve.ledger`.
pub mod rules {
    ledger_runtime::include_catalog!("delve");
}
