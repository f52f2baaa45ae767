//! What accepted content comes to.

use ledger_codegen::model::*;

use super::{checked, errors};

#[test]
fn constants_are_worked_out_as_the_runtime_would() {
    let declarations = "rate 10\ncoins Purse = copper 1, gold 100\ntable Ranks = 5, 7\nchoice Side = Left, Right\n\
        formula Share(a, b) = if b = 0 or a / b > 9 then 9 else Less(a, 1) / b\nformula Less(a, b) = a - b";
    for (written, value) in [
        ("2 / 3", "0.666667"),
        ("-7 mod 3", "2"),
        ("1min + 500ms", "605"),
        ("3 gold 5 copper", "305"),
        ("Ranks(0) + Ranks(2.9) * Ranks(99)", "54"),
        ("Right", "2"),
        ("Share(1, 0) + Share(Share(7, 2), 4)", "9.5"),
        ("clamp(5, 10, 3) + pow(2, -1) + round(-2.5)", "0.5"),
        ("if not true and true then 1 else max(1, 3, 2)", "3"),
    ] {
        let catalog = checked(&format!("const Value = {written}\n{declarations}"));
        assert_eq!(catalog.consts[0].value.to_string(), value, "{written}");
    }
}

#[test]
fn a_kept_value_that_reads_itself_has_the_first_type_that_fits() {
    let catalog = checked(
        "ability Jab\neffect Memory\n  keep A = A\n  keep B = B + 1s\n  keep C = not C\n  \
         keep D = if D = none then Jab else D\n  keep E = Later(holder)\n\
         routine Later(entity who)\n  return who.Memory.E + 1s",
    );
    let types: Vec<_> = catalog.effects[0].keeps.iter().map(|keep| keep.value.ty).collect();
    assert_eq!(
        types,
        [Type::Number, Type::Duration, Type::Condition, Type::Ability, Type::Duration]
    );
}

#[test]
fn extensions_apply_before_like_and_replace_single_properties() {
    let catalog = checked(
        "extend effect Ward\n  lasts 3s\neffect Ward\n  lasts 1s\n  lasts 2s\neffect Calm\nstat Power\n\
         archetype Child like Parent\n  has Calm Ward\n  base Power 2\n\
         archetype Parent\n  base Power 1\nextend archetype Parent\n  has Ward",
    );
    let durations: Vec<_> =
        catalog.effects[0].durations.iter().map(|each| &each.line.text).collect();
    assert_eq!(durations, ["lasts 3s"]);
    let child = &catalog.archetypes[0];
    assert_eq!(child.has, [EffectId(0), EffectId(1)]);
    assert_eq!(
        child.bases.iter().map(|base| &base.line.text).collect::<Vec<_>>(),
        ["base Power 2"]
    );
}

#[test]
fn was_is_used_only_if_the_old_name_is_gone() {
    let catalog = checked("stat New was Gone\nstat Other was New");
    let old: Vec<_> = catalog.stats.iter().map(|stat| stat.head.was.as_deref()).collect();
    assert_eq!(old, [Some("Gone"), None]);
}

#[test]
fn pools_are_filled_after_those_that_they_read() {
    let catalog = checked(
        "pool A max Room\npool B max 9\npool C max 9\npool D max 9\nstat Room = B\nstat Share = D\n\
         archetype Unit\n  full A\n  start B C\n  start C Share + C.max\n  full D",
    );
    let order: Vec<_> =
        catalog.archetypes[0].pools.iter().map(|pool| &catalog[pool.value.0].head.name).collect();
    assert_eq!(order, ["D", "C", "B", "A"]);
}

#[test]
fn dependencies_say_whose_value_is_read() {
    let catalog =
        checked("stat A\nstat B = A\nstat C\neffect Link\n  C + source.B when holder is alive");
    let (stat, link) = (|index| Derived::Stat(StatId(index)), Some(EffectId(0)));
    let into_c = catalog.dependencies.edges.iter().filter(|edge| edge.reader == stat(2));
    let into_c: Vec<_> = into_c.map(|edge| (edge.input, edge.source_of)).collect();
    assert_eq!(into_c, [(Input::Derived(stat(1)), link), (Input::Status, None)]);
    assert_eq!(catalog.dependencies.depths[&stat(2)], 2);
}

#[test]
fn keywords_never_take_a_name() {
    let catalog = checked(
        "stat target\nstat team\nconst amount = 4\npool xp\neffect none\nformula min(count) = count\n\
         ability Jab\n  target one\n  takes stacks\n  let paid = min(amount) + stacks + target\n  \
         gain xp paid + target.team + team.count to target\n  trigger none",
    );
    let mut read = Vec::new();
    catalog.abilities[0].body.walk(&mut |statement| {
        if let StatementKind::Let(_, value) | StatementKind::Change { amount: value, .. } =
            &statement.kind
        {
            value.walk(&mut |part| {
                read.push(format!("{:?}", part.kind).split('(').next().unwrap().to_owned())
            });
        }
    });
    read.retain(|kind| kind != "Binary");
    assert_eq!(
        read.join(" "),
        "Formula Const Parameter Read Subject Local Read Target GroupCount Subject"
    );
}

#[test]
fn origins_read_what_an_entity_is_made_with() {
    let catalog = "stat Power = 10 round down\nstat Room = Power * 2\npool Mana max Room whole\npool Rage min 1\n\
        tags Might\ntags Brawn under Might\n\
        effect Strong\n  tags Brawn\n  takes Gift = 5\n  Power + Gift strongest Food\n  Power + 2 strongest Food\n  \
          Power + 99 having Might\n  Power increased 50% when holder has Might\n\
        effect Echo\n  keep Seen = holder.Power + holder.Mana\n  Room + Seen + source.team\n\
        archetype Unit\n  has Strong Echo\n  start Rage Mana - 100\n  start Mana Mana.max / 4";
    let later = "stat Power\narchetype Hero was Unit\n  base Power 3";
    let play = "catalog game.ledger\nrow R Unit Hero\nplay R \"t\"\n  make a Unit team 3\n  \
        expect 0 = 22 from R: a.Power\n  expect 0 = 69 from R: a.Room\n  expect 0 = 17 from R: a.Mana\n  \
        expect 0 = 1 from R: a.Rage\n  save\n  save # again\n  expect 0 = 2 from R: count \" save\"\n  \
        reload \"later.ledger\"\n  expect 0 = 3 from R: a.Power";
    assert_eq!(
        errors(&[("game.play", play), ("game.ledger", catalog), ("later.ledger", later)]),
        [""; 0]
    );
}
