//! What can be read of an entity.

use quote::quote;

use super::expr::from_kept;
use super::form::Code;
use super::{Frame, Scope, names};
use crate::model::*;

impl Scope<'_> {
    /// A read of the world about a value. One that itself takes the world is worked out first.
    pub(super) fn reading_of(&self, about: &Expr, read: impl FnOnce(Code) -> Code) -> Code {
        self.reading_as("found", about, read)
    }

    /// The same, with the name for one that is worked out first.
    pub(super) fn reading_as(
        &self,
        name: &str,
        about: &Expr,
        read: impl FnOnce(Code) -> Code,
    ) -> Code {
        let about = self.expr(about);
        if !about.takes_world() {
            return read(about);
        }
        let name = self.variables.passing(name);
        Code::With(name.clone(), [about, read(Code::word(name))].into())
    }

    pub(super) fn reading(&self, who: Code, reading: &Reading, ty: Type) -> Code {
        let (catalog, names) = (self.lowerer.catalog, &self.lowerer.names);
        let of = |method: &str, about: &[Code]| {
            Code::read(method, [std::slice::from_ref(&who), about].concat())
        };
        match *reading {
            Reading::Stat(stat) => of("stat", &[names.code(stat)]),
            Reading::StatBase(stat) => of("base", &[names.code(stat)]),
            Reading::StatTagged(stat) if matches!(self.frame, Frame::Play) => {
                of("stat", &[names.code(stat)])
            }
            Reading::StatTagged(stat) => {
                Code::using(quote!(stat_tagged), [who, names.code(stat), self.current_tags()])
            }
            Reading::Pool(pool) => of("pool", &[names.code(pool)]),
            Reading::PoolMax(pool) => of("pool_max", &[names.code(pool)]),
            Reading::Stacks(effect) => of("stacks_of", &[names.code(effect)]),
            Reading::Remaining(effect) => of("remaining_of", &[names.code(effect)]),
            Reading::Value(id, index) => {
                let name = catalog[id].value_names().nth(index).unwrap_or_default();
                from_kept(
                    ty,
                    of(
                        "value_of",
                        &[names.code(id), self.slot("effect", &catalog[id].head, name, index)],
                    ),
                )
            }
            Reading::Cooldown(ability) => of("cooldown", &[names.code(ability)]),
            Reading::Has(effect, tag) => {
                let effect = effect.map(|effect| of("has_effect", &[names.code(effect)]));
                Code::joined(
                    BinaryOp::Or,
                    effect.into_iter().chain(tag.map(|tag| of("has_tag", &[names.code(tag)]))),
                )
            }
            Reading::Refill(pool) => of("refill_left", &[names.code(pool)]),
            Reading::Coordinate(axis) => of(["x", "y", "z"][axis], &[]),
            Reading::Placed => of("is_placed", &[]),
            Reading::Alive => of("is_alive", &[]),
            Reading::Dead => of("is_dead", &[]),
            Reading::Busy => of("is_busy", &[]),
            Reading::Team => of("team", &[]),
            Reading::Owner => of("owner", &[]),
            Reading::SourceOf(effect) => of("source_of", &[names.code(effect)]),
            Reading::IsOf(archetype) => of("is_one_of", &[self.lowerer.family(archetype)]),
            Reading::IsIn(pile) => of("is_in_pile", &[names.code(pile)]),
            Reading::Place => of("place", &[]),
            Reading::PileCount(pile) => of("pile_count", &[names.code(pile)]),
            Reading::ThingPrice(pool) => of("thing_price", &[names.code(pool)]),
            Reading::DrawCount(draw) => of("draw_count", &[names.code(draw)]),
            Reading::Level => of("level", &[]),
            Reading::Xp => of("xp", &[]),
            Reading::XpMin => of("xp_min", &[]),
            Reading::XpMax => of("xp_max", &[]),
            Reading::Offer(ref name, part) => {
                of(&format!("offer_{part:?}").to_lowercase(), &[self.offer(name)])
            }
            Reading::Price(ability, pool) => of("price", &[names.code(ability), names.code(pool)]),
            Reading::Shown { of: showing, index, high } => {
                let (method, it, shows) = match showing {
                    Showing::Ability(id) => ("shown", names.code(id), &catalog[id].shows),
                    Showing::Effect(id) => ("shown_by_effect", names.code(id), &catalog[id].shows),
                };
                from_kept(
                    ty,
                    of(method, &[it, Code::word(&shows[index].value.0), Code::word(high)]),
                )
            }
        }
    }

    /// An offer by its name, which no profession need have.
    pub fn offer(&self, name: &str) -> Code {
        let is_known = self.lowerer.catalog.offers().any(|offer| offer.head.name == name);
        let variant = is_known.then(|| names::variant(name));
        Code::option(variant.map(|variant| Code::word(quote!(Offer::#variant))))
    }
}
