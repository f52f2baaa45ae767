//! The blocks that put something off: `together` and `afterwards`.

use std::collections::HashMap;

use proc_macro2::Ident;
use quote::quote;

use super::form::{Code, Op};
use super::names::plain;
use super::{Frame, Ops, Scope};
use crate::model::*;

/// A value of an instance that may change, or go, before a queued block runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Own {
    Parameter(usize),
    Kept(usize),
    Stacks,
    /// Its source, as the default `by`.
    By,
}

impl<'a> Ops<'_, 'a> {
    pub(super) fn together(&mut self, body: &'a [Statement]) {
        let [start, end] =
            ["start_together", "end_together"].map(|it| Op::Do(Code::change(it, [])));
        self.ops.extend([start, Op::Block(self.list(body, false)), end]);
    }

    pub(super) fn afterwards(&mut self, body: &'a [Statement]) {
        let (mut scope, mut ops) = (self.scope.clone(), Vec::new());
        // A block inside another has that one's copies.
        if scope.copies.is_none() {
            let mut copies = HashMap::new();
            for (own, name, expr) in self.scope.own_values_in(body) {
                copies.entry(own).or_insert_with(|| {
                    let (name, value) = (scope.variables.fresh(name), self.scope.expr(expr));
                    ops.push(Op::Let { name: name.clone(), is_set: false, value });
                    name
                });
            }
            if matches!(scope.frame, Frame::Held(effect) if !effect.worn) {
                let (name, value) =
                    (scope.variables.fresh("by"), Code::word(quote!(world.source(me))));
                ops.push(Op::Let { name: name.clone(), is_set: false, value });
                copies.insert(Own::By, name);
            }
            scope.copies = Some(copies);
        }
        ops.extend(scope.lent().map(|name| {
            let value = Code::word(&name).method("kept", [Code::word(quote!(world))]);
            Op::Let { name, is_set: false, value }
        }));
        ops.push(Op::Afterwards(scope.subject(), scope.body(body)));
        match ops.len() {
            1 => self.ops.extend(ops),
            _ => self.ops.push(Op::Block(ops)),
        }
    }
}

impl<'a> Scope<'a> {
    /// The name of the copy that an `afterwards` block reads in place of this.
    pub(super) fn copy_of(&self, expr: &Expr) -> Option<&Ident> {
        self.copies.as_ref()?.get(&self.own(expr)?.0)
    }

    /// A reference to the act or the happening, of which an `afterwards` block has a copy.
    pub(super) fn borrowed(&self) -> Code {
        let name = self.lent();
        Code::Word(if self.copies.is_some() { quote!(&#name) } else { quote!(#name) })
    }

    /// The parameter that this function has only by reference.
    fn lent(&self) -> Option<Ident> {
        match self.frame {
            Frame::Act(_) | Frame::Hit(_) => Some(plain("act")),
            Frame::Rule(_, kind) => Some(plain(kind.variable())),
            _ => None,
        }
    }

    fn own_values_in<'b>(&self, body: &'b [Statement]) -> Vec<(Own, &'a str, &'b Expr)> {
        let mut found = Vec::new();
        for statement in body {
            statement.walk(&mut |inner| {
                inner.for_each_expr(&mut |expr| {
                    found.extend(self.own(expr).map(|(own, name)| (own, name, expr)));
                });
            });
        }
        found
    }

    fn own(&self, expr: &Expr) -> Option<(Own, &'a str)> {
        let (Frame::Held(effect) | Frame::Rule(effect, _)) = self.frame else { return None };
        match expr.kind {
            ExprKind::Parameter(index) => {
                Some((Own::Parameter(index), &effect.parameters[index].name))
            }
            ExprKind::Kept(index) => Some((Own::Kept(index), &effect.keeps[index].name)),
            ExprKind::Stacks => Some((Own::Stacks, "stacks")),
            _ => None,
        }
    }
}
