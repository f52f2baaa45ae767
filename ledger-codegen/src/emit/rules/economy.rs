//! Draws, species and professions.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, Fields, Page};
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
    pub(super) fn draw(&self, page: &mut Page<'a>, index: usize) {
        let (draw, mut taken) = (&self.catalog.draws[index], Variables::new());
        let entries = entries_in_order(draw).into_iter().map(|entry| {
            (
                entry,
                (!entry.body.statements.is_empty())
                    .then(|| taken.fresh(&format!("take_{}", entry.head.name))),
            )
        });
        let entries: Vec<_> = entries.collect();
        self.module(page, "draw", &draw.head, |page| {
            let infos = entries.iter().map(|(entry, body)| {
                self.quoted(&entry.head.line, self.entry(entry, body.as_ref()))
            });
            self.write(page, quote!(pub const ENTRIES: &[EntryInfo] = &[#(#infos),*];));
            for (entry, name) in &entries {
                name.iter().for_each(|name| {
                    self.write(page, self.block(name, Frame::Entity, &entry.body))
                });
            }
        });
    }

    fn entry(&self, entry: &Entry, body: Option<&Ident>) -> TokenStream {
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
        fields.of("EntryInfo", quote!(entry(#name)))
    }

    pub(super) fn species(&self, page: &mut Page<'a>, index: usize) {
        let species = &self.catalog.species[index];
        let (offers, levels) = (
            option(species.offers.map(integer)),
            species.levels.iter().map(|level| integer(*level)),
        );
        let restocks = option(species.restocks.map(|Restocks { count, day, gap }| {
            let [count, day, gap] = [count.into(), day, gap].map(integer);
            quote!(Restocks { count: #count, day: #day, gap: #gap })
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
            option(profession.places.map(integer)),
        );
        let info = quote!(ProfessionInfo { tags: tags(&[#(#tags),*]), places: #places, offers: &[#(#offers),*] });
        self.module(page, "profession", &profession.head, |page| {
            self.write(page, quote!(pub const INFO: ProfessionInfo = #info;))
        });
    }

    fn terms(&self, offer: &Offer) -> TokenStream {
        let (name, was) = (names::variant(&offer.head.name), offer.head.was.iter());
        let numbers = [
            ("level", (offer.level != 1).then_some(offer.level.into())),
            ("uses", offer.uses.map(u64::from)),
            ("xp", (offer.xp != 0).then_some(offer.xp)),
            ("demand", (offer.demand != 0).then_some(offer.demand)),
        ];
        let numbers = numbers.into_iter().filter_map(|(name, value)| {
            let (name, value) = (names::plain(name), integer(value?));
            Some(quote!(.#name(#value)))
        });
        let [costs, gives] = [&offer.costs, &offer.gives].map(|amounts| {
            let amounts = amounts.iter().map(|Stated { value: (pool, amount), .. }| {
                let (pool, amount) = (self.lowerer.names.path(*pool), compiled(*amount));
                quote!((#pool, #amount))
            });
            quote!(&[#(#amounts),*])
        });
        quote!(Terms::new(Offer::#name) #(.was(#was))* #(#numbers)* .costs(#costs).gives(#gives))
    }
}

fn option(value: Option<TokenStream>) -> Code {
    Code::option(value.map(Code::Word))
}
