//! Each limit is accepted, and one more, or a great many more, is one error.

use ledger_codegen::source::MAX_FILE_BYTES;
use ledger_codegen::syntax::limits::*;

use super::{Parsed, generated};

#[track_caller]
fn holds(limit: usize, far_past: usize, text: impl Fn(usize) -> String) {
    assert_eq!(Parsed::new("a.ledger", text(limit)).diagnostics, []);
    for size in [limit + 1, far_past] {
        let file = Parsed::new("a.ledger", text(size));
        assert!(
            file.only_error().1.contains(&format!("limit of {limit}")),
            "{:?}",
            file.diagnostics
        );
    }
}

#[test]
fn expressions_are_limited() {
    for (open, close) in [("(", ")"), ("abs(", ")"), ("- ", ""), ("not ", "")] {
        holds(EXPRESSION_NESTING, 9000, |n| {
            format!("const A = {}1{}", open.repeat(n), close.repeat(n))
        });
    }
    holds(OPERATORS, 9000, |n| format!("const A = 1{}", " + 1".repeat(n)));
    holds(OPERATORS, 9000, |n| format!("const A = max(1{})", ", 1".repeat(n)));
    holds(OPERATORS, 3000, |n| format!("const A = {}1", "if B then 1 else ".repeat(n)));
}

#[test]
fn blocks_are_limited() {
    holds(BLOCK_NESTING, 1000, |n| {
        let headers: String = (1..=n).map(|depth| " ".repeat(depth) + "if true\n").collect();
        format!("ability A\n{headers}{}heal 1", " ".repeat(n + 1))
    });
    holds(ELSE_IFS, 5000, |n| {
        format!("ability A\n if true\n  heal 1\n{}", " else if true\n  heal 1\n".repeat(n))
    });
}

/// The build script and the command give the passes four times this stack.
#[test]
fn the_deepest_content_compiles_with_stack_to_spare() {
    let thread = std::thread::Builder::new().stack_size(16 << 20);
    thread.spawn(compile_the_deepest_content).unwrap().join().unwrap();
}

fn compile_the_deepest_content() {
    let chain = |link: &str| link.repeat(OPERATORS - 1);
    let (open, close) = ("abs(".repeat(EXPRESSION_NESTING - 1), ")".repeat(EXPRESSION_NESTING - 1));
    for value in [
        format!("S{}", chain(" + S")),
        format!("S{}", chain(" / S")),
        format!("max(S{})", chain(", S")),
        format!("{}S", chain("if true then S else ")),
    ] {
        let blocks = (1..BLOCK_NESTING).map(|depth| " ".repeat(depth) + "if S > 0\n");
        let (blocks, margin) = (blocks.collect::<String>(), " ".repeat(BLOCK_NESTING));
        let branches = format!("{margin} gain P 1\n{margin}else if S > 1\n").repeat(ELSE_IFS);
        let last = format!("{margin} gain P {open}{value}{close} to actor");
        let text = format!("stat S\npool P\nability A\n{blocks}{margin}if S > 0\n{branches}{last}");
        assert!(generated(&text).matches("else if").count() >= ELSE_IFS);
    }
}

#[test]
fn lines_names_and_files_are_limited() {
    holds(LINE_BYTES, 1 << 20, |n| format!("const A ={}1", " ".repeat(n - 10)));
    holds(LINES, 2 * LINES, |n| "\n".repeat(n - 1) + "event A\n");
    holds(NAME_LENGTH, 9000, |n| format!("stat {}", "я".repeat(n)));
    assert_eq!(Parsed::new("a.ledger", vec![b'#'; MAX_FILE_BYTES]).diagnostics, []);
    let file = Parsed::new("a.ledger", vec![b'#'; MAX_FILE_BYTES + 1]);
    assert_eq!(file.only_error(), (1, "this file is over the limit of 16 MiB"));
}

#[test]
fn a_file_of_mistakes_is_given_up() {
    let file = Parsed::new("a.ledger", "stat A = \n".repeat(5000));
    assert_eq!(file.diagnostics.len(), ERRORS + 1);
    assert_eq!(file.diagnostics[ERRORS].message, "there are over 200 errors in this file");
}
