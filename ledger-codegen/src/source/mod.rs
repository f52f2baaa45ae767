//! Source text, and places in it.

mod decode;
mod edit;
mod expansion;
mod sheet;
mod span;

use std::path::{Path, PathBuf};

pub(crate) use decode::{Decoded, decode};
pub use decode::{Encoding, Layout, MAX_FILE_BYTES, Undecodable};
pub use edit::Edit;
pub use expansion::{Expansion, FromCell, Piece, Row};
pub use sheet::{Cell, CellKind, Sheet, column_letters};
pub use span::{FileId, Span};

/// The files that a compilation has read, decoded, with `\n` for every line end.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    pub fn new() -> Self {
        Self::default()
    }

    /// Decodes a file. If that fails it is still added, and parsing it reports the cause.
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> FileId {
        self.push(path.into(), decode(bytes.as_ref()), Kind::Written)
    }

    pub(crate) fn add_edited(&mut self, path: &Path, bytes: &[u8], edits: Vec<&Edit>) -> FileId {
        let mut decoded = decode(bytes);
        Edit::change_text(edits, &mut decoded.text);
        self.push(path.into(), decoded, Kind::Written)
    }

    pub fn add_sheet(&mut self, path: PathBuf, sheet: Sheet) -> FileId {
        self.push(path, Decoded::default(), Kind::Sheet(sheet))
    }

    /// Its path, and the positions in it, are those of its sheet.
    pub fn add_expansion(&mut self, text: String, expansion: Expansion) -> FileId {
        let path = self.path(expansion.sheet).to_owned();
        self.push(path, Decoded { text, ..Decoded::default() }, Kind::Expansion(expansion))
    }

    /// Every catalog and play, in the order they were added.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.ids().filter(|file| matches!(self.file(*file).kind, Kind::Written))
    }

    pub fn sheets(&self) -> impl Iterator<Item = (FileId, &Sheet)> {
        self.ids().filter_map(|file| Some((file, self.sheet(file)?)))
    }

    pub fn sheet(&self, file: FileId) -> Option<&Sheet> {
        if let Kind::Sheet(sheet) = &self.file(file).kind { Some(sheet) } else { None }
    }

    pub fn expansion(&self, file: FileId) -> Option<&Expansion> {
        if let Kind::Expansion(expansion) = &self.file(file).kind { Some(expansion) } else { None }
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.file(file).path
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).decoded.text
    }

    /// The text that a span covers.
    pub fn slice(&self, span: Span) -> &str {
        if let Some(sheet) = self.sheet(span.file) {
            return &sheet.cell(span.start as usize, span.end as usize).text;
        }
        self.text(span.file).get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Where a span starts: its line, and its column in characters, both from 1. In a sheet, or
    /// in what a sheet gave, its row and column.
    pub fn position(&self, span: Span) -> (usize, usize) {
        if self.sheet(span.file).is_some() {
            return (span.start as usize, span.end as usize);
        }
        if let Some(row) = self.row(span) {
            return (row.number, self.cell(span).map_or(1, |cell| cell.span.end as usize));
        }
        let line = self.line_number(span.file, span.start);
        let before = Span { end: span.start, ..self.line_span(span.file, line) };
        (line, self.slice(before).chars().count() + 1)
    }

    /// The number, from 1, of the line that holds an offset.
    pub fn line_number(&self, file: FileId, offset: u32) -> usize {
        self.file(file).line_starts.partition_point(|&start| start <= offset)
    }

    /// A line, counted from 1, without its end. Past the last line, the end of the file.
    pub fn line_span(&self, file: FileId, line: usize) -> Span {
        let starts = &self.file(file).line_starts;
        let length = self.text(file).len() as u32;
        let start = starts.get(line.max(1) - 1).copied().unwrap_or(length);
        Span { file, start, end: starts.get(line.max(1)).map_or(length, |next| next - 1) }
    }

    /// How the file was saved.
    pub fn layout(&self, file: FileId) -> Layout {
        self.file(file).decoded.layout
    }

    /// Why the file's text cannot be trusted, if it cannot.
    pub fn undecodable(&self, file: FileId) -> Option<&Undecodable> {
        self.file(file).decoded.problem.as_ref()
    }

    fn push(&mut self, path: PathBuf, decoded: Decoded, kind: Kind) -> FileId {
        let ends = decoded.text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let line_starts = std::iter::once(0).chain(ends).collect();
        self.files.push(File { path, decoded, line_starts, kind });
        FileId(self.files.len() as u32 - 1)
    }

    fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    fn file(&self, file: FileId) -> &File {
        &self.files[file.0 as usize]
    }
}

#[derive(Clone, Debug)]
struct File {
    path: PathBuf,
    decoded: Decoded,
    line_starts: Vec<u32>,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Written,
    Sheet(Sheet),
    Expansion(Expansion),
}
