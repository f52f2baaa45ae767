//! What 10,000 rows of sheets cost a check, a build and a cast.

use anyhow::Result;
use workloads::{cast, rows};

use super::builds::children_seconds;
use super::instructions::count_in;
use super::workshop::{Workshop, edited, median_of, run};
use crate::figure::{Figure, Section, Unit, must, must_and_aim};

/// In each of five sheets.
const EACH: usize = 2_000;
const BATCHES: usize = 5;

/// The source of the `cast` workload, and a program that runs it as `counted` does.
const CAST: &str = include_str!("../../../subject/src/cast.rs");
const MAIN: &str = r#"mod cast;

fn main() {
    let mut cast = cast::workload();
    (0..30).for_each(|_| cast.run());
    measured(&mut || (0..BATCHES).for_each(|_| cast.run()));
}

#[inline(never)]
fn measured(work: &mut dyn FnMut()) {
    std::hint::black_box(work)();
    std::hint::black_box(());
}
"#;

pub fn rows() -> Result<Section> {
    let title = |what| format!("10,000 rows: {what}");
    let workshop = Workshop::open("rows-check")?;
    write(&workshop, EACH)?;
    let check = median_of(5, |_| processor_time(&mut workshop.ledger(&["check", "game.ledger"])))?;
    let (few, many) = (cold_build(1)?, cold_build(EACH)?);
    let [none, one, all] = instructions()?;
    let ratio = |what, other: f64, target| {
        Figure::new(title(what), all / other, Unit::Times, target).of(Unit::Count, all, other)
    };
    Ok(Section::of(vec![
        Figure::new(title("`ledger check`"), check, Unit::Seconds, must(1.0)),
        Figure::new(title("a cold debug build"), many, Unit::Seconds, must_and_aim(15.0, 6.0)),
        Figure::new("One row in each block: a cold debug build", few, Unit::Seconds, None),
        ratio("instructions of `cast` / with no blocks", none, must(1.1)),
        ratio("instructions of `cast` / with one row in each block", one, None),
    ]))
}

fn write(workshop: &Workshop, each: usize) -> Result<()> {
    rows::files(each).iter().try_for_each(|(name, text)| workshop.write(name, text))
}

fn cold_build(each: usize) -> Result<f64> {
    let workshop = Workshop::package("rows-build", &[])?;
    workshop.write("src/lib.rs", "ledger_runtime::include_catalog!(\"game\");\n")?;
    write(&workshop, 1)?;
    run(&mut workshop.cargo(&["build"]))?;
    write(&workshop, each)?;
    median_of(3, |_| {
        run(&mut workshop.cargo(&["clean", "--package", "rules"]))?;
        processor_time(&mut workshop.cargo(&["build"]))
    })
}

/// Of one cast: with no blocks, with one row in each, and with all the rows.
fn instructions() -> Result<[f64; 3]> {
    let workshop = Workshop::package("rows-cast", &["workloads"])?;
    workshop.write("src/cast.rs", &edited(CAST, "!(\"cast\")", "!(\"game\")")?)?;
    workshop.write("src/main.rs", &MAIN.replace("BATCHES", &BATCHES.to_string()))?;
    let count = || -> Result<f64> {
        run(&mut workshop.cargo(&["build", "--release"]))?;
        let total = count_in(&Workshop::target().join("release/rules"), "cast-rows", &[])?;
        Ok(total / (BATCHES * cast::CASTERS * cast::ROUNDS) as f64)
    };
    workshop.write("game.ledger", rows::CAST)?;
    let none = count()?;
    let with = |each| write(&workshop, each).and_then(|()| count());
    Ok([none, with(1)?, with(EACH)?])
}

/// User and system time over all cores. Where the system does not tell that, time by the clock.
fn processor_time(command: &mut std::process::Command) -> Result<f64> {
    let (before, seconds) = (children_seconds(), run(command)?);
    Ok(before.zip(children_seconds()).map_or(seconds, |(before, after)| after - before))
}
