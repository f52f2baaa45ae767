//! Finding, reading and parsing files, and following their includes.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::check::{Report, limits};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, MAX_FILE_BYTES, Sources};
use crate::symbols::Symbols;
use crate::syntax::{self, ast};

/// Where the compiler gets its files. It does no other I/O.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The same for every path to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        without_dots(path)
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for ever.
        match std::fs::metadata(path)? {
            found if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            found if !found.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            _ => {}
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| without_dots(path))
    }
}

/// Files in memory, by path.
impl<Text: AsRef<[u8]>> Files for HashMap<PathBuf, Text> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = self.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(text.as_ref().to_vec())
    }
}

/// A catalog's files, and their items in reading order.
pub struct Reading {
    /// The first is the one that was named.
    pub trees: Vec<Arc<ast::Catalog>>,
    /// Each is an index into `trees`, and one into that tree's items.
    order: Vec<(usize, usize)>,
    /// Some of it could not be read, so any name may be declared there.
    pub incomplete: bool,
}

impl Reading {
    pub fn items(&self) -> impl Iterator<Item = &ast::Item> {
        self.order.iter().map(|&(tree, item)| &self.trees[tree].items[item])
    }
}

pub struct Loader<'a> {
    files: &'a dyn Files,
    pub sources: Sources,
    pub paths: Vec<PathBuf>,
    opened: HashMap<PathBuf, Result<FileId, String>>,
    parsed: HashMap<FileId, (Arc<ast::Catalog>, Vec<Diagnostic>)>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (sources, paths, opened, parsed) = Default::default();
        Self { files, sources, paths, opened, parsed }
    }

    /// Reads a file unless it has been read. The error is the cause, in words.
    pub fn open(&mut self, path: &Path) -> Result<FileId, String> {
        let opened = self.opened.entry(self.files.identity(path)).or_insert_with(|| {
            self.paths.push(path.to_owned());
            match self.files.read(path) {
                Ok(bytes) => Ok(self.sources.add(path, bytes)),
                Err(error) => Err(match error.kind() {
                    io::ErrorKind::NotFound => "there is no such file".to_owned(),
                    io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
                    _ => error.to_string(),
                }),
            }
        });
        opened.clone()
    }

    /// Opens the file that an `include`, `catalog` or `reload` line names.
    pub fn follow(
        &mut self,
        written: &ast::Text,
        report: &mut Report,
        symbols: &mut Symbols,
    ) -> Option<FileId> {
        let folder = self.sources.path(written.span.file).parent().unwrap_or(Path::new(""));
        let joined = folder.join(written.text.replace('\\', "/"));
        // The short form is the one to show, unless a link among the folders makes it another file.
        let short = without_dots(&joined);
        let same = self.files.identity(&short) == self.files.identity(&joined);
        match self.open(if same { &short } else { &joined }) {
            Ok(file) => {
                symbols.add_link(written.span, file);
                Some(file)
            }
            Err(cause) => report.fail(
                Diagnostic::error(written.span, format!("cannot read `{}`: {cause}", written.text))
                    .hint("a path is relative to the file that it is written in"),
            ),
        }
    }

    pub fn read_with_includes(
        &mut self,
        root: FileId,
        report: &mut Report,
        symbols: &mut Symbols,
    ) -> Reading {
        let trees = vec![self.parse(root, report)];
        let mut reading = Reading { trees, order: Vec::new(), incomplete: false };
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
        symbols.add_reading(root, reading.trees.iter().map(|tree| tree.file).collect());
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

/// The path with no `.`, and with each `..` taking out the folder before it.
fn without_dots(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        match (part, short.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = short.pop(),
            _ => short.push(part),
        }
    }
    short
}
