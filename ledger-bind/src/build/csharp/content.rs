//! What follows from the catalog: its enums, a view of each archetype, and its own calls.

use std::collections::HashMap;

use ledger_codegen::model::Archetype;

use super::*;

pub fn text(api: &Api, library: &str) -> String {
    let usings = ["System.Runtime.InteropServices"];
    let has_tables = api.own_calls.calls.iter().any(|call| matches!(call.result, Type::List(_)));
    let mut out = opening(&[&["System"][..usize::from(has_tables)], &usings].concat());
    let mut members = Members::new();
    for it in &api.enums {
        let spelled = it.variants.iter().map(|variant| (&*it.name, &*variant.0));
        members.extend(spelled.zip(write_enum(&mut out, it, &it.name, 0)));
    }
    arguments(&mut out, api, &members);
    tags(&mut out, api.width(Type::Tags));
    put!(out, "    public sealed partial class World\n    {{");
    put!(
        out,
        "{}        public const long Rate = {};\n",
        summary("Ticks a second.", "", 8),
        api.catalog.rate
    );
    put!(out, "        internal const string Library = \"{library}\";");
    put!(out, "        private const long Fingerprint = {};\n", api.fingerprint);
    if !api.own_calls.calls.is_empty() {
        calls::methods(&mut out, &api.own_calls);
    }
    close(&mut out, 4);
    close(&mut out, 0);

    // Users' names have namespaces of their own, in which they hide nothing that is written there.
    put!(out, "// A name may be all in lower case.\n#pragma warning disable CS8981\n");
    put!(out, "namespace Rules.Choices\n{{");
    let mut scope = Scope::new(&[KEYWORDS]);
    let choices: Vec<_> = api.choices.iter().map(|it| scope.fresh(&it.name)).collect();
    api.choices.iter().zip(&choices).for_each(|(it, name)| _ = write_enum(&mut out, it, name, 1));
    close(&mut out, 0);

    put!(out, "namespace Rules.Archetypes\n{{");
    let mut scope =
        Scope::new(&[KEYWORDS, "Archetype Choices Entity IArchetype IView Id Num Pool Stat World"]);
    for archetype in &api.catalog.archetypes {
        view(&mut out, api, archetype, &scope.fresh(&archetype.head.name), &members, &choices);
    }
    close(&mut out, 0);
    out.trim_end().into()
}

/// The identifier of each variant, by its enum and its name in the catalog.
type Members<'a> = HashMap<(&'a str, &'a str), String>;

fn arguments(out: &mut String, api: &Api, members: &Members) {
    put!(
        out,
        "{}    public static class Arguments\n    {{",
        summary("The value of a parameter of an ability or an effect.", "", 4)
    );
    let mut scope = Scope::new(&[KEYWORDS, INHERITED, "Arguments Parameter"]);
    for ((name, _), types) in api.variants("Parameter").iter().zip(&api.parameter_types) {
        let (method, member) = (scope.fresh(name), &members[&("Parameter", &**name)]);
        for &ty in types {
            let fields = match ty {
                Type::Entity => "default, value",
                Type::Duration => "value.Count, default",
                _ => "value, default",
            };
            let doc = summary(&format!("Sets `{name}`."), "", 8);
            put!(
                out,
                "{doc}        public static Argument {method}({} value) => new(Parameter.{member}, {fields});\n",
                shown(ty)
            );
        }
    }
    close(out, 4);
}

fn tags(out: &mut String, width: usize) {
    put!(
        out,
        "    [StructLayout(LayoutKind.Sequential)]\n    public readonly partial struct Tags\n    {{"
    );
    (0..width).for_each(|word| put!(out, "        private readonly long _word{word};"));
    close(out, 4);
}

fn view(
    out: &mut String,
    api: &Api,
    archetype: &Archetype,
    name: &str,
    members: &Members,
    choices: &[String],
) {
    let member = |kind, name: &str| format!("{kind}.{}", members[&(kind, name)]);
    put!(
        out,
        "{}    public readonly struct {name} : IView<{name}>\n    {{",
        summary(&archetype.head.doc, name, 4)
    );
    put!(out, "        private readonly World _world;\n");
    put!(
        out,
        "        private {name}(World world, Id<{name}> id) => (_world, Id) = (world, id);\n"
    );
    put!(
        out,
        "        Archetype IArchetype.Archetype => {};\n",
        member("Archetype", &archetype.head.name)
    );
    put!(out, "        {name} IView<{name}>.Of(World world, Id<{name}> id) => new(world, id);\n");
    put!(
        out,
        "{}        public Id<{name}> Id {{ get; }}\n",
        summary("Whom this is a view of.", "", 8)
    );
    let mut scope =
        Scope::new(&[KEYWORDS, INHERITED, "Archetype Choices Id Pool Stat _world", name]);
    for pool in archetype.pools.iter().map(|it| &api.catalog[it.value.0].head) {
        let (doc, property) = (summary(&pool.doc, &pool.name, 8), scope.fresh(&pool.name));
        put!(
            out,
            "{doc}        public Num {property} => _world.Pool(Id, {});\n",
            member("Pool", &pool.name)
        );
    }
    // Every entity has every stat, which would be too many to read. These are the ones that it states.
    for stat in archetype.bases.iter().map(|it| &api.catalog[it.value.0]) {
        let (doc, property) =
            (summary(&stat.head.doc, &stat.head.name, 8), scope.fresh(&stat.head.name));
        let value = format!("_world.Stat(Id, {})", member("Stat", &stat.head.name));
        match stat.choice.map(|choice| format!("Choices.{}", choices[choice.0])) {
            Some(choice) => put!(
                out,
                "{doc}        public {choice} {property} => ({choice}){value}.ToInt64();\n"
            ),
            None => put!(out, "{doc}        public Num {property} => {value};\n"),
        }
    }
    close(out, 4);
}
