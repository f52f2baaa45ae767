//! The files that the editor can see, with its unsaved text, and which of them read which.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use ledger_codegen::driver::{Disk, Files};
use ledger_codegen::source::Sources;
use ledger_codegen::syntax::{self, Dialect, ast};
use ledger_codegen::walk::{entries, has_extension};

use super::uri;
use crate::graph;

/// Each file is known by its identity.
#[derive(Clone, Default)]
pub struct Workspace {
    pub folders: Vec<PathBuf>,
    pub open: BTreeMap<PathBuf, Document>,
    /// The files that each one names in its `include`, `catalog` and `reload` lines.
    names: BTreeMap<PathBuf, Vec<PathBuf>>,
}

#[derive(Clone)]
pub struct Document {
    pub uri: String,
    pub version: i32,
    pub text: String,
}

impl Files for Workspace {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.open.get(&self.identity(path)) {
            Some(document) => Ok(document.text.clone().into_bytes()),
            None => Disk.read(path),
        }
    }

    /// A file that has yet to be saved has its folder's identity, and its own name.
    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => Disk.identity(folder).join(name),
            _ => Disk.identity(path),
        })
    }
}

impl Workspace {
    /// The file that a URI stands for.
    pub fn path_of(&self, uri: &str) -> Option<PathBuf> {
        let open = self.open.iter().find(|(_, document)| document.uri == uri);
        open.map(|(path, _)| path.clone()).or_else(|| Some(self.identity(&uri::to_path(uri)?)))
    }

    /// A file's URI as the editor would spell it, through any link to one of its folders.
    pub fn uri_of(&self, path: &Path) -> Option<String> {
        let path = self.identity(path);
        if let Some(document) = self.open.get(&path) {
            return Some(document.uri.clone());
        }
        let under =
            |folder: &PathBuf| Some(folder.join(path.strip_prefix(self.identity(folder)).ok()?));
        uri::from_path(&self.folders.iter().find_map(under).unwrap_or_else(|| path.clone()))
    }

    /// Takes the editor's text for a file.
    pub fn edit(&mut self, path: PathBuf, document: Document) {
        self.open.insert(path.clone(), document);
        self.names.remove(&path);
        self.learn(vec![path]);
    }

    /// Looks at the disk again: the editor's folders, and beside and above each other open file.
    pub fn rescan(&mut self) {
        let mut found: Vec<_> = self.open.keys().cloned().collect();
        let mut waiting: Vec<_> =
            self.folders.iter().map(|path| (self.identity(path), true)).collect();
        let is_inside = |path: &Path| waiting.iter().any(|(folder, _)| path.starts_with(folder));
        let outside = found.iter().filter(|path| path.is_absolute() && !is_inside(path));
        let near = outside.flat_map(|path| path.ancestors().skip(1).take(2));
        waiting.splice(..0, near.map(|folder| (folder.to_owned(), false)).collect::<Vec<_>>());
        let mut entered = BTreeSet::new();
        while let Some((folder, is_deep)) = waiting.pop() {
            if !entered.insert(self.identity(&folder)) {
                continue;
            }
            for path in entries(&folder).unwrap_or_default() {
                if is_deep && path.is_dir() {
                    waiting.push((path, true));
                } else if has_extension(&path, "ledger") || has_extension(&path, "play") {
                    found.push(self.identity(&path));
                }
            }
        }
        self.names.clear();
        self.learn(found);
    }

    /// The plays and whole catalogs that read any of the files that `wanted` picks.
    ///
    /// A catalog is whole if a play names it or nothing includes it. Of files that only include
    /// each other, the first stands for them all.
    pub fn roots(&self, wanted: impl Fn(&Path) -> bool) -> Vec<&Path> {
        let named = |path: &&Path| self.names[*path].iter().map(PathBuf::as_path).collect();
        let files = || self.names.keys().map(PathBuf::as_path);
        let mut whole = graph::tops(files(), named);
        let plays = files().filter(|path| Dialect::of(path) == Dialect::Plays);
        whole.extend(plays.flat_map(|path| named(&path)));
        // A file that is missing is reported where it is named.
        let exists = |path: &Path| self.open.contains_key(path) || path.exists();
        let is_wanted = |path| graph::reach([path], named).into_iter().any(&wanted);
        files().filter(|path| whole.contains(path) && exists(path) && is_wanted(*path)).collect()
    }

    fn learn(&mut self, mut waiting: Vec<PathBuf>) {
        while let Some(path) = waiting.pop() {
            if !self.names.contains_key(&path) {
                let named = self.named_in(&path);
                waiting.extend_from_slice(&named);
                self.names.insert(path, named);
            }
        }
    }

    /// Only the lines that matter are parsed, so that an edit does not pay for two parses.
    fn named_in(&self, path: &Path) -> Vec<PathBuf> {
        let mut sources = Sources::new();
        let whole = sources.add(path, self.read(path).unwrap_or_default());
        let starts = ["include", "catalog", "reload"];
        let matters = |line: &&str| starts.iter().any(|word| line.trim_start().starts_with(word));
        let lines = sources.text(whole).lines().filter(matters);
        let written: Vec<ast::Text> = if Dialect::of(path) == Dialect::Plays {
            let text: String = lines.flat_map(|line| ["play \"\"\n", line, "\n"]).collect();
            let file = sources.add(path, text);
            let tree = syntax::parse_plays(&sources, file).0;
            let steps = tree.plays.into_iter().flat_map(|play| play.steps);
            let reloads = steps.filter_map(|step| match step.kind {
                ast::StepKind::Reload(path) => Some(path),
                _ => None,
            });
            tree.catalog.into_iter().chain(reloads).collect()
        } else {
            let text: String = lines.flat_map(|line| [line, "\n"]).collect();
            let file = sources.add(path, text);
            let items = syntax::parse_catalog(&sources, file).0.items.into_iter();
            let includes = items.filter_map(|item| match item.kind {
                ast::ItemKind::Include(path) => Some(path),
                _ => None,
            });
            includes.collect()
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        written
            .iter()
            .map(|name| self.identity(&folder.join(name.text.replace('\\', "/"))))
            .collect()
    }
}
