//! Walking the expressions and statements of a model.

use super::*;

impl Expr {
    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Read(inner, _)
            | ExprKind::GroupCount(Members::Of(_, inner))
            | ExprKind::Not(inner)
            | ExprKind::Negate(inner)
            | ExprKind::Table(_, inner) => inner.walk(visit),
            ExprKind::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            ExprKind::If { condition, then, otherwise } => {
                [condition, then, otherwise].into_iter().for_each(|part| part.walk(visit));
            }
            ExprKind::Function(_, arguments)
            | ExprKind::Formula(_, arguments)
            | ExprKind::Routine(_, arguments) => {
                arguments.iter().for_each(|argument| argument.walk(visit));
            }
            _ => {}
        }
    }

    /// Whether `test` holds for this expression or for any inside it.
    pub fn any(&self, mut test: impl FnMut(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |expr| found = found || test(expr));
        found
    }
}

impl Block {
    /// Calls `visit` on each statement, nested ones included, top to bottom.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        self.statements.iter().for_each(|statement| statement.walk(visit));
    }
}

impl Statement {
    /// Calls `visit` on this statement and on each one under it, top to bottom.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        visit(self);
        match &self.kind {
            StatementKind::If { branches, otherwise } => {
                let taken = branches.iter().flat_map(|branch| &branch.value.1);
                let rest = otherwise.iter().flat_map(|branch| &branch.value);
                taken.chain(rest).for_each(|statement| statement.walk(visit));
            }
            StatementKind::Repeat { body, .. } | StatementKind::For { body, .. } => {
                body.iter().for_each(|statement| statement.walk(visit));
            }
            _ => {}
        }
    }
}
