//! The catalog's impls of the runtime's traits, and the plan for each declaration.

use std::collections::{BTreeMap, BTreeSet};

use super::super::rules::{is_plain_pool, is_plain_stat};
use super::{Emitter, list, put, rows};
use crate::lower::{Frame, names};
use crate::model::*;
use crate::plan::{List, Plan, Reader, Readers};

pub fn list_of(List { index, link }: List) -> String {
    format!("glue::List {{ index: {index}, link: {link} }}")
}

/// The functions that a declaration's table starts from.
pub fn plans(out: &mut String, emitter: &Emitter) {
    let Emitter { catalog, plan, .. } = emitter;
    let depth = |derived| catalog.dependencies.depths.get(&derived).copied().unwrap_or(0);
    let readers_of = |derived| readers(emitter, plan.values.readers([Input::Derived(derived)]));
    let is_read_through_owners =
        |derived| plan.values.readers([Input::Derived(derived)]).iter().any(|it| it.0 > 0);
    let stats = (0..catalog.stats.len()).map(StatId).map(|id| {
        let sums = [false, true].map(|is_increase| plan.values.sums.get(&(id, is_increase)));
        format!(
            "sums: {sums:?}, has_live_modifiers: {}, keeps_base: {}, readers: {}, base_readers: {}, depth: {}, base_depth: {}",
            plan.values.live.contains(&id),
            is_read_through_owners(Derived::Base(id)),
            readers_of(Derived::Stat(id)),
            readers_of(Derived::Base(id)),
            depth(Derived::Stat(id)),
            depth(Derived::Base(id)),
        )
    });
    plan_function(out, "Stat", "stat", stats);
    let pools = plan.pools.iter().map(|&id| {
        let [memory, timer] = [&plan.values.memories, &plan.values.timers]
            .map(|it| it.get(&id).copied().unwrap_or(0));
        format!(
            "memory: {memory}, timer: {timer}, keeps_max: {}, readers: {}, depth: {}",
            is_read_through_owners(Derived::Pool(id)),
            readers_of(Derived::Pool(id)),
            depth(Derived::Pool(id))
        )
    });
    plan_function(out, "Pool", "pool", pools);
    let piles =
        (0..catalog.piles.len()).map(|index| plan.values.readers([Input::Pile(PileId(index))]));
    plan_function(
        out,
        "Pile",
        "pile_plan",
        piles.map(|it| format!("readers: {}", readers(emitter, it))),
    );
    let effects = catalog.effects.iter().zip(&plan.lists.of_effects).enumerate().map(|(index, (effect, lists))| {
        let overhears = plan.lists.overhears[index].iter();
        format!(
            "lists: &[{}], home: {}, readers: {}, overhears: &[{}], guards: {}, reads_source: {}, ends_quietly: {}, is_bare: {}",
            list(lists.iter().copied().map(list_of)),
            list_of(lists[0]),
            readers(emitter, plan.readers_of(EffectId(index))),
            list(overhears.map(|(kind, relation)| format!("(glue::Kind::{kind:?}, glue::Relation::{relation:?})"))),
            plan.lists.guards[index],
            Plan::reads_source(effect),
            plan.ends_quietly(EffectId(index)),
            plan.is_bare(EffectId(index)),
        )
    });
    plan_function(out, "Effect", "effect", effects);
    let (words, index) = (
        catalog.tags.len().div_ceil(64),
        if catalog.tags.is_empty() { "0" } else { "*tag as usize" },
    );
    put!(out, "pub const fn tags(mut tags: &[Tag]) -> Tags {{ let mut words = [0; {words}];");
    put!(
        out,
        "while let [tag, rest @ ..] = tags {{ Tags::insert(&mut words, {index}); tags = rest; }} Tags::from_words(words) }}"
    );
}

/// Declarations that have the same plan share an arm.
fn plan_function(out: &mut String, kind: &str, name: &str, plans: impl Iterator<Item = String>) {
    let mut arms = BTreeMap::new();
    let places = plans.map(|plan| {
        let next = arms.len();
        *arms.entry(plan).or_insert(next)
    });
    let places = list(places);
    if arms.is_empty() {
        return;
    }
    put!(out, "pub const fn {name}(it: {kind}) -> {kind}Info {{");
    put!(out, "const PLANS: &[u16] = &[{places}];\nmatch PLANS[it as usize] {{");
    arms.iter().for_each(|(plan, place)| {
        put!(out, "{place} => {kind}Info {{ {plan}, ..{kind}Info::PLAIN }},")
    });
    put!(out, "_ => {kind}Info::PLAIN }} }}");
}

fn readers(emitter: &Emitter, readers: Readers) -> String {
    let names = &emitter.lowerer.names;
    let reader = |reader| match reader {
        Reader::Modified(stat) => format!("Modified({})", names.path(stat)),
        Reader::Own(Derived::Stat(stat)) => {
            format!("Own(glue::Derived::Stat({}))", names.path(stat))
        }
        Reader::Own(Derived::Base(stat)) => {
            format!("Own(glue::Derived::Base({}))", names.path(stat))
        }
        Reader::Own(Derived::Pool(pool)) => {
            format!("Own(glue::Derived::Pool({}))", names.path(pool))
        }
        Reader::Sourced(effect, stat) => {
            format!("Sourced({}, {})", names.path(effect), names.path(stat))
        }
    };
    let (own, below): (Readers, Readers) = readers.into_iter().partition(|it| it.0 == 0);
    let below: Readers = below.into_iter().map(|(hops, reader)| (hops - 1, reader)).collect();
    let owned = (!below.is_empty()).then(|| format!("Owned({})", self::readers(emitter, below)));
    let all = own.into_iter().map(|it| reader(it.1)).chain(owned);
    format!("&[{}]", list(all.map(|it| format!("glue::Reader::{it}"))))
}

pub fn catalog(out: &mut String, emitter: &Emitter) {
    let Emitter { catalog, plan, lowerer, .. } = emitter;
    put!(out, "impl ::ledger_runtime::Catalog for Catalog {{\nconst RATE: u32 = {};", catalog.rate);
    emitter.named_enums().iter().for_each(|it| put!(out, "type {0} = {0};", it.name));
    put!(
        out,
        "const DAMAGE: &'static [Pool] = &[{}];",
        list(catalog.damage.iter().map(|it| lowerer.names.path(*it)))
    );
    let last_child = catalog.tags.iter().rposition(|tag| tag.parent.is_some());
    let parents: Vec<_> = catalog.tags[..last_child.map_or(0, |last| last + 1)]
        .iter()
        .map(|tag| tag.parent.map(|it| it.0))
        .collect();
    put!(out, "const PARENTS: &'static [Option<usize>] = &{parents:?};\n}}");

    put!(out, "impl glue::Layout for Catalog {{");
    plan.lengths().iter().for_each(|(name, length)| put!(out, "type {name} = Len<{length}>;"));
    put!(
        out,
        "const USES: glue::Uses = glue::Uses {{ {} }};",
        list(plan.uses().map(|(name, is_used)| format!("{name}: {is_used}")))
    );
    let has_homes = [
        ("HOMES", (|_| true) as fn(&Effect) -> bool),
        ("BEATING", |it| !it.beats.is_empty()),
        ("GIVING", |it| !it.auras.is_empty()),
    ];
    for (name, passes) in has_homes {
        let effects = catalog.effects.iter().zip(&plan.lists.of_effects);
        let homes: BTreeSet<_> = effects.filter(|it| passes(it.0)).map(|it| it.1[0]).collect();
        put!(out, "const {name}: &'static [List] = &[{}];", list(homes.into_iter().map(list_of)));
    }
    put!(out, "const LIVE: Option<List> = {};", option(plan.lists.live));
    put!(out, "const SUPPRESSORS: Option<List> = {};", option(plan.lists.suppressors));
    let metric = match catalog.space {
        None | Some(Space::Plane | Space::Volume) => "Straight",
        Some(Space::Squares) => "Squares",
        Some(Space::Taxicab) => "Taxicab",
        Some(Space::Hexes) => "Hexes",
    };
    put!(out, "const METRIC: glue::Metric = glue::Metric::{metric};\n}}");

    let lookups = lookups(out, emitter);
    put!(out, "impl glue::Rules for Catalog {{\ntype Probe = super::super::Probe;");
    let (row, none) =
        if emitter.placed.borrow().is_empty() { ("()", "()") } else { ("Row", "Row::NONE") };
    put!(out, "type Row = {row};\nconst NO_ROW: {row} = {none};");
    put!(
        out,
        "const SOURCE_LINES: &'static str = ::core::include_str!(\"{}.lines\");",
        super::NAME
    );
    for (name, ty) in
        [("SHAPE", "Option<u64>"), ("NUMBERS", "&'static [u8]"), ("DECLARED", "&'static str")]
    {
        put!(out, "const {name}: {ty} = super::built::{name};");
    }
    put!(out, "const GRANTS: &'static [u8] = b\"{}\";", plan.grants().escape_ascii());
    put!(out, "const GLUE_FILE: &'static str = ::core::file!();");
    put!(out, "const CHOICES: glue::Choices = {};", super::choices::table(catalog));
    for (name, input) in
        [("status", Input::Status), ("owner", Input::Owner), ("place", Input::Place)]
    {
        let readers = readers(emitter, plan.values.readers([input]));
        put!(out, "#[inline] fn {name}_readers() -> &'static [glue::Reader<Self>] {{ {readers} }}");
    }
    put!(out, "{lookups}{}}}", emitter.text_lookups());
}

pub fn option(list: Option<List>) -> String {
    list.map_or("None".into(), |list| format!("Some({})", list_of(list)))
}

/// Writes a table for each kind of declaration, and returns the functions that read them.
fn lookups(out: &mut String, emitter: &Emitter) -> String {
    let (Emitter { catalog, plan, lowerer, .. }, names) = (emitter, &emitter.lowerer.names);
    let info = |kind, head| format!("rules::{}::INFO", names.prefixed(kind, head));
    let stats = catalog.stats.iter().enumerate().map(|(index, stat)| match is_plain_stat(stat) {
        true => format!("stat({})", names.path(StatId(index))),
        false => format!("rules::{}", names.shouted(&stat.head, "STAT_")),
    });
    let pools = plan.pools.iter().map(|&id| match is_plain_pool(&catalog[id]) {
        true => format!("pool({})", names.path(id)),
        false => format!("rules::{}", names.shouted(&catalog[id].head, "POOL_")),
    });
    let scope = lowerer.line(Frame::Entity);
    let draws = catalog.draws.iter().enumerate().map(|(index, draw)| {
        let of_rows = emitter.placed.borrow().entries.get(&DrawId(index)).cloned();
        let entries = of_rows.unwrap_or_else(|| format!("rules::{}::ENTRIES", names.prefixed("draw", &draw.head)));
        let weighted: Vec<_> = draw.entries.iter().filter(|entry| !entry.first).collect();
        let is_plain = weighted.iter().all(|entry| {
            [&entry.chance, &entry.floor, &entry.ceiling, &entry.when].iter().all(|clause| clause.is_none())
                && entry.repeats == Repeats::Freely
                && entry.weight.as_ref().is_none_or(|weight| scope.constant(weight).is_some())
        });
        let (first_count, count) = (draw.entries.len() - weighted.len(), if is_plain { weighted.len() } else { 0 });
        format!("glue::DrawInfo {{ entries: {entries}, first_count: {first_count}, sums: &running_sums::<_, {count}>({entries}) }}")
    });
    let piles =
        catalog.piles.iter().map(|it| format!("rules::{}", names.shouted(&it.head, "PILE_")));
    let archetypes: Vec<_> = catalog.archetypes.iter().map(|it| &it.head).collect();
    let abilities: Vec<_> = catalog.abilities.iter().map(|it| &it.head).collect();
    let effects: Vec<_> = catalog.effects.iter().map(|it| &it.head).collect();
    let of_rows = |kind: &str, heads: &[&Head]| {
        let own = heads.iter().filter(|head| !lowerer.is_row(head)).map(|head| {
            let module = names.prefixed(&kind.to_lowercase(), head);
            format!("({kind}::{}, rules::{module}::INFO)", names::variant(&head.name))
        });
        Some((heads.len(), rows::table(emitter, kind, heads.len(), own)?))
    };
    let has_worn = catalog.effects.iter().any(|it| it.worn);
    let mut lent = of_rows("Effect", &effects);
    let tables = [
        ("Pile", array(piles)),
        ("Stat", array(stats)),
        ("Pool", array(pools)),
        (
            "Archetype",
            of_rows("Archetype", &archetypes)
                .unwrap_or_else(|| array(archetypes.iter().map(|it| info("archetype", it)))),
        ),
        (
            "Ability",
            of_rows("Ability", &abilities)
                .unwrap_or_else(|| array(abilities.iter().map(|it| info("ability", it)))),
        ),
        (
            "Effect",
            match &lent {
                Some(_) if !has_worn => lent.take().unwrap_or_default(),
                Some((count, _)) => (*count, "EffectInfo::all_unlent(LENT_TABLE)".into()),
                None => array(catalog.effects.iter().map(|it| own_table(emitter, it))),
            },
        ),
        ("Draw", array(draws)),
        ("Profession", array(catalog.professions.iter().map(|it| info("profession", &it.head)))),
    ];
    let mut functions = String::new();
    for (kind, (count, rows)) in tables {
        let (table, info) =
            (format!("{}_TABLE", kind.to_uppercase()), format!("glue::{kind}Info<Catalog>"));
        // A statement names its stat, pool or pile, and a constant table lets rustc look that up at once.
        let (item, borrow) =
            if ["Stat", "Pool", "Pile"].contains(&kind) { ("const", "&") } else { ("static", "") };
        put!(out, "{item} {table}: {borrow}[{info}; {count}] = {borrow}{rows};");
        let row = if count == 0 { "match it {}".into() } else { format!("&{table}[it as usize]") };
        put!(
            functions,
            "#[inline] fn {}(it: {kind}) -> &'static {info} {{ {row} }}",
            kind.to_lowercase()
        );
    }
    if let Some((count, rows)) = lent {
        put!(out, "static LENT_TABLE: [EffectInfo; {count}] = {rows};");
        put!(
            functions,
            "fn lent(it: Effect) -> &'static EffectInfo {{ &LENT_TABLE[it as usize] }}"
        );
    } else if has_worn {
        put!(functions, "fn lent(it: Effect) -> &'static EffectInfo {{ match it {{");
        for (index, effect) in catalog.effects.iter().enumerate().filter(|it| it.1.worn) {
            put!(
                functions,
                "{} => &{},",
                names.path(EffectId(index)),
                info("effect", &effect.head)
            );
        }
        put!(functions, "_ => Self::effect(it) }} }}");
    }
    functions
}

/// Its length, and its text.
fn array(elements: impl Iterator<Item = String>) -> (usize, String) {
    let elements: Vec<_> = elements.collect();
    (elements.len(), format!("[{}]", elements.join(",\n")))
}

pub fn ability_table(emitter: &Emitter, head: &Head) -> String {
    match emitter.lowerer.is_row(head) {
        true => {
            format!("*<Catalog as glue::Rules>::ability(Ability::{})", names::variant(&head.name))
        }
        false => format!("rules::{}::INFO", emitter.lowerer.names.prefixed("ability", head)),
    }
}

/// The table of an effect for the entity that it is applied to.
pub fn own_table(emitter: &Emitter, effect: &Effect) -> String {
    if emitter.lowerer.is_row(&effect.head) {
        let name = names::variant(&effect.head.name);
        return format!("*<Catalog as glue::Rules>::effect(Effect::{name})");
    }
    let info = format!("rules::{}::INFO", emitter.lowerer.names.prefixed("effect", &effect.head));
    if effect.worn { format!("const {{ {info}.unlent() }}") } else { info }
}
