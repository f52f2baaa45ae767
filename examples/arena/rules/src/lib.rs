//! The arena's rules, and the calls that the game and its benchmark both make of them.

pub mod tactics;

ledger_runtime::include_catalog!("arena");
