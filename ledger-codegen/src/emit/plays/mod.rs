//! From a play file to Rust: a function for each play, which drives a world as a game would.
//!
//! That code is written in the words of the harness, whose `Run` is the variable `play` and whose
//! `Stage` is `world`. It is never mirrored, so it may cite lines.

mod block;
mod expectation;
mod identifiers;
mod question;
mod step;

use std::cell::RefCell;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::page::{Marks, Page};
use crate::lower::{Frame, Lowerer, NumberTable, Scope};
use crate::model::{ArchetypeId, LocalId, Num, Play, PlayFile, Step, StepKind};
use crate::source::Sources;
pub use identifiers::Identifiers;

/// The names that no test has.
const TAKEN: &[&str] =
    &["play", "world", "preview", "cx", "it", "num", "ticks", "millionths", "duration", "carried"];

/// The harness, as the module `ledger_harness`. A game's own build never compiles it.
pub fn harness() -> String {
    macro_rules! files {
        ($($name:literal)*) => { [$(($name, include_str!(concat!("../../../harness/", $name, ".rs")))),*] };
    }
    let files = files!("blocks" "expect" "explain" "given" "groups" "headline" "idle" "json" "means" "play" "questions" "reads" "recorder" "report" "run" "saturation" "show" "stage" "trace" "tree" "values" "working");
    let whole = files.iter().fold(
        include_str!("../../../harness/mod.rs").to_owned(),
        |root, (name, text)| {
            root.replace(&format!("mod {name};"), &format!("mod {name} {{\n{text}}}"))
        },
    );
    format!(
        "#[allow(unused, unreachable_pub, missing_docs, clippy::all, clippy::pedantic)]\npub mod ledger_harness {{\n{whole}}}\n"
    )
}

/// A `#[test]` for each play, in a module beside the harness. `path` is for reports. `catalogs`
/// holds the path of each catalog's module in the file's order: with the probe, and then as shipped.
pub fn tests(file: &PlayFile, sources: &Sources, path: &str, catalogs: [&[String]; 2]) -> String {
    if file.plays.is_empty() {
        return String::new();
    }
    let (steps, text) =
        (steps(file, &lowerers(file, sources, None), None), sources.text(file.file));
    let mut code = format!(
        "use super::ledger_harness as harness;\nstatic FILE: harness::PlayFile = \
         harness::PlayFile {{ path: {path:?}, text: {text:?}, continued: &{:?} }};\n",
        continued(file, sources)
    );
    for (name, catalogs) in ["traced", "shipped"].into_iter().zip(catalogs) {
        let imports =
            catalogs.iter().zip(0..).map(|(path, at)| format!("use {path} as game_{at};\n"));
        code += &module(name, &imports.collect::<String>(), &steps);
    }
    for ((index, play), name) in file.plays.iter().enumerate().zip(test_names(file)) {
        code += &format!(
            "#[test]\nfn {name}() {{ {}.also(shipped::play_{index}).run(traced::play_{index}); }}\n",
            start(play, "&FILE")
        );
    }
    code
}

/// The same plays as a program for `ledger play`, whose catalogs are crates.
pub struct Program {
    /// No number of a step is in it.
    pub code: String,
    pub numbers: Vec<Num>,
    /// The first parts of what the harness's `given` reads.
    pub given: [Vec<u8>; 5],
}

pub fn program(
    file: &PlayFile,
    sources: &Sources,
    path: &str,
    harness: &str,
    catalogs: &[String],
) -> Program {
    let (table, texts) = (NumberTable::of_plays(), RefCell::default());
    let lowerers = lowerers(file, sources, Some(&table));
    // The crates' own formulas have the numbers that they were built with.
    let imports = catalogs.iter().zip(&lowerers).zip(0..).map(|((name, lowerer), at)| {
        format!(
            "mod game_{at} {{\npub use ::{name}::*;\npub use self::own::named as formulas;\n\
             mod own {{\nuse super::{{super::given, *}};\nuse ::ledger_runtime::rules::*;\n{}}}\n}}\n",
            super::glue::formulas(lowerer)
        )
    });
    let steps =
        module("traced", &imports.collect::<String>(), &steps(file, &lowerers, Some(&texts)));
    let run = |(play, at)| {
        format!("|| {}.run(traced::play_{at}),\n", start(play, "harness::given::file()"))
    };
    let plays: String = file.plays.iter().zip(0..).map(run).collect();
    let code =
        format!("use {harness} as harness;\n{steps}fn main() {{ harness::serve(&[{plays}]) }}\n");
    let continued =
        continued(file, sources).into_iter().map(|(line, text)| format!("{line}\t{text}\n"));
    let (numbers, texts) = (table.values.take(), texts.take().join("\n"));
    let given = [
        path.into(),
        sources.text(file.file).into(),
        continued.collect::<String>().into(),
        super::as_bytes(&numbers),
        texts.into(),
    ];
    Program { code, numbers, given }
}

/// What stands for a play file that has errors.
pub fn failing_test(report: &str) -> String {
    format!("#[test]\nfn has_errors() {{ super::ledger_harness::fail_with({report:?}); }}\n")
}

/// The name of each play's test: its rows and its title.
pub fn test_names(file: &PlayFile) -> Vec<String> {
    let mut names = Identifiers::without(TAKEN);
    let text = |play: &Play| format!("{} {}", play.rows.join(" "), play.title);
    file.plays.iter().map(|play| names.fresh(&text(play), "play")).collect()
}

/// The steps that go on over several lines, each by its first.
fn continued<'a>(file: &'a PlayFile, sources: &Sources) -> Vec<(usize, &'a str)> {
    let steps = file.plays.iter().flat_map(Play::all_steps).map(|step| &step.line);
    let continued = steps.filter(|line| sources.slice(line.span).contains('\n'));
    continued.map(|line| (sources.position(line.span).0, line.text.as_str())).collect()
}

fn start(play: &Play, file: &str) -> String {
    match play.seeds {
        Some(count) => format!("harness::Play::of({file}).over_seeds({count})"),
        None => format!("harness::Play::of({file}).seed({})", play.seed),
    }
}

/// A play is free to name a value that it never reads, and to test what is always true.
fn module(name: &str, imports: &str, steps: &str) -> String {
    let allow = super::glue::ALLOW;
    format!(
        "{allow}\nmod {name} {{\nuse super::harness::{{given, words::*}};\n{imports}{steps}}}\n"
    )
}

fn lowerers<'a>(
    file: &'a PlayFile,
    sources: &'a Sources,
    table: Option<&'a NumberTable>,
) -> Vec<Lowerer<'a>> {
    file.catalogs.iter().map(|catalog| Lowerer::new(catalog, sources, table)).collect()
}

/// With `texts`, what reports quote of the steps goes there, and not in the code.
fn steps<'a>(
    file: &'a PlayFile,
    lowerers: &'a [Lowerer<'a>],
    texts: Option<&RefCell<Vec<String>>>,
) -> String {
    let mut page = if texts.is_some() { Page::unformatted() } else { Page::default() };
    let marks = Marks::default();
    for (index, play) in file.plays.iter().enumerate() {
        let scopes = lowerers.iter().map(|it| {
            [it.block(Frame::Play, &play.locals), it.with_locals(Frame::Play, &play.locals)]
        });
        let (made, is_bound) = (vec![None; play.locals.len()], vec![false; play.locals.len()]);
        let writer = Writer {
            play,
            scopes: &scopes.collect::<Vec<_>>(),
            marks: &marks,
            texts,
            catalog: 0,
            made,
            is_bound,
            speaks_of_questions: question::speaks_of_questions(play),
            pending: None,
        };
        let (name, steps) = (format_ident!("play_{index}"), writer.steps());
        page.items(quote!(pub fn #name(play: &mut Run) { use game_0::*; let world = &mut Stage::<Catalog>::new(play.seed()); #steps }), &marks);
    }
    page.text()
}

/// Writes the steps of one play.
struct Writer<'s, 'a> {
    play: &'a Play,
    /// For each catalog: of steps, and of expectations, in which arithmetic has no faults.
    scopes: &'s [[Scope<'a>; 2]],
    marks: &'s Marks<'a>,
    texts: Option<&'s RefCell<Vec<String>>>,
    /// That of the step being written.
    catalog: usize,
    /// For each local that is an entity which a step made, its archetype and that one's catalog.
    made: Vec<Option<(ArchetypeId, usize)>>,
    is_bound: Vec<bool>,
    speaks_of_questions: bool,
    /// The name that the latest step gives a value, if that step may be waiting at a question.
    pending: Option<LocalId>,
}

impl<'a> Writer<'_, 'a> {
    /// After a `reload`, the rest is a block in which the names are the new catalog's.
    fn steps(mut self) -> TokenStream {
        let mut parts = vec![TokenStream::new()];
        for chain in chains(&self.play.steps) {
            let (code, reloaded) = self.chain(chain);
            parts.last_mut().into_iter().for_each(|part| part.extend(code.clone()));
            parts.extend(reloaded);
        }
        parts.last_mut().into_iter().for_each(|part| part.extend(quote!(play.finish(world);)));
        parts.into_iter().rev().reduce(|rest, part| quote!(#part { #rest })).unwrap_or_default()
    }

    /// Its code, and after a `reload`, what starts the rest of the play.
    fn chain(
        &mut self,
        (step, elses): (&'a Step, &'a [Step]),
    ) -> (TokenStream, Option<TokenStream>) {
        self.catalog = step.catalog;
        let (comment, line) = (self.marks.comment(&step.line), self.line_of(step));
        let (mut code, reloaded) = match step.kind {
            StepKind::If(_) | StepKind::Loop(_) | StepKind::RepeatUntil { .. } => {
                (self.block(step, elses), None)
            }
            _ => self.step(&step.kind),
        };
        if self.speaks_of_questions || self.scope().lowerer.catalog.has_questions {
            code = self.amid_questions(&step.kind, code);
        }
        (quote!(#comment play.step(#line, world); #code), reloaded)
    }

    fn line_of(&self, step: &Step) -> Literal {
        Literal::usize_unsuffixed(self.scope().lowerer.sources.position(step.line.span).0)
    }
}

/// Each step, with the `else` steps that follow it.
fn chains(steps: &[Step]) -> impl Iterator<Item = (&Step, &[Step])> {
    steps.chunk_by(|_, next| matches!(next.kind, StepKind::Else(_))).filter_map(<[_]>::split_first)
}
