//! Source text, and places in it.

mod decode;
mod span;

use std::path::{Path, PathBuf};

pub use decode::{Encoding, Layout, MAX_FILE_BYTES, Undecodable};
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
        let decoded = decode::decode(bytes.as_ref());
        let ends = decoded.text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let line_starts = std::iter::once(0).chain(ends).collect();
        self.files.push(File { path: path.into(), decoded, line_starts });
        FileId(self.files.len() as u32 - 1)
    }

    /// Every file, in the order they were added.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.file(file).path
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).decoded.text
    }

    /// The text that a span covers.
    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file).get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Where a span starts: its line, and its column in characters, both from 1.
    pub fn position(&self, span: Span) -> (usize, usize) {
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

    fn file(&self, file: FileId) -> &File {
        &self.files[file.0 as usize]
    }
}

#[derive(Clone, Debug)]
struct File {
    path: PathBuf,
    decoded: decode::Decoded,
    line_starts: Vec<u32>,
}
