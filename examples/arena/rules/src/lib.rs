//! The arena's rules, and the calls that the game and its benchmark both make of them.

pub mod tactics;

pub use ledger_runtime::Group;

ledger_runtime::include_catalog!("arena");
