//! The module `compiled`: the catalog's `impl` of the runtime's trait, and all that it calls.

use proc_macro2::TokenStream;
use quote::quote;

use super::enums::allow_in_module;
use super::print::{self, Page};
use super::table::{self, Fields};
use super::{Emitter, names};
use crate::model::*;
use crate::plan::{added_tags, earshot, headers, is_hearing_split};

/// The short names that rules are written with.
const VOCABULARY: &str = "\
type Act = ::ledger_runtime::rules::Act<Catalog>;
type Caller = ::ledger_runtime::rules::Caller<Catalog>;
type Context<'w> = ::ledger_runtime::rules::Context<'w, Catalog>;
type Happening = ::ledger_runtime::rules::Happening<Catalog>;
type Listener = (Effect, Option<Stage>);
type Sum<'t> = ::ledger_runtime::rules::Sum<'t, Catalog>;
const NO_ABILITY: Option<Ability> = None;
const NO_TAGS: Tags = tags(&[]);";

impl<'a> Emitter<'a> {
    pub(super) fn compiled(&'a self, page: &mut Page) {
        page.lead("// The rules. The runtime calls this module, and a game never does.");
        allow_in_module(page);
        let mut module = page.aside();
        module.attach();
        module.block("mod compiled", |page| {
            // The imports and the list of features follow from what the rest turns out to use.
            let mut rest = page.aside();
            let (hear, moments) = self.hearers();
            let functions = [self.value_functions(), self.dispatchers(), hear];
            rest.items(moments);
            let lookups = self.tables(&mut rest);
            self.catalog.routines.iter().for_each(|routine| self.routine(&mut rest, routine));
            // Each module imports all of `compiled`. If that held them, rustc's work would be quadratic.
            rest.block("mod declared", |page| self.declarations(page));

            self.imports(page);
            page.gap();
            VOCABULARY.lines().for_each(|line| page.line(line));
            page.items(quote!(const fn tags(indices: &[usize]) -> Tags { Tags::from_words(tag_words(indices)) }));
            self.private_enums(page);
            let uses = self.uses();
            page.items(quote!(const USES: Uses = #uses;));
            page.block("impl ::ledger_runtime::Catalog for Catalog", |page| {
                self.associated_items(page);
                page.items(lookups);
                functions.into_iter().for_each(|function| page.items(function));
            });
            for (kind, call) in [("Ability", "AbilityCall"), ("Effect", "Application")] {
                let (value, kind, call) = (names::plain(&kind.to_lowercase()), names::plain(kind), names::plain(call));
                page.items(quote!(impl From<#kind> for #call { #[inline] fn from(#value: #kind) -> Self { Self::new(#value) } }));
            }
            page.append(rest);
        });
        if self.needs.lenience.get() {
            page.lead(&format!("#[allow({})]", super::redundancy::LINTS));
        }
        page.append(module);
    }

    fn imports(&self, page: &mut Page) {
        let (catalog, needs) = (self.catalog, &self.needs);
        let parameters = catalog
            .abilities
            .iter()
            .flat_map(|it| &it.parameters)
            .chain(catalog.effects.iter().flat_map(|it| &it.parameters));
        let optional = [
            ("Entity, View, archetypes", !catalog.archetypes.is_empty()),
            ("Ticks", parameters.into_iter().any(|parameter| parameter.ty == Type::Duration)),
            ("abilities", !catalog.abilities.is_empty()),
            ("choices", needs.choices.get()),
            ("constants", needs.constants.get()),
            ("draws", !catalog.draws.is_empty()),
            ("effects", !catalog.effects.is_empty()),
            ("formulas", needs.formulas.get()),
        ];
        let optional: String = optional
            .iter()
            .filter(|(_, is_used)| *is_used)
            .map(|(name, _)| format!(", {name}"))
            .collect();
        page.line("use ::ledger_runtime::rules::*;");
        page.gap();
        page.line("use super::{Ability, Archetype, Draw, Effect, Event, Offer, Pool, Profession, Reason, Stat, Tag};");
        page.line(&format!("use super::{{AbilityCall, Application, Catalog, Tags{optional}}};"));
    }

    fn associated_items(&self, page: &mut Page) {
        let catalog = self.catalog;
        let enums = "Ability Archetype Draw Effect Event Offer Pool Profession Reason Rivalry SharedCooldown Stage Stat Tag";
        enums.split(' ').for_each(|name| page.line(&format!("type {name} = {name};")));
        page.line("type Probe = super::Probe;");
        page.gap();

        let through_last =
            |test: fn(&Pool) -> bool| match catalog.pools.iter().rfind(|pool| test(pool)) {
                Some(pool) => {
                    format!("{{ Pool::{} as usize + 1 }}", names::variant(&pool.head.name))
                }
                None => "0".into(),
            };
        let costs = catalog
            .abilities
            .iter()
            .map(|it| it.costs.len())
            .chain(self.offers().map(|it| it.costs.len()));
        let parameters = catalog
            .abilities
            .iter()
            .map(|it| it.parameters.len())
            .chain(catalog.effects.iter().map(|it| it.parameters.len()));
        for (name, length) in [
            ("StatCount", "{ count::<Stat>() }".into()),
            ("PoolCount", through_last(|pool| matches!(pool.kind, PoolKind::Plain))),
            ("MaxCount", through_last(|pool| pool.follows != Follows::Stays)),
            ("RefillCount", through_last(|pool| pool.refill.is_some())),
            ("CostCount", costs.max().unwrap_or(0).to_string()),
            ("ParameterCount", parameters.max().unwrap_or(0).to_string()),
            ("MomentCount", "{ USES.heard.count() }".into()),
            ("TagWords", "{ count::<Tag>().div_ceil(64) }".into()),
        ] {
            page.line(&format!("type {name} = Len<{length}>;"));
        }

        page.gap();
        page.line(&format!("const RATE: u32 = {};", catalog.rate));
        page.line("const SOURCE_LINES: &'static str = super::SOURCE_LINES;");
        let (damage, status) =
            (catalog.damage.iter().map(|pool| self.pool(*pool)), self.readers([Input::Status]));
        page.attach();
        page.items(quote!(const DAMAGE: &'static [Pool] = &[#(#damage),*];));
        if !status.is_empty() {
            page.items(quote!(const STATUS_READERS: &'static [Reader<Self>] = &[#(#status),*];));
        }
        page.line("const USES: Uses = USES;");
    }

    fn uses(&self) -> TokenStream {
        let Catalog { abilities, effects, pools, .. } = self.catalog;
        let heard = effects.iter().flat_map(headers);
        let overheard = effects.iter().flat_map(headers).filter(|it| earshot(it.2).is_some());
        let staged = effects.iter().flat_map(headers).filter(|it| it.1.is_some());
        let mut fields = Fields::default();
        for (name, moments) in [
            ("heard", table::moments(heard.map(|it| it.0))),
            ("overheard", table::moments(overheard.map(|it| it.0))),
            ("staged", table::moments(staged.map(|it| it.0))),
        ] {
            moments.into_iter().for_each(|moments| fields.set(name, moments));
        }
        let added = self.plan.with_parents(&added_tags(self.catalog));
        if !added.is_empty() {
            let added = added.into_iter().map(|tag| self.tag(tag));
            fields.set("added_tags", quote!(first_word(&[#(#added as usize),*])));
        }
        if let Some(most @ 1..) = effects.iter().map(|it| it.beats.len()).max() {
            fields.set("most_beats", print::integer(most));
        }
        let flags = [
            ("auras", effects.iter().any(|it| !it.auras.is_empty())),
            ("casts", abilities.iter().any(|it| it.timing.is_some())),
            (
                "conditional_limits",
                effects
                    .iter()
                    .flat_map(|it| &it.counted_limits)
                    .any(|it| it.value.pattern.when.is_some()),
            ),
            (
                "cooldowns",
                abilities.iter().any(|it| it.cooldown.is_some() || !it.shared_cooldowns.is_empty()),
            ),
            ("counted_limits", effects.iter().any(|it| !it.counted_limits.is_empty())),
            ("granting_effects", !self.plan.lent.is_empty()),
            ("groups", self.needs.groups.get()),
            ("hits", abilities.iter().any(|it| it.on_hit.is_some())),
            ("hooks", effects.iter().any(|it| !it.hooks.is_empty())),
            ("items", pools.iter().any(|it| !matches!(it.kind, PoolKind::Plain))),
            ("kept_values", effects.iter().any(|it| !it.keeps.is_empty())),
            ("live_values", self.plan.readers.all().next().is_some()),
            ("live_sources", self.plan.readers.all().any(|reader| reader.source_of.is_some())),
            ("requirements", abilities.iter().any(|it| !it.requires.is_empty())),
            ("split_hearing", effects.iter().any(is_hearing_split)),
        ];
        flags.iter().for_each(|(name, is_used)| fields.flag(name, *is_used));
        fields.of("Uses", 5 + flags.len(), quote!(Uses::NOTHING))
    }

    /// Writes a table for each kind of declaration, and returns the trait's functions that read them.
    fn tables(&'a self, page: &mut Page) -> TokenStream {
        let catalog = self.catalog;
        let infos = |kind: &str, heads: Vec<&Head>| -> Vec<_> {
            let modules = heads.into_iter().map(|head| self.names.module(kind, head));
            modules.map(|module| quote!(#module::INFO)).collect()
        };
        let tables = [
            (
                "Stat",
                "STATS",
                (0..catalog.stats.len()).map(|index| self.stat_info(StatId(index))).collect(),
            ),
            ("Pool", "POOLS", self.plan.pools.iter().map(|pool| self.pool_info(*pool)).collect()),
            (
                "Archetype",
                "ARCHETYPES",
                infos("archetype", catalog.archetypes.iter().map(|it| &it.head).collect()),
            ),
            (
                "Ability",
                "ABILITIES",
                infos("ability", catalog.abilities.iter().map(|it| &it.head).collect()),
            ),
            (
                "Effect",
                "EFFECTS",
                infos("effect", catalog.effects.iter().map(|it| &it.head).collect()),
            ),
            ("Draw", "DRAWS", infos("draw", catalog.draws.iter().map(|it| &it.head).collect())),
            (
                "Profession",
                "PROFESSIONS",
                infos("profession", catalog.professions.iter().map(|it| &it.head).collect()),
            ),
        ];
        let lookups = tables.into_iter().map(|(kind, table, rows): (_, _, Vec<_>)| {
            let [value, info, kind, table] = [&kind.to_lowercase(), &format!("{kind}Info"), kind, table].map(names::plain);
            if rows.is_empty() {
                return quote!(fn #value(#value: #kind) -> &'static #info<Self> { match #value {} });
            }
            // A statement names its stat or pool, and a constant table lets rustc look that up at once.
            let (array, rows) = (quote!([#info<Catalog>; count::<#kind>()]), quote!([#(#rows),*]));
            page.items(if kind == "Stat" || kind == "Pool" {
                quote!(const #table: &#array = &#rows;)
            } else {
                quote!(static #table: #array = #rows;)
            });
            quote!(#[inline] fn #value(#value: #kind) -> &'static #info<Self> { &#table[#value as usize] })
        });
        lookups.collect()
    }

    fn declarations(&'a self, page: &mut Page) {
        let catalog = self.catalog;
        (0..catalog.archetypes.len())
            .for_each(|index| self.archetype_module(page, ArchetypeId(index)));
        (0..catalog.abilities.len()).for_each(|index| self.ability_module(page, AbilityId(index)));
        (0..catalog.effects.len()).for_each(|index| self.effect_module(page, EffectId(index)));
        (0..catalog.draws.len()).for_each(|index| self.draw_module(page, DrawId(index)));
        catalog.species.iter().for_each(|species| self.species_module(page, species));
        catalog.professions.iter().for_each(|profession| self.profession_module(page, profession));
    }
}
