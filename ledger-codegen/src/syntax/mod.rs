//! Reading text into trees. Parsing gives a tree and diagnostics, never one or the other.

pub mod ast;

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources};

/// Reads a catalog. The diagnostics include a file that could not be decoded.
pub fn parse_catalog(_sources: &Sources, _file: FileId) -> (ast::Catalog, Vec<Diagnostic>) {
    todo!()
}

/// Reads a play file. The diagnostics include a file that could not be decoded.
pub fn parse_plays(_sources: &Sources, _file: FileId) -> (ast::PlayFile, Vec<Diagnostic>) {
    todo!()
}

/// One line in the spacing that `Line::text` has, with no indent and no comment.
pub fn canonical(_line: &str) -> String {
    todo!()
}
