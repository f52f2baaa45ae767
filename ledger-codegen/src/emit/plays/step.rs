//! The steps of a play that are no expectations.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Writer;
use crate::emit::code;
use crate::lower::form::Code;
use crate::lower::{Ops, integer, names};
use crate::model::{Act, ArchetypeId, Deed, ExprKind, StepKind, Type};

impl<'a> Writer<'_, 'a> {
    /// Its code, and after a `reload`, what starts the rest of the play.
    pub(super) fn step(&mut self, kind: &'a StepKind) -> (TokenStream, Option<TokenStream>) {
        let scope = &self.scopes[self.catalog][0];
        let mut ops = scope.ops();
        let call = match kind {
            StepKind::Make { name, making, team, look } => {
                let binding =
                    name.map(|name| &scope.locals[name.0]).map(|it| quote!(let mut #it =));
                let written = name.map(|name| &self.play.locals[name.0].name);
                let written = Code::option(written.map(Code::word));
                let look = integer(look.unwrap_or(0));
                if let Some(name) = name {
                    self.made[name.0] = making.archetype().map(|it| (it, self.catalog));
                }
                let has_struct =
                    |id: &ArchetypeId| !scope.lowerer.is_row(&scope.lowerer.catalog[*id].head);
                if let Some(archetype) = making.plain().filter(has_struct) {
                    let path = names::type_name(&scope.lowerer.catalog[archetype].head.name);
                    let team = integer(team.unwrap_or(0));
                    quote!(#binding play.make::<archetypes::#path>(world, #written, #team, #look);)
                } else {
                    let (team, making) =
                        (Code::option(team.map(integer).map(Code::Word)), ops.making(making));
                    quote!(#binding play.make_as(world, #written, #team, #look, #making);)
                }
            }
            StepKind::Act(act @ Act { deed: Deed::Thing(..), .. }) => {
                let arguments = self.act(&mut ops, act);
                quote!(play.attempt(world.use_thing(#arguments));)
            }
            StepKind::Answer(reply) => self.answer(reply),
            StepKind::Act(act) => {
                let arguments = self.act(&mut ops, act);
                match self.typed_actor(act) {
                    Some(archetype) => {
                        quote!(play.attempt(world.act_as::<archetypes::#archetype, _>(#arguments));)
                    }
                    None => quote!(play.attempt(world.act(#arguments));),
                }
            }
            StepKind::Land(act) => {
                let arguments = self.act(&mut ops, act);
                quote!(world.land(#arguments);)
            }
            StepKind::Advance(time) => {
                let time = ops.argument("time", time);
                quote!(world.advance(#time);)
            }
            StepKind::AdvanceUntil { condition, most } => {
                self.advance_until(condition, scope.expr(most))
            }
            StepKind::Try(tried) => {
                let (tried, _) = self.step(tried);
                quote!(#tried play.excuse_refusal();)
            }
            StepKind::Report(name, value) => {
                let value = self.value(value);
                quote!(play.report(#name, #value);)
            }
            StepKind::If(_)
            | StepKind::Else(_)
            | StepKind::Loop(_)
            | StepKind::RepeatUntil { .. } => {
                unreachable!("these are written as blocks")
            }
            StepKind::Statement(statement) => {
                ops.statement(statement);
                statement.result().into_iter().for_each(|local| self.is_bound[local.0] = true);
                TokenStream::new()
            }
            StepKind::Leave(who) => {
                let who = ops.argument("target", who);
                quote!(world.leave(#who);)
            }
            StepKind::Save => quote!(play.save(world);),
            &StepKind::Reload { catalog, refused } => {
                let module = format_ident!("game_{catalog}");
                return match refused {
                    true => (quote!(play.try_reload::<_, #module::Catalog>(world);), None),
                    false => (TokenStream::new(), Some(self.reloaded(catalog))),
                };
            }
            StepKind::Trade { buyer, trader, offer } => {
                let (buyer, trader, offer) = (
                    ops.argument("buyer", buyer),
                    ops.argument("trader", trader),
                    scope.offer(offer),
                );
                quote!(play.attempt(world.trade(#buyer, #trader, #offer));)
            }
            StepKind::Restock(trader) => {
                let trader = ops.argument("trader", trader);
                quote!(play.attempt(world.restock(#trader));)
            }
            StepKind::Expect(expectation) => self.expectation(expectation),
        };
        let first = code::ops(&ops.ops, self.marks);
        (quote!(#first #call), None)
    }

    /// The actor, the ability or the thing, and the targets, as the harness's calls take them.
    pub(super) fn act(&self, ops: &mut Ops, act: &Act) -> TokenStream {
        let actor = ops.argument("actor", &act.actor);
        let targets = act
            .targets
            .iter()
            .enumerate()
            .map(|(place, it)| ops.argument(&format!("target_{place}"), it));
        let targets = match &targets.collect::<Vec<_>>()[..] {
            [] => quote!(()),
            [target] => quote!(#target),
            several => quote!([#(#several),*]),
        };
        match &act.deed {
            Deed::Ability(ability, with) => {
                let call = ops.ability_call(*ability, with);
                quote!(#actor, #call, #targets)
            }
            Deed::Thing(thing, with) => {
                let (thing, with) = (ops.argument("thing", thing), ops.named_arguments(with));
                quote!(#actor, #thing, #targets, #with)
            }
        }
    }

    /// The actor's archetype, if the typed call would compile.
    fn typed_actor(&self, act: &Act) -> Option<proc_macro2::Ident> {
        let ExprKind::Local(actor) = act.actor.kind else { return None };
        let Deed::Ability(ability, _) = act.deed else { return None };
        let (archetype, _) = self.made[actor.0].filter(|made| made.1 == self.catalog)?;
        let lowerer = self.scopes[self.catalog][0].lowerer;
        let catalog = lowerer.catalog;
        if lowerer.is_row(&catalog[archetype].head) || lowerer.is_row(&catalog[ability].head) {
            return None;
        }
        let mut grants = catalog[archetype]
            .grants
            .iter()
            .chain(catalog.effects.iter().flat_map(|it| &it.grants));
        grants
            .any(|grant| grant.value.ability == ability)
            .then(|| names::type_name(&catalog[archetype].head.name))
    }

    /// The play's own values go on in the new catalog's terms.
    fn reloaded(&self, catalog: usize) -> TokenStream {
        let [old, new] = [self.catalog, catalog].map(|it| self.scopes[it][0].lowerer.catalog.rate);
        let bound =
            self.scopes[catalog][0].locals.iter().zip(&self.play.locals).zip(&self.is_bound);
        let carried =
            bound.filter(|(_, is_bound)| **is_bound).map(|((name, local), _)| match local.ty {
                Type::Ability => quote!(let mut #name: Option<Ability> = carried(#name);),
                Type::Duration if old != new => {
                    quote!(#name = #name * Num::from(#new) / Num::from(#old);)
                }
                _ => quote!(),
            });
        let module = format_ident!("game_{catalog}");
        quote!(use #module::*; let world = &mut play.reload::<_, Catalog>(world); #(#carried)*)
    }
}
