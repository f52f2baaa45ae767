//! What a play reads of an entity. Where the world says `None`, a play reads zero.

use proc_macro2::TokenStream;
use quote::quote;

use super::expr::Grip;
use super::{Game, Writer};
use crate::model::{
    AbilityId, EffectId, Expr, ExprKind, OfferReading, PoolId, Reading, StatId, TagId, Type,
};

impl Writer<'_> {
    pub(super) fn reading(
        &mut self,
        who: &Expr,
        reading: &Reading,
        ty: Type,
    ) -> (TokenStream, Grip) {
        let entity = match who.kind {
            ExprKind::Local(_) => self.id(who),
            _ => self.expr(who),
        };
        let (game, view) = (self.game, self.view.to_owned());
        let code = self.read(entity, |who| game.read(&quote!(#view), &who, reading, ty), who);
        let grip = match reading {
            Reading::Has(Some(_), Some(_)) => Grip::Or,
            Reading::Dead => Grip::Prefix,
            _ => Grip::Whole,
        };
        (code, grip)
    }
}

impl Game<'_> {
    pub(super) fn ability(&self, id: AbilityId) -> TokenStream {
        self.variant("Ability", &self.catalog[id].head.name)
    }

    pub(super) fn effect(&self, id: EffectId) -> TokenStream {
        self.variant("Effect", &self.catalog[id].head.name)
    }

    pub(super) fn pool(&self, id: PoolId) -> TokenStream {
        self.variant("Pool", &self.catalog[id].head.name)
    }

    pub(super) fn stat(&self, id: StatId) -> TokenStream {
        self.variant("Stat", &self.catalog[id].head.name)
    }

    pub(super) fn tag(&self, id: TagId) -> TokenStream {
        self.variant("Tag", &self.catalog[id].head.name)
    }

    /// A play may name an offer that no profession has.
    pub(super) fn offer(&self, name: &str) -> Option<TokenStream> {
        let mut offers = self.catalog.professions.iter().flat_map(|profession| &profession.offers);
        offers.any(|offer| offer.head.name == name).then(|| self.variant("Offer", name))
    }

    fn read(
        &self,
        view: &TokenStream,
        who: &TokenStream,
        reading: &Reading,
        ty: Type,
    ) -> TokenStream {
        let call = |method: TokenStream, about: TokenStream| quote!(#view.#method(#who, #about));
        let or_zero = |read: TokenStream| quote!(#read.unwrap_or_default());
        let trader = |field: TokenStream| quote!(#view.trader(#who).map_or(num(0), |it| #field));
        match *reading {
            Reading::Stat(id) | Reading::StatTagged(id) => {
                or_zero(call(quote!(stat), self.stat(id)))
            }
            Reading::StatBase(id) => or_zero(call(quote!(base), self.stat(id))),
            Reading::Pool(id) => or_zero(call(quote!(pool), self.pool(id))),
            Reading::PoolMax(id) => or_zero(call(quote!(pool_max), self.pool(id))),
            Reading::Stacks(id) => call(quote!(stacks), self.effect(id)),
            Reading::Remaining(id) => {
                let remaining = call(quote!(remaining), self.effect(id));
                quote!(#remaining.to_num())
            }
            Reading::Value(id, index) => {
                let effect = &self.catalog[id];
                let parameters = effect.parameters.iter().map(|parameter| &parameter.name);
                let name = parameters.chain(effect.keeps.iter().map(|keep| &keep.name)).nth(index);
                let oldest = call(quote!(oldest), self.effect(id));
                typed_value(&oldest, &quote!(it.value(#name)?), ty)
            }
            Reading::Cooldown(id) => {
                let wait = call(quote!(cooldown), self.ability(id));
                quote!(#wait.map_or(num(0), |it| it.left.to_num()))
            }
            Reading::Has(effect, tag) => {
                let effect = effect.map(|id| call(quote!(has_effect), self.effect(id)));
                let tag = tag.map(|id| call(quote!(has_tag), self.tag(id)));
                let tests = effect.into_iter().chain(tag);
                quote!(#(#tests)||*)
            }
            Reading::Alive => quote!(#view.is_alive(#who)),
            Reading::Dead => quote!(!#view.is_alive(#who)),
            Reading::Busy => quote!(#view.is_busy(#who)),
            Reading::Team => quote!(Num::from(#view.team(#who).unwrap_or_default())),
            Reading::DrawCount(id) => {
                or_zero(call(quote!(draw_count), self.variant("Draw", &self.catalog[id].head.name)))
            }
            Reading::Level => trader(quote!(Num::from(it.level))),
            Reading::Xp => trader(quote!(it.xp)),
            Reading::XpMin => trader(quote!(it.xp_min)),
            Reading::XpMax => trader(quote!(it.xp_max)),
            Reading::Offer(ref name, reading) => {
                let Some(offer) = self.offer(name) else { return quote!(num(0)) };
                let field = match reading {
                    OfferReading::Uses => quote!(Num::from(it.uses)),
                    OfferReading::Demand => quote!(Num::from(it.demand)),
                    OfferReading::Price => quote!(it.price),
                };
                quote!(#view.offer(#who, #offer).map_or(num(0), |it| #field))
            }
            Reading::Price(ability, pool) => {
                let (ability, pool) = (self.ability(ability), self.pool(pool));
                quote!(#view.price(#who, #ability, #pool))
            }
            Reading::Shown { ability, index, high } => {
                let name = &self.catalog[ability].shows[index].value.0;
                let ability = self.ability(ability);
                let end = if high { quote!(it.high) } else { quote!(it.low) };
                typed_value(&quote!(#view.tooltip(#who, #ability, #name)), &end, ty)
            }
        }
    }
}

/// From an `Option` of something, `it`, that holds a `Value`, to a value of this type.
fn typed_value(holder: &TokenStream, value: &TokenStream, ty: Type) -> TokenStream {
    match ty {
        Type::Ability => quote!(#holder.and_then(|it| #value.ability())),
        Type::Condition => quote!(#holder.and_then(|it| #value.condition()).unwrap_or_default()),
        Type::Duration => {
            quote!(#holder.and_then(|it| #value.duration()).unwrap_or_default().to_num())
        }
        _ => quote!(#holder.and_then(|it| #value.number()).unwrap_or_default()),
    }
}
