//! The public enums, structs and constants. Their methods and impls are glue.

use std::collections::HashSet;

use proc_macro2::Ident;
use quote::quote;

use super::Emitter;
use super::page::Page;
use super::rules::one_line;
use crate::lower::{compiled, integer, names};
use crate::model::*;

/// An enum of names.
pub struct Named<'a> {
    pub name: &'static str,
    pub doc: &'static str,
    /// Each one's name, its name after `was`, and its comment.
    pub variants: Vec<(&'a str, Option<&'a str>, &'a str)>,
}

/// Writes the inside of a module.
type Write<'a> = fn(&Emitter<'a>, &mut Page<'a>);

pub const ENUM_DERIVES: &str = "#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]";

impl<'a> Emitter<'a> {
    pub(super) fn named_enums(&self) -> [Named<'a>; 13] {
        fn of<'a>(
            heads: impl Iterator<Item = &'a Head>,
        ) -> Vec<(&'a str, Option<&'a str>, &'a str)> {
            heads.map(|head| (head.name.as_str(), head.was.as_deref(), head.doc.as_str())).collect()
        }
        let (catalog, mut seen) = (self.catalog, HashSet::new());
        let bare =
            |names: &'a [String]| names.iter().map(|name| (name.as_str(), None, "")).collect();
        let offers = catalog.offers().filter(|offer| seen.insert(&offer.head.name));
        let named = |name, doc, variants| Named { name, doc, variants };
        [
            named(
                "Archetype",
                "The kinds of entity.",
                of(catalog.archetypes.iter().map(|it| &it.head)),
            ),
            named(
                "Stat",
                "The stats, which every entity has.",
                of(catalog.stats.iter().map(|it| &it.head)),
            ),
            named(
                "Pool",
                "The pools, then the items and coins.",
                of(self.plan.pools.iter().map(|id| &catalog[*id].head)),
            ),
            named("Tag", "The tags.", of(catalog.tags.iter().map(|it| &it.head))),
            named("Ability", "The abilities.", of(catalog.abilities.iter().map(|it| &it.head))),
            named("Effect", "The effects.", of(catalog.effects.iter().map(|it| &it.head))),
            named("Event", "The game's own happenings.", of(catalog.events.iter())),
            named("Reason", "The game's own reasons to refuse an act.", bare(&catalog.reasons)),
            named("Draw", "The draws.", of(catalog.draws.iter().map(|it| &it.head))),
            named(
                "Profession",
                "The professions of traders.",
                of(catalog.professions.iter().map(|it| &it.head)),
            ),
            named(
                "Offer",
                "The names of offers, of all professions.",
                offers.map(|it| (it.head.name.as_str(), None, it.head.doc.as_str())).collect(),
            ),
            named("SharedCooldown", "The names after `shared`.", bare(&catalog.shared_cooldowns)),
            named(
                "Pile",
                "The piles, which every entity has.",
                of(catalog.piles.iter().map(|it| &it.head)),
            ),
        ]
    }

    /// An archetype's pools, each with its field.
    pub(super) fn own_pools(&self, archetype: &Archetype) -> Vec<(PoolId, Ident)> {
        let mut pools: Vec<_> = archetype.pools.iter().map(|pool| pool.value.0).collect();
        pools.sort();
        pools
            .into_iter()
            .map(|pool| (pool, self.lowerer.names.function(&self.catalog[pool].head)))
            .collect()
    }

    /// The names of the public modules that this catalog has in its mirror.
    pub(super) fn type_modules(
        &self,
    ) -> impl Iterator<Item = (&'static str, &'static str, Write<'a>)> {
        let Catalog {
            archetypes, abilities, effects, choices, draws, consts, tables, pools, ..
        } = self.catalog;
        let purses = pools.iter().filter(|pool| matches!(pool.kind, PoolKind::Coins(_)));
        let modules: [(_, _, Write<'a>, _); 7] = [
            (
                "archetypes",
                "A struct for each archetype, with only its own pools.",
                Self::archetypes,
                archetypes.len(),
            ),
            (
                "abilities",
                "A struct for each ability, whose fields are its parameters.",
                Self::abilities,
                abilities.len(),
            ),
            (
                "effects",
                "A struct for each effect, whose fields are its parameters.",
                Self::effects,
                effects.len(),
            ),
            ("choices", "An enum for each choice.", Self::choices, choices.len()),
            ("draws", "An enum of outcomes for each draw.", Self::draws, draws.len()),
            (
                "constants",
                "The constants and the tables.",
                Self::constants,
                consts.len() + tables.len(),
            ),
            (
                "coins",
                "The coins of each purse, which show and read amounts.",
                Self::coins,
                purses.count(),
            ),
        ];
        modules.into_iter().filter(|it| it.3 > 0).map(|(name, doc, write, _)| (name, doc, write))
    }

    pub(super) fn types(&self, page: &mut Page<'a>) {
        for Named { name, doc, variants } in
            self.named_enums().into_iter().filter(|it| !it.variants.is_empty())
        {
            page.lead(&format!("/// {doc}"));
            page.lead(ENUM_DERIVES);
            page.block(&format!("pub enum {name}"), |page| {
                variants.iter().for_each(|(name, _, doc)| {
                    member(page, doc, &format!("{},", names::variant(name)))
                });
            });
        }
        self.modules(page, |name| name != "constants" || self.lowerer.table.is_none());
    }

    pub(super) fn modules(&self, page: &mut Page<'a>, is_wanted: impl Fn(&str) -> bool) {
        for (name, doc, write) in self.type_modules().filter(|it| is_wanted(it.0)) {
            page.lead(&format!("/// {doc}"));
            page.block(&format!("pub mod {name}"), |page| write(self, page));
        }
    }

    fn archetypes(&self, page: &mut Page<'a>) {
        self.own_structs(page, "archetypes");
    }

    fn abilities(&self, page: &mut Page<'a>) {
        self.own_structs(page, "abilities");
    }

    fn effects(&self, page: &mut Page<'a>) {
        self.own_structs(page, "effects");
    }

    /// Those of rows are glue, since the mirror is the same whether or not a game asks for them.
    fn own_structs(&self, page: &mut Page<'a>, module: &str) {
        if self.structs(page, module, &|head| !self.lowerer.is_row(head)) {
            page.gap();
            page.line(&format!("pub use super::{module}_of_rows::*;"));
        }
    }

    pub(super) fn structs_of_rows(&self, page: &mut Page<'a>, are_wanted: bool) {
        for module in ["archetypes", "abilities", "effects"] {
            page.block(&format!("mod {module}_of_rows"), |page| {
                self.structs(page, module, &|head| are_wanted && self.lowerer.is_row(head));
            });
        }
    }

    /// Writes those of a module's structs that pass. Returns whether it left any out.
    fn structs(&self, page: &mut Page<'a>, module: &str, passes: &dyn Fn(&Head) -> bool) -> bool {
        let Catalog { archetypes, abilities, effects, .. } = self.catalog;
        let mut has_more = false;
        let mut write = |head, write: &dyn Fn(&mut Page<'a>)| match passes(head) {
            true => write(page),
            false => has_more = true,
        };
        match module {
            "archetypes" => {
                archetypes.iter().for_each(|it| write(&it.head, &|page| self.with_pools(page, it)))
            }
            "abilities" => abilities.iter().for_each(|it| {
                write(&it.head, &|page| with_parameters(page, &it.head, &it.parameters))
            }),
            _ => effects.iter().for_each(|it| {
                write(&it.head, &|page| with_parameters(page, &it.head, &it.parameters))
            }),
        }
        has_more
    }

    fn with_pools(&self, page: &mut Page<'a>, archetype: &Archetype) {
        page.doc(&archetype.head.doc);
        page.lead("#[derive(Clone, Copy, Debug, PartialEq, Eq)]");
        page.block(&format!("pub struct {}", names::type_name(&archetype.head.name)), |page| {
            self.own_pools(archetype)
                .iter()
                .for_each(|(_, field)| page.line(&format!("pub(super) {field}: super::Num,")));
        });
    }

    fn choices(&self, page: &mut Page<'a>) {
        for choice in &self.catalog.choices {
            page.doc(&choice.head.doc);
            page.lead("#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]");
            page.block(&format!("pub enum {}", names::type_name(&choice.head.name)), |page| {
                choice
                    .members
                    .iter()
                    .for_each(|name| page.line(&format!("{},", names::variant(name))));
            });
        }
    }

    fn draws(&self, page: &mut Page<'a>) {
        for draw in &self.catalog.draws {
            page.doc(&draw.head.doc);
            page.lead("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]");
            page.block(&format!("pub enum {}", names::type_name(&draw.head.name)), |page| {
                for Entry { head, nested, .. } in &draw.entries {
                    let nested = nested
                        .map(|it| format!("({})", names::type_name(&self.catalog[it].head.name)));
                    member(
                        page,
                        &head.doc,
                        &format!("{}{},", names::variant(&head.name), nested.unwrap_or_default()),
                    );
                }
            });
        }
    }

    fn constants(&self, page: &mut Page<'a>) {
        let head = |page: &mut Page, head: &Head, ty| {
            page.doc(&head.doc);
            if ty == Type::Duration {
                page.lead("/// In ticks. `Ticks::from_num` makes a duration of that.");
            }
        };
        page.line("use ::ledger_runtime::Num;");
        for (index, constant) in self.catalog.consts.iter().enumerate() {
            let (name, value) =
                (self.lowerer.names.constant(ConstId(index)), compiled(constant.value));
            head(page, &constant.head, constant.ty);
            let item = quote!(pub const #name: Num = #value;);
            if self.lowerer.is_row(&constant.head) {
                page.row(&one_line(item).unwrap_or_default(), Vec::new());
            } else {
                page.quote(&constant.head.line.text);
                self.write(page, item);
            }
        }
        for (index, table) in self.catalog.tables.iter().enumerate() {
            let (name, values) = (
                self.lowerer.names.table(TableId(index)),
                table.values.iter().copied().map(compiled),
            );
            head(page, &table.head, table.ty);
            page.quote(&self.marks.text(&table.head.line));
            self.write(page, quote!(pub const #name: &[Num] = &[#(#values),*];));
        }
    }

    fn coins(&self, page: &mut Page<'a>) {
        page.line("use ::ledger_runtime::Coins;");
        for (index, pool) in self.catalog.pools.iter().enumerate() {
            let PoolKind::Coins(coins) = &pool.kind else { continue };
            let (names, worths) =
                (coins.iter().map(|it| &it.name), coins.iter().map(|it| integer(it.worth)));
            let name = self.lowerer.names.coins(PoolId(index));
            page.doc(&pool.head.doc);
            self.write(
                page,
                quote!(pub const #name: Coins = Coins::new(&[#((#names, #worths)),*]);),
            );
        }
    }
}

/// One line of a list, under its documentation.
fn member(page: &mut Page, doc: &str, line: &str) {
    page.attach();
    page.doc(doc);
    page.line(line);
}

/// The struct of an ability or an effect. With no parameters it is a unit.
fn with_parameters(page: &mut Page, head: &Head, parameters: &[Parameter]) {
    let name = names::type_name(&head.name);
    if parameters.is_empty() {
        return member(page, &head.doc, &format!("pub struct {name};"));
    }
    member(page, &head.doc, "#[derive(Clone, Copy, Debug, Default)]");
    page.attach();
    page.block(&format!("pub struct {name}"), |page| {
        for (parameter, field) in parameters.iter().zip(names::fields(parameters)) {
            let ty = match parameter.ty {
                Type::Duration => "Ticks",
                Type::Entity => "Entity",
                Type::Number | Type::Condition | Type::Ability | Type::Instance => "Num",
            };
            page.line(&format!("pub {field}: ::core::option::Option<super::{ty}>,"));
        }
    });
}
