//! Damages good files at random. `LEDGER_FUZZ_RUNS` and `LEDGER_FUZZ_SEED` make a longer run.

use ledger_codegen::syntax;

use super::dice::{Dice, assert_often, seeds};
use super::{Parsed, WHOLE};

#[test]
fn damaged_files_are_reported_or_laid_out_with_their_meaning_kept() {
    let seeds = seeds("LEDGER_FUZZ_RUNS", 3000);
    let (runs, mut accepted) = (seeds.clone().count(), 0);
    for seed in seeds {
        let mut dice = Dice(seed);
        let (name, text) = WHOLE[usize::from(dice.below(4) == 0)];
        let bytes = damaged(text, &mut dice);
        let outcome = std::panic::catch_unwind(|| check(name, &bytes));
        let shown = String::from_utf8_lossy(&bytes);
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{shown}")));
    }
    assert_often(accepted, runs, 10, "a damaged file was still valid");
    assert_often(runs - accepted, runs, 2, "a damaged file had an error");
}

/// Whether the file was valid.
fn check(name: &str, bytes: &[u8]) -> bool {
    let file = Parsed::new(name, bytes);
    let text = file.sources.text(file.id);
    for diagnostic in &file.diagnostics {
        assert!(text.get(diagnostic.span.start as usize..diagnostic.span.end as usize).is_some());
        assert!(diagnostic.render(&file.sources, false).contains(name));
        assert_eq!(diagnostic.to_json(&file.sources).lines().count(), 1);
    }
    let pieces = syntax::highlight(&file.sources, file.id);
    assert!(pieces.is_sorted_by(|(a, _), (b, _)| a.end <= b.start));
    let Some(formatted) = file.formatted() else { return false };
    let again = Parsed::new(name, &formatted);
    let visible = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '\u{feff}', "");
    assert_eq!(visible(&formatted), visible(text));
    assert_eq!(again.tree, file.tree);
    assert_eq!(again.formatted(), Some(formatted));
    true
}

/// A few paragraphs of the text, with a few changes.
fn damaged(text: &str, dice: &mut Dice) -> Vec<u8> {
    const ODD: &[&str] = &[
        " ", "  ", "\t", "\n", "\n  ", "\n\n", "\r", "\"", "#", " # ", "(", ")", "-", " - ", ",",
        ".", ":", "=", "%", "0", "\u{a0}", "\u{301}", "\u{feff}", "\u{202e}", "\u{2028}", "😀",
        " was A ",
    ];
    let paragraphs: Vec<_> = text.split_inclusive("\n\n").collect();
    let from = if paragraphs.len() > 9 { dice.below(paragraphs.len()) } else { 0 };
    let kept = paragraphs.iter().skip(from).take(4).copied().collect::<String>();
    let is_break = |c: char| !c.is_alphanumeric();
    let words: Vec<_> = text.split_inclusive(is_break).collect();
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let by_line = dice.below(3) == 0;
    let (mut parts, others): (Vec<_>, _) = match by_line {
        true => (kept.split_inclusive('\n').collect(), &lines),
        false => (kept.split_inclusive(is_break).collect(), &words),
    };
    for _ in 0..=dice.below(3) {
        let (at, other) = (dice.below(parts.len()), dice.below(parts.len()));
        match dice.below(5) {
            0 => parts[at] = "",
            1 => parts.swap(at, other),
            2 => parts[at] = others[dice.below(others.len())],
            3 => parts.insert(at, others[dice.below(others.len())]),
            _ => parts.insert(at, ODD[dice.below(ODD.len())]),
        }
    }
    let mut bytes = parts.concat().into_bytes();
    match (dice.below(20), dice.below(bytes.len() + 1)) {
        (0, at) => bytes.truncate(at),
        (1, at) => bytes.insert(at, dice.below(256) as u8),
        _ => {}
    }
    bytes
}
