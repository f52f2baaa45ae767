//! What labels and texts come to in the mirror, and what a play may ask of them.

use super::{checked, errors, mirror};

#[test]
fn a_label_adds_one_line_and_no_code() {
    let plain = "archetype Ant\n  label \"Ant\"\narchetype Bee\n";
    let labelled = mirror(&format!("{plain}  label \"मधुमक्खी \\\"\u{202e}\t\""));
    let line = "        \"archetype.Bee.label: मधुमक्खी \\\"\\u{202e}\\t\",\n";
    assert!(labelled.contains(line), "{labelled}");
    assert_eq!(labelled.replace(line, ""), mirror(plain));
    assert!(!mirror("archetype Ant").contains("texts"));
}

#[test]
fn routines_stats_and_locals_may_be_called_label_text_or_show() {
    for word in ["label", "text", "show"] {
        let catalog =
            checked(&format!("stat {word}\neffect E\n  {word} -1\n  {word} increased - 5%"));
        assert_eq!(catalog.effects[0].modifiers.len(), 2, "{word}");
        let catalog = checked(&format!(
            "routine {word}(a)\n  return a\nability A\n  {word} (1)\n  let {word}2 = 1\n\
             effect E\n  on end\n  {word}(1) when true\n  {word} (2)"
        ));
        let statements: Vec<_> = catalog.blocks().map(|it| it.statements.len()).collect();
        assert_eq!(statements, [2, 2, 1], "{word}");
    }
}

#[test]
fn a_play_reads_only_what_can_have_a_text() {
    for (step, expected) in [
        (r#"m.Zapp.text shows """#, "named `Zapp`"),
        (r#"m.Limit.label shows """#, "`Limit` is a constant"),
        (r#"m.text shows "\q""#, "unknown escape"),
        (r#"m.Zap shows """#, "`.label` or `.text`"),
    ] {
        let play = format!("catalog game.ledger\nplay \"C:\\\"\n  make m Mage\n  expect {step}");
        let catalog = "const Limit = 1\narchetype Mage\nability Zap";
        let found = errors(&[("game.play", &play), ("game.ledger", catalog)]);
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{step}: {found:?}");
    }
}
