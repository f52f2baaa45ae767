//! Positions, points and distances.

use super::*;
use crate::syntax::ast;

impl Scope<'_> {
    /// Succeeds if the catalog has the `space` line that `word` needs.
    pub fn needs_space(&mut self, word: &str, span: Span) -> Option<Space> {
        if self.catalog.space.is_some() || self.names.incomplete {
            return self.catalog.space;
        }
        let message = format!("`{word}` needs a `space` line, and the catalog has none");
        self.error(
            span,
            message,
            "give entities positions with `space 2` or `space 3`, on a line of its own",
        )
    }

    /// Succeeds if this place may read positions, as `word` does.
    pub(super) fn may_read_positions(&mut self, word: &str, span: Span) -> Option<()> {
        if self.context.reach == Reach::Live {
            let message =
                format!("{} cannot read positions: `{}`", self.context.what, self.quoted(span));
            let hint = "an aura follows them: put a modifier in an effect, and give that with `aura Effect to allies within 5`";
            return self.error(span, message, hint);
        }
        self.may_read(Reach::World, "positions", span)?;
        self.needs_space(word, span).map(drop)
    }

    pub(super) fn placing(
        &mut self,
        written: &[(ast::Expr, ast::Point)],
        span: Span,
    ) -> Option<StatementKind> {
        self.needs_space("place", span)?;
        let placings = written.iter().map(|(who, at)| self.entity(who).zip(self.point(at)));
        all(placings).map(StatementKind::Place)
    }

    /// It is known by now that the catalog has a space.
    pub(super) fn point(&mut self, written: &ast::Point) -> Option<Point> {
        if let Some(extra) = written.get(self.catalog.space?.dimensions()) {
            let message = "this is a third coordinate, but the catalog has `space 2`";
            return self.error(extra.span, message, "leave it out, or write `space 3`");
        }
        all(written.iter().map(|coordinate| self.number(coordinate)))
    }

    pub(super) fn spot(&mut self, written: &ast::Expr) -> Option<Spot> {
        match &written.kind {
            ast::ExprKind::Point(point) => self.point(point).map(Spot::Point),
            _ => self.entity(written).map(Spot::Entity),
        }
    }

    pub(super) fn distance(&mut self, arguments: &[ast::Expr], span: Span) -> Option<Expr> {
        self.may_read_positions("distance", span)?;
        let [from, to] = arguments else {
            let message = format!("`distance` takes 2 arguments, but is given {}", arguments.len());
            return self.error(
                span,
                message,
                "write `distance(who, other)` or `distance(who, (x, y))`",
            );
        };
        let (from, to) = (self.entity(from), self.spot(to));
        Some(Expr { kind: ExprKind::Distance(from?.into(), to?.into()), ty: Type::Number, span })
    }
}
