//! `let` names, loop names, a play's entities, and the parameters of formulas and routines.

use std::collections::HashMap;

use super::*;
use crate::symbols::{Definition, Kind};
use crate::syntax::ast;

#[derive(Default)]
pub struct Locals {
    all: Vec<Binding>,
    /// For each name, those that are in force, innermost last.
    visible: HashMap<String, Vec<LocalId>>,
    /// Those in force, in the order they were bound.
    open: Vec<LocalId>,
    /// The latest line that was checked.
    reached: Span,
}

pub struct Binding {
    pub name: ast::Name,
    pub kind: Kind,
    /// `None` after an error.
    pub ty: Option<Type>,
}

impl Locals {
    pub fn find(&self, name: &str) -> Option<(LocalId, &Binding)> {
        let id = *self.visible.get(name)?.last()?;
        Some((id, &self.all[id.0]))
    }

    pub fn binding(&self, id: LocalId) -> &Binding {
        &self.all[id.0]
    }

    pub fn in_force(&self) -> impl Iterator<Item = &Binding> {
        self.open.iter().map(|id| &self.all[id.0])
    }

    /// A `let` or loop name whose block has ended.
    pub fn lapsed(&self, name: &str) -> bool {
        self.visible.get(name).is_some_and(Vec::is_empty)
    }

    /// The id that the next to be bound will have.
    pub fn next(&self) -> LocalId {
        LocalId(self.all.len())
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The name that was bound last.
    pub fn latest(&self) -> Option<LocalId> {
        self.all.len().checked_sub(1).map(LocalId)
    }

    /// Puts a name in force, also one that has ended.
    pub fn reopen(&mut self, id: LocalId) {
        self.visible.entry(self.all[id.0].name.text.clone()).or_default().push(id);
        self.open.push(id);
    }
}

impl Scope<'_> {
    pub fn bind(&mut self, name: &ast::Name, kind: Kind, ty: Option<Type>) -> LocalId {
        let hides = self.hides_a_declaration(name, kind) || self.hides_a_value(name, kind);
        self.push(name, kind, ty.filter(|_| !hides))
    }

    /// Binds a parameter of a formula or routine.
    pub fn bind_parameter(&mut self, name: &ast::Name, ty: Type) {
        if let Some((_, first)) = self.locals.find(&name.text) {
            let error = Diagnostic::error(
                name.span,
                format!("there are two parameters named `{}`", name.text),
            );
            self.report.add(error.label(first.name.span, "the first is here"));
        }
        // A formula reads no entity, so its parameters may well be named after stats.
        match self.context.owner {
            Owner::Nobody => self.push(name, Kind::Parameter, Some(ty)),
            _ => self.bind(name, Kind::Parameter, Some(ty)),
        };
    }

    /// Reports a name that would hide a declared one.
    pub fn hides_a_declaration(&mut self, name: &ast::Name, kind: Kind) -> bool {
        let Some(declared) = self.names.shared.get(&name.text) else { return false };
        self.report_hiding(name, kind, declared.kind, declared.span);
        true
    }

    /// Notes that the text up to here has been checked.
    pub fn reach(&mut self, span: Span) {
        self.locals.reached = span;
    }

    /// Ends the names that were bound since there were `depth` in force.
    pub fn close(&mut self, depth: usize) {
        let Locals { all, visible, open, reached } = &mut self.locals;
        for id in open.drain(depth..) {
            let Binding { name, kind, .. } = &all[id.0];
            visible.get_mut(&name.text).and_then(Vec::pop);
            let follows = reached.file == name.span.file && reached.end > name.span.end;
            let extent = if follows { name.span.to(*reached) } else { name.span };
            self.report.define(Definition::new(name, *kind, extent));
        }
    }

    /// Ends every name, and gives them all.
    pub fn finish(&mut self) -> Vec<Local> {
        self.close(0);
        let all = std::mem::take(&mut self.locals).all.into_iter();
        all.map(|each| Local { name: each.name.text, ty: each.ty.unwrap_or(Type::Number) })
            .collect()
    }

    fn push(&mut self, name: &ast::Name, kind: Kind, ty: Option<Type>) -> LocalId {
        let id = self.locals.next();
        self.locals.all.push(Binding { name: name.clone(), kind, ty });
        self.locals.reopen(id);
        id
    }

    fn hides_a_value(&mut self, name: &ast::Name, kind: Kind) -> bool {
        let entity = self.locals.find(&name.text).filter(|(_, hidden)| hidden.kind == Kind::Entity);
        let entity = entity.map(|(_, hidden)| (Kind::Entity, hidden.name.span));
        let hidden = entity
            .or_else(|| self.own_value(&name.text).map(|(kind, _, value)| (kind, value.span)));
        hidden.inspect(|&(hidden, span)| self.report_hiding(name, kind, hidden, span)).is_some()
    }

    fn report_hiding(&mut self, name: &ast::Name, kind: Kind, hidden: Kind, declared: Span) {
        let text = &name.text;
        let message = format!(
            "`{text}` is already {}, and {} may not hide it",
            hidden.described(),
            kind.described()
        );
        let hint = match (kind, hidden) {
            (Kind::Local, Kind::Kept) => {
                format!("choose another name, or change the kept value with `set {text} = …`")
            }
            _ => "choose another name".to_owned(),
        };
        self.report
            .add(Diagnostic::error(name.span, message).label(declared, "declared here").hint(hint));
    }
}
