//! The statements that make entities, move them between piles and use them.

use quote::quote;

use super::expr::to_kept;
use super::form::Code;
use super::{Frame, Ops, names};
use crate::model::*;

impl Ops<'_, '_> {
    /// It gives `None` if it is skipped as too deep.
    pub(super) fn make(&mut self, making: &Making) -> Code {
        let (cause, subject) = (self.scope.cause(), self.scope.subject());
        match making.plain() {
            Some(archetype) => {
                Code::change("make", [cause, subject, self.scope.lowerer.names.code(archetype)])
            }
            None => Code::change("make_as", [cause, subject, self.making(making)]),
        }
    }

    /// The runtime's `Making`.
    pub fn making(&mut self, Making { made, into, at, with }: &Making) -> Code {
        let lowerer = self.scope.lowerer;
        let mut making = match made {
            Made::Archetype(archetype) => {
                Code::plain(quote!(Making::of), [lowerer.names.code(*archetype)])
            }
            Made::CopyOf(original) => {
                Code::plain(quote!(Making::copy_of), [self.argument("original", original)])
            }
            Made::OneHaving { having, new_only } => {
                let candidates = lowerer.candidates(having);
                let pick = Code::plain(quote!(Making::one_of), [candidates]);
                if *new_only { pick.method("new_only", []) } else { pick }
            }
        };
        if let Some((pile, of)) = into {
            making = making.method("into", [lowerer.names.code(*pile), self.argument("owner", of)]);
        }
        if let Some(at) = at {
            making = making.method("at", [self.point(at, "")]);
        }
        if with.is_empty() {
            return making;
        }
        let bases = with.iter().zip(1..).map(|((stat, base), number)| {
            Code::Tuple(vec![
                lowerer.names.code(*stat),
                self.argument(&format!("base_{number}"), base),
            ])
        });
        making.method("with", [Code::List(bases.collect())])
    }

    pub(super) fn move_to(
        &mut self,
        target: &Expr,
        into: Option<&Destination>,
        by: &Option<Expr>,
        tags: &Tagging,
    ) -> Code {
        let target = self.argument("target", target);
        let Some(Destination { pile, of, at, swapping }) = into else {
            return Code::change("move_out", [self.cause_of_move(by, tags), target]);
        };
        let (pile, of) = (self.scope.lowerer.names.code(*pile), self.argument("owner", of));
        let at = match at {
            At::Top | At::Bottom | At::Random => names::case("At", at),
            At::Place(place) => Code::plain(quote!(At::Place), [self.argument("place", place)]),
        };
        let function = if *swapping { "move_swapping" } else { "move_into" };
        Code::change(function, [self.cause_of_move(by, tags), target, pile, of, at])
    }

    /// A Move has its target's tags in place of the statement's.
    pub(super) fn cause_of_move(&mut self, by: &Option<Expr>, tags: &Tagging) -> Code {
        let cause = self.cause_by(by);
        let is_play = matches!(self.scope.frame, Frame::Play);
        self.tagged(if is_play { cause } else { cause.method("without_tags", []) }, tags)
    }

    /// The values after the `with` of a `use`.
    pub fn named_arguments(&mut self, with: &NamedArguments) -> Code {
        let given = with.iter().zip(1..).map(|((name, value), number)| {
            let kept = to_kept(value.ty, self.argument(&format!("argument_{number}"), value));
            Code::Tuple(vec![Code::word(name), names::case("ValueType", value.ty), kept])
        });
        Code::List(given.collect())
    }
}
