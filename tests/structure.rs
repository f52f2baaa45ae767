//! What the layout of the project promises: layers with no cycles, and a mirror that is short.

use std::fs;
use std::path::{Path, PathBuf};

const RUNTIME: &[&str] = &[
    "catalog", "values", "dice", "fault", "journal", "probe", "store", "state", "steps", "api",
    "save",
];
const COMPILER: &[&str] = &["syntax", "check", "lower", "plan", "emit"];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) if path.is_file() => vec![path.into()],
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each place where a layer names a later one, as `file: layer`.
fn upward_uses(source: &str, layers: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (place, layer) in layers.iter().enumerate() {
        for file in files(&Path::new(source).join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            let code: String = code.collect();
            let used =
                layers[place + 1..].iter().filter(|it| code.contains(&format!("crate::{it}")));
            let name = file.strip_prefix(source).unwrap().to_string_lossy().replace('\\', "/");
            found.extend(used.map(|later| format!("{name}: {later}")));
        }
    }
    found
}

#[test]
fn each_layer_uses_only_those_before_it() {
    assert_eq!(upward_uses("ledger-codegen/src", COMPILER), [""; 0]);
    // The bound `C: Catalog` alone must give a game the rules too.
    assert_eq!(upward_uses("ledger-runtime/src", RUNTIME), ["catalog/mod.rs: steps"]);
}

#[test]
fn the_mirror_is_short_and_narrow() {
    let texts: Vec<_> = files("generated".as_ref()).iter().flat_map(fs::read_to_string).collect();
    let lines: Vec<_> = texts.iter().flat_map(|text| text.lines()).collect();
    let later = ["bestiary", "cards", "control", "equipment", "party", "space", "summons"]
        .map(|page| fs::read_to_string(format!("generated/{page}.rs")).unwrap().lines().count());
    let of_the_rest = lines.len() - later.iter().sum::<usize>();
    assert!((1_000..=7_000).contains(&of_the_rest), "{of_the_rest} lines");
    assert!(later.iter().all(|&lines| lines <= 700), "{later:?}");
    // A sheet's row is one line, however wide.
    let is_row = |line: &str| line.contains("Info { ") && line.ends_with(',');
    assert_eq!(lines.iter().find(|line| line.chars().count() > 120 && !is_row(line)), None);

    let prices = fs::read_to_string("generated/prices.rs").unwrap();
    assert!(prices.lines().count() <= 450);
    assert!(prices.rfind("pub fn ").unwrap() < prices.find("pub enum ").unwrap());
}
