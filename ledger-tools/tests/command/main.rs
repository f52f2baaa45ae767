//! The command and the build script, used as a designer and a programmer use them.

mod book;
mod build_script;
mod cache;
mod check;
mod explain;
mod generate;
mod going_on;
mod new;
mod play;
mod sheets;
mod support;
mod texts;
mod toolchain;
mod tuning;
mod watch;
