//! One run of the compiler, and its places in the protocol's terms.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::{Compiler, Files};
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::symbols::Symbols;
use ledger_codegen::syntax::Dialect;
use lsp_types::{DiagnosticSeverity, Position, Range};
use serde::Serialize;
use serde_json::{Value, json};

use super::client::Client;
use super::workspace::Workspace;

pub struct Analysis {
    pub sources: Sources,
    pub symbols: Symbols,
    pub diagnostics: Vec<Diagnostic>,
    /// Each file's identity and URI.
    files: HashMap<FileId, (PathBuf, Option<String>)>,
}

/// A place that a request asks about.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub file: FileId,
    pub offset: u32,
}

#[derive(Serialize)]
pub struct Location {
    pub uri: String,
    pub range: Range,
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
        let known = |file| {
            (file, (workspace.identity(sources.path(file)), workspace.uri_of(sources.path(file))))
        };
        let files =
            sources.files().chain(sources.sheets().map(|(file, _)| file)).map(known).collect();
        Self { sources, symbols, diagnostics, files }
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.files[&file].0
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
        let span = self.sources.origin(span);
        let uri = self.files[&span.file].1.clone()?;
        Some(Location { uri, range: range(&self.sources, span) })
    }

    /// An editor shows no workbook, so what is wrong in one is marked where it is read.
    pub fn marked_at(&self, diagnostic: &Diagnostic) -> Span {
        let is_in_workbook =
            |span: &Span| self.sources.sheet(span.file).is_some_and(|it| it.name.is_some());
        let labels = diagnostic.labels.iter().rev().map(|label| label.span);
        [diagnostic.span]
            .into_iter()
            .chain(labels)
            .find(|it| !is_in_workbook(it))
            .unwrap_or(diagnostic.span)
    }

    pub fn published(&self, diagnostic: &Diagnostic, client: Client) -> Value {
        let (mut lines, mut related) = (vec![diagnostic.message.clone()], Vec::new());
        for label in &diagnostic.labels {
            if label.span == diagnostic.span {
                lines.push(label.text.clone());
            } else if client.related_information
                && let Some(location) = self.location(label.span)
            {
                related.push(json!({ "location": location, "message": label.text }));
            } else {
                lines.push(cited(&self.sources, label.span, &label.text));
            }
        }
        lines.extend_from_slice(&diagnostic.hints);
        let severity = match diagnostic.is_error() {
            true => DiagnosticSeverity::ERROR,
            false => DiagnosticSeverity::WARNING,
        };
        let range = range(&self.sources, self.marked_at(diagnostic));
        let mut published = json!({
            "range": range, "severity": severity, "source": "ledger", "message": lines.join("\n"),
        });
        if !related.is_empty() {
            published["relatedInformation"] = related.into();
        }
        published
    }
}

/// A remark on a place, as `game.ledger:3: text`.
pub fn cited(sources: &Sources, span: Span, text: &str) -> String {
    let file = sources.path(span.file).file_name().unwrap_or_default().display();
    format!("{file}:{}: {text}", sources.position(span).0)
}

pub fn range(sources: &Sources, span: Span) -> Range {
    if let Some(sheet) = sources.sheet(span.file) {
        // A cell stands for its whole line of text.
        let above = sheet.rows.iter().take((span.start as usize).saturating_sub(1)).flatten();
        let breaks: usize = above.map(|cell| cell.text.matches('\n').count()).sum();
        let line =
            span.start.saturating_sub(1) + if sheet.name.is_none() { breaks as u32 } else { 0 };
        return Range::new(Position::new(line, 0), Position::new(line + 1, 0));
    }
    let position = |offset| {
        let line = sources.line_number(span.file, offset);
        let before = Span { end: offset, ..sources.line_span(span.file, line) };
        Position::new(line as u32 - 1, sources.slice(before).encode_utf16().count() as u32)
    };
    Range::new(position(span.start), position(span.end))
}
