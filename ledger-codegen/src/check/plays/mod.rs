//! Play files: rows, plays, and the catalog that each step is checked against.

mod blocks;
mod expectations;
mod origins;
mod phrases;
mod replies;
mod start;
mod steps;
mod texts;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use self::blocks::Progress;
use super::scope::{Context, Locals, Owner, Scope};
use super::{Checked, Report, limits};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::{Sources, Span};
use crate::symbols::{Definition, Kind};
use crate::syntax::ast;

/// What a step can see besides its catalog.
#[derive(Clone, Copy)]
pub struct PlayFacts<'a> {
    pub catalogs: &'a [Arc<Checked>],
    rows: &'a HashMap<&'a str, &'a ast::Row>,
    play: &'a ast::Play,
    so_far: &'a History<'a>,
    /// In an origin, its own row.
    quoted: Option<&'a ast::Row>,
}

/// What the earlier steps of a play have done.
#[derive(Default)]
struct History<'a> {
    /// How often each step's text has stood.
    texts: HashMap<&'a str, i64>,
    /// The name of each entity's archetype in the present catalog, and what else its `make` said.
    made: HashMap<LocalId, (String, start::Given)>,
    /// The first line of each report, with its type, and for a duration its catalog's rate.
    reports: HashMap<String, (Type, u32, Span)>,
    has_step: bool,
    /// An act, use, answer, trade, restock or reload, which can be done or refused.
    has_attempt: bool,
    has_reload: bool,
    /// A step could not be read, so it may have been any of those.
    has_error: bool,
}

/// The path after `catalog`, then that of each `reload`.
pub fn catalog_paths(tree: &ast::PlayFile) -> impl Iterator<Item = &ast::Text> {
    let steps = tree.plays.iter().flat_map(ast::Play::all_steps);
    tree.catalog.iter().chain(steps.filter_map(|step| match &step.kind {
        ast::StepKind::Reload(path) => Some(path),
        _ => None,
    }))
}

/// `named` has the catalog for each of [`catalog_paths`] that could be read.
pub fn check(
    tree: &ast::PlayFile,
    named: &HashMap<Span, Arc<Checked>>,
    sources: &Sources,
    report: &mut Report,
) -> Option<PlayFile> {
    named.get(&tree.catalog.as_ref()?.span)?;
    let (mut catalogs, mut places, mut by_file) = (Vec::new(), HashMap::new(), HashMap::new());
    let mut complete = true;
    for path in catalog_paths(tree) {
        let Some(checked) = named.get(&path.span) else {
            complete = false;
            continue;
        };
        let place = *by_file.entry(checked.catalog.file).or_insert_with(|| {
            catalogs.push(checked.clone());
            catalogs.len() - 1
        });
        places.insert(path.span, place);
    }
    let sound = catalogs.iter().all(|checked| checked.is_sound());
    let mark = report.mark();
    let mut file = File {
        catalogs: &catalogs,
        places,
        rows: HashMap::new(),
        sources,
        report,
        starts: HashMap::new(),
    };
    let rows = tree.rows.iter().map(|row| file.row(row, complete)).collect();
    let plays = tree.plays.iter().map(|play| file.play(play)).collect();
    file.warn_of_unlisted_rows(tree);
    if !sound {
        // The steps were checked for the sake of their symbols. Their errors may be the catalog's.
        report.take_back_diagnostics(mark);
    }
    let catalogs = catalogs.iter().map(|checked| checked.catalog.clone()).collect();
    (sound && !report.has_errors()).then(|| PlayFile {
        file: tree.file,
        doc: tree.doc.clone(),
        catalogs,
        rows,
        plays,
    })
}

struct File<'a> {
    catalogs: &'a [Arc<Checked>],
    /// For each path, its place among the catalogs.
    places: HashMap<Span, usize>,
    rows: HashMap<&'a str, &'a ast::Row>,
    sources: &'a Sources,
    report: &'a mut Report,
    /// For each catalog, the new entities that origins have read.
    starts: HashMap<usize, start::Starts>,
}

impl<'a> File<'a> {
    fn row(&mut self, row: &'a ast::Row, complete: bool) -> Row {
        let ast::Name { text: name, span } = &row.name;
        let first = *self.rows.entry(name).or_insert(row);
        if first.name.span != *span {
            let error = Diagnostic::error(*span, format!("the row `{name}` is already declared"));
            self.report.add(error.label(first.name.span, "first declared here"));
        }
        let text = row.text.as_ref().map(|text| text.text.clone());
        let doc = text.clone().unwrap_or_default();
        self.report
            .define(Definition { doc, ..Definition::new(&row.name, Kind::Row, row.line.span) });
        for named in &row.declarations {
            if !refer_to_anything(self.catalogs, named, self.report) && complete {
                let message =
                    format!("the row `{name}` names `{}`, which is not declared", named.text);
                let known = self
                    .catalogs
                    .iter()
                    .flat_map(|checked| checked.names.shared.keys())
                    .map(String::as_str);
                let error =
                    self.report.suggest(Diagnostic::error(named.span, message), &named.text, known);
                self.report
                    .add(error.hint("a row lists the declarations in the catalog that meet it"));
            }
        }
        let declarations = row.declarations.iter().map(|name| name.text.clone()).collect();
        Row { name: name.clone(), text, declarations, line: row.line.clone() }
    }

    fn warn_of_unlisted_rows(&mut self, tree: &ast::PlayFile) {
        let listed: HashSet<_> =
            tree.plays.iter().flat_map(|play| &play.rows).map(|row| &row.text).collect();
        // After an error, the play that lists it may be the one with the mistake.
        let unlisted = tree.rows.iter().filter(|row| !listed.contains(&row.name.text));
        for ast::Row { name, .. } in
            unlisted.take(if self.report.has_errors() { 0 } else { usize::MAX })
        {
            let warning =
                Diagnostic::warning(name.span, format!("no play lists the row `{}`", name.text));
            self.report
                .add(warning.hint(format!("show that it is met, in a `play {} \"…\"`", name.text)));
        }
    }

    fn play(&mut self, written: &'a ast::Play) -> Play {
        for row in &written.rows {
            find_row(&self.rows, row, self.report);
        }
        let seed = self.seed(written);
        self.check_header(written);
        let (so_far, locals, covers, misplaced) = Default::default();
        let mut at = Progress { play: written, so_far, locals, catalog: 0, covers, misplaced };
        let steps = self.steps(&written.steps, None, &mut at);
        let locals = self.in_scope(&mut at, |scope| {
            scope.reach(written.span);
            scope.finish()
        });
        let rows = super::lists::unique(written.rows.iter().map(|row| &row.text));
        Play {
            title: written.title.text.clone(),
            rows: rows.into_iter().cloned().collect(),
            line: written.line.clone(),
            seed,
            seeds: written.seeds.map(|seeds| seeds.value),
            covers: at.covers,
            locals,
            steps,
        }
    }

    fn in_scope<T>(&mut self, at: &mut Progress, check: impl FnOnce(&mut Scope) -> T) -> T {
        let Progress { play, so_far, locals, .. } = at;
        let Checked { catalog, names, .. } = &*self.catalogs[at.catalog];
        let mut scope = Scope::new(
            catalog,
            names,
            self.sources,
            self.report,
            Context::of(Owner::Play, "a play"),
        );
        scope.play = Some(PlayFacts {
            catalogs: self.catalogs,
            rows: &self.rows,
            play,
            so_far,
            quoted: None,
        });
        scope.locals = std::mem::take(locals);
        let result = check(&mut scope);
        *locals = scope.locals;
        result
    }

    fn seed(&mut self, play: &ast::Play) -> u64 {
        let mut seed = 0;
        let steps =
            || play.steps.iter().filter(|step| !matches!(step.kind, ast::StepKind::Covers(_)));
        for (index, step) in steps().enumerate() {
            let ast::StepKind::Seed(value) = step.kind else { continue };
            seed = value;
            let error = |message| Diagnostic::error(step.line.span, message);
            if play.seeds.is_some() {
                let hint = "`over N seeds` runs it under each seed from 0: keep one or the other";
                self.report.add(error("a play that says `over` cannot have a `seed`").hint(hint));
            } else if index > 0 {
                let hint = "a play has one seed: put it directly under the `play` line";
                self.report.add(error("`seed` must come before any other step").hint(hint));
            }
        }
        seed
    }

    fn check_header(&mut self, play: &ast::Play) {
        if let Some(seeds) = play.seeds.filter(|seeds| !(1..=limits::SEEDS).contains(&seeds.value))
        {
            let message =
                format!("a play runs `over` from 1 to {} seeds", limits::grouped(limits::SEEDS));
            self.report.add(Diagnostic::error(seeds.span, message));
        }
        let is_expectation = |step: &ast::Step| {
            matches!(step.kind, ast::StepKind::Expect(..) | ast::StepKind::Report(..))
        };
        if !play.broken && !play.all_steps().into_iter().any(is_expectation) {
            let error = Diagnostic::error(
                play.line.span,
                "this play has no expectation, so it tests nothing",
            );
            self.report.add(error.hint("add an `expect` step that says what must hold"));
        }
    }
}

impl<'a> History<'a> {
    fn note(&mut self, step: &'a ast::Step) {
        use ast::StepKind::{Act, Answer, Error, Reload, Restock, Trade, Try};
        *self.texts.entry(&step.line.text).or_default() += 1;
        self.has_step = true;
        self.has_attempt |= matches!(
            step.kind,
            Act(_) | Answer(_) | Trade { .. } | Restock(_) | Reload(_) | Try(_)
        );
        self.has_reload |= matches!(step.kind, Reload(_));
        self.has_error |= matches!(step.kind, Error(_));
    }

    fn follow_renames(&mut self, catalog: &Catalog) {
        let heads = catalog.archetypes.iter().map(|archetype| &archetype.head);
        let renamed: HashMap<_, _> =
            heads.filter_map(|head| Some((head.was.as_ref()?, &head.name))).collect();
        for (archetype, _) in self.made.values_mut() {
            if let Some(name) = renamed.get(archetype) {
                archetype.clone_from(name);
            }
        }
    }
}

fn find_row<'a>(
    rows: &HashMap<&str, &'a ast::Row>,
    name: &ast::Name,
    report: &mut Report,
) -> Option<&'a ast::Row> {
    let Some(row) = rows.get(name.text.as_str()) else {
        let error = Diagnostic::error(name.span, format!("there is no row named `{}`", name.text));
        let error = report.suggest(error, &name.text, rows.keys().copied());
        return report.fail(error.hint(format!(
            "declare it with `row {}` and the declarations that meet it",
            name.text
        )));
    };
    report.refer(name.span, row.name.span);
    Some(row)
}

/// Notes whatever any of the catalogs declares by this name, and says whether there is anything.
fn refer_to_anything(catalogs: &[Arc<Checked>], name: &ast::Name, report: &mut Report) -> bool {
    let found = catalogs.iter().filter_map(|checked| {
        let names = &checked.names;
        let spaces = [
            &names.shared,
            &names.tags,
            &names.stages,
            &names.coins,
            &names.reasons,
            &names.shared_cooldowns,
            &names.rivalries,
        ];
        let declared =
            spaces.into_iter().find_map(|space| space.get(&name.text)).map(|named| named.span);
        declared
            .or_else(|| names.offers.get(&name.text).or(names.outcomes.get(&name.text)).copied())
    });
    found.inspect(|span| report.refer(name.span, *span)).count() > 0
}
