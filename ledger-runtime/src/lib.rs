//! What every game built on Ledger shares: numbers, ids, dice, timers, the order of a happening,
//! the journal and saves.
//!
//! A game compiles its catalog with `ledger-codegen` and includes the result with
//! `include_catalog!`. The generated code names this crate's types for that catalog, so that the
//! game writes `World` and `Ticks` with no type arguments. Start at [`World`], which changes a
//! world, and [`View`], which reads one.
//!
//! # Features
//!
//! - `std` (on by default): the harness that runs plays. Without it the crate needs only `alloc`.
//! - `serde`: a [`World`] and its ids can sit inside a game's own save.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod api;
#[allow(missing_docs)]
mod catalog;
mod coins;
#[allow(missing_docs)]
mod engine;
mod fault;
mod id;
mod include;
mod journal;
mod num;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod plays;
#[allow(missing_docs)]
mod probe;
#[doc(hidden)]
pub mod rules;
mod save;
mod store;
mod time;

pub use api::*;
pub use catalog::{Aim, Catalog, Named, Side, Tags, Terms, UnknownName};
pub use coins::{Coins, ParseCoinsError};
pub use engine::{Group, Operator};
pub use fault::{Fault, FaultKind};
pub use id::{Entity, Gone, Id, InstanceId};
pub use journal::{Entry, What};
pub use num::{Num, ParseNumError};
pub use save::{Dropped, DroppedKind, LoadError, LoadReport};
pub use time::{Clock, Ticks, Wait};

/// This crate's own files, for the `ledger` command to unpack.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
