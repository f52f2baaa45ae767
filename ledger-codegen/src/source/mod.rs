//! Source text, and places in it.

mod span;

pub use span::{FileId, Span};
