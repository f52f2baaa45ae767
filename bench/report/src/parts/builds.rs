//! How long a designer or a programmer waits, by the clock.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use workloads::generated::crowded;
use workloads::varied;

use super::workshop::{Workshop, edited, median_of, run};
use crate::figure::{Figure, Section, Target, Unit, must, must_and_aim};
use crate::{manual, repository};

/// 14 values, under 200 seeds each.
const SWEPT_FIGHTS: f64 = 2_800.0;
const SIZES: [(usize, &str); 3] = [(200, "200"), (2_000, "2,000"), (10_000, "10,000")];

/// The cookbook page that is edited, and a number in it that can grow a little and fail no play.
const PAGE: &str = "prices";
const PAGE_NUMBER: &str = "pool Flasks max 3";

const PLAYS: &str = r#"catalog game.ledger

play "A bolt is discounted"
  make mage Mage
  make dummy Dummy
  act mage Bolt at dummy
  expect mage.Mana = 975
"#;

const SEEDED_PLAYS: &str = r#"catalog game.ledger

play "A long duel" over 4000 seeds
  make adept Adept0
  make dummy Dummy
  act adept Blast0 at dummy
  expect dummy.Health < 1_000_000
"#;

pub fn check() -> Result<Section> {
    let workshop = Workshop::open("check")?;
    by_size("`ledger check`", [None, None, must_and_aim(1.0, 0.5)], |size| {
        workshop.write("game.ledger", &crowded(size))?;
        median_of(5, |_| run(&mut workshop.ledger(&["check", "game.ledger"])))
    })
}

pub fn build() -> Result<Section> {
    let targets = [None, must_and_aim(10.0, 5.0), must_and_aim(50.0, 30.0)];
    cold_builds("A cold debug build", varied::catalog, targets)
}

pub fn build_alike() -> Result<Section> {
    cold_builds("A cold debug build, of ten shapes", crowded, [None, must_and_aim(10.0, 5.0), None])
}

/// Builds a game's rules crate from nothing, build script included, once its dependencies are built.
fn cold_builds(
    title: &str,
    catalog: fn(usize) -> String,
    targets: [Option<Target>; 3],
) -> Result<Section> {
    let workshop = Workshop::package("build", &[])?;
    workshop.write("src/lib.rs", "ledger_runtime::include_catalog!(\"game\");\n")?;
    workshop.write("game.ledger", &catalog(0))?;
    run(&mut workshop.cargo(&["build"]))?;
    by_size(title, targets, |size| {
        workshop.write("game.ledger", &catalog(size))?;
        median_of(samples(size), |_| {
            run(&mut workshop.cargo(&["clean", "--package", "rules"]))?;
            run(&mut workshop.cargo(&["build"]))
        })
    })
}

pub fn play() -> Result<Section> {
    let workshop = Workshop::open("play")?;
    let page = |kind| {
        let path = repository().join(format!("content/cookbook/{PAGE}.{kind}"));
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    workshop.write(&format!("page/{PAGE}.play"), &page("play")?)?;
    let seconds = after_edits(&workshop, "page", PAGE, &page("ledger")?, PAGE_NUMBER, 5)?;
    let title = "From a changed number to a verdict: a cookbook page";
    let mut figures = vec![Figure::new(title, seconds, Unit::Seconds, must(0.3))];

    let sizes =
        by_size("From a changed number to a verdict", [None, must(0.5), must(1.5)], |size| {
            workshop.write(&format!("{size}/game.play"), PLAYS)?;
            after_edits(
                &workshop,
                &size.to_string(),
                "game",
                &crowded(size),
                "deal 30",
                samples(size),
            )
        })?;
    figures.extend(sizes.figures);

    let start = SystemTime::now();
    let seconds = median_of(3, |edit| {
        workshop.write("2000/game.play", &format!("{PLAYS}  expect dummy.Health > {edit}\n"))?;
        run(&mut workshop.ledger(&["play", "2000"]))
    })?;
    let rebuilt = libraries_since(&workshop.cache(), start)? as f64;
    figures.push(Figure::new(
        "From a changed play to a verdict: 2,000 definitions",
        seconds,
        Unit::Seconds,
        None,
    ));
    figures.push(Figure::new("Catalogs rebuilt by those changes", rebuilt, Unit::Count, must(0.0)));
    figures.extend(busy_cores(&workshop)?);
    Ok(Section::of(figures))
}

/// Each is run once to fill the cache, and once for its time.
pub fn trials() -> Result<Section> {
    let workshop = Workshop::open("trials")?;
    let warm = |line: &str| {
        let mut command = workshop.ledger(&line.split(' ').collect::<Vec<_>>());
        run(command.current_dir(repository())).and_then(|_| run(&mut command))
    };
    let mutate = warm("mutate content/cookbook --at-least 95")?;
    let sweep = warm("sweep examples/slackwater/content/balance.play --vary EelHull=14..40:2")?;
    Ok(Section::of(vec![
        Figure::new("`ledger mutate`: the cookbook", mutate, Unit::Seconds, must(60.0)),
        Figure::new(
            "`ledger sweep`: fights of the deck-builder a second",
            SWEPT_FIGHTS / sweep,
            Unit::Count,
            None,
        ),
    ]))
}

/// Plays a folder once, and then times it after each change of the decimals of one number.
fn after_edits(
    workshop: &Workshop,
    folder: &str,
    name: &str,
    catalog: &str,
    number: &str,
    edits: usize,
) -> Result<f64> {
    let file = format!("{folder}/{name}.ledger");
    workshop.write(&file, catalog)?;
    run(&mut workshop.ledger(&["play", folder]))?;
    median_of(edits, |edit| {
        let start = SystemTime::now();
        workshop.write(&file, &edited(catalog, number, &format!("{number}.{edit}"))?)?;
        let seconds = run(&mut workshop.ledger(&["play", folder]))?;
        ensure!(
            libraries_since(&workshop.cache(), start)? == 0,
            "the edit of {file} rebuilt a library"
        );
        Ok(seconds)
    })
}

/// CPU time over time by the clock, for a play that is already built. Only Linux tells the former.
fn busy_cores(workshop: &Workshop) -> Result<Option<Figure>> {
    let duel = "  advance 10s\n  set adept.Mana = 100\n  act adept Blast0 at dummy\n".repeat(50);
    workshop.write("200/game.play", &(SEEDED_PLAYS.to_owned() + &duel))?;
    run(&mut workshop.ledger(&["play", "200"]))?;
    let before = children_seconds();
    let seconds = run(&mut workshop.ledger(&["play", "200"]))?;
    Ok(before.zip(children_seconds()).map(|(before, after)| {
        let target = must(manual::cores() as f64 * 0.75);
        Figure::new(
            "Cores kept busy by a play over many seeds",
            (after - before) / seconds,
            Unit::Cores,
            target,
        )
    }))
}

/// The CPU time of the commands that have ended. The kernel counts it in hundredths of a second.
pub fn children_seconds() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let fields = status.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    fields.map(|field| Some(field.parse::<f64>().ok()? / 100.0)).sum()
}

fn libraries_since(folder: &Path, start: SystemTime) -> Result<usize> {
    let mut count = 0;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            count += libraries_since(&path, start)?;
        } else if path.extension().is_some_and(|extension| extension == "rlib") {
            count += usize::from(path.metadata()?.modified()? >= start);
        }
    }
    Ok(count)
}

/// A time for each size, and its growth. Linear growth from 2,000 to 10,000 would be 5 times.
fn by_size(
    title: &str,
    targets: [Option<Target>; 3],
    mut time: impl FnMut(usize) -> Result<f64>,
) -> Result<Section> {
    let mut figures = Vec::new();
    for ((size, shown), target) in SIZES.into_iter().zip(targets) {
        figures.push(Figure::new(
            format!("{title}: {shown} definitions"),
            time(size)?,
            Unit::Seconds,
            target,
        ));
    }
    let growth = figures[2].value / figures[1].value;
    figures.push(Figure::new(format!("{title}: 10,000 / 2,000"), growth, Unit::Times, must(6.5)));
    Ok(Section::of(figures))
}

fn samples(size: usize) -> usize {
    if size > 2_000 { 1 } else { 3 }
}
