//! Gives a catalog a typed API in C, C# and GDScript.
//!
//! A build script writes the bindings with `Bindings` (feature `build`). The library beside it is:
//!
//! ```ignore
//! mod rules {
//!     ledger_runtime::include_catalog!("game");
//!     ledger_bind::include_bindings!();
//! }
//!
//! ledger_bind::export_c!(rules::Catalog);
//! ```
//!
//! Each call is described once, in `calls`, with its types, its comment and its body. The library
//! runs the bodies, and each language's wrappers are printed from the rest. Arguments and replies
//! cross as 64-bit words, which `Type` lays out.

#![deny(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those above it.
#[doc(hidden)]
pub mod types;

#[doc(hidden)]
pub mod words;

#[allow(missing_docs)]
mod records;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod calls;

#[allow(missing_docs)]
mod worlds;

#[allow(unsafe_code)]
#[doc(hidden)]
pub mod c;

#[cfg(feature = "build")]
mod build;

#[cfg(feature = "build")]
pub use build::Bindings;

/// Includes what `Bindings` wrote for Rust. Put it in the module that includes the catalog.
#[macro_export]
macro_rules! include_bindings {
    () => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/ledger_bindings.rs"));
    };
}

/// This crate's own files, for the `ledger` command to unpack.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
