//! The workloads on Ledger, written as a game would write them.

#[cfg(feature = "battle")]
pub mod battle;
#[cfg(feature = "cast")]
pub mod cast;
#[cfg(feature = "deck")]
pub mod deck;
#[cfg(feature = "horde")]
pub mod horde;
#[cfg(feature = "stat")]
pub mod stat;
#[cfg(feature = "tick")]
pub mod tick;
