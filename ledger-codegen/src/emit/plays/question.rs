//! Steps that may wait at a question. Each is a closure, which an answer runs again.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::model::{Expectation, LocalId, Place, Play, Reply, Statement, StatementKind, StepKind};

/// The latest step that may be waiting, whose closure is the variable `step`.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    /// The name that it gives a value.
    result: Option<LocalId>,
}

pub(super) fn speaks_of_questions(play: &Play) -> bool {
    play.steps.iter().any(|step| {
        matches!(step.kind, StepKind::Answer(_) | StepKind::Expect(Expectation::Asks { .. }))
    })
}

impl Writer<'_, '_> {
    /// A step's code, as it stands in a play where questions can come up.
    pub(super) fn amid_questions(&mut self, kind: &StepKind, code: TokenStream) -> TokenStream {
        let result = match kind {
            StepKind::Expect(_) | StepKind::Answer(_) => return code,
            StepKind::Save
            | StepKind::Reload { .. }
            | StepKind::Statement(Statement {
                kind: StatementKind::Let(..) | StatementKind::Set(Place::Local(_), _),
                ..
            }) => {
                self.waiting = None;
                return quote!(play.expect_no_question(); #code);
            }
            StepKind::Make { name, .. } => Some(*name),
            StepKind::Statement(statement) => statement.result(),
            StepKind::Act(_)
            | StepKind::Land(_)
            | StepKind::Advance(_)
            | StepKind::Leave(_)
            | StepKind::Trade { .. }
            | StepKind::Restock(_) => None,
        };
        self.waiting = Some(Waiting { result });
        let name = result.map(|local| &self.scope().locals[local.0]);
        let (step, binding) =
            (closure(quote!(#code #name)), name.map(|name| quote!(let mut #name =)));
        quote!(#step #binding play.begin(world, step);)
    }

    pub(super) fn answer(&self, reply: &Reply) -> TokenStream {
        // With no step to wait, the answer is still given, so that the play fails and not the build.
        let idle = self.waiting.is_none().then(|| closure(TokenStream::new()));
        let result = self.waiting.and_then(|waiting| waiting.result);
        let name = result.map(|local| &self.scope().locals[local.0]).into_iter();
        let reply = match reply {
            Reply::Members(names) => quote!(Reply::Member(#(#names),*)),
            Reply::Entities(_) => self.reply(reply),
        };
        quote!(#idle #(#name =)* play.answer(world, step, #reply);)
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

fn closure(body: TokenStream) -> TokenStream {
    quote!(let step = move |play: &mut Run, world: &mut Stage<Catalog>| { #body };)
}
