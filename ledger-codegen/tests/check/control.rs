//! What control and space come to, in the model and in Rust, and that their words take no names.

use ledger_codegen::model::*;

use super::{checked, errors, mirror};

#[test]
fn a_routine_may_have_the_name_of_any_new_line() {
    let words = "act afterwards copy delay pass place range restock space strongest suppresses \
                 together unplace untag use distance";
    for word in words.split(' ') {
        let catalog = checked(&format!(
            "routine {word}(entity who)\n  return 1\n\
             ability A\n  {word} (actor)\n  let found = {word} (actor)\n\
             effect E\n  on end\n  {word} (holder)\n  {word}(holder) when true"
        ));
        let mut calls = 0;
        for block in catalog.blocks() {
            block.walk(&mut |statement| {
                calls += usize::from(matches!(
                    statement.kind,
                    StatementKind::Call(..)
                        | StatementKind::Let(_, Expr { kind: ExprKind::Routine(..), .. })
                ));
            });
        }
        assert_eq!(calls, 4, "{word}");
    }
}

#[test]
fn a_stat_may_have_the_name_of_any_new_line() {
    for word in ["act", "place", "space", "strongest", "suppresses", "together", "use", "x"] {
        let catalog = checked(&format!(
            "stat {word}\nstat Other\n\
             effect E\n  {word} -1\n  {word} increased - 5%\n  Other + holder.{word}"
        ));
        assert_eq!(catalog.effects[0].modifiers.len(), 3, "{word}");
    }
}

#[test]
fn other_names_win_over_the_new_words() {
    let rust = mirror(
        "space 2\nstat x\ntags same\nevent Ping\narchetype placed\neffect all\nability same\n\
         formula distance(a, b) = a - b\n\
         effect E\n  after Hit by holder\n    trigger same\n    remove all\n    \
           raise Ping amount distance(holder.x, holder.y) as same when holder is placed\n    \
           let enemies = target\n    act same at enemies",
    );
    for expected in [
        "AbilityCall::new(Ability::same)",
        "Effect::all",
        ".tagged(Tag::same)",
        "formula_distance(",
        "world.stat(me.holder, Stat::x)",
        "world.y(me.holder)",
        "&[Archetype::placed]",
        "[enemies]",
    ] {
        assert!(rust.contains(expected), "{expected}:\n{rust}");
    }
}

#[test]
fn a_local_gives_way_to_a_function_only_where_that_may_be_called() {
    let lets = "ability A\n  let delay = 1\n  let point = 2\n";
    let plain = mirror(lets);
    assert!(plain.contains("let delay =") && plain.contains("let point ="));
    let full = mirror(&format!("space 2\n{lets}  delay A by 1s"));
    assert!(full.contains("let delay_2 =") && full.contains("let point_2 ="));
}

#[test]
fn a_line_that_reads_as_a_call_is_what_its_keyword_says() {
    let catalog = checked(
        "space 2\npile Bag\nability A\n  range (1 + 2)\n  unplace (actor)\n  restock (actor)\n  \
           act (A)\n  let done = act (A)\n  let used = use (actor).Bag(1)\n\
         effect E\n  strongest (2)\neffect F\n  takes Level\n  strongest -Level * 2",
    );
    use StatementKind::{Act, Restock, Unplace};
    let ability = &catalog.abilities[0];
    let kinds: Vec<_> = ability.body.statements.iter().map(|it| &it.kind).collect();
    assert!(matches!(
        kinds[..],
        [
            Unplace(_),
            Restock(_),
            Act { result: None, .. },
            Act { doing: Doing::Ability(..), result: Some(_), .. },
            Act { doing: Doing::Thing(..), result: Some(_), .. },
        ]
    ));
    assert!(ability.range.is_some() && catalog.effects[0].strongest.is_some());
    let weakest = &catalog.effects[1].strongest.as_ref().unwrap().value;
    assert!(
        matches!(&weakest.kind, ExprKind::Binary(_, left, _) if matches!(left.kind, ExprKind::Negate(_)))
    );
}

#[test]
fn a_coin_may_be_called_follows_or_carrying() {
    let coins = "coins Purse = bit 1, follows 10, carrying 100";
    for (rest, grows) in
        [("5 follows", false), ("5 carrying 2 bit", false), ("5 follows grows", true)]
    {
        let game = format!("include \"coins.ledger\"\npool Hoard max {rest}");
        assert_eq!(errors(&[("game.ledger", &game), ("coins.ledger", coins)]), [""; 0]);
        let pool = &checked(&format!("pool Hoard max {rest}\n{coins}")).pools[0];
        assert_eq!(pool.follows, if grows { Follows::Grows } else { Follows::Stays });
        assert!(
            matches!(pool.max.as_ref().unwrap().kind, ExprKind::Literal(max) if max >= Num::new(50))
        );
    }
    assert_eq!(checked("pool Life max 5 follows").pools[0].follows, Follows::UpAndDown);
    let bracketed = checked(&format!("pool Life max (5) follows\n{coins}"));
    assert_eq!(bracketed.pools[0].follows, Follows::UpAndDown);
}

#[test]
fn the_centre_is_the_one_named_or_the_groups_own_or_the_subject() {
    for (group, expected) in [
        ("enemies within 1", "act.actor, world.position(act.actor)"),
        ("allies of target within 1", "act.target, world.position(act.target)"),
        ("allies of target within 1 of actor", "act.target, world.position(act.actor)"),
        ("allies within 1 of (target)", "act.actor, world.position(act.target)"),
        ("all of target within 1", "NOBODY, world.position(act.target)"),
        ("all within 1 of (2, 3)", "NOBODY, point([world.num(2), world.num(3)])"),
    ] {
        let rust = mirror(&format!(
            "space 2\nability A\n  target one\n  for each it in {group}\n    unplace it"
        ));
        assert!(rust.contains(expected), "{group}:\n{rust}");
    }
}

#[test]
fn a_queued_block_reads_copies_of_its_instances_values() {
    let rust = mirror(
        "event Ping\neffect E\n  takes Level\n  keep Mark = 1\n  after Ping of holder\n    afterwards\n      \
         afterwards\n        raise Ping amount Level + Mark + stacks + remaining / 1s",
    );
    let (outside, inside) = rust.split_once("afterwards(world, me.holder, move |world| {").unwrap();
    assert!(outside.contains("let mark = world.value(me, value::Mark);"), "{rust}");
    assert!(
        inside.contains("level + mark + stacks") && inside.contains("world.remaining(me)"),
        "{rust}"
    );
}

#[test]
fn auras_that_differ_in_radius_are_all_kept() {
    let catalog = checked(
        "space 2\neffect Lit\neffect Lamp\n  aura Lit to team within 1\n  aura Lit to team within stacks\n\
         extend effect Lamp\n  aura Lit to team within 1",
    );
    assert_eq!(catalog.effects[1].auras.len(), 2);
}
