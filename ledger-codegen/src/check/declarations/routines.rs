//! Routines.

use super::*;
use crate::check::limits;
use crate::check::scope::Owner;
use crate::check::settle::{Calls, Node};
use crate::symbols::Kind;

impl Checker<'_> {
    pub fn check_routines(&mut self) {
        self.settle((0..self.catalog.routines.len()).map(RoutineId).map(Node::Routine));
    }

    pub(in crate::check) fn routine(&mut self, id: RoutineId) -> Option<Calls> {
        let (parameters, written) = self.written.routines[id.0];
        let extended = self.written.block(Kind::Routine, id.0);
        self.limit_parameters(
            parameters.get(limits::PARAMETERS).map(|extra| extra.name.span),
            "a routine",
        )?;
        let mut scope = self.scope(Context::of(Owner::Routine, "a routine"));
        scope.declaration.clone_from(&extended.name.text);
        for parameter in parameters {
            scope.bind_parameter(&parameter.name, parameter.ty);
        }
        let body = scope.block(written.iter().chain(extended.statements()));
        let (uses, returned) = (scope.uses, scope.returned);
        if uses.failed || extended.broken {
            return None;
        }
        let head = self.catalog[id].head.clone();
        if let Some((Some(_), span)) = returned
            && !always_returns(&body.statements)
        {
            let message = format!("`{}` can reach its end without a `return`", head.name);
            let error = Diagnostic::error(head.line.span, message)
                .label(span, "this gives a value, so every path must");
            return self
                .report
                .fail(error.hint("end the routine with a `return` that has no `when`"));
        }
        let calls = self.limit_calls(uses.calls, &head, Kind::Routine)?;
        self.catalog[id] = Routine {
            head,
            parameter_count: parameters.len(),
            returns: returned.and_then(|(ty, _)| ty),
            body,
            changes_world: uses.changes_world,
            uses_dice: uses.dice,
            uses_caller: uses.caller,
        };
        Some(calls)
    }
}

fn always_returns(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StatementKind::Return(_) => statement.when.is_none(),
        StatementKind::If { branches, otherwise: Some(otherwise) } => {
            always_returns(&otherwise.value)
                && branches.iter().all(|branch| always_returns(&branch.value.1))
        }
        StatementKind::Together(body) => always_returns(body),
        _ => false,
    })
}
