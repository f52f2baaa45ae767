//! The program of a random catalog. It adds the calls that name content in their types.

pub fn of(name: &str, catalog: &str) -> String {
    let mut calls = String::new();
    for call in catalog.split("\n\n").flat_map(calls_of) {
        calls += &format!("        ({call:?}, |world, a, b| format!(\"{{:?}}\", {call})),\n");
    }
    format!(
        "#![allow(unused)]\n\
         mod rules {{\n    ledger_runtime::include_catalog!({name:?});\n}}\n\
         use rules::{{abilities::*, archetypes::*, effects::*, *}};\n\
         fn main() {{\n    ledger_compatibility::main::<Catalog>(&[\n{calls}    ]);\n}}\n"
    )
}

/// Expressions of `world` and the entities `a` and `b`.
fn calls_of(declaration: &str) -> Vec<String> {
    let words: Vec<_> = declaration.split([' ', '\n', '(']).collect();
    let (keyword, name) = (words[0], words[1]);
    let value = match words.contains(&"takes") {
        true => format!("{name}::default().with_level(3)"),
        false => name.to_owned(),
    };
    match (keyword, name) {
        ("archetype", "Hero") => vec![
            "world.make::<Hero>().entity()".into(),
            "world.make_with::<Hero>(Setup::new().team(1)).entity()".into(),
            "world.typed::<Hero>(a).map(|a| world.get(a).map(|it| [it.health(), it.mana()]))"
                .into(),
        ],
        ("ability", "Strike") => {
            vec!["world.typed::<Hero>(a).map(|a| world.act(a, Strike, b))".into()]
        }
        ("ability", _) => vec![format!("world.act_untyped(a, {value}, b)")],
        ("effect", _) => {
            vec![format!("world.by(a).apply(b, {value}).map(|id| id.map(|id| id.to_bits()))")]
        }
        ("draw", _) => vec![format!("world.draw::<draws::{name}>(a)")],
        ("const", _) => vec!["(constants::SIZE, constants::PAUSE)".into()],
        ("formula", _) => vec!["formulas::curve(world.now().seconds())".into()],
        ("routine", "Judge") => vec!["routines::judge(world, a, 4.into())".into()],
        _ => Vec::new(),
    }
}
