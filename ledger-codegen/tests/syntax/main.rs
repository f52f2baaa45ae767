//! The parser, alone. To add a case, drop a file in `mistakes/` or `layouts/`.

#[allow(dead_code)]
#[path = "../support/dice.rs"]
mod dice;
mod fuzz;
mod keywords;
mod limits;
mod recovery;
mod saving;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;
use ledger_codegen::source::{FileId, Sources};
use ledger_codegen::syntax::{self, Class, Dialect};

const WHOLE: [(&str, &str); 2] =
    [("whole.ledger", include_str!("whole.ledger")), ("whole.play", include_str!("whole.play"))];

#[test]
fn each_mistake_is_reported_once() {
    snapshot_folder("mistakes", |file| {
        assert!(!file.diagnostics.is_empty());
        let rendered = file.diagnostics.iter().map(|each| each.render(&file.sources, false));
        rendered.collect::<Vec<_>>().join("\n\n")
    });
}

#[test]
fn untidy_files_are_laid_out() {
    snapshot_folder("layouts", |file| file.formatted().unwrap());
}

#[test]
fn the_whole_language_parses_and_is_already_laid_out() {
    for (name, text) in WHOLE {
        let file = Parsed::new(name, text);
        assert_eq!(file.diagnostics, []);
        assert_eq!(file.formatted().unwrap(), text);
    }
}

#[test]
fn formatting_does_not_change_the_generated_code() {
    let (name, tidy) = WHOLE[0];
    let untidy =
        tidy.replace("  ", "\t").replace(" * ", "*").replace(", ", "  ,").replace(" = ", "=");
    let formatted = Parsed::new(name, &untidy).formatted().unwrap();
    assert_ne!(formatted, untidy);
    assert!(generated(&formatted) == generated(&untidy));
}

#[test]
fn comments_become_documentation() {
    let text = "# Title\n#\n#   more\n\n# One.\n## Two.\nevent A\n  # Not B's.\nevent B\n";
    let file = Parsed::new("a.ledger", text);
    let (catalog, _) = syntax::parse_catalog(&file.sources, file.id);
    assert_eq!(catalog.doc, "Title\n\n  more");
    assert_eq!(catalog.items.iter().map(|item| &item.doc).collect::<Vec<_>>(), ["One.\nTwo.", ""]);
}

#[test]
fn steps_that_differ_in_spacing_alone_read_the_same() {
    assert_eq!(syntax::canonical("  deal - 1  to a . b # why"), "deal -1 to a.b");
    assert_eq!(syntax::canonical("expect a.X -1=min (2,3)"), "expect a.X - 1 = min(2, 3)");
    assert_eq!(syntax::canonical(""), "");
}

#[test]
fn a_word_is_coloured_by_what_it_is_there() {
    let file = Parsed::new("a.ledger", "ability cost\n  cost cost 3 gold # cost\n");
    let classes = syntax::highlight(&file.sources, file.id).into_iter().map(|(_, class)| class);
    use Class::{Comment, Keyword, Name, Number};
    assert_eq!(
        classes.collect::<Vec<_>>(),
        [Keyword, Name, Keyword, Name, Number, Number, Comment]
    );
}

#[test]
fn the_lines_under_a_use_or_a_worn_are_completed_as_an_abilitys_or_an_effects() {
    let offers = |before: &str, word| {
        let text = format!("thing T\n  use\n    travels\n{before}");
        syntax::continuations(Dialect::Catalog, &text).keywords.contains(&word)
    };
    assert!(offers("    ", "cost") && offers("    move a ", "into"));
    assert!(offers("  ", "worn") && !offers("  ", "cost"));
    assert!(offers("  worn\n    after Move ", "from"));
}

#[test]
fn the_words_of_control_and_space_are_completed_and_coloured() {
    for (before, word) in [
        ("space 2 ", "hexes"),
        ("ability A\n  remove ", "all"),
        ("ability A\n  trigger ", "same"),
        ("ability A\n  deal 1 as ", "same"),
        ("ability A\n  deal 1 as same ", "without"),
        ("ability A\n  act B at ", "enemies"),
        ("ability A\n  for each a in all ", "within"),
        ("ability A\n  kill a when a is ", "placed"),
        ("effect E\n  aura F to all ", "within"),
    ] {
        let offered = syntax::continuations(Dialect::Catalog, before).keywords;
        assert!(offered.contains(&word), "{before}: {offered:?}");
    }
    let file = Parsed::new("a.ledger", "pool place max 5 follows");
    let classes = syntax::highlight(&file.sources, file.id).into_iter().map(|(_, class)| class);
    use Class::{Keyword, Name, Number};
    assert_eq!(classes.collect::<Vec<_>>(), [Keyword, Name, Keyword, Number, Keyword]);
}

#[test]
fn json_counts_columns_in_characters_and_escapes_text() {
    let file = Parsed::new("a\\b.ledger", "\nstat Сила = \"x");
    assert_eq!(
        file.diagnostics[0].to_json(&file.sources),
        r#"{"severity": "error", "file": "a\\b.ledger", "line": 2, "column": 13, "message": "this quote is never closed", "notes": ["end the text with `\"` on this line"]}"#
    );
}

struct Parsed {
    sources: Sources,
    id: FileId,
    /// The tree as `Debug` prints it, without its spans.
    tree: String,
    diagnostics: Vec<Diagnostic>,
}

impl Parsed {
    fn new(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let mut sources = Sources::new();
        let id = sources.add(name, bytes);
        let (tree, diagnostics) = match Dialect::of(Path::new(name)) {
            Dialect::Catalog => printed(syntax::parse_catalog(&sources, id)),
            Dialect::Plays => printed(syntax::parse_plays(&sources, id)),
        };
        Self { sources, id, tree, diagnostics }
    }

    fn formatted(&self) -> Option<String> {
        syntax::format(&self.sources, self.id).ok()
    }

    /// The line and the message of its one diagnostic.
    #[track_caller]
    fn only_error(&self) -> (usize, &str) {
        assert_eq!(self.diagnostics.len(), 1, "{:#?}", self.diagnostics);
        (self.sources.position(self.diagnostics[0].span).0, &self.diagnostics[0].message)
    }
}

fn printed<T: std::fmt::Debug>(parsed: (T, Vec<Diagnostic>)) -> (String, Vec<Diagnostic>) {
    let tree = format!("{:?}", parsed.0);
    let mut parts = tree.split("Span { file");
    let first = parts.next();
    let rest = parts.map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    (first.into_iter().chain(rest).collect(), parsed.1)
}

/// The Rust for a catalog that has no errors.
fn generated(text: &str) -> String {
    let files = HashMap::from([(PathBuf::from("a.ledger"), text)]);
    let mut compiler = Compiler::new(&files);
    let catalog = compiler.catalog("a.ledger");
    let catalog = catalog.unwrap_or_else(|| panic!("{:?}", compiler.take_diagnostics()));
    emit::mirror(&catalog, compiler.sources())
}

fn snapshot_folder(folder: &str, result: impl Fn(&Parsed) -> String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/syntax").join(folder);
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _scope = settings.bind_to_scope();
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".ledger") || name.ends_with(".play") {
            let file = Parsed::new(&name, fs::read(folder.join(&name)).unwrap());
            let text = format!("{}\n-----\n{}", file.sources.text(file.id), result(&file));
            insta::assert_snapshot!(name, text);
        }
    }
}
