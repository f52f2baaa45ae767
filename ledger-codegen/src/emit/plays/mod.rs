//! From a play file to Rust: a function for each play, which drives a world as a game would.
//!
//! Beside the world's public API, that code uses only `ledger_runtime::plays`, whose `Run` is the
//! variable `play`. It is never mirrored, so it may cite lines.

mod expectation;
mod expr;
mod identifiers;
mod reading;
mod statement;
mod step;

use std::sync::Arc;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::names::Names;
use super::print;
use crate::model::{ArchetypeId, Catalog, Local, LocalId, Play, PlayFile, Step, StepKind};
use crate::plan::Plan;
use crate::source::Sources;
pub use identifiers::Identifiers;

/// The names that a play's code uses for itself, which its own variables must not hide.
const VARIABLES: &[&str] =
    &["play", "world", "preview", "cx", "it", "num", "ticks", "millionths", "duration", "carried"];

/// The modules that a play file's code can see, beside those of its catalogs.
const MODULES: &[&str] = &["core", "std", "ledger_runtime", "rules", "bool", "str", "i64", "u64"];

/// A `#[test]` for each play. `path` is for reports, and `catalogs` holds the path of each
/// catalog's module, in the file's order.
pub fn tests(file: &PlayFile, sources: &Sources, path: &str, catalogs: &[String]) -> String {
    items(file, sources, path, catalogs, Form::Tests)
}

/// The same plays as a program for `ledger play`.
pub fn program(file: &PlayFile, sources: &Sources, path: &str, catalogs: &[String]) -> String {
    let crates: Vec<_> = catalogs.iter().map(|name| format!("::{name}")).collect();
    let plays = test_names(file).iter().map(|name| format!("plays::{name},")).collect::<String>();
    let items = items(file, sources, path, &crates, Form::Program);
    format!("fn main() {{ ledger_runtime::plays::serve(&[{plays}]) }}\nmod plays {{\n{items}}}\n")
}

/// What stands for a play file that has errors.
pub fn failing_test(report: &str) -> String {
    printed(quote! {
        #[test]
        fn has_errors() {
            ::ledger_runtime::plays::fail_with(#report);
        }
    })
}

/// The name of each play's test: its rows and its title.
pub fn test_names(file: &PlayFile) -> Vec<String> {
    let mut names = Identifiers::without(VARIABLES);
    let text = |play: &Play| format!("{} {}", play.rows.join(" "), play.title);
    file.plays.iter().map(|play| names.fresh(&text(play), "play")).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Tests,
    Program,
}

/// One of a file's catalogs, as its plays name things in it.
struct Game<'a> {
    catalog: &'a Catalog,
    names: Names<'a>,
    plan: Plan<'a>,
    module: Ident,
}

/// Writes the steps of one play.
struct Writer<'a> {
    sources: &'a Sources,
    play: &'a Play,
    games: &'a [Game<'a>],
    /// That of the step being written.
    game: &'a Game<'a>,
    locals: Vec<Variable>,
    variables: Identifiers,
    /// What the step being written reads: `world`, or `preview`.
    view: Ident,
    /// In an expectation, arithmetic has no faults.
    is_expectation: bool,
    /// What must run before the step's own call, which borrows the world.
    prelude: TokenStream,
    /// The play has conditions of its own, in which clippy may find something to simplify.
    has_logic: bool,
}

struct Variable {
    name: Ident,
    is_bound: bool,
    /// For a typed id, its archetype, and the catalog's module.
    archetype: Option<(ArchetypeId, Ident)>,
}

fn items(
    file: &PlayFile,
    sources: &Sources,
    path: &str,
    catalogs: &[String],
    form: Form,
) -> String {
    if file.plays.is_empty() {
        return String::new();
    }
    let mut modules = Identifiers::without(MODULES);
    let mut game = |(at, catalog): (usize, &'_ Arc<Catalog>)| {
        let stem = sources.path(catalog.file).file_stem().unwrap_or_default().to_string_lossy();
        format_ident!("{}", modules.fresh(if at == 0 { "game" } else { &stem }, "catalog"))
    };
    let modules: Vec<_> = file.catalogs.iter().enumerate().map(&mut game).collect();
    let games = file.catalogs.iter().zip(modules).map(|(catalog, module)| Game {
        catalog,
        names: Names::new(catalog),
        plan: Plan::new(catalog),
        module,
    });
    let games: Vec<_> = games.collect();

    let mut code = "use ::ledger_runtime::plays::*;\n".to_owned();
    for (game, path) in games.iter().zip(catalogs) {
        code += &format!("use {path} as {};\n", game.module);
    }
    for (play, name) in file.plays.iter().zip(test_names(file)) {
        code += &printed(Writer::new(sources, play, &games).function(&name, form));
    }
    let text = sources.text(file.file);
    code + &printed(quote!(static FILE: PlayFile = PlayFile { path: #path, text: #text };))
}

fn printed(items: TokenStream) -> String {
    let mut page = print::Page::default();
    page.items(items);
    page.finish()
}

impl<'a> Writer<'a> {
    fn new(sources: &'a Sources, play: &'a Play, games: &'a [Game<'a>]) -> Self {
        let mut variables = Identifiers::without(VARIABLES);
        let variable = |local: &Local| Variable {
            name: format_ident!("{}", variables.fresh(&local.name, "the")),
            is_bound: false,
            archetype: None,
        };
        Self {
            sources,
            play,
            games,
            game: &games[0],
            locals: play.locals.iter().map(variable).collect(),
            variables,
            view: format_ident!("world"),
            is_expectation: false,
            prelude: TokenStream::new(),
            has_logic: false,
        }
    }

    fn function(mut self, name: &str, form: Form) -> TokenStream {
        let play = self.play;
        let steps: TokenStream = play.steps.iter().map(|step| self.step(step)).collect();
        let seeds = match (play.seeds.map(Literal::u64_unsuffixed), play.seed) {
            (Some(count), _) => quote!(.over_seeds(#count)),
            (None, 0) => quote!(),
            (None, seed) => {
                let seed = Literal::u64_unsuffixed(seed);
                quote!(.seed(#seed))
            }
        };
        let head = if form == Form::Tests { quote!(#[test]) } else { quote!(pub) };
        // A play is free to name a value that it never reads, and to test what is always true.
        let has_lets = self.locals.len() > self.make_count();
        let lets = has_lets.then(|| quote!(#[allow(unused, clippy::style, clippy::complexity)]));
        let logic = self.has_logic.then(|| quote!(#[allow(clippy::all, unused_parens)]));
        let (name, game) = (format_ident!("{name}"), &self.games[0].module);
        let title = print::comment(&play.line.text);
        quote! {
            #lets
            #logic
            #head fn #name() {
                #title
                Play::of(&FILE) #seeds.run(|play| {
                    let mut world = #game::World::new(play.seed());
                    #steps
                    play.finish(&mut world);
                });
            }
        }
    }

    fn make_count(&self) -> usize {
        let is_make = |step: &&Step| matches!(step.kind, StepKind::Make { .. });
        self.play.steps.iter().filter(is_make).count()
    }

    /// The name of a variable that is about to be given its value.
    fn bind(&mut self, local: LocalId) -> Ident {
        self.locals[local.0].is_bound = true;
        self.locals[local.0].name.clone()
    }
}

impl Game<'_> {
    /// `game::Pool::Mana`.
    fn variant(&self, kind: &str, name: &str) -> TokenStream {
        let (module, kind, name) =
            (&self.module, format_ident!("{kind}"), self.names.variant(name));
        quote!(#module::#kind::#name)
    }

    /// `game::abilities::Spark`.
    fn item(&self, within: &str, name: &Ident) -> TokenStream {
        let (module, within) = (&self.module, format_ident!("{within}"));
        quote!(#module::#within::#name)
    }
}
