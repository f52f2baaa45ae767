//! Checks every catalog, and runs every play, in the README and `docs/`.
//!
//! The words after a fence's language say how a block relates to the others on its page:
//!
//! | Fence | The block |
//! |---|---|
//! | `ledger` | Is a whole catalog. With `file=NAME`, others can name it. |
//! | `play` | Is a play file for the latest catalog. Its `catalog` line is optional. |
//! | `csv file=NAME` | Is a sheet that catalogs can name. |
//! | `… continued` | Is added to the latest file of its kind. |
//! | `ledger error`, `play failing` | Must be rejected, or must fail. |

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ledger_codegen::walk::files_under;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Promise {
    Works,
    Error,
    Failing,
}

#[derive(Debug)]
struct Example {
    name: String,
    text: String,
    promise: Promise,
}

#[test]
fn every_example_does_what_its_page_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut pages = files_under(&root.join("docs"), &["md"]).unwrap();
    pages.extend(Some(root.join("README.md")).filter(|readme| readme.exists()));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs");
    let _ = fs::remove_dir_all(&folder);

    let mut files = Vec::new();
    for page in pages {
        let home = page.strip_prefix(&root).unwrap().with_extension("");
        fs::create_dir_all(folder.join(&home)).unwrap();
        for example in examples(&fs::read_to_string(&page).unwrap()) {
            fs::write(folder.join(&home).join(&example.name), example.text).unwrap();
            if !example.name.ends_with(".csv") {
                files.push((home.join(example.name), example.promise));
            }
        }
    }
    let promised = |wanted| files.iter().filter(move |file| file.1 == wanted).map(|file| &file.0);

    let sound: Vec<_> = promised(Promise::Works).chain(promised(Promise::Failing)).collect();
    let (status, printed) = ledger(&folder, "check", &sound);
    assert!(status == 0 && !printed.contains("warning"), "{printed}");
    for file in promised(Promise::Error) {
        assert_eq!(ledger(&folder, "check", &[file]).0, 1, "{} has no error", file.display());
    }
    let plays: Vec<_> = promised(Promise::Works).filter(|file| is_play(file)).collect();
    assert!(plays.len() > 10, "the examples were not found");
    let (status, printed) = ledger(&folder, "play", &plays);
    assert!(status == 0 && printed.contains("all passing"), "{printed}");
    for file in promised(Promise::Failing) {
        assert_eq!(ledger(&folder, "play", &[file]).0, 1, "{} does not fail", file.display());
    }
}

/// The files of one page. Those with no name are named after the line where they start.
fn examples(page: &str) -> Vec<Example> {
    let mut found: Vec<Example> = Vec::new();
    let mut lines = page.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let Some(fence) = line.trim_start().strip_prefix("```") else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let body = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
        let mut text: String =
            body.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect();
        let mut words = fence.split_whitespace();
        let Some(language @ ("ledger" | "play" | "csv")) = words.next() else { continue };

        let (mut name, mut promise) = (format!("line_{number}.{language}"), Promise::Works);
        match words.next() {
            None => {}
            Some("error") => promise = Promise::Error,
            Some("failing") => promise = Promise::Failing,
            Some("continued") => {
                latest(&mut found, language).text += &format!("\n{text}");
                continue;
            }
            Some(word) => name = word.strip_prefix("file=").expect("an unknown fence").to_owned(),
        }
        if language == "play" {
            let named = text.lines().find_map(|line| line.strip_prefix("catalog "));
            match named.and_then(|rest| rest.split_whitespace().next()) {
                None => text = format!("catalog {}\n{text}", latest(&mut found, "ledger").name),
                Some(name) if found.iter().any(|example| example.name == name) => {}
                Some(name) => latest(&mut found, "ledger").name = name.to_owned(),
            }
        }
        assert!(found.iter().all(|example| example.name != name), "{name} is given twice");
        found.push(Example { name, text, promise });
    }
    found
}

fn latest<'a>(found: &'a mut [Example], language: &str) -> &'a mut Example {
    let works = |it: &&mut Example| it.promise == Promise::Works && it.name.ends_with(language);
    found.iter_mut().rfind(works).unwrap_or_else(|| panic!("no `{language}` block comes first"))
}

fn is_play(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "play")
}

fn ledger(folder: &Path, command: &str, files: &[&PathBuf]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_ledger"))
        .current_dir(folder)
        .env("LEDGER_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
        .arg(command)
        .args(files)
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.code().unwrap(), printed)
}
