//! Which functions rustc is told to copy into their callers.

use std::collections::HashMap;
use std::path::PathBuf;

use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;

/// Copies of rules that set off other rules multiply, and a release build then runs out of memory.
#[test]
fn only_a_short_rule_that_sets_nothing_off_is_inlined() {
    let text = format!(
        "pool Health max 9\npool Mana max 9\ndamage Health\neffect Ward\n\
         \x20 before Damage to holder\n    reduce 1\n\
         \x20 after Heal to holder\n    deal 1 to actor\n\
         \x20 after Cost Mana by holder\n    apply Ward\n\
         \x20 before Gain Mana to holder\n{}",
        "    add 1\n".repeat(9)
    );
    let files = HashMap::from([(PathBuf::from("game.ledger"), text)]);
    let mut compiler = Compiler::new(&files);
    let catalog = compiler.catalog("game.ledger").unwrap();
    let (_, compiled) =
        emit::catalog(&catalog, compiler.sources(), "game", Default::default(), &|_| "".into());
    let hinted = compiled.files[0].1.lines().filter(|line| line.contains("inline(always)"));
    let names: Vec<_> =
        hinted.flat_map(|line| line.split("fn ").nth(1)?.split('(').next()).collect();
    assert_eq!(names, ["before_damage"]);
}
