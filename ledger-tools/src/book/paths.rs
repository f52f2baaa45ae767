//! Paths as pages show them: from the content's folder, so that they say nothing of the machine.

use std::collections::HashMap;
use std::path::{self, Component, Path, PathBuf};

use ledger_codegen::source::{FileId, Sources};
use ledger_codegen::symbols::Symbols;

use crate::inputs::identity;

pub struct Paths {
    /// By the path that the compiler and the runner know a file by.
    files: HashMap<String, FileId>,
    shown: HashMap<FileId, String>,
}

impl Paths {
    pub fn new(folder: &Path, sources: &Sources, symbols: &Symbols) -> Self {
        let sheets = sources.sheets().map(|(file, _)| file);
        let sheets = sheets.filter(|file| symbols.header(*file).is_some());
        let all: Vec<_> = sources.files().chain(sheets).collect();
        let known = |file| (sources.path(file).to_string_lossy().into_owned(), file);
        let shown = |file| {
            (file, relative(folder, sources.path(file)).to_string_lossy().replace('\\', "/"))
        };
        Self {
            files: all.iter().copied().map(known).collect(),
            shown: all.iter().copied().map(shown).collect(),
        }
    }

    pub fn shown(&self, file: FileId) -> &str {
        &self.shown[&file]
    }

    pub fn file(&self, known_as: &str) -> Option<FileId> {
        // The sheets of one workbook share a path, which then does not tell which is meant.
        let file = *self.files.get(known_as)?;
        let mut alike = self.shown.values().filter(|shown| *shown == self.shown(file));
        alike.nth(1).is_none().then_some(file)
    }

    /// A report or a remark made for the terminal, with each file's path as a page shows it.
    pub fn in_report(&self, report: &str) -> String {
        let (mut text, mut rest) = (String::new(), report.trim_end());
        while !rest.is_empty() {
            let paths = self.files.iter().filter(|(path, _)| rest.starts_with(*path));
            if let Some((path, &file)) = paths.max_by_key(|(path, _)| path.len()) {
                text += self.shown(file);
                rest = &rest[path.len()..];
            }
            let word = rest.split_inclusive([' ', '\n', '(', '`']).next().unwrap_or_default();
            text += word;
            rest = &rest[word.len()..];
        }
        text
    }
}

fn relative(folder: &Path, file: &Path) -> PathBuf {
    // Links are followed only as a last resort, so that a linked subfolder keeps its name.
    let absolute = |path: &Path| path::absolute(path).unwrap_or_else(|_| path.into());
    if let Ok(inside) = absolute(file).strip_prefix(absolute(folder)) {
        return inside.into();
    }
    let (folder, file) = (identity(folder), identity(file));
    match folder
        .ancestors()
        .enumerate()
        .find_map(|(up, it)| Some((up, file.strip_prefix(it).ok()?)))
    {
        Some((up, down)) => {
            std::iter::repeat_n(Component::ParentDir, up).chain(down.components()).collect()
        }
        // It is on another drive.
        None => file.file_name().unwrap_or_default().into(),
    }
}
