//! The site's pages, one for each file, and the way to any line of content.
//!
//! This rests on the text and not on the checked model, so content with errors has pages too.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::Compiler;
use ledger_codegen::model::PlayFile;
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::symbols::Symbols;
use ledger_codegen::syntax::{self, Dialect, ast};

use super::Arguments;
use super::outline::{self, Heading};
use super::paths::Paths;
use crate::inputs::identity;
use crate::runner::{FileResult, PlayResult};

/// File systems limit the length of a name, in bytes.
const LONGEST_NAME: usize = 40;

pub struct Site<'a> {
    pub title: String,
    pub paths: Paths,
    pub sources: &'a Sources,
    pub symbols: &'a Symbols,
    pub diagnostics: &'a [Diagnostic],
    /// From each use of a name to its declaration, and from each path to the start of its file.
    pub links: HashMap<Span, Span>,
    pub catalogs: BTreeMap<FileId, ast::Catalog>,
    pub play_files: BTreeMap<FileId, ast::PlayFile>,
    /// In reading order: a catalog, its parts, and then its play files.
    pub pages: Vec<Page>,
    /// A play that errors kept from running has none.
    pub runs: BTreeMap<PlayId, Run>,
    /// Each file's place in `pages`.
    places: HashMap<FileId, usize>,
}

pub struct Page {
    pub file: FileId,
    pub address: String,
    pub heading: Heading,
    /// The catalog that the file is, is a part of, or plays. A play file whose catalog could not
    /// be read has none.
    pub catalog: Option<FileId>,
    /// The plays in the file, or those that load it.
    pub plays: BTreeSet<PlayId>,
    /// What the anchors of its lines start with.
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayId {
    pub file: FileId,
    pub index: usize,
}

pub struct Run {
    pub result: PlayResult,
    /// All of the play's, even if it stopped early.
    pub steps: usize,
}

impl<'a> Site<'a> {
    pub fn gather(
        arguments: &Arguments,
        compiler: &'a Compiler<'_>,
        diagnostics: &'a [Diagnostic],
    ) -> Self {
        let (sources, symbols) = (compiler.sources(), compiler.symbols());
        let uses = symbols.references().map(|reference| (reference.span, reference.target));
        let paths = symbols.links().map(|(path, file)| (path, Span { file, start: 0, end: 0 }));
        let folder = identity(&arguments.folder);
        let name = outline::in_words(&folder.file_stem().unwrap_or_default().to_string_lossy());
        let (plays, catalogs): (Vec<_>, Vec<_>) =
            sources.files().partition(|&file| Dialect::of(sources.path(file)) == Dialect::Plays);
        let catalog = |file| (file, syntax::parse_catalog(sources, file).0);
        let play_file = |file| (file, syntax::parse_plays(sources, file).0);
        let mut site = Self {
            title: arguments.title.clone().unwrap_or(name),
            paths: Paths::new(&arguments.folder, sources, symbols),
            sources,
            symbols,
            diagnostics,
            links: uses.chain(paths).collect(),
            catalogs: catalogs.into_iter().map(catalog).collect(),
            play_files: plays.into_iter().map(play_file).collect(),
            pages: Vec::new(),
            runs: BTreeMap::new(),
            places: HashMap::new(),
        };
        site.add_pages();
        site.share_out_plays();
        site
    }

    /// Takes in what came of running the play files.
    pub fn record(&mut self, files: &[PlayFile], results: Vec<FileResult>) {
        for (file, results) in files.iter().zip(results) {
            for result in results.plays {
                let steps = file.plays[result.index].all_steps().len();
                self.runs
                    .insert(PlayId { file: file.file, index: result.index }, Run { result, steps });
            }
        }
    }

    pub fn page(&self, file: FileId) -> &Page {
        &self.pages[self.places[&file]]
    }

    pub fn neighbours(&self, page: &Page) -> (Option<&Page>, Option<&Page>) {
        let at = self.places[&page.file];
        (self.pages[..at].last(), self.pages.get(at + 1))
    }

    pub fn play(&self, play: PlayId) -> &ast::Play {
        &self.play_files[&play.file].plays[play.index]
    }

    pub fn plays(&self) -> impl Iterator<Item = PlayId> {
        self.play_files.iter().flat_map(|(&file, tree)| {
            (0..tree.plays.len()).map(move |index| PlayId { file, index })
        })
    }

    /// The declaration, or other unindented line with those under it, that holds a place.
    pub fn item_at(&self, place: Span) -> Option<&ast::Item> {
        let items = &self.catalogs.get(&place.file)?.items;
        let before = &items[..items.partition_point(|item| item.span.start <= place.start)];
        before.last().filter(|item| place.start <= item.span.end)
    }

    /// The catalogs that a file's own `include` lines name.
    pub fn includes(&self, file: FileId) -> impl DoubleEndedIterator<Item = FileId> {
        let items = self.catalogs.get(&file).into_iter().flat_map(|tree| &tree.items);
        items.filter_map(|item| match &item.kind {
            ast::ItemKind::Include(path) => self.catalog_named(path),
            _ => None,
        })
    }

    /// The files that a catalog or a play file reads: itself, its parts, and then their sheets.
    pub fn read_by(&self, file: FileId) -> Vec<FileId> {
        let mut files = self.symbols.read_by(file).to_vec();
        files.retain(|file| self.sources.expansion(*file).is_none());
        let sheets = self
            .symbols
            .links()
            .filter(|(path, to)| files.contains(&path.file) && self.sources.sheet(*to).is_some());
        files.extend(sheets.map(|(_, sheet)| sheet).collect::<BTreeSet<_>>());
        files
    }

    /// In a sheet, its row.
    pub fn line_of(&self, span: Span) -> usize {
        self.sources.position(span).0.max(1)
    }

    /// The id of a line's element.
    pub fn anchor(&self, file: FileId, line: usize) -> String {
        format!("{}-{line}", self.page(file).label)
    }

    /// The way to the line of a place, from a page or from the index.
    pub fn address(&self, from: Option<&Page>, place: Span) -> String {
        let place = self.sources.origin(place);
        let is_here = from.is_some_and(|page| page.file == place.file);
        let page = if is_here { "" } else { &self.page(place.file).address };
        format!("{page}#{}", self.anchor(place.file, self.line_of(place)))
    }

    fn catalog_named(&self, path: &ast::Text) -> Option<FileId> {
        let file = self.links.get(&path.span)?.file;
        self.catalogs.contains_key(&file).then_some(file)
    }

    /// Every file in reading order, each with its [`Page::catalog`].
    fn in_order(&self) -> Vec<(FileId, Option<FileId>)> {
        let mut played: BTreeMap<Option<FileId>, Vec<FileId>> = BTreeMap::new();
        for (&file, tree) in &self.play_files {
            let catalog = tree.catalog.as_ref().and_then(|path| self.catalog_named(path));
            played.entry(catalog).or_default().push(file);
        }
        let is_whole = |file: FileId| !self.symbols.read_by(file).is_empty();
        let mut catalogs: Vec<_> = self.catalogs.keys().copied().collect();
        catalogs.sort_by_key(|&file| (!is_whole(file), self.paths.shown(file)));

        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        for catalog in catalogs {
            let parts = self.read_by(catalog).into_iter();
            let parts = parts.filter(|&file| !is_whole(file));
            let plays = played.remove(&Some(catalog)).unwrap_or_default();
            let files = [catalog].into_iter().chain(parts).chain(plays);
            order.extend(files.filter(|&file| seen.insert(file)).map(|file| (file, Some(catalog))));
        }
        let lost = played.into_values().flatten().filter(|file| !seen.contains(file));
        order.extend(lost.map(|file| (file, None)));
        order
    }

    fn add_pages(&mut self) {
        let (mut addresses, mut labels) = (Names::default(), Names::default());
        addresses.take("index");
        let mut titles = HashMap::new();
        for (file, catalog) in self.in_order() {
            let shown = self.paths.shown(file);
            let path = Path::new(shown).with_extension("");
            let name = outline::in_words(&path.file_name().unwrap_or_default().to_string_lossy());
            let (address, heading) = match (self.catalogs.get(&file), self.sources.sheet(file)) {
                (_, Some(sheet)) => {
                    let title = format!("{name}: {}", sheet.name.as_deref().unwrap_or("sheet"));
                    (addresses.take(shown), Heading::of("", &title))
                }
                (Some(tree), None) => {
                    let heading = Heading::of(&tree.doc, &name);
                    titles.insert(path.clone(), heading.title.clone());
                    (addresses.take(&path.to_string_lossy()), heading)
                }
                (None, None) => {
                    let title = format!("{}: plays", titles.get(&path).unwrap_or(&name));
                    (addresses.take(shown), Heading::of(&self.play_files[&file].doc, &title))
                }
            };
            let (address, label) = (address + ".html", labels.take(shown));
            self.places.insert(file, self.pages.len());
            self.pages.push(Page {
                file,
                address,
                heading,
                catalog,
                plays: BTreeSet::new(),
                label,
            });
        }
    }

    /// Gives each play to its own page, and to those of the catalogs that it starts from or reloads.
    fn share_out_plays(&mut self) {
        for play in self.plays().collect::<Vec<_>>() {
            let reloads = self.play(play).steps.iter().filter_map(|step| match &step.kind {
                ast::StepKind::Reload(path) => Some(path),
                _ => None,
            });
            let paths = self.play_files[&play.file].catalog.iter().chain(reloads);
            let catalogs = paths.filter_map(|path| self.catalog_named(path));
            let files: Vec<_> = catalogs.flat_map(|file| self.read_by(file)).collect();
            for file in files.into_iter().chain([play.file]) {
                self.pages[self.places[&file]].plays.insert(play);
            }
        }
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
