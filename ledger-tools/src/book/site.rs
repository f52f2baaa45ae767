//! Which pages the site has, which files each one shows, and where any line of content is found.
//!
//! This rests on the text and not on the checked model, so content with errors has pages too.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::Compiler;
use ledger_codegen::model::PlayFile;
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::symbols::Symbols;
use ledger_codegen::syntax::{self, Dialect, ast};

use super::Arguments;
use super::outline::{self, Declared, Heading};
use crate::content::whole_catalogs;
use crate::inputs::{Input, identity};
use crate::runner::{FileResult, Summary};

/// File systems limit the length of a name, in bytes.
const LONGEST_NAME: usize = 40;

pub struct Site<'a> {
    pub title: String,
    pub folder: &'a Path,
    pub sources: &'a Sources,
    pub symbols: &'a Symbols,
    /// From each use of a name to its declaration, and from each path to the start of its file.
    pub links: HashMap<Span, Span>,
    pub pages: Vec<Page>,
    pub catalogs: BTreeMap<FileId, CatalogFile>,
    pub play_files: BTreeMap<FileId, Plays>,
    diagnostics: &'a [Diagnostic],
    /// For each file, the page that a link to it leads to.
    homes: HashMap<FileId, usize>,
    /// For each file, what the anchors of its lines start with.
    labels: HashMap<FileId, String>,
}

pub struct Page {
    pub address: String,
    pub heading: Heading,
    /// Its own catalog, then the included files that have no page. Empty for a play file whose
    /// catalog could not be read.
    pub catalogs: Vec<FileId>,
    /// The pages of the catalogs that it includes.
    pub builds_on: Vec<FileId>,
    pub play_files: Vec<FileId>,
}

pub struct CatalogFile {
    pub declarations: Vec<Declared>,
    comment: String,
    includes: Vec<FileId>,
}

pub struct Plays {
    pub tree: ast::PlayFile,
    /// Absent if errors kept it from running.
    pub run: Option<(FileResult, Summary)>,
}

/// What a badge says.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub summary: Summary,
    pub errors: usize,
    /// Play files that errors kept from running.
    pub held_back: usize,
}

impl<'a> Site<'a> {
    pub fn gather(
        arguments: &'a Arguments,
        inputs: &[Input],
        compiler: &'a Compiler<'_>,
        diagnostics: &'a [Diagnostic],
    ) -> Self {
        let (sources, symbols) = (compiler.sources(), compiler.symbols());
        let uses = symbols.references().map(|reference| (reference.span, reference.target));
        let paths = symbols.links().map(|(path, file)| (path, Span { file, start: 0, end: 0 }));
        let folder = identity(&arguments.folder);
        let name = outline::in_words(&folder.file_stem().unwrap_or_default().to_string_lossy());
        let mut site = Self {
            title: arguments.title.clone().unwrap_or(name),
            folder: &arguments.folder,
            sources,
            symbols,
            links: uses.chain(paths).collect(),
            pages: Vec::new(),
            catalogs: BTreeMap::new(),
            play_files: BTreeMap::new(),
            diagnostics,
            homes: HashMap::new(),
            labels: HashMap::new(),
        };
        let known: HashMap<_, _> =
            sources.files().map(|file| (identity(sources.path(file)), file)).collect();
        site.read();
        let roots = whole_catalogs(inputs).into_iter();
        site.lay_out(roots.filter_map(|path| known.get(&identity(path)).copied()).collect());
        site
    }

    /// Takes in what came of running the play files.
    pub fn record(&mut self, files: &[PlayFile], results: Vec<FileResult>) {
        for (file, result) in files.iter().zip(results) {
            if let Some(plays) = self.play_files.get_mut(&file.file) {
                let summary = Summary::of([(file, &result)]);
                plays.run = Some((result, summary));
            }
        }
    }

    /// The errors and warnings in the files that these pages show, and in all that those read.
    pub fn diagnostics(&self, pages: &[&Page]) -> Vec<&Diagnostic> {
        let shown = pages.iter().flat_map(|page| page.catalogs.iter().chain(&page.play_files));
        let read = |file: &FileId| self.symbols.read_by(*file).iter().copied().chain([*file]);
        let files: HashSet<_> = shown.flat_map(read).collect();
        self.diagnostics.iter().filter(|found| files.contains(&found.span.file)).collect()
    }

    /// How these pages stand, taken together.
    pub fn standing(&self, pages: &[&Page]) -> Standing {
        let found = self.diagnostics(pages);
        let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let mut standing = Standing { errors, ..Standing::default() };
        for file in pages.iter().flat_map(|page| &page.play_files) {
            match &self.play_files[file].run {
                Some((_, summary)) => {
                    standing.summary.plays += summary.plays;
                    standing.summary.steps += summary.steps;
                    standing.summary.failing += summary.failing;
                }
                None => standing.held_back += 1,
            }
        }
        standing
    }

    pub fn home(&self, file: FileId) -> Option<&Page> {
        self.homes.get(&file).map(|&at| &self.pages[at])
    }

    /// The id of a line's element.
    pub fn anchor(&self, file: FileId, line: usize) -> String {
        format!("{}-{line}", self.labels[&file])
    }

    /// The way to a line, from a page or from the index.
    pub fn address(&self, from: Option<&Page>, file: FileId, line: usize) -> Option<String> {
        let page = match from {
            Some(page) if page.shows(file) => "",
            _ => &self.home(file)?.address,
        };
        Some(format!("{page}#{}", self.anchor(file, line)))
    }

    pub fn line_of(&self, span: Span) -> usize {
        self.sources.line_number(span.file, span.start)
    }

    /// A file's path from the book's folder.
    pub fn shown(&self, file: FileId) -> String {
        let path = self.sources.path(file);
        path.strip_prefix(self.folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }

    fn file_named(&self, path: &ast::Text) -> Option<FileId> {
        self.links.get(&path.span).map(|start| start.file)
    }

    fn read(&mut self) {
        let mut labels = Names::default();
        for file in self.sources.files() {
            self.labels.insert(file, labels.take(&self.shown(file)));
            if Dialect::of(self.sources.path(file)) == Dialect::Plays {
                let tree = syntax::parse_plays(self.sources, file).0;
                self.play_files.insert(file, Plays { tree, run: None });
                continue;
            }
            let tree = syntax::parse_catalog(self.sources, file).0;
            let included = |item: &ast::Item| match &item.kind {
                ast::ItemKind::Include(name) => self.file_named(name),
                _ => None,
            };
            let includes = tree.items.iter().filter_map(included).collect();
            let declarations = outline::declarations(&tree);
            self.catalogs.insert(file, CatalogFile { declarations, comment: tree.doc, includes });
        }
    }

    fn lay_out(&mut self, mut roots: Vec<FileId>) {
        let mut played: BTreeMap<FileId, Vec<FileId>> = BTreeMap::new();
        for (&file, plays) in &self.play_files {
            let catalog = plays.tree.catalog.as_ref().and_then(|path| self.file_named(path));
            let catalog = catalog.filter(|catalog| self.catalogs.contains_key(catalog));
            played.entry(catalog.unwrap_or(file)).or_default().push(file);
        }
        roots.extend(played.keys());
        // A catalog from outside the folder that a play reloads is the only kind still left out.
        let reached: HashSet<_> = roots.iter().flat_map(|&root| self.reach(root, &[])).collect();
        roots.extend(self.catalogs.keys().filter(|file| !reached.contains(file)));
        roots.sort_by_cached_key(|&file| (self.shown(file), file));
        roots.dedup();

        let mut addresses = Names::default();
        addresses.take("index");
        for &root in &roots {
            let path = PathBuf::from(self.shown(root)).with_extension("");
            let comment = match self.catalogs.get(&root) {
                Some(catalog) => &catalog.comment,
                None => &self.play_files[&root].tree.doc,
            };
            let (builds_on, catalogs) = (self.reach(root, &roots).into_iter())
                .partition(|file| *file != root && roots.contains(file));
            self.homes.insert(root, self.pages.len());
            self.pages.push(Page {
                address: addresses.take(&path.to_string_lossy()) + ".html",
                heading: Heading::of(
                    comment,
                    &path.file_name().unwrap_or_default().to_string_lossy(),
                ),
                catalogs,
                builds_on,
                play_files: played.remove(&root).unwrap_or_default(),
            });
        }
        for (at, page) in self.pages.iter().enumerate() {
            for &file in page.catalogs.iter().chain(&page.play_files) {
                self.homes.entry(file).or_insert(at);
            }
        }
    }

    /// A catalog and what it includes, in reading order, without going into those in `ends`.
    fn reach(&self, root: FileId, ends: &[FileId]) -> Vec<FileId> {
        let (mut reached, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![root]);
        while let Some(file) = waiting.pop() {
            if let Some(catalog) = self.catalogs.get(&file).filter(|_| seen.insert(file)) {
                reached.push(file);
                if file == root || !ends.contains(&file) {
                    waiting.extend(catalog.includes.iter().rev());
                }
            }
        }
        reached
    }
}

impl Page {
    pub fn shows(&self, file: FileId) -> bool {
        self.catalogs.contains(&file) || self.play_files.contains(&file)
    }
}

/// Gives out names that are safe in a path and in an address, and differ even where case does not count.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn take(&mut self, wanted: &str) -> String {
        let wanted = wanted.to_lowercase();
        let words = wanted.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem: String = joined.chars().take(LONGEST_NAME).collect();
        let stem = if stem.is_empty() { "page" } else { &stem };
        let mut name = stem.to_owned();
        for number in 2.. {
            if self.0.insert(name.clone()) {
                break;
            }
            name = format!("{stem}-{number}");
        }
        name
    }
}
