//! Finding, reading and parsing files, and following their includes.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{Report, limits};
use crate::diagnostic::Diagnostic;
use crate::files::{Files, without_dots};
use crate::sheets::read::{self, Refusal, Selection};
use crate::source::{Edit, FileId, Sources};
use crate::symbols::Symbols;
use crate::syntax::{self, ast};

/// A catalog's files, and their items in reading order.
pub struct Reading {
    /// The first is the one that was named.
    pub trees: Vec<Arc<ast::Catalog>>,
    /// Each is an index into `trees`, and one into that tree's items.
    order: Vec<(usize, usize)>,
    /// Some of it could not be read, so any name may be declared there.
    pub incomplete: bool,
    /// The text that its rows and tables gave.
    pub expansions: Vec<FileId>,
}

impl Reading {
    pub fn items(&self) -> impl Iterator<Item = &ast::Item> {
        self.order.iter().map(|&(tree, item)| &self.trees[tree].items[item])
    }

    /// The same, but that each item for which `by` gives a tree makes way for that tree's items.
    pub fn replacing(&self, mut by: impl FnMut(&ast::Item) -> Option<Arc<ast::Catalog>>) -> Self {
        let (mut trees, mut order) = (self.trees.clone(), Vec::new());
        for (item, place) in self.items().zip(&self.order) {
            let Some(tree) = by(item) else {
                order.push(*place);
                continue;
            };
            order.extend((0..tree.items.len()).map(|item| (trees.len(), item)));
            trees.push(tree);
        }
        Self { trees, order, incomplete: self.incomplete, expansions: Vec::new() }
    }
}

pub struct Loader<'a> {
    files: &'a dyn Files,
    pub edits: &'a [Edit],
    pub sources: Sources,
    pub paths: Vec<PathBuf>,
    opened: HashMap<PathBuf, Result<FileId, String>>,
    parsed: HashMap<FileId, (Arc<ast::Catalog>, Vec<Diagnostic>)>,
    sheets: HashMap<(PathBuf, Selection), OpenedSheet>,
}

/// The error is why the file could not be read at all.
type OpenedSheet = Result<(FileId, Option<Refusal>), String>;

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (sources, paths, opened, parsed, sheets) = Default::default();
        Self { files, edits: &[], sources, paths, opened, parsed, sheets }
    }

    /// Reads a file unless it has been read. The error is the cause, in words.
    pub fn open(&mut self, path: &Path) -> Result<FileId, String> {
        let opened = self.opened.entry(self.files.identity(path)).or_insert_with(|| {
            self.paths.push(path.to_owned());
            let edits = edits_of(self.edits, self.files, path).collect();
            Ok(self.sources.add_edited(path, &self.files.read(path).map_err(cause)?, edits))
        });
        opened.clone()
    }

    pub fn open_sheet(&mut self, path: &Path, selection: &Selection) -> OpenedSheet {
        let opened = self.sheets.entry((self.files.identity(path), selection.clone()));
        let opened = opened.or_insert_with(|| {
            self.paths.push(path.to_owned());
            let (mut sheet, refusal) =
                read::read(path, &self.files.read(path).map_err(cause)?, selection);
            edits_of(self.edits, self.files, path).for_each(|edit| edit.change_cell(&mut sheet));
            Ok((self.sources.add_sheet(path.to_owned(), sheet), refusal))
        });
        opened.clone()
    }

    /// The path that a line names.
    pub fn locate(&self, written: &ast::Text) -> PathBuf {
        let file = self.sources.path(self.sources.in_block(written.span).file);
        let joined = file.parent().unwrap_or(Path::new("")).join(written.text.replace('\\', "/"));
        // The short form is the one to show, unless a link among the folders makes it another file.
        let short = without_dots(&joined);
        if self.files.identity(&short) == self.files.identity(&joined) { short } else { joined }
    }

    /// Opens the file that an `include`, `catalog` or `reload` line names.
    pub fn follow(
        &mut self,
        written: &ast::Text,
        report: &mut Report,
        symbols: &mut Symbols,
    ) -> Option<FileId> {
        match self.open(&self.locate(written)) {
            Ok(file) => {
                symbols.add_link(written.span, file);
                Some(file)
            }
            Err(cause) => report.fail(unreadable(written, &cause)),
        }
    }

    pub fn read_with_includes(
        &mut self,
        root: FileId,
        report: &mut Report,
        symbols: &mut Symbols,
    ) -> Reading {
        let trees = vec![self.parse(root, report)];
        let mut reading =
            Reading { trees, order: Vec::new(), incomplete: false, expansions: Vec::new() };
        let mut seen = HashSet::from([root]);
        let mut open = vec![(0, 0)];
        while let Some((tree, index)) = open.pop() {
            let items = reading.trees[tree].clone();
            let Some(item) = items.items.get(index) else { continue };
            open.push((tree, index + 1));
            match &item.kind {
                ast::ItemKind::BrokenInclude => reading.incomplete = true,
                ast::ItemKind::Include(path) => match self.follow(path, report, symbols) {
                    None => reading.incomplete = true,
                    Some(file) if !seen.insert(file) => {}
                    Some(_) if seen.len() > limits::FILES => {
                        report.add(limits::exceeded(
                            path.span,
                            "a catalog",
                            limits::FILES,
                            "files",
                        ));
                        reading.incomplete = true;
                        break;
                    }
                    Some(file) => {
                        open.push((reading.trees.len(), 0));
                        reading.trees.push(self.parse(file, report));
                    }
                },
                _ => reading.order.push((tree, index)),
            }
        }
        reading.incomplete |= reading.trees.iter().any(|tree| tree.unreadable);
        reading
    }

    fn parse(&mut self, file: FileId, report: &mut Report) -> Arc<ast::Catalog> {
        let (tree, diagnostics) = self.parsed.entry(file).or_insert_with(|| {
            let (tree, diagnostics) = syntax::parse_catalog(&self.sources, file);
            (Arc::new(tree), diagnostics)
        });
        diagnostics.iter().for_each(|diagnostic| report.add(diagnostic.clone()));
        tree.clone()
    }
}

fn edits_of<'e>(
    edits: &'e [Edit],
    files: &dyn Files,
    path: &Path,
) -> impl Iterator<Item = &'e Edit> {
    edits.iter().filter(move |edit| files.identity(&edit.path) == files.identity(path))
}

pub fn unreadable(written: &ast::Text, cause: &str) -> Diagnostic {
    Diagnostic::error(written.span, format!("cannot read `{}`: {cause}", written.text))
        .hint("a path is relative to the file that it is written in")
}

fn cause(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    }
}
