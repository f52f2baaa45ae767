//! What the tests that are made from plays are written in. The build script writes it beside them.
//!
//! A play is a function that drives a world through its public API, and tells a [`Run`] where it is
//! and what it expects. It runs first with counters alone. Plays are deterministic, so one that fails
//! is simply run again with tracing on, to say what led there.

mod blocks;
mod expect;
mod explain;
pub mod given;
mod groups;
mod headline;
mod idle;
mod json;
pub mod means;
pub mod play;
mod questions;
mod reads;
mod recorder;
mod report;
mod run;
mod saturation;
mod show;
mod stage;
mod trace;
mod tree;
pub mod values;
mod working;

pub use play::{Play, PlayFile, fail_with, serve};
pub use recorder::Recorder;

/// The words of rules, for plays.
pub mod words {
    pub use ledger_runtime::rules::glue::compiled_look_up;
    pub use ledger_runtime::rules::{At, Group, Making, NOBODY, ValueType};
    pub use ledger_runtime::rules::{Keepable, divide, modulo, point, pow, real, sqrt};

    pub use super::groups::{living, members, near, pile};
    pub use super::questions::Reply;
    pub use super::reads::Reads;
    pub use super::recorder::Counter;
    pub use super::run::{Run, carried};
    pub use super::stage::*;
    pub use super::values::{Relation, duration};
}
