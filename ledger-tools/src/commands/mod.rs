//! A module for each command, with its `Arguments` and its `run`.

pub mod check;
pub mod completions;
pub mod generate;
pub mod mutate;
pub mod new;
pub mod play;
pub mod sweep;
pub mod texts;
pub mod tune;
