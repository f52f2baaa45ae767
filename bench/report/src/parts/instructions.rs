//! Instructions, as callgrind counts them. Unlike times, they are the same on a busy machine.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use workloads::{cast, deck, horde, tick};

use super::workshop::run;
use crate::figure::{Figure, Section, Unit, must, must_and_aim};
use crate::repository;

const CAST_BATCHES: usize = 5;
/// As long as the longest effect lasts.
const TICK_BATCHES: usize = tick::STAGGER / tick::TICKS;
const BATTLES: usize = 200;
const DECK_BATCHES: usize = 5;
const HORDE_BATCHES: usize = 10;

pub fn instructions() -> Result<Section> {
    build("")?;
    let each = |name, batches, units: usize| Ok(count(name, batches)? / (batches * units) as f64);
    let a_cast = |name| -> Result<f64> { each(name, CAST_BATCHES, cast::CASTERS * cast::ROUNDS) };
    let plain = a_cast("cast")?;
    let total = |title, value, target| Figure::new(title, value, Unit::Count, target);
    let ratio = |title, value: f64, target| {
        Figure::new(title, value / plain, Unit::Times, target).of(Unit::Count, value, plain)
    };
    Ok(Section::of(vec![
        total("`cast`: instructions", plain, must_and_aim(300.0, 200.0)),
        total(
            "`tick`: instructions",
            each("tick", TICK_BATCHES, tick::TICKS)?,
            must_and_aim(45e3, 25e3),
        ),
        total("`battle`: instructions", each("battle", BATTLES, 1)?, must_and_aim(1.8e6, 1.3e6)),
        total("`deck`: instructions", each("deck", DECK_BATCHES, deck::TURNS)?, None),
        total("`horde`: instructions", each("horde", HORDE_BATCHES, horde::FRAMES)?, None),
        ratio("`cast`: journal on / off", a_cast("cast-journal")?, must_and_aim(1.6, 1.3)),
        ratio(
            "`cast`: other features declared / not",
            a_cast("cast-features")?,
            must_and_aim(1.2, 1.05),
        ),
    ]))
}

pub fn tunable() -> Result<Section> {
    let workloads = [
        ("cast", CAST_BATCHES),
        ("tick", TICK_BATCHES),
        ("battle", BATTLES),
        ("deck", DECK_BATCHES),
    ];
    let counts = |features| -> Result<Vec<f64>> {
        build(features)?;
        workloads.iter().map(|&(name, batches)| count(name, batches)).collect()
    };
    let (tunable, constant) = (counts("subject/tunable")?, counts("")?);
    let figures =
        workloads.iter().zip(tunable).zip(constant).map(|(((name, _), tunable), constant)| {
            let title = format!("`{name}`: instructions, tunable / constant");
            Figure::new(title, tunable / constant, Unit::Times, must(1.1))
        });
    Ok(Section::of(figures.collect()))
}

pub fn growth() -> Result<Section> {
    build("")?;
    let rows = [
        ("death", "One death among N givers of an aura to enemies", 1_000, 15.0),
        ("make", "Making N givers of one aura", 1_000, 15.0),
        ("load", "Loading N givers of one aura", 1_000, 15.0),
        ("separate", "Applying N `separate` instances to one holder", 1_000, 15.0),
        ("group", "`group` of a team of 5 among N", 1_000, 2.0),
        ("chain-build", "Building a chain of N owners", 10_000, 15.0),
        ("chain-read", "Reading a changed stat through N owners", 10_000, 15.0),
        ("chain-leave", "The leaving of a chain of N owners", 10_000, 15.0),
        ("reaction", "A chain reaction through N monsters", 1_000, 15.0),
        ("blast", "A `together` blast that kills N", 1_000, 15.0),
        ("auras", "Placing N givers of an aura with a radius", 1_000, 15.0),
        ("near-spread", "A near group, far from N spread out", 1_000, 2.0),
        ("near-heaped", "A near group, far from N at one point", 1_000, 2.0),
        ("place-spread", "One `place`, away from N spread out", 1_000, 2.0),
        ("place-heaped", "One `place`, away from N at one point", 1_000, 2.0),
    ];
    let figures = rows.into_iter().map(|(name, title, size, bound)| {
        let (large, small) = (count(name, 10 * size)?, count(name, size)?);
        let [more, fewer] = [10 * size, size].map(|size| Unit::Count.show(size as f64));
        let title = format!("{title}: {more} / {fewer}");
        Ok(Figure::new(title, large / small, Unit::Times, must(bound)).of(
            Unit::Count,
            large,
            small,
        ))
    });
    figures.collect::<Result<_>>().map(Section::of)
}

fn build(features: &str) -> Result<f64> {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--package", "counted", "--target-dir", "target"]);
    cargo.args(["--features", features]);
    run(cargo.current_dir(repository().join("bench")))
}

fn count(name: &str, size: usize) -> Result<f64> {
    count_in(&repository().join("bench/target/release/counted"), name, &[name, &size.to_string()])
}

/// Counts a program's function `measured`. Leaves the profile in `bench/target/callgrind/`, for
/// `callgrind_annotate`.
pub fn count_in(program: &Path, name: &str, arguments: &[&str]) -> Result<f64> {
    let target = repository().join("bench/target");
    let profile = target.join(format!("callgrind/{name}"));
    crate::write(&profile, "")?;
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--toggle-collect=*::measured"]);
    valgrind.arg(format!("--callgrind-out-file={}", profile.display()));
    run(valgrind.arg(program).args(arguments))?;
    let profile = fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
    let total: f64 = total.context("callgrind gave no total")?.parse()?;
    ensure!(total > 0.0, "callgrind counted nothing of {name}");
    Ok(total)
}
