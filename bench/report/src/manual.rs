//! The figures as they stand in `docs/performance.md`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use crate::figure::{COLUMNS, Section};
use crate::parts::Part;

/// A table follows a comment that holds the command which writes it.
const START: &str = "<!-- bench/run --docs --only ";
const END: &str = "<!-- end -->";
const HARDWARE: &str = "Measured on ";

/// The page, with new figures in each table whose parts were all run. Each part gave one section.
pub fn refresh(page: &str, parts: &[Part], sections: &[Section]) -> Result<String> {
    let mut pieces = page.split(START);
    let head = pieces.next().unwrap_or_default();
    let old = head.lines().find(|line| line.starts_with(HARDWARE));
    let mut page = head.replace(old.context("the page names no hardware")?, &hardware());
    for piece in pieces {
        let (names, rest) = piece.split_once(" -->").context("a comment does not end")?;
        let (old, after) = rest.split_once(END).with_context(|| format!("{names} has no end"))?;
        let mut found = Vec::new();
        for name in names.split(',') {
            let part = Part::from_str(name, false).map_err(|error| anyhow!(error))?;
            found.push(parts.iter().position(|&it| it == part).map(|index| &sections[index]));
        }
        let new = found.into_iter().collect::<Option<Vec<_>>>().map(|sections| table(&sections));
        page += &format!("{START}{names} -->{}{END}{after}", new.as_deref().unwrap_or(old));
    }
    Ok(page)
}

fn table(sections: &[&Section]) -> String {
    let mut table = format!("\n\n| {} |\n|---|--:|--:|--:|--:|---|\n", COLUMNS.join(" | "));
    for figure in sections.iter().flat_map(|section| &section.figures) {
        table += &format!("| {} |\n", figure.cells().join(" | ").replace("MISSED", "**missed**"));
    }
    table + "\n"
}

/// A sentence on the machine and the compiler.
pub fn hardware() -> String {
    let details = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let processor =
        details.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let processor = processor.map_or("an unnamed processor", |(_, name)| name);
    let version = Command::new("rustc")
        .arg("--version")
        .output()
        .map(|output| output.stdout)
        .unwrap_or_default();
    let version = String::from_utf8_lossy(&version);
    let version = version.split(' ').nth(1).unwrap_or("of an unknown version");
    let (system, architecture) = (std::env::consts::OS, std::env::consts::ARCH);
    format!(
        "{HARDWARE}{processor} ({} cores, {architecture} {system}) with rustc {version}.",
        cores()
    )
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[test]
fn each_part_has_one_table_on_the_page() {
    use crate::figure::{Figure, Unit};

    let parts = Part::value_variants();
    let row = |index| Figure::new(format!("Part {index}."), 0.0, Unit::Count, None);
    let sections: Vec<_> = (0..parts.len()).map(|index| Section::of(vec![row(index)])).collect();
    let page = fs::read_to_string(crate::repository().join("docs/performance.md")).unwrap();
    let page = refresh(&page, parts, &sections).unwrap();
    for index in 0..parts.len() {
        assert_eq!(page.matches(&row(index).title).count(), 1, "{}", row(index).title);
    }
}
