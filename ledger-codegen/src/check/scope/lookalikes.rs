//! The lines that read as calls, such as `kill (who)`, and are none where nothing has that name.

use super::calls::CALLED;
use super::*;
use crate::symbols::Kind;
use crate::syntax::ast::{self, Name, StatementKind as Written};

impl Scope<'_> {
    pub(super) fn statement_like_a_call(
        &self,
        name: &Name,
        arguments: &[ast::Expr],
    ) -> Option<Written> {
        let [value] = arguments else { return None };
        let value = value.clone();
        Some(match name.text.as_str() {
            text if self.may_be_declared(text, &[Kind::Routine]) => return None,
            "kill" => Written::Kill { target: value, by: None, tags: ast::Tagging::default() },
            "leave" => Written::Leave(value),
            "restock" => Written::Restock(value),
            "unplace" => Written::Unplace(value),
            "act" | "use" => acting(name.text == "use", value),
            _ => return None,
        })
    }

    /// The `act (ability)` or `use (thing)` after a `let`.
    pub(super) fn act_like_a_call(&self, written: &ast::Expr) -> Option<Written> {
        let act = || Some(acting(false, self.after_keyword("act", written)?));
        act().or_else(|| Some(acting(true, self.after_keyword("use", written)?)))
    }

    /// The value of a `range (e)` line.
    pub fn range_like_a_call<'w>(&self, written: &'w ast::Statement) -> Option<&'w ast::Expr> {
        let Written::Call(name, arguments) = &written.kind else { return None };
        let [range] = &arguments[..] else { return None };
        let is_range = name.text == "range" && written.when.is_none();
        (is_range && !self.may_be_declared("range", &[Kind::Routine])).then_some(range)
    }

    /// The value in `keyword (value).more`, which reads as a call and what follows that.
    pub(super) fn after_keyword(&self, keyword: &str, written: &ast::Expr) -> Option<ast::Expr> {
        let mut whole = written.clone();
        let mut root = &mut whole;
        while matches!(root.kind, ast::ExprKind::Path(..) | ast::ExprKind::PileMember(..)) {
            let (ast::ExprKind::Path(inner, _) | ast::ExprKind::PileMember(inner, ..)) =
                &mut root.kind
            else {
                return None;
            };
            root = inner;
        }
        let ast::ExprKind::Call(name, arguments) = &root.kind else { return None };
        let [value] = &arguments[..] else { return None };
        if name.text != keyword
            || self.may_be_declared(keyword, &CALLED)
            || self.may_be_declared(keyword, &[Kind::Pile])
        {
            return None;
        }
        *root = value.clone();
        Some(whole)
    }

    /// The value of a `strongest -e` line, which reads as a modifier.
    pub fn strongest_like_a_modifier(&self, written: &ast::Modifier) -> Option<ast::Expr> {
        let ast::Modifier {
            stat,
            operator: Operator::Subtract,
            value,
            having: None,
            strongest: None,
            when: None,
        } = written
        else {
            return None;
        };
        (stat.text == "strongest" && !self.may_be_declared("strongest", &[Kind::Stat]))
            .then(|| with_sign(value))
    }
}

fn acting(uses: bool, what: ast::Expr) -> Written {
    Written::Act { uses, what, targets: Vec::new(), with: Vec::new() }
}

/// The expression as it reads with a minus sign before its first operand.
fn with_sign(written: &ast::Expr) -> ast::Expr {
    let kind = match &written.kind {
        ast::ExprKind::Binary(operator, left, right) => {
            ast::ExprKind::Binary(*operator, with_sign(left).into(), right.clone())
        }
        _ => ast::ExprKind::Negate(written.clone().into()),
    };
    ast::Expr { kind, span: written.span }
}
