//! Delve: a short dungeon run in the terminal.
//!
//! Every rule is in `content/`. This crate only passes on the player's moves, draws and saves.

pub mod balance;
pub mod bot;
pub mod run;
pub mod save;
pub mod terminal;
pub mod ui;

/// The rules, compiled from `content/delve.ledger`.
pub mod rules {
    ledger_runtime::include_catalog!("delve");
}
