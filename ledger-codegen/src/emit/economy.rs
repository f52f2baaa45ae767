//! Coins, draws, species and professions.

use proc_macro2::TokenStream;
use quote::quote;

use super::expr::{Frame, Scope};
use super::print::{self, Page};
use super::table::{self, Fields, quoted};
use super::{Emitter, names};
use crate::model::*;

impl<'a> Emitter<'a> {
    pub(super) fn coins(&self, page: &mut Page) {
        let purses = self.catalog.pools.iter().enumerate().filter_map(|(index, pool)| {
            let PoolKind::Coins(coins) = &pool.kind else { return None };
            let (doc, name) = (print::users_doc(&pool.head.doc, &format!("`{}`", pool.head.line.text)), self.names.coins(PoolId(index)));
            let coins = coins.iter().map(|Coin { name, worth }| {
                let worth = print::integer(*worth);
                quote!((#name, #worth))
            });
            Some(quote!(#doc pub const #name: ::ledger_runtime::Coins = ::ledger_runtime::Coins::new(&[#(#coins),*]);))
        });
        self.public_module(
            page,
            "coins",
            "The coins of each purse, which show and read amounts.",
            purses.collect(),
        );
    }

    pub(super) fn draw_enums(&self, page: &mut Page) {
        let enums = self.catalog.draws.iter().map(|draw| {
            let variants = draw.entries.iter().map(|entry| {
                let (doc, name) = (print::users_doc(&entry.head.doc, &format!("The entry `{}`.", entry.head.name)), names::variant(&entry.head.name));
                let nested = entry.nested.map(|nested| names::type_name(&self.catalog[nested].head.name)).into_iter();
                quote!(#doc #name #((#nested))*)
            });
            let (doc, name) = (print::users_doc(&draw.head.doc, &format!("The outcomes of `{}`.", draw.head.name)), names::type_name(&draw.head.name));
            quote!(#doc #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub enum #name { #(#variants),* })
        });
        self.public_module(page, "draws", "An enum of outcomes for each draw.", enums.collect());
    }

    pub(super) fn draw_module(&'a self, page: &mut Page, id: DrawId) {
        let draw = &self.catalog[id];
        let mut entries: Vec<_> = draw.entries.iter().collect();
        entries.sort_by_key(|entry| !entry.first);
        let bodies = names::fields(
            &entries.iter().map(|entry| entry.head.name.as_str()).collect::<Vec<_>>(),
        );
        let bodies: Vec<_> = bodies
            .iter()
            .map(|name| {
                names::plain(&format!("take_{}", name.to_string().trim_start_matches("r#")))
            })
            .collect();
        self.module(page, "draw", &draw.head, |page| {
            let infos = entries.iter().zip(&bodies).map(|(entry, body)| quoted(&entry.head.line, self.entry_info(entry, &quote!(#body))));
            page.items(quote!(const ENTRIES: &[EntryInfo<Catalog>] = &[#(#infos),*];));
            let first_count = entries.iter().filter(|entry| entry.first).count();
            let sums = if entries[first_count..].iter().all(|entry| self.has_only_a_constant_weight(entry)) {
                let first_count = print::integer(first_count);
                let count = if entries.iter().any(|entry| entry.first) { quote!(ENTRIES.len() - #first_count) } else { quote!(ENTRIES.len()) };
                page.items(quote!(static SUMS: [i128; #count] = running_sums(ENTRIES);));
                quote!(&SUMS)
            } else {
                quote!(&[])
            };
            let first_count = print::integer(first_count);
            page.items(quote!(pub const INFO: DrawInfo<Catalog> = DrawInfo { entries: ENTRIES, first_count: #first_count, sums: #sums };));
            for (entry, name) in entries.iter().zip(&bodies).filter(|(entry, _)| !entry.body.statements.is_empty()) {
                let body = self.body(Frame::Entity, &entry.body).function(&entry.body);
                let who = print::parameter("who", &body);
                page.items(quote!(fn #name(cx: &mut Context<'_>, #who: Who) -> Flow { #body }));
            }
            page.items(self.draw_enum_impl(id, &entries));
        });
    }

    pub(super) fn species_module(&self, page: &mut Page, species: &Species) {
        let offers = table::option(species.offers.map(print::integer));
        let levels = species.levels.iter().map(|level| print::integer(*level));
        let restocks = table::option(species.restocks.map(|Restocks { count, day, gap }| {
            let [count, day, gap] = [count.into(), day, gap].map(print::integer);
            quote!(Restocks { count: #count, day: #day, gap: #gap })
        }));
        let info =
            quote!(SpeciesInfo { offers: #offers, levels: &[#(#levels),*], restocks: #restocks });
        self.module(page, "species", &species.head, |page| {
            page.items(quote!(pub const INFO: SpeciesInfo = #info;))
        });
    }

    pub(super) fn profession_module(&self, page: &mut Page, profession: &Profession) {
        let mut offers: Vec<_> = profession.offers.iter().collect();
        offers.sort_by_key(|offer| offer.level);
        let offers = offers.into_iter().map(|offer| quoted(&offer.head.line, self.terms(offer)));
        let places = table::option(profession.places.map(print::integer));
        let info = quote!(ProfessionInfo { tags: TAGS, places: #places, offers: &[#(#offers),*] });
        self.module(page, "profession", &profession.head, |page| {
            page.items(self.tags_constant(&profession.tags));
            page.items(quote!(pub const INFO: ProfessionInfo<Catalog> = #info;));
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
            let (name, value) = (names::plain(name), print::integer(value?));
            Some(quote!(.#name(#value)))
        });
        let [costs, gives] = [&offer.costs, &offer.gives].map(|amounts| {
            let amounts = amounts.iter().map(|Stated { value: (pool, amount), .. }| {
                let (pool, amount) = (self.pool(*pool), print::number(*amount, false));
                quote!((#pool, #amount))
            });
            quote!(&[#(#amounts),*])
        });
        quote!(Terms::new(Offer::#name) #(.was(#was))* #(#numbers)* .costs(#costs).gives(#gives))
    }

    fn entry_info(&'a self, entry: &Entry, body: &TokenStream) -> TokenStream {
        let scope = Scope { is_block: true, ..self.scope(Frame::Entity) };
        let value = |expr: &Expr| {
            let (site, value) = (self.site(&entry.head.line), scope.value(expr));
            if scope.can_fault(expr) { quote!({ cx.at(#site); #value }) } else { value }
        };
        let given = |expr: &Expr| {
            if scope.can_fault(expr) { scope.worked(&value(expr)) } else { scope.given(expr) }
        };
        let mut fields = Fields::default();
        let optional = |value| Some(table::option(Some(value)));
        let repeats = names::plain(&format!("{:?}", entry.repeats));
        for (name, value) in [
            ("was", entry.head.was.as_ref().map(|was| quote!(#was))),
            ("nested", entry.nested.map(|nested| self.draw(nested)).and_then(optional)),
            ("weight", entry.weight.as_ref().map(given)),
            ("chance", entry.chance.as_ref().map(given).and_then(optional)),
            ("floor", entry.floor.as_ref().map(given)),
            ("ceiling", entry.ceiling.as_ref().map(given).and_then(optional)),
            ("repeats", (entry.repeats != Repeats::Freely).then(|| quote!(Repeats::#repeats))),
            (
                "when",
                entry.when.as_ref().map(|when| scope.closure(&value(when))).and_then(optional),
            ),
            ("body", (!entry.body.statements.is_empty()).then(|| quote!(Some(#body)))),
        ] {
            value.into_iter().for_each(|value| fields.set(name, value));
        }
        let name = &entry.head.name;
        fields.of("EntryInfo", 10, quote!(EntryInfo::named(#name)))
    }

    fn has_only_a_constant_weight(&self, entry: &Entry) -> bool {
        let clauses = [&entry.chance, &entry.floor, &entry.ceiling, &entry.when];
        clauses.iter().all(|clause| clause.is_none())
            && entry.repeats == Repeats::Freely
            && entry.weight.as_ref().is_none_or(|weight| self.plan.constant(weight).is_some())
    }

    fn draw_enum_impl(&self, id: DrawId, entries: &[&Entry]) -> TokenStream {
        let (name, draw) = (names::type_name(&self.catalog[id].head.name), self.draw(id));
        let variants = entries.iter().map(|entry| {
            let variant = names::variant(&entry.head.name);
            match entry.nested {
                Some(_) => quote!(|rest| DrawEnum::from_chain(rest).map(draws::#name::#variant)),
                None => quote!(|_| Some(draws::#name::#variant)),
            }
        });
        quote! {
            impl DrawEnum for draws::#name {
                type Catalog = Catalog;
                const DRAW: Draw = #draw;

                fn from_chain(chain: &[Outcome<Catalog>]) -> Option<Self> {
                    Outcome::pick(chain, &[#(#variants),*])
                }
            }
        }
    }
}
