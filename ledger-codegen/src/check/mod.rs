//! From trees to a model: names, types, what each place may read or do, and loops.
//!
//! The driver calls the passes in order. Each fills in its part of a catalog that starts as a list
//! of empty declarations, and goes on after an error, so that one run finds them all. What rests on
//! an error is left out in silence, and a catalog with any error is never handed on.

mod choices;
mod constants;
mod declarations;
mod declare;
mod dependencies;
pub mod evaluate;
mod fills;
mod graph;
pub mod limits;
mod lists;
mod names;
pub mod plays;
mod report;
mod scope;
mod settle;
mod signatures;
mod things;
mod whose;

use std::sync::Arc;

pub use report::{Report, in_source_order};
pub use scope::is_built_in_value;

use crate::diagnostic::Diagnostic;
use crate::load::Reading;
use crate::model::Catalog;
use crate::source::Sources;
use crate::symbols::Symbols;
use declare::Written;
use names::Names;
use scope::{Context, Scope};

/// A catalog part of the way through its passes.
pub struct Checker<'a> {
    reading: &'a Reading,
    sources: &'a Sources,
    written: Written<'a>,
    catalog: Catalog,
    names: Names,
    report: Report,
}

/// A catalog after its passes, with what its plays need to be checked against it.
pub struct Checked {
    /// It is whole only if it [is sound](Checked::is_sound).
    pub catalog: Arc<Catalog>,
    pub diagnostics: Vec<Diagnostic>,
    names: Names,
    sound: bool,
}

impl<'a> Checker<'a> {
    pub fn new(reading: &'a Reading, sources: &'a Sources, report: Report) -> Self {
        let root = &reading.trees[0];
        let catalog =
            Catalog { file: root.file, doc: root.doc.clone(), rate: 60, ..Catalog::default() };
        let names = Names { incomplete: reading.incomplete, ..Names::default() };
        Self { reading, sources, written: Written::default(), catalog, names, report }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.report.diagnostics()
    }

    pub fn finish(mut self, symbols: &mut Symbols) -> Checked {
        self.catalog.reads_groups = self.report.reads_groups;
        let Catalog { piles, archetypes, effects, .. } = &self.catalog;
        self.catalog.uses_owners = self.report.uses_owners
            || !piles.is_empty()
            || archetypes.iter().any(|archetype| archetype.is_thing)
            || effects.iter().any(|effect| effect.worn);
        self.catalog.has_questions = self.report.has_questions;
        let sound = !self.report.has_errors();
        let diagnostics = self.report.finish(self.sources, symbols);
        Checked { catalog: Arc::new(self.catalog), diagnostics, names: self.names, sound }
    }

    fn scope(&mut self, context: Context) -> Scope<'_> {
        Scope::new(&self.catalog, &self.names, self.sources, &mut self.report, context)
    }

    /// A scope for looking up declared names.
    fn resolver(&mut self) -> Scope<'_> {
        self.scope(Context::constant("a declaration"))
    }
}

impl Checked {
    pub fn is_sound(&self) -> bool {
        self.sound
    }
}
