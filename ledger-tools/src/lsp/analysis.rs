//! One run of the compiler, and its places in the protocol's terms.

use std::path::{Path, PathBuf};

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::{Compiler, Files};
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::symbols::Symbols;
use ledger_codegen::syntax::Dialect;
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Position, Range, Uri};

use super::workspace::Workspace;

pub struct Analysis {
    pub sources: Sources,
    pub symbols: Symbols,
    pub diagnostics: Vec<Diagnostic>,
    /// Each file's identity and URI, by its id.
    files: Vec<(PathBuf, Option<Uri>)>,
}

/// A place that a request asks about.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub file: FileId,
    pub offset: u32,
}

impl Analysis {
    /// Compiles all that reads any of the files that `wanted` picks.
    pub fn new(workspace: &Workspace, wanted: impl Fn(&Path) -> bool) -> Self {
        let mut compiler = Compiler::new(workspace);
        for root in workspace.roots(wanted) {
            match Dialect::of(root) {
                Dialect::Catalog => drop(compiler.catalog(root)),
                Dialect::Plays => drop(compiler.plays(root)),
            }
        }
        let diagnostics = compiler.take_diagnostics();
        let (sources, symbols) = (compiler.sources().clone(), compiler.symbols().clone());
        let paths = sources.files().map(|file| sources.path(file));
        let files = paths.map(|path| (workspace.identity(path), workspace.uri_of(path))).collect();
        Self { sources, symbols, diagnostics, files }
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.files[file.0 as usize].0
    }

    pub fn file(&self, path: &Path) -> Option<FileId> {
        self.sources.files().find(|file| self.path(*file) == path)
    }

    /// The protocol counts columns in UTF-16 units. One past the end of its line is the end.
    pub fn cursor(&self, path: &Path, position: Position) -> Option<Cursor> {
        let file = self.file(path)?;
        let line = self.sources.line_span(file, position.line as usize + 1);
        let mut units = 0;
        let before = self.sources.slice(line).chars().take_while(|character| {
            units += character.len_utf16();
            units <= position.character as usize
        });
        Some(Cursor { file, offset: line.start + before.map(char::len_utf8).sum::<usize>() as u32 })
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        let uri = self.files[span.file.0 as usize].1.clone()?;
        Some(Location { uri, range: range(&self.sources, span) })
    }

    pub fn published(&self, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
        let (own, others): (Vec<_>, Vec<_>) =
            diagnostic.labels.iter().partition(|label| label.span == diagnostic.span);
        let notes = own.into_iter().map(|label| &label.text).chain(&diagnostic.hints);
        let lines: Vec<_> = std::iter::once(&diagnostic.message).chain(notes).cloned().collect();
        let related = others.into_iter().filter_map(|label| {
            let (location, message) = (self.location(label.span)?, label.text.clone());
            Some(DiagnosticRelatedInformation { location, message })
        });
        lsp_types::Diagnostic {
            range: range(&self.sources, diagnostic.span),
            severity: Some(match diagnostic.is_error() {
                true => DiagnosticSeverity::ERROR,
                false => DiagnosticSeverity::WARNING,
            }),
            source: Some("ledger".to_owned()),
            message: lines.join("\n"),
            related_information: Some(related.collect()),
            ..lsp_types::Diagnostic::default()
        }
    }
}

pub fn range(sources: &Sources, span: Span) -> Range {
    let position = |offset| {
        let line = sources.line_number(span.file, offset);
        let before = Span { end: offset, ..sources.line_span(span.file, line) };
        Position::new(line as u32 - 1, sources.slice(before).encode_utf16().count() as u32)
    };
    Range::new(position(span.start), position(span.end))
}
