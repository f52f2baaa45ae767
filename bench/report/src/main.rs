//! Runs the benchmarks and holds each figure against its target. `bench/run` builds and calls this.

// Without the engines, all that times them is idle.
#![cfg_attr(not(feature = "engines"), allow(unused))]

mod chart;
mod figure;
mod manual;
mod parts;
mod race;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use figure::Section;
use parts::Part;
use race::Effort;

/// Times Ledger beside its rivals, at scale and in the build, and prints each figure against its target.
///
/// It fails if two engines disagree on a checksum. A missed target is shown, and is no failure.
/// With `--commit COMMIT` before all else, it measures the Ledger of that commit.
#[derive(Parser)]
#[command(name = "bench/run", bin_name = "bench/run")]
struct Arguments {
    /// Run only these parts
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<Part>,
    /// Run the workloads that have rivals, and print a line of JSON for each pair
    #[arg(long)]
    json: bool,
    /// Write the chart of the workloads that have rivals
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Rewrite the tables of docs/performance.md whose parts were all run, and its chart
    #[arg(long, conflicts_with = "json")]
    docs: bool,
    /// Time nothing: only check that the engines agree
    #[arg(long, conflicts_with_all = ["only", "json", "svg", "docs"])]
    verify: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.verify {
        return parts::verify();
    }
    ensure!(!cfg!(debug_assertions), "a debug build can only --verify: use bench/run");
    let chosen = match (&arguments.only[..], arguments.json) {
        ([], false) => Part::value_variants(),
        ([], true) => parts::WITH_RIVALS,
        (only, _) => only,
    };
    let with_rivals = chosen.iter().filter(|part| parts::WITH_RIVALS.contains(part)).count();
    ensure!(
        !arguments.json || with_rivals == chosen.len(),
        "--json covers cast, tick, stat, battle, deck and horde"
    );
    ensure!(
        arguments.svg.is_none() || with_rivals > 0,
        "--svg needs one of cast, tick, stat, battle, deck and horde"
    );

    if !arguments.json {
        println!("{}\n\n{}", manual::hardware(), figure::heading());
    }
    let mut sections = Vec::new();
    for part in chosen {
        let section = part.run(Effort::Full)?;
        print!("{}", if arguments.json { section.json() } else { section.text() });
        sections.push(section);
    }
    if !arguments.json {
        println!("\n{}", figure::summary(&sections));
    }
    if let Some(path) = &arguments.svg {
        write(path, &chart::svg(&sections))?;
    }
    if arguments.docs {
        write_docs(chosen, &sections)?;
    }
    Ok(())
}

fn write_docs(parts: &[Part], sections: &[Section]) -> Result<()> {
    let page = repository().join("docs/performance.md");
    let old =
        fs::read_to_string(&page).with_context(|| format!("cannot read {}", page.display()))?;
    write(&page, &manual::refresh(&old, parts, sections)?)?;
    if parts::WITH_RIVALS.iter().all(|part| parts.contains(part)) {
        write(&repository().join("docs/images/performance.svg"), &chart::svg(sections))?;
    }
    Ok(())
}

/// The checkout that this program was built in.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("the package lies two folders down")
}

fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(path, text))
        .with_context(|| format!("cannot write {}", path.display()))
}
