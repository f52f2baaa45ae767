//! A word that is not reserved is a keyword only where one is expected.

use ledger_codegen::syntax::words::{self, BLOCKS, DECLARATIONS, RESERVED, STATEMENTS, STEPS};

use super::Parsed;

/// Each text must give the same tree with any keyword for `Xyz` as it does with that plain name.
#[test]
fn any_keyword_can_be_a_name() {
    let texts = [
        ("a.ledger", "stat Xyz = Xyz min Xyz max Xyz + 1\npool Xyz max Xyz refill Xyz every Xyz"),
        ("a.ledger", "effect Xyz\n  Xyz + 1\n  Xyz - 2\n  Xyz * Xyz\n  Xyz = 4\n  Xyz reduced 5%"),
        ("a.ledger", "effect E\n  on end\n  heal 1\n  Xyz increased Xyz * 2 strongest Xyz"),
        ("a.ledger", "effect E\n  keep Xyz = Xyz\n  before Cost Xyz by holder having Xyz at Xyz"),
        ("a.ledger", "ability A\n  let Xyz = Xyz\n  let b = Xyz - 1\n  deal Xyz to Xyz as Xyz"),
        ("a.ledger", "ability A\n  cost Xyz Xyz\n  apply Xyz stacks Xyz\n  remove Xyz from Xyz"),
        ("a.ledger", "routine Xyz(Xyz, entity Xyz)\nability A\n  Xyz(1)\n  let b = Xyz(2)"),
        ("a.ledger", "draw Xyz\n  entry Xyz weight Xyz\narchetype Xyz like Xyz\n  has Xyz Xyz"),
        (
            "a.play",
            "catalog a\nplay \"\"\n  make Xyz Xyz\n  act Xyz Xyz at Xyz\n  expect Xyz.A = 1",
        ),
        (
            "a.ledger",
            "thing Xyz like Xyz\n  use from Xyz into Xyz\n    move Xyz into Xyz of Xyz\n    make Xyz into Xyz",
        ),
        (
            "a.ledger",
            "pile Xyz holding Xyz\nability A\n  ask Xyz in Xyz by Xyz\n    swap Xyz with Xyz.Xyz(Xyz)",
        ),
        (
            "a.ledger",
            "ability A\n  place Xyz at Xyz, Xyz\n  copy Xyz to Xyz\n  act Xyz at Xyz\n  delay Xyz by Xyz",
        ),
        ("a.ledger", "ability A\n  range Xyz\n  heal (Xyz of Xyz within Xyz of (Xyz, Xyz)).Xyz"),
        ("a.play", "catalog a\nplay \"\"\n  expect Xyz has Xyz\n  expect Xyz - 1 = 2"),
    ];
    let clauses = "min max round whole every ticks any shared chains strongest amount stack tagged \
                   mean preview done coverage refused dropped offers shows entity like count nothing \
                   into out new copy one away holding swapping lowest exactly asks among \
                   same all placed distance x squares";
    let members = BLOCKS.iter().flat_map(|(_, kind)| words::members(*kind));
    let starts = members.chain(DECLARATIONS).chain(STATEMENTS).chain(STEPS).copied();
    for keyword in starts.chain(clauses.split(' ')).filter(|word| !RESERVED.contains(word)) {
        for (name, text) in texts {
            let plain = Parsed::new(name, text);
            let text = text.replace("Xyz", keyword);
            let file = Parsed::new(name, &text);
            assert_eq!((&plain.diagnostics, &file.diagnostics), (&vec![], &vec![]), "{text}");
            assert_eq!(file.tree, plain.tree.replace("Xyz", keyword), "{text}");
        }
    }
}

#[test]
fn a_reserved_word_cannot() {
    for word in RESERVED {
        let file = Parsed::new("a.ledger", format!("event {word}"));
        assert_eq!(
            file.only_error().1,
            format!("expected the name of the new declaration, but found `{word}`")
        );
    }
}

#[test]
fn lines_that_look_alike_are_told_apart() {
    for (line, reading) in [
        ("heal -5", "change: Heal"),
        ("heal - 5", "Modifier("),
        ("heal(5)", "change: Heal"),
        ("heal(5, 6)", "Call("),
        ("lasts 3 ticks", "Lasts("),
        ("lasts 3 Bell of holder", "Limit {"),
        ("gain Purse 3 gold 5 copper", "Coins([(3, "),
        ("let a = heal -1", "LetResult("),
        ("let a = move -1", "Subtract"),
        ("let a = move(b)", "Call("),
        ("let a = move (b) out", "LetResult("),
        ("kill increased - 5%", "Modifier("),
        ("move increased into Bag", "Move {"),
        ("let a = act -1", "Subtract"),
        ("let a = act Smash", "Act {"),
        ("place increased - 5%", "Modifier("),
        ("copy increased to source", "Copy {"),
        ("together()", "Call("),
        ("remove all", "Remove {"),
        ("remove all having A", "all: true"),
        ("act A at allies within 1 of (b)", "centre: Some(Expr { kind: Brackets("),
        ("act A at allies within 1 of (b, c)", "centre: Some(Expr { kind: Point("),
        ("trigger use", "Trigger {"),
        ("trigger use use", "TriggerUse {"),
    ] {
        let file = Parsed::new("a.ledger", format!("effect E\n  on end\n  {line}"));
        assert!(
            file.diagnostics.is_empty() && file.tree.contains(reading),
            "{line}: {}",
            file.tree
        );
    }
}

#[test]
fn was_may_stand_anywhere() {
    let tree = |line: &str| Parsed::new("a.ledger", line).tree.replace(line, "");
    let expected = tree("stat New was Old = 1 max 2");
    assert!(expected.contains(r#"was: Some(Name { text: "Old""#));
    for line in ["stat New = 1 was Old max 2", "stat New = 1 max 2 was Old"] {
        assert_eq!(tree(line), expected);
    }
}
