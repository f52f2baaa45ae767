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
//! - `std` (on by default): plays need it. Without it the crate needs only `alloc`.
//! - `serde`: a [`World`] and its ids can sit inside a game's own save, and an [`AbilityCall`], an
//!   [`Entry`] or [`Ticks`] inside its messages.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each module uses only those above it.
mod catalog;

mod values;

mod dice;
mod fault;
mod journal;

#[allow(missing_docs)]
mod probe;

#[allow(missing_docs)]
mod store;

#[allow(missing_docs)]
mod state;

#[allow(missing_docs)]
mod steps;

mod api;

mod save;

#[cfg(feature = "serde")]
#[allow(missing_docs)]
mod serde;

mod include;
#[doc(hidden)]
pub mod rules;

pub use api::*;
pub use catalog::{Catalog, Named, UnknownName};
pub use fault::{Fault, FaultKind};
pub use journal::{Entry, What};
pub use save::{Dropped, DroppedKind, LoadError, LoadReport, Numbers, NumbersError};
pub use state::{Group, Operator};
pub use steps::asking::{Answer, Options, Question, WrongAnswer};
pub use steps::info::{Aim, Side, Terms};
pub use steps::making::Making;
pub use steps::moving::At;
pub use values::{
    Clock, Coins, Coordinates, Entity, Gone, Id, InstanceId, Num, Outcome, ParseCoinsError,
    ParseNumError, PatternError, Point, Tags, Ticks, Wait,
};

/// This crate's own files, for the `ledger` command to unpack.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
