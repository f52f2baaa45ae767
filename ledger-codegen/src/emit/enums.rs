//! The aliases and the enums at the top of a catalog's file.

use std::collections::HashSet;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::print::{self, Page};
use super::{Emitter, names};
use crate::model::*;

/// Content is named as its designer likes, and a game need not use all of it.
pub(super) const ALLOW: &str = "#[allow(dead_code, nonstandard_style, clippy::upper_case_acronyms, clippy::enum_variant_names)]";

/// The same for a module, whose functions and variables are named by content too.
pub(super) const ALLOW_IN_MODULE: &str =
    "#[allow(clippy::disallowed_names, clippy::module_inception, clippy::self_named_constructors)]
#[allow(clippy::new_ret_no_self, clippy::should_implement_trait, clippy::wrong_self_convention)]";

const ALIASES: &[(&str, &str, &str)] = &[
    (
        "World",
        "World<Catalog>",
        "The entities of one game, with their effects, its time and its dice.",
    ),
    ("View<'w>", "View<'w, Catalog>", "All that can be read of a world or of a preview."),
    ("Entity", "Entity", "An entity of any archetype."),
    ("Id<A>", "Id<A>", "An entity whose archetype is `A`."),
    ("Num", "Num", "A number, in decimal fixed point."),
    ("Ticks", "Ticks<Catalog>", "A duration."),
    ("Clock", "Clock<Catalog>", "Turns frame times into whole ticks."),
    ("Setup", "Setup", "The team and the look that an entity is made with."),
    ("Tags", "Tags<Catalog>", "A set of tags."),
    (
        "AbilityCall",
        "AbilityCall<Catalog>",
        "An ability, with the parameters that are given to it.",
    ),
    ("Application", "Application<Catalog>", "An effect, with all that `apply` can say of it."),
    ("Value", "Value<Catalog>", "A parameter, a kept value or a tooltip's value."),
    ("Refusal", "Refusal<Catalog>", "Why an act, a trade or a restock is refused."),
    ("Instance<'w>", "Instance<'w, Catalog>", "One instance of an effect, as a buff bar shows it."),
    ("Price", "Price<Catalog>", "One cost of an ability or an offer."),
    ("Tooltip", "Tooltip<Catalog>", "The range of one `show` line."),
    ("Wait", "Wait<Catalog>", "A cooldown, a cast, a refill or an effect's time, under way."),
    ("Outcome", "Outcome<Catalog>", "An outcome of any draw."),
    ("Entry", "Entry<Catalog>", "One entry of the journal."),
    ("What", "What<Catalog>", "What an entry of the journal is about."),
];

/// A variant: its name, its name after `was`, and its comment.
type Variant<'a> = (&'a str, Option<&'a str>, &'a str);

impl Emitter<'_> {
    pub(super) fn aliases(&self, page: &mut Page) {
        page.doc(&self.catalog.doc, "The catalog, as a type.");
        page.lead("#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]");
        page.line("pub enum Catalog {}");
        for (name, target, doc) in ALIASES {
            page.lead(&format!("/// {doc}"));
            page.lead("#[allow(dead_code)]");
            page.line(&format!("pub type {name} = ::ledger_runtime::{target};"));
        }
    }

    pub(super) fn enums(&self, page: &mut Page) {
        let catalog = self.catalog;
        let mut seen = HashSet::new();
        let offers = self
            .offers()
            .filter(|offer| seen.insert(&offer.head.name))
            .map(|it| (it.head.name.as_str(), None, it.head.doc.as_str()));
        named_enum(
            page,
            "Archetype",
            "The kinds of entity.",
            catalog.archetypes.iter().map(|it| of(&it.head)),
        );
        named_enum(
            page,
            "Stat",
            "The stats, which every entity has.",
            catalog.stats.iter().map(|it| of(&it.head)),
        );
        named_enum(
            page,
            "Pool",
            "The pools, then the items and coins.",
            self.plan.pools.iter().map(|id| of(&catalog[*id].head)),
        );
        named_enum(page, "Tag", "The tags.", catalog.tags.iter().map(|it| of(&it.head)));
        named_enum(
            page,
            "Ability",
            "The abilities.",
            catalog.abilities.iter().map(|it| of(&it.head)),
        );
        named_enum(page, "Effect", "The effects.", catalog.effects.iter().map(|it| of(&it.head)));
        named_enum(page, "Event", "The game's own happenings.", catalog.events.iter().map(of));
        named_enum(
            page,
            "Reason",
            "The game's own reasons to refuse an act.",
            catalog.reasons.iter().map(bare),
        );
        named_enum(page, "Draw", "The draws.", catalog.draws.iter().map(|it| of(&it.head)));
        named_enum(
            page,
            "Profession",
            "The professions of traders.",
            catalog.professions.iter().map(|it| of(&it.head)),
        );
        named_enum(page, "Offer", "The names of offers, of all professions.", offers);
    }

    /// The enums that only the runtime sees.
    pub(super) fn private_enums(&self, page: &mut Page) {
        named_enum(page, "Stage", "", self.catalog.stages.iter().map(of));
        named_enum(page, "SharedCooldown", "", self.catalog.shared_cooldowns.iter().map(bare));
        named_enum(page, "Rivalry", "", self.catalog.rivalries.iter().map(bare));
    }

    pub(super) fn choices(&self, page: &mut Page) {
        let choices = self.catalog.choices.iter().map(|choice| {
            let doc =
                print::users_doc(&choice.head.doc, &format!("The choice `{}`.", choice.head.name));
            let name = names::type_name(&choice.head.name);
            let members: Vec<_> =
                choice.members.iter().map(|member| names::variant(member)).collect();
            let (texts, docs) = (
                &choice.members,
                choice.members.iter().map(|member| print::doc(&format!("`{member}`"))),
            );
            let [all, number, from_number, text] = [
                "Every member, in order.",
                "The number that it stands for, from 1.",
                "The member that a number stands for.",
                "The name as the catalog spells it.",
            ]
            .map(print::doc);
            // A member called `ALL` hides the constant.
            let listed = texts.iter().any(|it| it == "ALL").then(|| quote!([#(Self::#members),*]));
            let (every, listed) = (listed.clone().unwrap_or(quote!(Self::ALL)), listed.into_iter());
            quote! {
                #doc
                #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
                pub enum #name { #(#docs #members),* }

                impl #name {
                    #all
                    pub const ALL: &'static [Self] = &[#(Self::#members),*];

                    #number
                    pub const fn number(self) -> super::Num {
                        super::Num::new(self as ::core::primitive::i64 + 1)
                    }

                    #from_number
                    pub fn from_number(number: super::Num) -> ::core::option::Option<Self> {
                        #every.iter().copied().find(|member| member.number() == number)
                    }

                    #text
                    pub const fn name(self) -> &'static ::core::primitive::str {
                        [#(#texts),*][self as ::core::primitive::usize]
                    }
                }

                impl ::core::convert::From<#name> for super::Num {
                    fn from(member: #name) -> Self {
                        member.number()
                    }
                }

                ::ledger_runtime::spelled!(#name #(, &#listed)*);
            }
        });
        self.public_module(page, "choices", "An enum for each choice.", choices.collect());
    }

    /// A module of the public API, unless it would be empty.
    pub(super) fn public_module(
        &self,
        page: &mut Page,
        name: &str,
        doc: &str,
        items: Vec<TokenStream>,
    ) {
        if !items.is_empty() {
            page.lead(&if doc.is_empty() { "#[doc(hidden)]".into() } else { format!("/// {doc}") });
            allow_in_module(page);
            page.block(&format!("pub mod {name}"), |page| {
                items.into_iter().for_each(|item| page.items(item))
            });
        }
    }
}

pub(super) fn allow_in_module(page: &mut Page) {
    [ALLOW].into_iter().chain(ALLOW_IN_MODULE.lines()).for_each(|line| page.lead(line));
}

fn of(head: &Head) -> Variant<'_> {
    (&head.name, head.was.as_deref(), &head.doc)
}

fn bare(name: &impl AsRef<str>) -> Variant<'_> {
    (name.as_ref(), None, "")
}

/// An enum with no `doc` is private. Both lists are written as text, a variant to a line, since
/// prettyplease leaves the inside of a macro as one long line.
fn named_enum<'v>(
    page: &mut Page,
    name: &str,
    doc: &str,
    variants: impl Iterator<Item = Variant<'v>>,
) {
    let variants: Vec<_> = variants.map(|variant| (names::variant(variant.0), variant)).collect();
    if !doc.is_empty() {
        page.lead(&format!("/// {doc}"));
        page.lead(ALLOW);
    }
    page.lead("#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]");
    if variants.is_empty() {
        page.line(&format!("pub enum {name} {{}}"));
        return page.line(&format!("::ledger_runtime::named!({name} {{}});"));
    }
    page.block(&format!("pub enum {name}"), |page| {
        for (ident, (text, _, comment)) in &variants {
            page.attach();
            if !doc.is_empty() {
                page.doc(comment, &format!("`{text}`"));
            }
            page.line(&format!("{ident},"));
        }
    });
    page.line(&format!("::ledger_runtime::named!({name} {{"));
    for (ident, (text, was, comment)) in &variants {
        let clause = |word, text: Option<&str>| {
            text.map_or(String::new(), |text| format!(" {word} {}", Literal::string(text)))
        };
        let (was, comment) = (
            clause("was", *was),
            clause("doc", Some(*comment).filter(|comment| !comment.is_empty())),
        );
        page.line(&format!("    {ident} = {}{was}{comment},", Literal::string(text)));
    }
    page.line("});");
}
