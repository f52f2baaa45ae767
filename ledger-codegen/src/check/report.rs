//! What checking finds: diagnostics, and entries for the index of symbols.

use super::evaluate::Work;
use super::limits;
use super::settle::Node;
use crate::diagnostic::Diagnostic;
use crate::model::{Having, Text};
use crate::sheets::blame;
use crate::source::{Sources, Span};
use crate::symbols::{Definition, Reference, Symbols};

/// How many names may be compared in search of "did you mean", over one catalog or play file.
const COMPARISONS: usize = 200_000;
/// What a search counts for besides, since finding its candidates takes time too.
const SEARCH: usize = 500;

/// Throughout the checker, `None` means that an error has been reported, here or at its cause.
#[derive(Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    definitions: Vec<Definition>,
    references: Vec<Reference>,
    pub(super) texts: Vec<Text>,
    compared: usize,
    pub skips_origins: bool,
    pub(super) work: Work,
    /// Arithmetic that only looks for warnings has a limit of its own, so it never causes an error.
    pub(super) work_for_warnings: Work,
    pub(super) reads_groups: bool,
    pub(super) uses_owners: bool,
    pub(super) has_questions: bool,
    /// The tags of each `one having`, which can be tried only once the archetypes have theirs.
    pub(super) picks: Vec<(Having, Span)>,
    /// What the text being checked has used that is not worked out yet, and where.
    pub(super) needs: Vec<(Node, Span)>,
}

/// A point that a report can be taken back to.
#[derive(Clone, Copy)]
pub struct Mark {
    diagnostics: usize,
    errors: usize,
    definitions: usize,
    references: usize,
}

impl Report {
    pub fn new(diagnostics: Vec<Diagnostic>) -> Self {
        let errors = diagnostics.iter().filter(|each| each.is_error()).count();
        Self { diagnostics, errors, ..Self::default() }
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.diagnostics.push(diagnostic);
    }

    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.add(diagnostic);
        None
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Adds "did you mean", unless a great many names have been compared already.
    pub fn suggest<'a>(
        &mut self,
        diagnostic: Diagnostic,
        written: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        if self.compared > COMPARISONS {
            return diagnostic;
        }
        self.compared += SEARCH;
        diagnostic.suggest(written, candidates.into_iter().inspect(|_| self.compared += 1))
    }

    pub fn define(&mut self, definition: Definition) {
        self.definitions.push(definition);
    }

    pub fn refer(&mut self, span: Span, target: Span) {
        self.references.push(Reference { span, target });
    }

    pub fn mark(&self) -> Mark {
        Mark {
            diagnostics: self.diagnostics.len(),
            errors: self.errors,
            definitions: self.definitions.len(),
            references: self.references.len(),
        }
    }

    pub fn take_back_diagnostics(&mut self, mark: Mark) {
        self.diagnostics.truncate(mark.diagnostics);
        self.errors = mark.errors;
    }

    pub fn take_back(&mut self, mark: Mark) {
        self.take_back_diagnostics(mark);
        self.definitions.truncate(mark.definitions);
        self.references.truncate(mark.references);
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn finish(self, sources: &Sources, symbols: &mut Symbols) -> Vec<Diagnostic> {
        symbols.add(sources, self.definitions, self.references);
        symbols.add_texts(self.texts);
        let mut found = in_source_order(blame::place(self.diagnostics, sources));
        if found.len() > limits::DIAGNOSTICS {
            // Errors go first, so that warnings never crowd them all out.
            found.sort_by_key(|each| each.severity);
            let rest = found.split_off(limits::DIAGNOSTICS);
            let (span, count) = (rest[0].span, limits::grouped(rest.len() as u64));
            let last =
                Diagnostic::error(span, format!("this and the rest are not shown: {count} in all"));
            found.push(Diagnostic { severity: rest[0].severity, ..last });
        }
        found
    }
}

/// Sorts diagnostics, and takes out repeats.
pub fn in_source_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
    diagnostics
}

/// A loop of names as a message shows it, from the first round to the first. A long one is cut.
pub fn loop_text<T>(steps: &[T], name: impl Fn(&T) -> String) -> String {
    const SHOWN: usize = 12;
    let mut names: Vec<_> = steps.iter().take(SHOWN).map(&name).collect();
    if steps.len() > SHOWN {
        names.push(format!("({} more)", limits::grouped((steps.len() - SHOWN) as u64)));
    }
    names.extend(steps.first().map(name));
    names.join(" → ")
}

/// "1 value", "2 values".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
