//! Files as people save them.

use ledger_codegen::source::{Encoding, Layout};

use super::{Parsed, WHOLE};

#[test]
fn every_encoding_and_line_end_reads_the_same_and_is_remembered() {
    use Encoding::{Utf8, Utf8WithMark, Utf16Big, Utf16Little};
    for (name, text) in WHOLE {
        for encoding in [Utf8, Utf8WithMark, Utf16Little, Utf16Big] {
            for crlf in [false, true] {
                let layout = Layout { encoding, crlf };
                let file = Parsed::new(name, layout.encode(text));
                assert_eq!(file.sources.text(file.id), text);
                assert_eq!(file.sources.layout(file.id), layout);
            }
        }
    }
    let file = Parsed::new("a.ledger", b"\xff\xfe#\0\xe9\0\r\0\n\0");
    assert_eq!(file.sources.text(file.id), "#é\n");
}

#[test]
fn white_space_and_accents_do_not_change_the_tree() {
    for (name, text) in WHOLE {
        let indented = |step: &dyn Fn(usize) -> &'static str| -> String {
            let lines = text.lines().enumerate().map(|(index, line)| {
                let depth = (line.len() - line.trim_start().len()) / 2;
                format!("{}{}\n", step(index).repeat(depth), line.trim_start())
            });
            lines.collect()
        };
        let variants = [
            text.replace('\n', "\r"),
            text.replace('\n', " \t\n"),
            text.trim_end().to_owned(),
            text.replacen('É', "E\u{301}", 2),
            indented(&|_| "\t"),
            indented(&|_| "    "),
            indented(&|line| ["\t", "  "][line % 2]),
            indented(&|line| ["    ", "\t"][line % 2]),
        ];
        let clean = Parsed::new(name, text);
        for (index, variant) in variants.iter().enumerate() {
            let file = Parsed::new(name, variant);
            assert_eq!(file.diagnostics, [], "variant {index}");
            assert!(file.tree == clean.tree, "variant {index} of {name}");
        }
    }
}

#[test]
fn accents_are_composed_in_comments_and_titles_but_not_in_paths() {
    let text = "#\u{a0}e\u{301}\ncatalog e\u{301}\nplay \"e\u{301}\"\n  save";
    let file = Parsed::new("a.play", text);
    let (tree, _) = ledger_codegen::syntax::parse_plays(&file.sources, file.id);
    let read = [&tree.doc, &tree.plays[0].title.text, &tree.catalog.as_ref().unwrap().text];
    assert_eq!(read, ["\u{e9}", "\u{e9}", "e\u{301}"]);
}

#[test]
fn a_tab_that_stands_for_two_steps_is_worked_out() {
    let tabbed = Parsed::new("a.ledger", "ability A\n    if true\n\theal 1\n    heal 2\n");
    let clean = Parsed::new("a.ledger", "ability A\n  if true\n    heal 1\n  heal 2\n");
    assert_eq!((tabbed.tree, tabbed.diagnostics), (clean.tree, Vec::new()));
}

#[test]
fn combining_marks_are_part_of_a_name() {
    for name in ["शक्ति", "พลัง", "قُوَّة", "வலிமை"] {
        assert_eq!(Parsed::new("a.ledger", format!("stat {name} = 1")).diagnostics, []);
    }
}

#[test]
fn a_file_that_cannot_be_read_gets_one_error_with_the_cause() {
    let conflict = format!("stat A\n{} ours\nstat B\n=======\nstat C\n", "<".repeat(7));
    let cases: [(&[u8], usize, &str); 6] = [
        (b"stat A\r\nstat \xc9lan\r\nstat Caf\xe9\r\n", 2, "not Unicode"),
        (b"s\0t\0a\0t\0", 1, "UTF-16 with no byte order mark"),
        (b"\xff\xfe\0\0s\0\0\0", 1, "UTF-32"),
        (b"\xff\xfe\n\0s", 2, "cut off"),
        (b"\x89PNG\r\n\x1a\n\0\0", 1, "not text"),
        (conflict.as_bytes(), 2, "merge conflict"),
    ];
    for (bytes, line, cause) in cases {
        for name in ["a.ledger", "a.play"] {
            let file = Parsed::new(name, bytes);
            let (found, message) = file.only_error();
            assert!(found == line && message.contains(cause), "{found}: {message}");
        }
    }
}
