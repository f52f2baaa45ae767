//! The statements that a play shares with catalogs.
//!
//! One that names an entity which has left does nothing, so its error is dropped with `ok`.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::model::{Change, Expr, Having, LocalId, Place, Statement, StatementKind, TagId};

impl Writer<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> TokenStream {
        let Some(when) = &statement.when else { return self.always(&statement.kind) };
        let when = self.expr(when);
        let code = self.always(&statement.kind);
        let prelude = std::mem::take(&mut self.prelude);
        quote!(if #when { #prelude #code })
    }

    fn always(&mut self, statement: &StatementKind) -> TokenStream {
        let game = self.game;
        let call = match statement {
            StatementKind::Change { change, amount, target, by, tags, result } => {
                let (amount, target) = (self.argument(amount, "amount"), self.id(target));
                let doer = self.doer(by.as_ref(), tags);
                let (method, about) = match *change {
                    Change::Deal => (quote!(deal), None),
                    Change::Heal => (quote!(heal), None),
                    Change::Gain(pool) => (quote!(gain), Some(game.pool(pool))),
                    Change::Lose(pool) => (quote!(lose), Some(game.pool(pool))),
                    Change::Raise(id) => {
                        (quote!(raise), Some(game.variant("Event", &game.catalog[id].name)))
                    }
                };
                let about = about.iter();
                return self.keep(*result, quote!(#doer.#method(#target, #(#about,)* #amount)));
            }
            StatementKind::Apply { effect, target, by, duration, stacks, with, result } => {
                let (target, doer) = (self.id(target), self.doer(by.as_ref(), &[]));
                let duration = duration.iter().map(|it| self.time(it, "time")).collect::<Vec<_>>();
                let stacks =
                    stacks.iter().map(|it| self.argument(it, "stacks")).collect::<Vec<_>>();
                let effect = &game.catalog[*effect];
                let mut dose = self.with("effects", &effect.head.name, &effect.parameters, with);
                if !duration.is_empty() || !stacks.is_empty() {
                    dose = quote!(Application::from(#dose) #(.lasting(#duration))* #(.stacks(#stacks))*);
                }
                return self.keep(*result, quote!(#doer.apply(#target, #dose)));
            }
            StatementKind::Remove { effect, target, stacks } => {
                let stacks = stacks.as_ref().map(|stacks| self.argument(stacks, "stacks"));
                let (effect, target) = (game.effect(*effect), self.id(target));
                match stacks {
                    Some(stacks) => quote!(remove_stacks(#target, #effect, #stacks)),
                    None => quote!(remove(#target, #effect)),
                }
            }
            StatementKind::RemoveHaving { having, target, up_to } => {
                let target = self.id(target);
                let up_to = up_to.as_ref().map(|most| self.argument(most, "most"));
                let up_to = up_to.map_or(quote!(None), |most| quote!(Some(#most)));
                let (Having::All(tags) | Having::Any(tags)) = having;
                self.has_logic |= tags.len() > 1;
                let tags = tags.iter().map(|&tag| game.tag(tag));
                match having {
                    Having::All(_) => {
                        quote!(remove_having(#target, #up_to, |it| #(it.has(#tags))&&*))
                    }
                    Having::Any(_) => {
                        quote!(remove_having(#target, #up_to, |it| #(it.has(#tags))||*))
                    }
                }
            }
            StatementKind::RemoveInstance(local) => {
                let name = &self.locals[local.0].name;
                return quote!(if let Some(it) = #name { world.remove_instance(it).ok(); });
            }
            StatementKind::Interrupt(who) => {
                let who = self.id(who);
                quote!(interrupt(#who))
            }
            StatementKind::Reset(ability, who) => {
                let (ability, who) = (game.ability(*ability), self.id(who));
                quote!(reset_cooldown(#who, #ability))
            }
            StatementKind::Restart(ability, who) => {
                let (ability, who) = (game.ability(*ability), self.id(who));
                quote!(restart_cooldown(#who, #ability))
            }
            StatementKind::HastenCooldown { ability, target, by } => {
                let (ability, who, by) =
                    (game.ability(*ability), self.id(target), self.time(by, "time"));
                quote!(hasten_cooldown(#who, #ability, #by))
            }
            StatementKind::HastenRefill { pool, target, by } => {
                let (pool, who, by) = (game.pool(*pool), self.id(target), self.time(by, "time"));
                quote!(hasten_refill(#who, #pool, #by))
            }
            StatementKind::Revive { target, life } => {
                let (who, life) = (self.id(target), self.argument(life, "life"));
                quote!(revive(#who, #life))
            }
            StatementKind::Draw(id, who) => {
                let (draw, who) =
                    (game.variant("Draw", &game.catalog[*id].head.name), self.id(who));
                quote!(draw_untyped(#who, #draw))
            }
            StatementKind::Let(local, value) => {
                let (value, name) = (self.expr(value), self.bind(*local));
                return quote!(let mut #name = #value;);
            }
            StatementKind::Set(Place::Local(local), value) => {
                let (value, name) = (self.expr(value), &self.locals[local.0].name);
                return quote!(#name = #value;);
            }
            StatementKind::Set(place, value) => self.set(place, value),
            other => unreachable!("the checker keeps {other:?} out of plays"),
        };
        quote!(world.#call.ok();)
    }

    fn set(&mut self, place: &Place, value: &Expr) -> TokenStream {
        let game = self.game;
        let (method, who, about) = match place {
            Place::StatBase(who, stat) => (quote!(set_base), who, Some(game.stat(*stat))),
            Place::Pool(who, pool) => (quote!(set_pool), who, Some(game.pool(*pool))),
            Place::Team(who) => (quote!(set_team), who, None),
            Place::Xp(who) => (quote!(set_xp), who, None),
            Place::DrawCount(who, id) => {
                let draw = game.variant("Draw", &game.catalog[*id].head.name);
                (quote!(set_draw_count), who, Some(draw))
            }
            other => unreachable!("the checker keeps {other:?} out of plays"),
        };
        let (who, value, about) = (self.id(who), self.argument(value, "value"), about.iter());
        quote!(#method(#who, #(#about,)* #value))
    }

    /// `world.by(mage).tagged(Tag::Fire)`.
    fn doer(&mut self, by: Option<&Expr>, tags: &[TagId]) -> TokenStream {
        let by = by.map(|who| self.id(who)).into_iter();
        let tags = tags.iter().map(|&tag| self.game.tag(tag));
        quote!(world #(.by(#by))* #(.tagged(#tags))*)
    }

    fn keep(&mut self, result: Option<LocalId>, call: TokenStream) -> TokenStream {
        match result.map(|local| self.bind(local)) {
            Some(name) => quote!(let mut #name = #call.unwrap_or_default();),
            None => quote!(#call.ok();),
        }
    }
}
