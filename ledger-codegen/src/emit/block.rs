//! Blocks: their names, their control flow, and how they end.

use proc_macro2::TokenStream;
use quote::quote;

use super::expr::{Binding, Frame, Scope};
use super::redundancy::repeats_a_test;
use super::{Emitter, print, table};
use crate::model::*;

/// The writing of one block.
pub(super) struct Body<'a> {
    pub(super) scope: Scope<'a>,
    /// For each local, whether a `set` changes it.
    is_set: Vec<bool>,
    /// It is of a routine that gives a value.
    gives_value: bool,
}

/// Where a list of statements stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// It is the function's own.
    Top,
    /// It is a branch, and nothing follows in the function.
    Tail,
    Inner,
}

impl<'a> Emitter<'a> {
    pub(super) fn body(&'a self, frame: Frame<'a>, block: &Block) -> Body<'a> {
        let mut scope = Scope { is_block: true, ..self.scope(frame) };
        let (mut is_read, mut is_set) =
            (vec![false; block.locals.len()], vec![false; block.locals.len()]);
        for_each_reached(&block.statements, &mut |statement| {
            if let StatementKind::Set(Place::Local(local), _) = statement.kind {
                (is_read[local.0], is_set[local.0]) = (true, true);
            }
            statement.for_each_expr(&mut |expr| {
                if let ExprKind::Local(local) = expr.kind {
                    is_read[local.0] = true;
                }
            });
        });
        if matches!(frame, Frame::Entity) {
            scope.variables.fresh("who", true);
        }
        let locals = block.locals.iter().zip(is_read);
        scope.locals =
            locals.map(|(local, is_read)| scope.variables.fresh(&local.name, is_read)).collect();
        Body { scope, is_set, gives_value: false }
    }

    /// A line, as the runtime names it in a fault or a trace.
    pub(super) fn site(&self, line: &Line) -> TokenStream {
        let (declaration, position) = self.plan.sites.of(line);
        let position = print::integer(position);
        quote!(&Site(#declaration, #position))
    }
}

impl Body<'_> {
    pub(super) fn giving_value(self, gives_value: bool) -> Self {
        Self { gives_value, ..self }
    }

    /// The inside of a function that returns a `Flow`.
    pub(super) fn function(&self, block: &Block) -> TokenStream {
        let statements = self.statements(&block.statements, Position::Top);
        if self.ends(&block.statements, Position::Top) {
            statements
        } else {
            quote!(#statements Ok(()))
        }
    }

    /// `name`, or `mut name`.
    pub(super) fn binding(&self, local: LocalId) -> TokenStream {
        let name = &self.scope.locals[local.0];
        if self.is_set[local.0] { quote!(mut #name) } else { quote!(#name) }
    }

    fn statements(&self, statements: &[Statement], position: Position) -> TokenStream {
        let mut code = TokenStream::new();
        for (place, statement) in statements.iter().enumerate() {
            let (comment, site) =
                (print::comment(&statement.line.text), self.scope.emitter.site(&statement.line));
            code.extend(quote!(#comment cx.step(#site)?;));
            if let StatementKind::Make { archetype, result: Some(local) } = statement.kind {
                let (name, made) = (self.binding(local), self.make(archetype));
                if self.gives_value {
                    code.extend(quote!(let #name = #made.ok_or(Stop)?;));
                } else if position == Position::Top {
                    code.extend(quote!(let Some(#name) = #made else { return Ok(()); };));
                } else {
                    let rest = self.statements(&statements[place + 1..], Position::Inner);
                    return quote!(#code if let Some(#name) = #made { #rest });
                }
                continue;
            }
            let is_last = self.ends(std::slice::from_ref(statement), Position::Inner);
            code.extend(self.statement(statement, is_last && position != Position::Inner));
            if is_last {
                break;
            }
        }
        code
    }

    /// Whether Rust sees that these statements never run on past their end.
    fn ends(&self, statements: &[Statement], position: Position) -> bool {
        let may_be_skipped = |statement: &Statement| {
            matches!(statement.kind, StatementKind::Make { result: Some(_), .. })
                && !self.gives_value
                && position != Position::Top
        };
        statements.iter().take_while(|statement| !may_be_skipped(statement)).any(|statement| {
            match &statement.kind {
                StatementKind::If { branches, otherwise: Some(otherwise) } => branches
                    .iter()
                    .map(|branch| &branch.value.1)
                    .chain([&otherwise.value])
                    .all(|body| self.ends(body, Position::Inner)),
                _ => always_ends(statement),
            }
        })
    }

    fn statement(&self, statement: &Statement, is_tail: bool) -> TokenStream {
        let code = match &statement.kind {
            StatementKind::If { branches, otherwise } => {
                self.branches(branches, otherwise.as_ref(), is_tail)
            }
            StatementKind::Repeat { times, body } => {
                let (times, turn) = (self.scope.expr(times), self.turn(statement, body));
                if self.ends(body, Position::Inner) {
                    quote!(if !turns(#times).is_empty() { #turn })
                } else {
                    quote!(for _ in turns(#times) { #turn })
                }
            }
            StatementKind::For { one, name, members, when, body } => {
                let (first, members) = self.members(members);
                let visit = if *one {
                    self.for_one(statement, *name, when.as_ref(), body)
                } else {
                    self.for_each(statement, *name, when.as_ref(), body)
                };
                if *one {
                    quote!(#first let members = #members; #visit)
                } else {
                    quote!(#first let mut members = #members; #visit)
                }
            }
            StatementKind::Return(_) | StatementKind::Prevent | StatementKind::Refuse(_) => {
                let result = self.result(&statement.kind);
                if is_tail { result } else { quote!(return #result;) }
            }
            kind => self.simple(kind),
        };
        match &statement.when {
            Some(when) => {
                let when = self.scope.expr(when);
                quote!(if #when { #code })
            }
            None => code,
        }
    }

    fn result(&self, kind: &StatementKind) -> TokenStream {
        match kind {
            StatementKind::Return(Some(value)) => self.scope.flow(value),
            StatementKind::Prevent => quote!(cx.prevent(happening)),
            StatementKind::Refuse(reason) => {
                let reason = self.scope.emitter.reason(*reason);
                quote!(cx.refuse(happening, #reason))
            }
            _ => quote!(Ok(())),
        }
    }

    fn branches(
        &self,
        branches: &[Stated<(Expr, Vec<Statement>)>],
        otherwise: Option<&Stated<Vec<Statement>>>,
        is_tail: bool,
    ) -> TokenStream {
        if branches.len() > 1 && repeats_a_test(branches.iter().map(|branch| &branch.value.0)) {
            self.scope.emitter.needs.lenience.set(true);
        }
        let position = if is_tail { Position::Tail } else { Position::Inner };
        let mut code = TokenStream::new();
        for (place, Stated { value: (condition, body), line }) in branches.iter().enumerate() {
            let (test, body) = (self.scope.expr(condition), self.statements(body, position));
            code.extend(match place {
                0 => quote!(if #test { #body }),
                _ if self.scope.can_fault(condition) => {
                    let (site, test) = (
                        self.scope.emitter.site(line),
                        self.scope.expr(condition).within(Binding::Comparison),
                    );
                    quote!(else if cx.tests_at(#site) && #test { #body })
                }
                _ => quote!(else if #test { #body }),
            });
        }
        let otherwise =
            otherwise.map(|otherwise| self.statements(&otherwise.value, position)).into_iter();
        quote!(#code #(else { #otherwise })*)
    }

    /// What must be worked out first, and the group.
    fn members(&self, members: &Members) -> (TokenStream, TokenStream) {
        self.scope.emitter.needs.groups.set(true);
        let mut first = TokenStream::new();
        let members = match members {
            Members::Targets => quote!(cx.targets(act)),
            Members::All => quote!(cx.living()),
            Members::Of(group, who) => {
                let (group, who) = (table::group(*group), self.argument(&mut first, "centre", who));
                quote!(cx.members(#group, #who))
            }
        };
        (first, members)
    }

    fn for_each(
        &self,
        statement: &Statement,
        name: LocalId,
        when: Option<&Expr>,
        body: &[Statement],
    ) -> TokenStream {
        let name = self.binding(name);
        let turn = match when {
            Some(when) => {
                let (step, when) = (self.turn(statement, &[]), self.scope.expr(when));
                let body = self.statements(body, Position::Inner);
                quote!(#step if #when { #body })
            }
            None => self.turn(statement, body),
        };
        let keyword = if when.is_none() && self.ends(body, Position::Inner) {
            quote!(if)
        } else {
            quote!(while)
        };
        quote!(#keyword let Some(#name) = cx.next(&mut members) { #turn })
    }

    fn for_one(
        &self,
        statement: &Statement,
        local: LocalId,
        when: Option<&Expr>,
        body: &[Statement],
    ) -> TokenStream {
        let name = &self.scope.locals[local.0];
        let passes = when.map_or(quote!(Ok(true)), |when| self.scope.flow(when));
        let turn = self.turn(statement, body);
        let used = |code: &TokenStream, binding: TokenStream| {
            if print::mentions(code, &name.to_string()) { binding } else { quote!(_) }
        };
        let (cx, tested, chosen) = (
            print::parameter("cx", &passes),
            used(&passes, quote!(#name)),
            used(&turn, self.binding(local)),
        );
        let pick = quote!(cx.one_of(members, |#cx, #tested| #passes)?);
        if chosen.to_string() == "_" {
            quote!(if #pick.is_some() { #turn })
        } else {
            quote!(if let Some(#chosen) = #pick { #turn })
        }
    }

    fn turn(&self, header: &Statement, body: &[Statement]) -> TokenStream {
        let (site, body) =
            (self.scope.emitter.site(&header.line), self.statements(body, Position::Inner));
        quote!(cx.step(#site)?; #body)
    }
}

/// Whether a one-line statement ends its function.
fn always_ends(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Return(_) | StatementKind::Prevent | StatementKind::Refuse(_) => {
            statement.when.is_none()
        }
        _ => false,
    }
}

/// Visits the statements that are written out: all but those after one that always ends.
fn for_each_reached(statements: &[Statement], visit: &mut dyn FnMut(&Statement)) -> bool {
    statements.iter().any(|statement| {
        visit(statement);
        match &statement.kind {
            StatementKind::If { branches, otherwise } => {
                let bodies = branches
                    .iter()
                    .map(|branch| &branch.value.1)
                    .chain(otherwise.iter().map(|it| &it.value));
                let ending = bodies.filter(|body| for_each_reached(body, visit)).count();
                ending > branches.len()
            }
            StatementKind::Repeat { body, .. } | StatementKind::For { body, .. } => {
                for_each_reached(body, visit);
                false
            }
            _ => always_ends(statement),
        }
    })
}
