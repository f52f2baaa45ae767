//! Draws, species and professions.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, Fields, Page, Parts};
use crate::lower::form::Code;
use crate::lower::names::{self, Variables};
use crate::lower::{Frame, compiled, integer};
use crate::model::*;

/// The `first` entries, then the weighted ones.
pub fn entries_in_order(draw: &Draw) -> Vec<&Entry> {
    let mut entries: Vec<_> = draw.entries.iter().collect();
    entries.sort_by_key(|entry| !entry.first);
    entries
}

impl<'a> Emitter<'a> {
    pub(super) fn draw(&self, page: &mut Page<'a>, id: DrawId) {
        let (draw, mut taken) = (&self.catalog[id], Variables::new());
        if draw.entries.iter().any(|entry| self.lowerer.is_row(&entry.head)) {
            return self.draw_of_rows(page, id);
        }
        let (mut infos, mut functions) = (Vec::new(), Vec::new());
        for entry in entries_in_order(draw) {
            let body = (!entry.body.statements.is_empty())
                .then(|| taken.fresh(&format!("take_{}", entry.head.name)));
            let parts = self.entry_parts(entry, body.as_ref());
            infos.push(self.quoted(&entry.head.line, parts.fields.of(parts.kind, parts.plain)));
            functions.extend(parts.functions);
        }
        self.module(page, "draw", &draw.head, |page| {
            self.write(page, quote!(pub const ENTRIES: &[EntryInfo] = &[#(#infos),*];));
            functions.into_iter().for_each(|function| self.write(page, function));
        });
    }

    pub(super) fn entry_parts(&self, entry: &'a Entry, body: Option<&Ident>) -> Parts {
        let (scope, mut fields) = (self.lowerer.block(Frame::Entity, &[]), Fields::default());
        entry.head.was.iter().for_each(|was| fields.set("was", was));
        fields.some("nested", entry.nested.map(|nested| self.lowerer.names.path(nested)));
        for (name, clause) in [
            ("weight", &entry.weight),
            ("chance", &entry.chance),
            ("floor", &entry.floor),
            ("ceiling", &entry.ceiling),
        ] {
            fields.some(name, clause.as_ref().map(|clause| scope.given(clause)));
        }
        if entry.repeats != Repeats::Freely {
            fields.set("repeats", names::case("Repeats", entry.repeats));
        }
        fields.some(
            "when",
            entry
                .when
                .as_ref()
                .map(|when| Code::closure(scope.parameters(), scope.whole_value(when))),
        );
        fields.some("body", body);
        let name = &entry.head.name;
        let functions =
            body.iter().map(|name| self.block(name, Frame::Entity, &entry.body)).collect();
        Parts { kind: "EntryInfo", fields, plain: quote!(entry(#name)), functions }
    }

    pub(super) fn species(&self, page: &mut Page<'a>, index: usize) {
        let species = &self.catalog.species[index];
        let offers = self.places(species.offers);
        let levels = species.levels.iter().map(|&start| self.lowerer.whole(start, Type::Number));
        let restocks = Code::option(species.restocks.map(|Restocks { count, day, gap }| {
            let count = self.lowerer.whole(count.into(), Type::Number);
            let [day, gap] = [day, gap].map(|ticks| self.lowerer.whole(ticks, Type::Duration));
            Code::Word(quote!(Restocks { count: #count, day: #day, gap: #gap }))
        }));
        let info =
            quote!(SpeciesInfo { offers: #offers, levels: &[#(#levels),*], restocks: #restocks });
        self.module(page, "species", &species.head, |page| {
            self.write(page, quote!(pub const INFO: SpeciesInfo = #info;))
        });
    }

    pub(super) fn profession(&self, page: &mut Page<'a>, index: usize) {
        let profession = &self.catalog.professions[index];
        let mut offers: Vec<_> = profession.offers.iter().collect();
        offers.sort_by_key(|offer| offer.level);
        let offers =
            offers.into_iter().map(|offer| self.quoted(&offer.head.line, self.terms(offer)));
        let (tags, places) = (
            profession.tags.iter().map(|tag| self.lowerer.names.path(*tag)),
            self.places(profession.places),
        );
        let info = quote!(ProfessionInfo { tags: tags(&[#(#tags),*]), places: #places, offers: &[#(#offers),*] });
        self.module(page, "profession", &profession.head, |page| {
            self.write(page, quote!(pub const INFO: ProfessionInfo = #info;))
        });
    }

    fn places(&self, count: Option<u32>) -> Code {
        Code::option(count.map(|count| self.lowerer.whole(count.into(), Type::Number)))
    }

    /// A game reads `Terms` with no world, so in tunable code they look up the built numbers.
    fn terms(&self, offer: &Offer) -> TokenStream {
        let (name, was) = (names::variant(&offer.head.name), offer.head.was.iter());
        let level = (offer.level != 1).then(|| integer(offer.level)).into_iter();
        // In the order in which the runtime looks for them.
        let numbers = [offer.uses.unwrap_or(0).into(), offer.xp, offer.demand].map(Num::from);
        let first = self.lowerer.table.map(|table| table.add(&numbers));
        let numbers = match first {
            Some(first) => {
                let [uses, xp, demand] = [first, first + 1, first + 2].map(built);
                let (first, uses) = (integer(first), offer.uses.map(|_| uses).into_iter());
                quote!(.tuned_from(#first) #(.uses(#uses.to_i64() as u32))* .xp(#xp.to_i64()).demand(#demand.to_i64()))
            }
            None => {
                let uses = offer.uses.map(integer).into_iter();
                let [xp, demand] = [offer.xp, offer.demand]
                    .map(|value| (value != 0).then(|| integer(value)).into_iter());
                quote!(#(.uses(#uses))* #(.xp(#xp))* #(.demand(#demand))*)
            }
        };
        let [costs, gives] = [&offer.costs, &offer.gives].map(|amounts| {
            let amounts = amounts.iter().map(|&Stated { value: (pool, amount), .. }| {
                let pool = self.lowerer.names.path(pool);
                let amount = match self.lowerer.table {
                    Some(table) => Code::Word(built(table.add(&[amount]))),
                    None => compiled(amount),
                };
                quote!((#pool, #amount))
            });
            quote!(&[#(#amounts),*])
        });
        quote!(Terms::new(Offer::#name) #(.was(#was))* #(.level(#level))* #numbers .costs(#costs).gives(#gives))
    }
}

fn built(place: usize) -> TokenStream {
    let place = integer(place);
    quote!(glue::built(rules::built::NUMBERS, #place))
}
