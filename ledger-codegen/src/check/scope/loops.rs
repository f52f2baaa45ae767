//! Loops, and questions.

use super::*;
use crate::symbols::Kind;
use crate::syntax::ast::{self, Name, StatementKind as Written};

impl Scope<'_> {
    pub(super) fn looping(&mut self, written: &ast::Statement) -> Option<StatementKind> {
        self.not_while_pricing(&written.line)?;
        if let Written::Repeat { times, body } = &written.kind {
            let (times, body) = (self.number(times), self.statements(body));
            return Some(StatementKind::Repeat { times: times?, body });
        }
        let (Written::For { name, group, when, body, .. }
        | Written::Ask { name, group, when, body, .. }) = &written.kind
        else {
            return None;
        };
        let members = self.members(group, group.name.span);
        let depth = self.locals.depth();
        let name = self.bind(name, Kind::LoopName, Some(Type::Entity));
        let (when, body) = (optional(when, |when| self.condition(when)), self.statements(body));
        let kind = if let Written::For { one, sorting, up_to, .. } = &written.kind {
            self.uses.dice |= *one || matches!(sorting, Some(Sorting::Shuffled));
            let sorting = optional(sorting, |sorting| self.sorting(sorting));
            let up_to =
                optional(up_to, |most| self.of_whole_loop(most, Type::Number, "up to", name));
            let found = members.zip(when).zip(sorting.zip(up_to));
            found.map(|((members, when), (sorting, up_to))| StatementKind::For {
                one: *one,
                name,
                members,
                sorting,
                up_to,
                when,
                body,
            })
        } else if let Written::Ask { how_many, by, .. } = &written.kind {
            let how_many = optional(how_many, |how_many| self.how_many(how_many, name));
            let by = optional(by, |by| self.of_whole_loop(by, Type::Entity, "by", name));
            let found = members.zip(when).zip(how_many.zip(self.question(by)));
            found.map(|((members, when), (how_many, question))| StatementKind::Ask {
                name,
                members,
                how_many,
                question,
                when,
                body,
            })
        } else {
            None
        };
        self.close(depth);
        kind
    }

    /// `ask Choice`, whose `let` gives it its name.
    pub(super) fn ask_choice(
        &mut self,
        choice: &Name,
        by: &Option<ast::Expr>,
        span: Span,
    ) -> Option<StatementKind> {
        if self.context.owner == Owner::Play {
            let hint = "a play answers the questions of its catalog, with `answer`";
            return self.error(span, "`ask` can be used only in a catalog", hint);
        }
        let (choice, by) = (self.resolve(choice), optional(by, |by| self.entity(by)));
        Some(StatementKind::AskChoice {
            choice: choice?,
            question: self.question(by)?,
            result: None,
        })
    }

    fn question(&mut self, by: Option<Option<Expr>>) -> Option<Question> {
        // A routine that asks can stop a call, so it is kept out of expressions and of pricing.
        (self.uses.changes_world, self.uses.caller, self.report.has_questions) = (true, true, true);
        let declaration = match self.context.owner {
            Owner::Ability(id) => &self.catalog[id].head.name,
            Owner::Effect(id) => &self.catalog[id].head.name,
            Owner::Routine | Owner::Entry | Owner::Nobody | Owner::Entity | Owner::Play => {
                &self.declaration
            }
        };
        Some(Question { declaration: declaration.clone(), by: by? })
    }

    fn sorting(&mut self, written: &Sorting<ast::Expr>) -> Option<Sorting> {
        match written {
            Sorting::Lowest(key) => self.quantity(key).map(Sorting::Lowest),
            Sorting::Highest(key) => self.quantity(key).map(Sorting::Highest),
            Sorting::Shuffled => Some(Sorting::Shuffled),
        }
    }

    fn how_many(&mut self, written: &HowMany<ast::Expr>, name: LocalId) -> Option<HowMany> {
        match written {
            HowMany::Exactly(count) => {
                self.of_whole_loop(count, Type::Number, "exactly", name).map(HowMany::Exactly)
            }
            HowMany::UpTo(most) => {
                self.of_whole_loop(most, Type::Number, "up to", name).map(HowMany::UpTo)
            }
        }
    }

    /// A clause that is worked out once, and not for each member.
    fn of_whole_loop(
        &mut self,
        written: &ast::Expr,
        ty: Type,
        clause: &str,
        name: LocalId,
    ) -> Option<Expr> {
        let value = self.typed(written, ty)?;
        if !value.any(|part| matches!(part.kind, ExprKind::Local(read) if read == name)) {
            return Some(value);
        }
        let message = format!("`{clause}` cannot read `{}`", self.locals.binding(name).name.text);
        self.error(value.span, message, "it is worked out once, for the whole group")
    }
}
