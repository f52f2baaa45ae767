//! Runs the passes in order, for catalogs and for plays.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{self, Checked, Checker, Report, limits};
use crate::diagnostic::Diagnostic;
pub use crate::files::{Disk, Files, Seen};
use crate::load::Loader;
use crate::model::{Catalog, PlayFile};
use crate::sheets::{self, Guesses};
use crate::source::{Edit, FileId, Sources, Span};
use crate::symbols::Symbols;
use crate::syntax;

/// Compiles any number of catalogs and plays, reading and parsing each file once.
pub struct Compiler<'a> {
    loader: Loader<'a>,
    catalogs: HashMap<FileId, Arc<Checked>>,
    diagnostics: Vec<Diagnostic>,
    symbols: Symbols,
    skips_origins: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (catalogs, diagnostics, symbols) = Default::default();
        Self { loader: Loader::new(files), catalogs, diagnostics, symbols, skips_origins: false }
    }

    /// Reads the files as if these changes had been saved.
    #[must_use]
    pub fn with_edits(mut self, edits: &'a [Edit]) -> Self {
        self.loader.edits = edits;
        self
    }

    /// Takes the plays' expected values as they stand, whatever their origins come to.
    #[must_use]
    pub fn skipping_origins(self) -> Self {
        Self { skips_origins: true, ..self }
    }

    /// Checks a catalog and its includes. `None` means that there are errors to take.
    pub fn catalog(&mut self, path: impl AsRef<Path>) -> Option<Arc<Catalog>> {
        let file = self.open(path.as_ref())?;
        let checked = self.checked(file);
        checked.is_sound().then(|| checked.catalog.clone())
    }

    /// Checks a play file and the catalogs that it names. `None` means that there are errors to
    /// take, in it or in them.
    pub fn plays(&mut self, path: impl AsRef<Path>) -> Option<PlayFile> {
        let file = self.open(path.as_ref())?;
        let (tree, diagnostics) = syntax::parse_plays(self.sources(), file);
        let mut report = Report::new(diagnostics);
        report.skips_origins = self.skips_origins;
        let (mut catalogs, mut by_file) = (HashMap::new(), BTreeMap::new());
        for path in check::plays::catalog_paths(&tree) {
            if let Some(named) = self.loader.follow(path, &mut report, &mut self.symbols) {
                let checked = by_file.entry(named).or_insert_with(|| self.checked(named));
                catalogs.insert(path.span, checked.clone());
            }
        }
        let read = by_file.keys().flat_map(|named| self.symbols.read_by(*named));
        self.symbols.add_reading(file, [file].iter().chain(read).copied().collect());
        let plays = check::plays::check(&tree, &catalogs, self.sources(), &mut report);
        self.diagnostics.extend(report.finish(&self.loader.sources, &mut self.symbols));
        plays
    }

    pub fn sources(&self) -> &Sources {
        &self.loader.sources
    }

    /// Those that have not been taken.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The errors and warnings since the last call, in source order, each once. Those of a catalog
    /// come again whenever it is asked for again, also by a play.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        check::in_source_order(std::mem::take(&mut self.diagnostics))
    }

    /// Every path that was asked for, those that could not be read too.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.loader.paths
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn checked(&mut self, file: FileId) -> Arc<Checked> {
        let checked = self.catalogs.get(&file).cloned().unwrap_or_else(|| self.run_passes(file));
        self.catalogs.insert(file, checked.clone());
        self.diagnostics.extend(checked.diagnostics.iter().cloned());
        checked
    }

    fn run_passes(&mut self, file: FileId) -> Arc<Checked> {
        let mut report = Report::default();
        let written = self.loader.read_with_includes(file, &mut report, &mut self.symbols);
        let mut guesses = Guesses::default();
        let mut revisions = 0..limits::REVISIONS;
        loop {
            let mut report = Report::new(report.diagnostics().to_vec());
            let reading = sheets::expand(
                &written,
                &mut self.loader,
                &mut guesses,
                &mut report,
                &mut self.symbols,
            );
            let mut checker = Checker::new(&reading, &self.loader.sources, report);
            checker.declare_names();
            checker.evaluate_constants();
            checker.find_choices_of_stats();
            checker.find_signatures();
            checker.check_routines();
            checker.check_stats_and_pools();
            checker.check_piles();
            checker.check_abilities();
            checker.check_effects();
            checker.check_draws();
            checker.check_trades();
            checker.check_archetypes();
            checker.check_texts();
            checker.check_picks();
            checker.check_removals();
            checker.find_dependencies();
            checker.order_pool_fills();
            if revisions.next().is_none()
                || !guesses.revise(checker.diagnostics(), &self.loader.sources)
            {
                self.symbols
                    .add_reading(file, reading.trees.iter().map(|tree| tree.file).collect());
                self.symbols.add_expansions(&reading.expansions);
                return Arc::new(checker.finish(&mut self.symbols));
            }
        }
    }

    /// A file that cannot be read is added as an empty one, so that its error has a place.
    fn open(&mut self, path: &Path) -> Option<FileId> {
        let opened = self.loader.open(path).map_err(|cause| {
            let span = Span { file: self.loader.sources.add(path, ""), ..Span::default() };
            let message = format!("cannot read `{}`: {cause}", path.display());
            self.diagnostics.push(Diagnostic::error(span, message));
        });
        opened.ok()
    }
}
