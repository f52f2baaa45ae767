//! From checked expressions and blocks to calls of the runtime, for catalogs and plays alike.
//!
//! What a word or a statement means is decided here, once. `form` is the result, which `emit` prints.

mod acting;
mod deferring;
mod entities;
mod expr;
pub mod form;
mod header;
mod loops;
pub mod names;
mod numbers;
mod reading;
mod rows;
mod space;
mod statement;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use self::deferring::Own;
use self::form::Code;
pub use self::header::Kind;
use self::names::{Names, Variables, plain};
pub use self::numbers::{NOTATIONS, compiled, integer};
pub use self::rows::CELL;
pub use self::statement::Ops;
use crate::check::evaluate::Work;
use crate::model::*;
use crate::source::{Sources, Span};

/// What lowering needs of a whole catalog.
pub struct Lowerer<'a> {
    pub catalog: &'a Catalog,
    pub names: Names<'a>,
    pub sources: &'a Sources,
    /// For each formula, whether it gives a `Checked`: in rules, and in the module `formulas`.
    checked_formulas: [Vec<bool>; 2],
    work: Work,
    uses_control: bool,
    /// The value of each number that has been written, or the values of a table, by its text.
    pub numbers: RefCell<HashMap<String, Vec<Num>>>,
    /// While code is lowered for rows to share, the numbers of its cells.
    cells: RefCell<Option<Vec<(Span, Code)>>>,
    /// The lists of archetypes that such code names.
    pub lists: RefCell<BTreeMap<String, Vec<ArchetypeId>>>,
}

/// What a line can see, which is also the variable that its function takes.
#[derive(Clone, Copy)]
pub enum Frame<'a> {
    Formula,
    /// A formula that has no world, and so only its compiled numbers.
    PublicFormula,
    /// `who`: a `stat`, `pool`, archetype or entry line.
    Entity,
    /// `act`.
    Act(&'a Ability),
    /// The same in `on hit`, where even an ability with no `target` line has a target.
    Hit(&'a Ability),
    /// `applying`.
    Applying(&'a Effect),
    /// `me`: a modifier, a `keep`, or an `every` or `on` block.
    Held(&'a Effect),
    /// `me`, and a happening of this kind.
    Rule(&'a Effect, Kind),
    /// `caller`.
    Routine,
    /// A play, whose harness has the runtime's words over the public API.
    Play,
}

/// The lowering of one function.
#[derive(Clone)]
pub struct Scope<'a> {
    pub lowerer: &'a Lowerer<'a>,
    frame: Frame<'a>,
    /// Arithmetic that goes wrong is a fault.
    pub is_block: bool,
    variables: Variables,
    /// The name of each local.
    pub locals: Vec<Ident>,
    /// The same as the content spells it, which is how a question names it.
    written_locals: Vec<String>,
    /// In an `afterwards` block, the names of the copies that it has of its instance's values.
    copies: Option<HashMap<Own, Ident>>,
}

impl<'a> Lowerer<'a> {
    pub fn new(catalog: &'a Catalog, sources: &'a Sources) -> Self {
        let checked_formulas = [(); 2].map(|()| vec![false; catalog.formulas.len()]);
        let (names, work, numbers) = (Names::new(catalog), Work::default(), RefCell::default());
        let mut uses_control = false;
        for block in catalog.blocks() {
            block.walk(&mut |statement| uses_control |= is_of_control(&statement.kind));
        }
        let (cells, lists) = Default::default();
        let mut lowerer = Self {
            catalog,
            names,
            sources,
            checked_formulas,
            work,
            uses_control,
            numbers,
            cells,
            lists,
        };
        // Each pass finds the callers of those found before. Calls nest only so deep.
        loop {
            let found = [Frame::Formula, Frame::PublicFormula].map(|frame| {
                let scope = lowerer.line(frame);
                catalog
                    .formulas
                    .iter()
                    .map(|it| it.body.any(|part| scope.is_checked(part)))
                    .collect()
            });
            if std::mem::replace(&mut lowerer.checked_formulas, found) == lowerer.checked_formulas {
                return lowerer;
            }
        }
    }

    /// For a line that is no block, and has no names of its own.
    pub fn line<'s>(&'s self, frame: Frame<'s>) -> Scope<'s> {
        self.with_locals(frame, &[])
    }

    /// For a block, or a line that is a part of one.
    pub fn block<'s>(&'s self, frame: Frame<'s>, locals: &[Local]) -> Scope<'s> {
        Scope { is_block: true, ..self.with_locals(frame, locals) }
    }

    pub fn with_locals<'s>(&'s self, frame: Frame<'s>, locals: &[Local]) -> Scope<'s> {
        let mut variables = Variables::new();
        // These are taken only where they may be called, so that other catalogs keep their names.
        let is_play = matches!(frame, Frame::Play);
        if self.catalog.uses_owners || self.catalog.has_questions || is_play {
            variables.take(names::WORDS_OF_THINGS);
        }
        if self.uses_control || is_play {
            variables.take(names::WORDS_OF_CONTROL);
        }
        if self.catalog.space.is_some() || is_play {
            variables.take(names::WORDS_OF_SPACE);
        }
        if self.is_sharing() {
            variables.take("row");
        }
        match frame {
            Frame::Entity => _ = variables.fresh("who"),
            Frame::Rule(_, kind) => _ = variables.fresh(kind.variable()),
            _ => {}
        }
        let written_locals = locals.iter().map(|local| local.name.clone()).collect();
        let locals = locals.iter().map(|local| variables.fresh(&local.name)).collect();
        Scope {
            lowerer: self,
            frame,
            is_block: false,
            variables,
            locals,
            written_locals,
            copies: None,
        }
    }
}

impl Scope<'_> {
    /// The parameters of a closure over this frame.
    pub fn parameters(&self) -> TokenStream {
        match self.frame {
            Frame::Act(_) | Frame::Hit(_) => quote!(world, act),
            Frame::Applying(_) => quote!(world, applying),
            Frame::Held(_) | Frame::Rule(..) => quote!(world, &me),
            Frame::Entity
            | Frame::Formula
            | Frame::PublicFormula
            | Frame::Routine
            | Frame::Play => quote!(world, &who),
        }
    }

    /// Whether a formula gives a `Checked` here.
    pub fn is_formula_checked(&self, formula: FormulaId) -> bool {
        self.lowerer.checked_formulas[usize::from(self.has_compiled_numbers())][formula.0]
    }

    fn has_compiled_numbers(&self) -> bool {
        matches!(self.frame, Frame::PublicFormula | Frame::Play)
    }

    fn subject(&self) -> Code {
        Code::word(match self.frame {
            Frame::Entity | Frame::Formula | Frame::PublicFormula | Frame::Play => quote!(who),
            Frame::Act(_) | Frame::Hit(_) => quote!(act.actor),
            Frame::Applying(_) => quote!(applying.holder),
            Frame::Held(_) | Frame::Rule(..) => quote!(me.holder),
            Frame::Routine => quote!(caller.subject),
        })
    }

    /// The default `by`, the tags and the ability of a statement here.
    fn cause(&self) -> Code {
        Code::word(match self.frame {
            Frame::Entity | Frame::Formula | Frame::PublicFormula => quote!(Cause::untagged(who)),
            Frame::Act(_) | Frame::Hit(_) => quote!(act.cause()),
            Frame::Applying(_) => quote!(applying.cause()),
            Frame::Held(effect) if effect.worn => quote!(me.cause()),
            Frame::Held(_) => match self.copies.as_ref().and_then(|it| it.get(&deferring::Own::By))
            {
                Some(by) => quote!(me.by(#by)),
                None => quote!(me.by(world.source(me))),
            },
            Frame::Rule(..) => quote!(me.cause()),
            Frame::Routine => quote!(caller.cause),
            Frame::Play => quote!(Cause::default()),
        })
    }

    /// What a routine sees of its caller.
    fn caller(&self) -> Code {
        match self.frame {
            Frame::Routine => Code::word(quote!(caller)),
            Frame::Rule(..) => self.happening().method("calling", [Code::word(quote!(me))]),
            _ => self.cause().method("calling", [self.subject()]),
        }
    }

    fn current_tags(&self) -> Code {
        match self.frame {
            Frame::Act(_) | Frame::Hit(_) => Code::word(quote!(act.tags)),
            Frame::Rule(..) | Frame::Routine => self.happening().field("tags"),
            Frame::Entity => Code::word(quote!(Tags::none())),
            _ => self.cause().field("tags"),
        }
    }

    /// In a routine, which has the tags and the ability of its caller's, that caller.
    fn happening(&self) -> Code {
        let name = if let Frame::Rule(_, kind) = self.frame { kind.variable() } else { "caller" };
        Code::word(plain(name))
    }

    /// The path of something that stands beside the modules of declarations.
    fn beside(&self, name: &Ident) -> TokenStream {
        let is_beside = matches!(self.frame, Frame::Formula | Frame::Routine);
        if is_beside { quote!(#name) } else { quote!(rules::#name) }
    }
}

/// Whether a statement calls one of the [words of control](names::WORDS_OF_CONTROL).
fn is_of_control(statement: &StatementKind) -> bool {
    use StatementKind::*;
    matches!(
        statement,
        Together(_)
            | Afterwards(_)
            | Act { .. }
            | TriggerSame(_)
            | Restock(_)
            | Copy { .. }
            | RestartRefill(..)
            | RemoveHaving { all: true, .. }
            | HastenCooldown { delays: true, .. }
            | HastenRefill { delays: true, .. }
    )
}
