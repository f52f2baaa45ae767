//! The blocks that put something off: `together` and `afterwards`.

use super::*;
use crate::syntax::ast;

impl Scope<'_> {
    pub(super) fn together(
        &mut self,
        body: &[ast::Statement],
        line: &Line,
    ) -> Option<StatementKind> {
        self.not_while_pricing(line)?;
        Some(StatementKind::Together(self.statements(body)))
    }

    pub(super) fn afterwards(
        &mut self,
        body: &[ast::Statement],
        line: &Line,
    ) -> Option<StatementKind> {
        self.not_while_pricing(line)?;
        (self.uses.changes_world, self.uses.caller) = (true, true);
        let outer = self.queued.replace((line.span, self.locals.next()));
        let body = self.statements(body);
        self.queued = outer;
        Some(StatementKind::Afterwards(body))
    }

    /// Succeeds unless this is in an `afterwards` block, which cannot do what `deed` says.
    pub(super) fn not_afterwards(&mut self, deed: &str, span: Span, hint: &str) -> Option<()> {
        let Some((header, _)) = self.queued else { return Some(()) };
        let error = Diagnostic::error(span, format!("an `afterwards` block cannot {deed}"));
        self.report.fail(error.label(header, "the block starts here").hint(hint))
    }

    /// Succeeds unless an `afterwards` block has only a copy of what a `set` would change.
    pub(super) fn not_a_copy(&mut self, place: &Place, span: Span) -> Option<()> {
        let what = match (place, self.queued) {
            (Place::Local(id), Some((_, own))) if *id < own => "outer `let` name",
            (Place::Kept(_), Some(_)) => "kept value",
            _ => return Some(()),
        };
        let deed = format!("`set` the {what} `{}`", self.quoted(span));
        let hint = "it reads the value as it was when the block was queued: move this line out of the block";
        self.not_afterwards(&deed, span, hint)
    }
}
