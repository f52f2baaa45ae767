//! One mistake gives one error, through the whole compiler.

use std::collections::HashMap;
use std::path::PathBuf;

use ledger_codegen::driver::Compiler;

use super::WHOLE;

#[test]
fn damage_to_any_line_gives_one_error_on_that_line() {
    let mut faults = Vec::new();
    for (name, text) in WHOLE {
        assert_eq!(reported(name, text), []);
        let lines: Vec<_> = text.lines().collect();
        for (index, line) in lines.iter().enumerate() {
            let code = line.trim_start();
            let is_free_text = code.contains([':', '#']) || code.starts_with("catalog");
            if code.is_empty() || is_free_text {
                continue;
            }
            let margin = &line[..line.len() - code.len()];
            let (keyword, rest) = code.split_once(' ').unwrap_or((code, "x"));
            for damaged in [
                format!("{line} ("),
                format!("{line} –"),
                format!("{margin}zz{code}"),
                format!("{margin}{keyword}\u{a0}{rest}"),
                if margin.is_empty() { format!("  {code}") } else { code.to_owned() },
            ] {
                // Indented, this is a sound line of the declaration above.
                if damaged == format!("  {code}") && code.starts_with("tags") {
                    continue;
                }
                let mut lines = lines.clone();
                lines[index] = &damaged;
                let errors = reported(name, &lines.join("\n"));
                if !matches!(&errors[..], [(line, _)] if *line == index + 1) {
                    faults.push(format!("{damaged}: {errors:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_misspelt_keyword_that_reads_as_a_coin_is_recognised() {
    let files = HashMap::from([(PathBuf::from("a.ledger"), "pool Life max 100 wohle")]);
    let mut compiler = Compiler::new(&files);
    compiler.catalog("a.ledger");
    assert_eq!(compiler.take_diagnostics()[0].hints, ["did you mean `whole`?"]);
}

/// The line and message of each diagnostic, with one of the two files changed.
fn reported(name: &str, text: &str) -> Vec<(usize, String)> {
    let mut files = HashMap::from(WHOLE.map(|(name, text)| (PathBuf::from(name), text)));
    files.insert(name.into(), text);
    let mut compiler = Compiler::new(&files);
    if name.ends_with(".play") {
        compiler.plays(name);
    } else {
        compiler.catalog(name);
    }
    let diagnostics = compiler.take_diagnostics().into_iter();
    diagnostics.map(|each| (compiler.sources().position(each.span).0, each.message)).collect()
}
