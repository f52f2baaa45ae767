//! The typed API: the methods and impls of the public structs and enums, and the public functions.

use super::super::rules::{entries_in_order, formula_parts, rust_type};
use super::{Emitter, Options, doc, list, put};
use crate::lower::{Frame, Lowerer, names};
use crate::model::*;

/// The routines that change nothing and need no caller.
pub fn public_routines(catalog: &Catalog) -> impl Iterator<Item = (RoutineId, &Routine, Type)> {
    let routines =
        catalog.routines.iter().enumerate().filter(|(_, it)| !it.changes_world && !it.uses_caller);
    routines.filter_map(|(index, routine)| Some((RoutineId(index), routine, routine.returns?)))
}

pub fn function_modules(emitter: &Emitter) -> Vec<&'static str> {
    let has_routines = public_routines(emitter.catalog).next().is_some();
    let modules = [
        ("formulas", !emitter.catalog.formulas.is_empty()),
        ("routines", has_routines),
        ("routines_in_plays", has_routines),
    ];
    modules.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

/// The formulas that need no world, and a module `named` that has them by their own names.
pub fn formulas(lowerer @ Lowerer { catalog, .. }: &Lowerer) -> String {
    let mut out = String::from("use ::ledger_runtime::rules::glue::compiled_look_up;\n");
    let mut exports = Vec::new();
    for (index, formula) in catalog.formulas.iter().enumerate() {
        let (parameters, result, body) = formula_parts(
            &lowerer.with_locals(Frame::PublicFormula, &formula.locals),
            FormulaId(index),
        );
        let name = lowerer.names.prefixed("formula", &formula.head);
        put!(out, "pub fn {name}({}) -> {result} {{ {body} }}", list(parameters));
        exports
            .push(format!("pub use super::{name} as {};", lowerer.names.formula(FormulaId(index))));
    }
    // One `use` each, as Rust 1.94 rejects an empty `use super::{}`.
    out + &format!("pub mod named {{ {} }}\n", exports.join(" "))
}

pub fn routines(out: &mut String, Emitter { catalog, lowerer, .. }: &Emitter) {
    let (mut public, mut in_plays) = (String::new(), String::new());
    for (id, routine, returns) in public_routines(catalog) {
        let scope =
            lowerer.with_locals(Frame::Routine, &routine.body.locals[..routine.parameter_count]);
        let parameters =
            || scope.locals.iter().zip(routine.body.locals.iter().map(|local| local.ty));
        let each = |part: &dyn Fn(_, Type) -> String| {
            parameters().map(|(name, ty)| part(name, ty) + ", ").collect::<String>()
        };
        let (name, inner) =
            (lowerer.names.routine(id), lowerer.names.prefixed("routine", &routine.head));
        let (own, result) =
            (each(&|name, ty| format!("{name}: {}", rust_type(ty))), rust_type(returns));
        put!(in_plays, "pub fn {name}({own}world: &mut Engine) -> Option<{result}> {{");
        let known = each(&|name, ty| {
            if ty == Type::Entity { format!("world.readable({name})?") } else { name.to_string() }
        });
        put!(in_plays, "super::{inner}({known}world).ok()\n}}");

        let public_type =
            |ty| if ty == Type::Duration { "Ticks".into() } else { rust_type(ty).to_string() };
        put!(public, "{}", doc(&routine.head.doc, &format!("`{}`", routine.head.line.text)));
        put!(
            public,
            "pub fn {name}(world: &View<'_>, {}) -> Option<{}> {{",
            each(&|name, ty| format!("{name}: {}", public_type(ty))),
            public_type(returns)
        );
        let given = each(&|name, ty| {
            format!("{name}{}", if ty == Type::Duration { ".to_num()" } else { "" })
        });
        let convert = if returns == Type::Duration { ".map(Ticks::from_num)" } else { "" };
        put!(
            public,
            "world.with_rules(|world| super::routines_in_plays::{name}({given}world)){convert}\n}}"
        );
    }
    let imports = "use super::words::{Ability, Engine, Entity, Num, Ticks, View};";
    put!(
        out,
        "/// The routines that change nothing. Dice fall as in a preview, and an id of no entity gives `None`."
    );
    put!(out, "pub mod routines {{\n{imports}\n{public}}}");
    put!(out, "#[doc(hidden)]\npub mod routines_in_plays {{\n{imports}\n{in_plays}}}");
}

pub fn impls(out: &mut String, emitter: &Emitter, options: Options) {
    let Emitter { catalog, plan, .. } = emitter;
    put!(out, "use ::ledger_runtime::{{ArchetypeStruct, DrawEnum, GrantedTo, Outcome}};");
    for (kind, call) in [("Ability", "AbilityCall"), ("Effect", "Application")] {
        put!(
            out,
            "impl From<{kind}> for {call} {{ #[inline] fn from(it: {kind}) -> Self {{ Self::new(it) }} }}"
        );
    }
    let has_struct = |head: &Head| options.row_structs || !emitter.lowerer.is_row(head);
    for (index, ability) in catalog.abilities.iter().enumerate().filter(|it| has_struct(&it.1.head))
    {
        call_struct(
            out,
            options,
            ["abilities", "Ability", "AbilityCall"],
            &super::tables::ability_table(emitter, &ability.head),
            &ability.head,
            &ability.parameters,
        );
        // An effect grants it, and so any archetype can come to have it.
        if plan.lent.contains(&AbilityId(index)) {
            put!(
                out,
                "impl<A> GrantedTo<A> for abilities::{} {{}}",
                names::type_name(&ability.head.name)
            );
        }
    }
    for effect in catalog.effects.iter().filter(|it| has_struct(&it.head)) {
        call_struct(
            out,
            options,
            ["effects", "Effect", "Application"],
            &super::tables::own_table(emitter, effect),
            &effect.head,
            &effect.parameters,
        );
    }
    let archetypes = catalog.archetypes.iter().filter(|it| has_struct(&it.head));
    archetypes.for_each(|it| archetype(out, emitter, it, &has_struct));
    catalog.choices.iter().for_each(|it| choice(out, it));
    catalog.draws.iter().for_each(|it| draw(out, emitter, it));
    out.push_str(&emitter.text_conversions());
    if options.serde {
        serde(out, emitter);
    }
}

fn serde(out: &mut String, emitter @ Emitter { catalog, .. }: &Emitter) {
    put!(out, "::ledger_runtime::serialized! {{ names {{");
    emitter.named_enums().iter().for_each(|it| put!(out, "{},", it.name));
    catalog
        .choices
        .iter()
        .for_each(|it| put!(out, "choices::{},", names::type_name(&it.head.name)));
    put!(out, "}} draws {{");
    for draw in &catalog.draws {
        put!(out, "draws::{} {{", names::type_name(&draw.head.name));
        for Entry { head, nested, .. } in &draw.entries {
            let rest = if nested.is_some() { "(rest)" } else { "" };
            put!(out, "{}{rest} = {:?},", names::variant(&head.name), head.name);
        }
        put!(out, "}}");
    }
    put!(out, "}} }}");
}

/// The struct of an ability or an effect: its setters, and its way to what the runtime takes.
fn call_struct(
    out: &mut String,
    options: Options,
    [module, kind, call]: [&str; 3],
    table: &str,
    head: &Head,
    parameters: &[Parameter],
) {
    let (path, fields) =
        (format!("{module}::{}", names::type_name(&head.name)), names::fields(parameters));
    put!(out, "impl From<{path}> for {call} {{ #[inline] fn from(given: {path}) -> Self {{");
    put!(out, "Self::known({kind}::{}, &{table})", names::variant(&head.name));
    let mut setters = String::new();
    for (index, (parameter, field)) in parameters.iter().zip(fields).enumerate() {
        let (ty, convert) = if parameter.ty == Type::Duration {
            ("Ticks", ".map(Ticks::to_num)")
        } else if parameter.ty == Type::Entity {
            ("Entity", ".map(Keepable::to_kept)")
        } else {
            ("Num", "")
        };
        put!(out, ".giving({index}, given.{field}{convert})");
        put!(setters, "/// Sets `{}`.\n#[must_use]", parameter.name);
        put!(
            setters,
            "pub fn with_{}(mut self, value: impl Into<{ty}>) -> Self {{",
            field.to_string().trim_start_matches("r#")
        );
        put!(setters, "self.{field} = Some(value.into());\nself\n}}");
    }
    put!(out, "}} }}");
    if !parameters.is_empty() {
        put!(out, "impl {path} {{\n{setters}}}");
    } else if options.derives {
        put!(
            out,
            "impl Copy for {path} {{}}\nimpl Clone for {path} {{ fn clone(&self) -> Self {{ Self }} }}"
        );
        put!(out, "impl ::core::fmt::Debug for {path} {{");
        put!(
            out,
            "fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{ out.write_str({:?}) }}\n}}",
            head.name
        );
    }
}

fn archetype(
    out: &mut String,
    emitter: &Emitter,
    archetype: &Archetype,
    has_struct: &dyn Fn(&Head) -> bool,
) {
    let (path, pools) = (
        format!("archetypes::{}", names::type_name(&archetype.head.name)),
        emitter.own_pools(archetype),
    );
    put!(out, "impl ArchetypeStruct for {path} {{\ntype Catalog = Catalog;");
    put!(out, "const ARCHETYPE: Archetype = Archetype::{};", names::variant(&archetype.head.name));
    let fields = pools.iter().map(|(pool, field)| {
        format!(
            "{field}: world.pool(entity, {}).unwrap_or_default()",
            emitter.lowerer.names.path(*pool)
        )
    });
    put!(
        out,
        "#[inline] fn read(world: &View<'_>, entity: Entity) -> Self {{ Self {{ {} }} }}\n}}\nimpl {path} {{",
        list(fields)
    );
    for (pool, field) in &pools {
        let head = &emitter.catalog[*pool].head;
        put!(
            out,
            "{}\n#[inline] pub fn {field}(self) -> Num {{ self.{field} }}",
            doc(&head.doc, &format!("Its `{}`.", head.name))
        );
    }
    put!(out, "}}");
    if let Some(uses) = &archetype.uses {
        let ability = emitter.lowerer.names.path(uses.ability);
        put!(
            out,
            "impl ::ledger_runtime::Usable for {path} {{ const ABILITY: Ability = {ability}; }}"
        );
    }
    for ability in archetype
        .grants
        .iter()
        .map(|it| it.value.ability)
        .filter(|it| !emitter.plan.lent.contains(it) && has_struct(&emitter.catalog[*it].head))
    {
        put!(
            out,
            "impl GrantedTo<{path}> for abilities::{} {{}}",
            names::type_name(&emitter.catalog[ability].head.name)
        );
    }
}

fn choice(out: &mut String, choice: &Choice) {
    let members =
        list(choice.members.iter().map(|name| format!("{} = {name:?}", names::variant(name))));
    put!(
        out,
        "::ledger_runtime::choice!(choices::{} {{ {members} }});",
        names::type_name(&choice.head.name)
    );
}

fn draw(out: &mut String, emitter: &Emitter, draw: &Draw) {
    let path = format!("draws::{}", names::type_name(&draw.head.name));
    let entries =
        entries_in_order(draw).into_iter().map(|it| (it.nested, names::variant(&it.head.name)));
    put!(
        out,
        "impl DrawEnum for {path} {{\ntype Catalog = Catalog;\nconst DRAW: Draw = Draw::{};",
        names::variant(&draw.head.name)
    );
    put!(out, "fn from_chain(chain: &[Outcome<Catalog>]) -> Option<Self> {{");
    if !draw.entries.iter().any(|it| emitter.lowerer.is_row(&it.head)) {
        let variants = entries.map(|(nested, name)| match nested {
            Some(_) => format!("|rest| DrawEnum::from_chain(rest).map({path}::{name})"),
            None => format!("|_| Some({path}::{name})"),
        });
        return put!(out, "Outcome::pick(chain, &[{}]) }}\n}}", list(variants));
    }
    // A closure for each row would be slow to compile.
    put!(out, "let (place, rest) = Outcome::split(chain)?;\nmatch place {{");
    let outcomes = entries.enumerate().map(|(place, (nested, name))| {
        if nested.is_none() {
            return format!("Some({path}::{name})");
        }
        put!(out, "{place} => DrawEnum::from_chain(rest).map({path}::{name}),");
        "None".into()
    });
    let outcomes = list(outcomes);
    put!(
        out,
        "_ => {{ const ALL: &[Option<{path}>] = &[{outcomes}]; *ALL.get(place)? }} }} }}\n}}"
    );
}
