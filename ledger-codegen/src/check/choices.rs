//! The members of choices, with those that `extend choice` adds.

use super::names::Named;
use super::{Checker, limits};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::symbols::Kind;
use crate::syntax::ast::{self, ItemKind};

impl Checker<'_> {
    pub(super) fn add_member(&mut self, index: usize, owner: Span, name: &ast::Name) {
        let choice = &mut self.catalog.choices[index];
        let member = choice.members.len();
        choice.members.push(name.text.clone());
        choice.old_names.push(None);
        if member == limits::DECLARATIONS {
            self.report.add(limits::exceeded(name.span, "a choice", member, "members"));
        }
        self.declare_part(
            name,
            Named { kind: Kind::Member, index, member, span: name.span },
            owner,
        );
    }

    pub(super) fn extend_choices(&mut self) {
        for item in self.reading.items() {
            let ItemKind::ExtendChoice(name, members) = &item.kind else { continue };
            let choice = self.resolver().declared(name, Kind::Choice);
            let is_from_row = self.sources.row(item.span).is_some();
            for ast::Declared { name, .. } in members {
                let has = self.names.find(&name.text, Kind::Member);
                match (choice, has) {
                    (Some(choice), Some(has)) if is_from_row && has.index == choice.index => {
                        self.report.refer(name.span, has.span);
                    }
                    (Some(choice), _) => self.add_member(choice.index, choice.span, name),
                    (None, _) => self.doubt(std::slice::from_ref(name)),
                }
            }
        }
        for choice in self.catalog.choices.iter().filter(|it| it.members.is_empty()) {
            if !self.names.is_in_doubt(&choice.head.name) {
                let message = format!("the choice `{}` has no members", choice.head.name);
                let error = Diagnostic::error(choice.head.line.span, message);
                self.report.add(error.hint("list them after `=`, or under an `extend choice`"));
            }
        }
    }
}
