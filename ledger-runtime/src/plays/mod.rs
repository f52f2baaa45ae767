//! What the tests that are made from plays are written in. It may change in any release.
//!
//! A play is a function that drives a [`World`](crate::World) through its public API, and tells a
//! [`Run`] where it is and what it expects. It runs first with counters alone. Plays are
//! deterministic, so one that fails is simply run again with tracing on, to say what led there.

#![allow(missing_docs)]

mod expect;
mod explain;
mod json;
mod means;
mod play;
mod recorder;
mod report;
mod run;
mod show;
mod values;

pub use play::{Play, PlayFile, fail_with, serve};
pub use recorder::{Counter, Recorder};
pub use run::{Run, carried};
pub use values::{Relation, Value, duration};

pub use crate::rules::{self, millionths, num, ticks};
pub use crate::{Application, Group, Num, Setup, Ticks};

/// An id that names no entity in any world.
pub const NOBODY: crate::Entity = crate::Entity::from_bits(u64::MAX);
