//! Changes good content at random, in ways that mostly still parse.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;
use ledger_codegen::walk::has_extension;

use super::dice::{Dice, assert_often, seeds};
use super::{cases, compile};

const WHOLE: &str = include_str!("../syntax/whole.ledger");

#[test]
fn changed_content_is_accepted_or_explained() {
    let mut files: HashMap<PathBuf, String> = cases("parts").into_iter().collect();
    let mut originals = cases("errors");
    // The marked lines of a case are its mistakes, so without them it is good, or nearly.
    let without_mistakes = |text: &str| {
        text.lines()
            .filter(|line| !line.contains("# error"))
            .map(|line| format!("{line}\n"))
            .collect()
    };
    originals
        .extend(originals.clone().into_iter().map(|(path, text)| (path, without_mistakes(&text))));
    let seeds = seeds("LEDGER_FUZZ_RUNS", 1_500);
    let (runs, mut emitted, mut rejected) = (seeds.clone().count(), 0, 0);
    for seed in seeds {
        let mut dice = Dice(seed);
        let (path, text) = match dice.below(3) {
            0 => ("whole.ledger".into(), WHOLE.to_owned()),
            _ => dice.pick(&originals).unwrap(),
        };
        files.insert(path.clone(), changed(&text, &mut dice));
        let outcome = std::panic::catch_unwind(|| check(&files, &path));
        let accepted = outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{}", files[&path]));
        let has_changed = !files[&path].lines().eq(text.lines());
        emitted += usize::from(accepted && has_changed && has_extension(&path, "ledger"));
        rejected += usize::from(!accepted);
        files.remove(&path);
    }
    assert_often(emitted, runs, 20, "a changed catalog was accepted and emitted");
    assert_often(rejected, runs, 2, "changed content was rejected");
}

fn check(files: &HashMap<PathBuf, String>, path: &Path) -> bool {
    let mut compiler = Compiler::new(files);
    let accepted = compile(&mut compiler, path);
    let (diagnostics, sources) = (compiler.take_diagnostics(), compiler.sources());
    assert_eq!(accepted, !diagnostics.iter().any(|each| each.is_error()));
    diagnostics.iter().for_each(|each| assert!(each.render(sources, false).contains("-->")));
    for reference in compiler.symbols().references() {
        let definition = compiler.symbols().definition(reference.target).unwrap();
        assert_eq!(sources.slice(reference.span), sources.slice(definition.span));
    }
    if let Some(catalog) = accepted.then(|| compiler.catalog(path)).flatten() {
        let (_, compiled) =
            emit::catalog(&catalog, compiler.sources(), "game", Default::default(), &|_| "".into());
        assert!(compiled.files.iter().any(|(_, text)| text.contains("World")));
        assert_ne!(emit::Tuning::of(&catalog, compiler.sources()).shape, 0);
    }
    accepted
}

/// The text with a few words or lines replaced by others of its own, moved or taken out.
pub fn changed(text: &str, dice: &mut Dice) -> String {
    const WORDS: &[&str] = &[
        "self",
        "holder",
        "source",
        "actor",
        "target",
        "targets",
        "all",
        "amount",
        "excess",
        "count",
        "stacks",
        "remaining",
        "ability",
        "none",
        "before",
        "after",
        "0",
        "0.5",
        "1s",
        "true",
        "9_000_000_000_000",
        "roll(1, 2)",
        "allies.count",
    ];
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let words: Vec<_> =
        text.split(|letter| !in_word(letter)).filter(|word| !word.is_empty()).collect();
    for _ in 0..=dice.below(2) {
        let (at, other) = (dice.below(lines.len()), dice.below(lines.len()));
        match dice.below(8) {
            0 => lines[at].clear(),
            1 => lines.swap(at, other),
            2 | 3 => lines.insert(at, lines[other].clone()),
            choice => {
                let mut parts: Vec<_> = lines[at]
                    .split_inclusive(|letter| !in_word(letter))
                    .map(str::to_owned)
                    .collect();
                let places: Vec<_> =
                    (0..parts.len()).filter(|&place| parts[place].starts_with(in_word)).collect();
                let Some(place) = dice.pick(&places) else { continue };
                let word = dice.pick(if choice == 4 { WORDS } else { &words }).unwrap();
                parts[place] = format!("{word}{}", parts[place].trim_start_matches(in_word));
                lines[at] = parts.concat();
            }
        }
    }
    lines.join("\n")
}
