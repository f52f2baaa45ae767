//! Steps that may wait at a question. Each is a closure, which an answer runs again.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::model::{Expectation, Place, Play, Reply, Statement, StatementKind, StepKind};

pub(super) fn speaks_of_questions(play: &Play) -> bool {
    play.all_steps().iter().any(|step| {
        matches!(step.kind, StepKind::Answer(_) | StepKind::Expect(Expectation::Asks { .. }))
    })
}

impl Writer<'_, '_> {
    /// A step's code, as it stands in a play where questions can come up.
    pub(super) fn amid_questions(&mut self, kind: &StepKind, code: TokenStream) -> TokenStream {
        let result = match kind {
            StepKind::Expect(_) | StepKind::Report(..) | StepKind::Answer(_) => return code,
            // Opening a block already expects no question.
            StepKind::If(_)
            | StepKind::Else(_)
            | StepKind::Loop(_)
            | StepKind::RepeatUntil { .. } => return code,
            StepKind::Save
            | StepKind::Reload { .. }
            | StepKind::Statement(Statement {
                kind: StatementKind::Let(..) | StatementKind::Set(Place::Local(_), _),
                ..
            }) => {
                self.pending = None;
                return quote!(play.expect_no_question(); #code);
            }
            StepKind::Make { name, .. } => *name,
            StepKind::Statement(statement) => statement.result(),
            StepKind::Act(_)
            | StepKind::Land(_)
            | StepKind::Advance(_)
            | StepKind::AdvanceUntil { .. }
            | StepKind::Try(_)
            | StepKind::Leave(_)
            | StepKind::Trade { .. }
            | StepKind::Restock(_) => None,
        };
        self.pending = result;
        let name = result.map(|local| &self.scope().locals[local.0]);
        let binding = name.map(|name| quote!(let mut #name =));
        quote!(#binding play.begin(world, move |play, world| { #code #name });)
    }

    pub(super) fn answer(&self, reply: &Reply) -> TokenStream {
        let name = self.pending.map(|local| &self.scope().locals[local.0]);
        let reply = match reply {
            Reply::Members(names) => quote!(Reply::Member(#(#names),*)),
            Reply::Entities(_) => self.reply(reply),
        };
        match name {
            Some(name) => quote!(#name = play.answer_for(world, #reply).unwrap_or(#name);),
            None => quote!(play.answer(world, #reply);),
        }
    }

    pub(super) fn reply(&self, reply: &Reply) -> TokenStream {
        match reply {
            Reply::Members(names) => quote!(Reply::Members(&[#(#names),*])),
            Reply::Entities(entities) => {
                let entities = entities.iter().map(|entity| self.scope().expr(entity));
                quote!(Reply::Entities(&[#(#entities),*]))
            }
        }
    }
}
