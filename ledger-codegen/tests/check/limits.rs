//! Content at and past each limit, and long chains below them. Test threads have 2 MiB of stack.

use super::{checked, errors};

/// Far deeper than recursion could go.
const LONG: usize = 10_000;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// The catalog of size `limit` is accepted, and the next larger has this one error.
#[track_caller]
fn assert_limit(limit: usize, message: &str, catalog: impl Fn(usize) -> String) {
    checked(&catalog(limit));
    assert_eq!(errors(&[("game.ledger", &catalog(limit + 1))]), [message]);
}

#[test]
fn counts_are_limited() {
    assert_limit(60_000, "a catalog can have at most 60,000 declarations of one kind", |count| {
        lines(count, |index| format!("event E{index}"))
    });
    assert_limit(1_024, "a catalog can have at most 1,024 tags", |count| {
        lines(count, |index| format!("tags T{index}"))
    });
    assert_limit(30, "a catalog can have at most 30 stages", |count| {
        lines(count, |index| format!("stages S{index}"))
    });
    assert_limit(10_000, "`rate` must be a whole number from 1 to 10,000, in digits", |rate| {
        format!("rate {rate}")
    });
    for (limit, holder, things, line) in [
        (32, "effect", "parameters", "takes P#"),
        (32, "ability", "parameters", "takes P#"),
        (250, "ability", "`show` lines", "show S# = 1"),
        (250, "effect", "kept values", "keep K# = 1"),
        (250, "effect", "counted limits", "ends on Heal to holder"),
        (250, "effect", "`every` blocks", "every 1s\n    remove self"),
        (10_000, "effect", "rules", "after Heal to holder\n    remove self"),
    ] {
        let shown = if limit == 10_000 { "10,000".to_owned() } else { limit.to_string() };
        assert_limit(limit, &format!("an {holder} can have at most {shown} {things}"), |count| {
            format!(
                "{holder} A\n{}",
                lines(count, |index| format!("  {}", line.replace('#', &index.to_string())))
            )
        });
    }
    assert_limit(32, "a routine can have at most 32 parameters", |count| {
        let parameters: Vec<_> = (0..count).map(|index| format!("p{index}")).collect();
        format!("routine R({})\n  return", parameters.join(", "))
    });
}

#[test]
fn nesting_is_limited() {
    let chain = |first: &'static str, link: &'static str| {
        move |count: usize| {
            let link = |index: usize| {
                link.replace('#', &(index + 1).to_string()).replace('@', &index.to_string())
            };
            format!("{first}\n{}", lines(count - 1, link))
        }
    };
    assert_limit(
        32,
        "calls nest deeper than 32 from `F32`",
        chain("formula F0(x) = x", "formula F#(x) = F@(x)"),
    );
    assert_limit(
        32,
        "calls nest deeper than 32 from `R32`",
        chain("routine R0()\n  return", "routine R#()\n  R@()"),
    );
    assert_limit(
        32,
        "draws nest deeper than 32 from `D32`",
        chain("draw D0\n  entry A", "draw D#\n  entry D@"),
    );
    assert_limit(
        13,
        "`F13` expands to over 10,000 calls",
        chain("formula F0(x) = x", "formula F#(x) = F@(x) + F@(x)"),
    );
    assert_limit(
        33,
        "reads of `.base` and `.max` nest deeper than 32 from `S33.base`",
        chain("stat S0", "stat S# = S@.base"),
    );
    assert_limit(
        13,
        "reads of `.base` and `.max` expand to over 10,000 from `P13`",
        chain("pool P0 max 1", "pool P# min P@.max max P@.max"),
    );
}

#[test]
fn the_deepest_formulas_of_the_longest_sums_are_worked_out() {
    let sum = " + 1".repeat(190);
    let formulas = lines(31, |index| format!("formula F{}(x) = F{index}(x){sum}", index + 1));
    let catalog = checked(&format!("formula F0(x) = x{sum}\n{formulas}const Total = F31(0)"));
    assert_eq!(catalog.consts[0].value.to_i64(), 32 * 190);
}

#[test]
fn arithmetic_is_limited() {
    let text = "const Quick = pow(1, 99_000_000) + pow(2, 99_000_000)\nconst Slow = pow(1.000001, 99_000_000)\nconst Later = 1";
    assert_eq!(
        errors(&[("game.ledger", text)]),
        ["working out constants takes over 20,000,000 steps by here"]
    );
}

#[test]
fn long_chains_are_followed_in_either_direction() {
    for link in [
        "const N# = N@ + 1",
        "stat N# = N@ + 1",
        "pool N# max N@",
        "archetype N# like N@",
        "effect N#\n  keep K = holder.N@.K",
    ] {
        let first = link
            .replace('#', "0")
            .replace("like N@", "")
            .replace("holder.N@.K", "1s")
            .replace("N@", "0");
        let line = |index: usize| {
            link.replace('#', &(index + 1).to_string()).replace('@', &index.to_string())
        };
        checked(&format!("{first}\n{}", lines(LONG, line)));
        checked(&format!("{}{first}", lines(LONG, |index| line(LONG - 1 - index))));
    }
    checked(&format!(
        "tags T0\n{}",
        lines(1_023, |index| format!("tags T{} under T{index}", index + 1))
    ));
}

#[test]
fn a_long_loop_is_one_short_error() {
    for link in ["const N# = N@", "stat N# = N@", "archetype N# like N@", "draw N#\n  entry N@"] {
        let text = lines(LONG, |index| {
            link.replace('#', &index.to_string()).replace('@', &((index + 1) % LONG).to_string())
        });
        let found = errors(&[("game.ledger", &text)]);
        assert!(
            matches!(&found[..], [only] if only.contains("(9,988 more)") && only.len() < 200),
            "{found:?}"
        );
    }
}

#[test]
fn an_origin_reads_through_a_long_chain_of_stats() {
    let catalog = format!(
        "archetype A\nstat S0\n{}",
        lines(LONG, |index| format!("stat S{} = S{index} + 1", index + 1))
    );
    let play = format!(
        "catalog game.ledger\nrow R A\nplay R \"t\"\n  make a A\n  expect 1 = {LONG} from R: a.S{LONG}"
    );
    assert_eq!(errors(&[("game.play", &play), ("game.ledger", &catalog)]), [""; 0]);
}

#[test]
fn includes_are_limited() {
    let found = |count: usize| {
        let include = |index: usize| {
            (format!("{index}.ledger"), format!("include \"{}.ledger\"", (index + 1) % count))
        };
        let files: Vec<_> = (0..count).map(include).collect();
        errors(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
    };
    assert_eq!(found(10_000), [""; 0]);
    assert_eq!(found(10_001), ["a catalog can have at most 10,000 files"]);
}

#[test]
fn what_like_copies_is_limited() {
    let effects =
        lines(1_000, |index| format!("effect E{index}\nextend archetype Root\n  has E{index}"));
    assert_limit(1_000, "a catalog can have at most 1,000,000 lines copied by `like`", |count| {
        format!(
            "archetype Root\n{effects}{}",
            lines(count, |index| format!("archetype A{index} like Root"))
        )
    });
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let found = errors(&[(
        "game.ledger",
        &lines(LONG, |index| format!("stat Known{index} = Unknown{index}")),
    )]);
    assert_eq!(
        (found.len(), found[1_000].as_str()),
        (1_001, "this and the rest are not shown: 9,000 in all")
    );
}
