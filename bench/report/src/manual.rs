//! The figures as they stand in `docs/performance.md`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::figure::{COLUMNS, Section, summary};

const START: &str = "<!-- `bench/run --docs` writes from here -->\n";
const END: &str = "<!-- to here. -->";

/// The page, with new figures between its two marks.
pub fn refresh(page: &str, sections: &[Section]) -> Result<String> {
    let (before, rest) =
        page.split_once(START).with_context(|| format!("the page lacks the line {START}"))?;
    let (_, after) =
        rest.split_once(END).with_context(|| format!("the page lacks the line {END}"))?;
    let mut table = format!("| {} |\n|---|--:|--:|--:|--:|---|\n", COLUMNS.join(" | "));
    for figure in sections.iter().flat_map(|section| &section.figures) {
        table += &format!("| {} |\n", figure.cells().join(" | ").replace("MISSED", "**missed**"));
    }
    Ok(format!("{before}{START}\n{} {}\n\n{table}\n{END}{after}", hardware(), summary(sections)))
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
        "Measured on {processor} ({} cores, {architecture} {system}) with rustc {version}.",
        cores()
    )
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
