//! One-line statements.

use proc_macro2::TokenStream;
use quote::quote;

use super::block::Body;
use super::expr::to_kept;
use super::{names, table};
use crate::model::*;

impl Body<'_> {
    pub(super) fn simple(&self, kind: &StatementKind) -> TokenStream {
        let mut first = TokenStream::new();
        let (call, result) = self.call(kind, &mut first);
        let result = result.map(|local| self.binding(local)).into_iter();
        quote!(#first #(let #result =)* #call;)
    }

    pub(super) fn make(&self, archetype: ArchetypeId) -> TokenStream {
        let (cause, maker, archetype) =
            (self.scope.cause(), self.scope.subject(), self.scope.emitter.archetype(archetype));
        quote!(cx.make(#cause, #maker, #archetype))
    }

    /// An argument of a method of `cx`. One that itself takes `cx` is worked out in `first`.
    pub(super) fn argument(&self, first: &mut TokenStream, name: &str, expr: &Expr) -> TokenStream {
        let code = self.scope.expr(expr);
        if !code.takes_context {
            return quote!(#code);
        }
        let name = self.scope.variables.passing(name);
        first.extend(quote!(let #name = #code;));
        quote!(#name)
    }

    /// The call that a statement comes to, and the local that keeps its result.
    fn call(
        &self,
        kind: &StatementKind,
        first: &mut TokenStream,
    ) -> (TokenStream, Option<LocalId>) {
        let (emitter, cause) = (self.scope.emitter, self.scope.cause());
        let mut argument = |name: &str, expr: &Expr| self.argument(first, name, expr);
        let call = match kind {
            StatementKind::Change { change, amount, target, by, tags, result } => {
                let (amount, target) = (argument("amount", amount), argument("target", target));
                let cause = self.cause_by(by.as_ref().map(|by| argument("by", by)), tags);
                let (method, about) = match *change {
                    Change::Deal => ("deal", None),
                    Change::Heal => ("heal", None),
                    Change::Gain(pool) => ("gain", Some(emitter.pool(pool))),
                    Change::Lose(pool) => ("lose", Some(emitter.pool(pool))),
                    Change::Raise(event) => ("raise", Some(emitter.event(event))),
                };
                let (method, about) = (names::plain(method), about.into_iter());
                return (quote!(cx.#method(#cause, #(#about,)* #target, #amount)), *result);
            }
            StatementKind::Apply { effect: id, target, by, duration, stacks, with, .. } => {
                let (effect, target) = (emitter.effect(*id), argument("target", target));
                let cause = self.cause_by(by.as_ref().map(|by| argument("by", by)), &[]);
                let duration =
                    duration.as_ref().map(|duration| argument("duration", duration)).into_iter();
                let stacks = stacks.as_ref().map(|stacks| argument("stacks", stacks)).into_iter();
                let with = with_calls(with, |index| emitter.effect_slot(*id, index), argument);
                quote!(cx.apply(#cause, #target, Dose::of(#effect) #(.lasting(#duration))* #(.stacks(#stacks))* #with))
            }
            StatementKind::RemoveSelf { stacks: None } => quote!(cx.remove_self(#cause, me)),
            StatementKind::RemoveSelf { stacks: Some(stacks) } => {
                let stacks = argument("stacks", stacks);
                quote!(cx.remove_own_stacks(#cause, me, #stacks))
            }
            StatementKind::Remove { effect, target, stacks } => {
                let stacks = stacks.as_ref().map(|stacks| argument("stacks", stacks));
                let (effect, target) = (emitter.effect(*effect), argument("target", target));
                match stacks {
                    Some(stacks) => quote!(cx.remove_stacks(#cause, #effect, #target, #stacks)),
                    None => quote!(cx.remove(#cause, #effect, #target)),
                }
            }
            StatementKind::RemoveHaving { having, target, up_to } => {
                let (target, test) =
                    (argument("target", target), emitter.having(having, &quote!(tags)));
                let up_to = table::option(up_to.as_ref().map(|most| argument("most", most)));
                quote!(cx.remove_having(#cause, #target, #up_to, |tags| #test))
            }
            StatementKind::Trigger { ability, target, with } => {
                let slot = |index| match ability.kind {
                    ExprKind::AbilityName(Some(id)) => emitter.ability_slot(id, index),
                    _ => unreachable!("`with` needs the ability's name"),
                };
                let (actor, triggered, target) = (
                    self.scope.subject(),
                    argument("triggered", ability),
                    argument("target", target),
                );
                let with = with_calls(with, slot, argument);
                quote!(cx.trigger(#actor, #triggered, #target, Arguments::none() #with))
            }
            StatementKind::Interrupt(target) => {
                let target = argument("target", target);
                quote!(cx.interrupt(#cause, #target))
            }
            StatementKind::Reset(ability, target) => {
                on("reset", &[argument("target", target), emitter.ability(*ability)])
            }
            StatementKind::Restart(ability, target) => {
                on("restart", &[argument("target", target), emitter.ability(*ability)])
            }
            StatementKind::HastenCooldown { ability, target, by } => on(
                "hasten",
                &[argument("target", target), emitter.ability(*ability), argument("by", by)],
            ),
            StatementKind::HastenRefill { pool, target, by } => on(
                "hasten_refill",
                &[argument("target", target), emitter.pool(*pool), argument("by", by)],
            ),
            StatementKind::Make { archetype, .. } => self.make(*archetype),
            StatementKind::Revive { target, life } => {
                on("revive", &[argument("target", target), argument("life", life)])
            }
            StatementKind::Draw(draw, who) => {
                on("draw", &[emitter.draw(*draw), argument("target", who)])
            }
            StatementKind::Let(local, value) => {
                let value = self.scope.expr(value);
                return (quote!(#value), Some(*local));
            }
            StatementKind::Set(place, value) => self.set(place, value, first),
            StatementKind::Call(routine, arguments) => {
                let call = self.scope.call(*routine, arguments);
                quote!(#call?)
            }
            StatementKind::Scale(factor) => {
                on("scale", &[quote!(happening), argument("factor", factor)])
            }
            StatementKind::Reduce(flat) => {
                on("reduce", &[quote!(happening), argument("flat", flat)])
            }
            StatementKind::Add(flat) => on("add", &[quote!(happening), argument("flat", flat)]),
            StatementKind::Tag(tags) => {
                let tags = tags.iter().map(|tag| emitter.tag(*tag));
                quote!(#(happening.tag(#tags));*)
            }
            _ => unreachable!("a block's own statement, or a play's"),
        };
        (call, None)
    }

    fn set(&self, place: &Place, value: &Expr, first: &mut TokenStream) -> TokenStream {
        let emitter = self.scope.emitter;
        let mut argument = |name: &str, expr: &Expr| self.argument(first, name, expr);
        let (method, mut arguments) = match place {
            Place::Local(local) => {
                let (local, value) = (&self.scope.locals[local.0], self.scope.expr(value));
                return quote!(#local.set(#value));
            }
            Place::Count => {
                let count = self.scope.expr(value);
                return quote!(happening.set_count(#count));
            }
            Place::Kept(index) => {
                let (slot, code) = (self.scope.slot(*index, true), self.scope.expr(value));
                let code = if code.takes_context {
                    super::expr::Code::tight(argument("value", value))
                } else {
                    code
                };
                return on("set_value", &[quote!(me), quote!(#slot), to_kept(value.ty, &code)]);
            }
            Place::Amount => ("set_amount", vec![quote!(happening)]),
            Place::StatBase(who, stat) => {
                ("set_base", vec![argument("target", who), emitter.stat(*stat)])
            }
            Place::Pool(who, pool) => {
                ("set_pool", vec![argument("target", who), emitter.pool(*pool)])
            }
            Place::Team(who) => ("set_team", vec![argument("target", who)]),
            Place::DrawCount(who, draw) => {
                ("set_draw_count", vec![argument("target", who), emitter.draw(*draw)])
            }
            Place::Xp(who) => ("set_xp", vec![argument("target", who)]),
        };
        arguments.push(argument("value", value));
        on(method, &arguments)
    }

    fn cause_by(&self, by: Option<TokenStream>, tags: &[TagId]) -> TokenStream {
        let (cause, by) = (self.scope.cause(), by.into_iter());
        let tags = tags.iter().map(|tag| self.scope.emitter.tag(*tag));
        quote!(#cause #(.by(#by))* #(.tagged(#tags))*)
    }
}

/// A call of a method of `cx`.
fn on(method: &str, arguments: &[TokenStream]) -> TokenStream {
    let method = names::plain(method);
    quote!(cx.#method(#(#arguments),*))
}

fn with_calls(
    with: &Arguments,
    slot: impl Fn(usize) -> TokenStream,
    mut argument: impl FnMut(&str, &Expr) -> TokenStream,
) -> TokenStream {
    let calls = with.iter().map(|(index, value)| {
        let (slot, value) = (slot(*index), argument(&format!("argument_{}", index + 1), value));
        quote!(.with(#slot, #value))
    });
    calls.collect()
}
