//! Compiles Ledger catalogs and plays to typed, readable Rust.

mod build;
mod check;
mod files;
mod load;
mod lower;
mod plan;
mod sheets;

pub use build::Build;
#[doc(hidden)]
pub use {build::date_as_newest, build::run_or_exit, lower::names::snake_case, plan::shortcuts};

// The passes are public for Ledger's other crates alone, and promise nothing to anyone else.
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod driver;
#[doc(hidden)]
pub mod emit;
#[doc(hidden)]
pub mod mirror;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod symbols;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod walk;

/// This crate's own files, for the `ledger` command to unpack.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
