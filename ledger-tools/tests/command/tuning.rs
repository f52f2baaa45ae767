//! Other numbers for the same code: `play`, `sweep`, `mutate` and `tune`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, PASSING, run};
use crate::watch::Watching;

const DUEL: &str = "\
const Edge = 50%
const Sting = 4
pool Health max 100
damage Health

archetype Fencer
  full Health
  grants Lunge Taunt

ability Lunge
  target one
  cooldown 2s
  if chance(Edge)
    deal Sting to target

ability Taunt
  deal 7 to actor
";

const PLAYS: &str = "\
catalog duel.ledger

play \"A lunge\" over 400 seeds
  make a Fencer
  make b Fencer
  act a Lunge at b
  report hit = b.Health < 100
  report lost = 100 - b.Health
  expect b.Health = 100 or b.Health = 96
";

fn duel() -> Folder {
    let folder = Folder::empty();
    folder.write("duel.ledger", DUEL);
    folder.write("duel.play", PLAYS);
    folder
}

fn sweep(folder: &Folder, more: &[&str]) -> Vec<serde_json::Value> {
    let mut found =
        folder.ledger(&[&["sweep", "--format", "json"], more].concat()).exits(0).objects();
    found.retain(|it| it["type"] == "sweep");
    found
}

/// Its rustc refuses to compile content, and hides the sysroot in which the real one would be found.
#[cfg(unix)]
#[test]
fn a_changed_number_needs_no_rustc() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::game();
    folder.ledger(&["play"]).exits(0).ends_with(PASSING);
    folder.write(
        "rustc",
        "#!/bin/sh\ncase \"$*\" in *sysroot) echo none; exit;; root.rs*) exit 9;; esac\nexec rustc \"$@\"\n",
    );
    fs::set_permissions(folder.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    let play = || run(folder.command(&["play"]).env("RUSTC", folder.path("rustc")));
    folder.edit("game.ledger", "cost Mana 40", "cost Mana 41");
    play().exits(1).says("59");
    folder.edit("game.play", "= 60", "= 59");
    play().exits(0).ends_with(PASSING);
    folder.edit("game.ledger", "cost Mana 41", "cost Mana 41 + actor.Power / 97");
    play().exits(2);
}

#[test]
fn a_sweep_gives_what_plays_of_each_value_would() {
    let folder = duel();
    let points = sweep(&folder, &["--vary", "Edge=0%,30%,100%", "--vary", "Sting=4..8:4"]);
    assert_eq!(points.len(), 3 * 2 * 2);
    let mean = |edge: f64, sting: f64, report: &str| {
        let is_it = |it: &&serde_json::Value| {
            [&it["values"]["Edge"], &it["values"]["Sting"]].map(|it| it.as_f64())
                == [Some(edge), Some(sting)]
                && it["report"] == report
        };
        let point = points.iter().find(is_it).unwrap();
        assert_eq!(point["runs"], 400);
        ["low", "mean", "high"].map(|key| point[key].as_f64().unwrap())
    };
    assert_eq!((mean(0.0, 4.0, "lost"), mean(1.0, 8.0, "lost")), ([0.0; 3], [8.0; 3]));
    let [low, hit, high] = mean(0.3, 4.0, "hit");
    assert!(low < 0.3 && 0.3 < high && (0.08..0.1).contains(&(high - low)), "{low} to {high}");
    assert!((mean(0.3, 8.0, "lost")[1] - 8.0 * hit).abs() < 1e-6, "each value has the same seeds");
    assert_eq!(folder.read("duel.ledger"), DUEL);
}

#[test]
fn a_sweep_solves_draws_and_says_what_it_cannot_do() {
    let folder = duel();
    let vary = ["sweep", "--vary", "duel.ledger:1=0%..100%:25%"];
    let with = |more: &[&str]| folder.ledger(&[&vary, more].concat());
    with(&["--solve", "hit=74%", "--chart", "hit.svg"]).exits(0).says("= 75%");
    assert!(folder.read("hit.svg").contains("A lunge"));
    assert_eq!(with(&["--format", "csv"]).exits(0).out.lines().count(), 1 + 5 * 2);
    with(&["--solve", "lost=9"]).says("No value");
    folder.ledger(&["sweep", "--vary", "Edgy=1,2"]).exits(2).says("Edgy");
    folder.ledger(&["sweep", "--vary", "Sting=1..2:0"]).exits(2);
}

#[test]
fn a_sweep_keeps_the_sign_and_the_percent_sign() {
    let folder = duel();
    folder.edit(
        "duel.ledger",
        "const Edge = 50%\nconst Sting = 4",
        "const Edge = 100%\nconst Sting = -4",
    );
    folder.edit("duel.ledger", "deal Sting", "deal 10 + Sting");
    let points = sweep(&folder, &["--vary", "duel.ledger:2=-3,2"]);
    let lost: Vec<_> =
        points.iter().filter(|it| it["report"] == "lost").map(|it| it["mean"].as_f64()).collect();
    assert_eq!(lost, [Some(7.0), Some(12.0)]);
    folder.ledger(&["sweep", "--vary", "Edge=5..20"]).exits(2).says("is a percentage");
}

#[test]
fn a_sweep_solves_only_in_the_unit_of_the_report() {
    let folder = duel();
    folder.edit("duel.play", "  report lost", "  report rest = a.Lunge.cooldown\n  report lost");
    let solve = |aim| folder.ledger(&["sweep", "--vary", "duel.ledger:12=2s,30s", "--solve", aim]);
    solve("rest=0.4min").exits(0).says("duel.ledger:12 = 30s, with 30s");
    solve("rest=50%").exits(2).says("`rest` is a duration");
    solve("rest=120ticks").exits(2).says("`rest` is a duration");
    solve("hit=1s").exits(2).says("`hit` is no duration");
    solve("lost=2min").exits(2).says("`lost` is no duration");
}

#[test]
fn a_sweep_warns_of_a_constant_that_nothing_reads() {
    let folder = duel();
    folder.write("blows.csv", "Name,Harm\nJab,7\nCut,9\n");
    let rows = "rows \"blows.csv\"\n  const {Name}Harm = {Harm}\n  const {Name}Spare = 1\n  \
                ability {Name}\n    deal {Name}Harm to actor\n";
    folder.write("duel.ledger", &format!("{DUEL}const Spare = 3\n{rows}"));
    let vary = |what| folder.ledger(&["sweep", "--vary", what]).exits(0);
    vary("Spare=1,2").says("nothing reads `Spare`");
    for read in ["Sting=1,2", "duel.ledger:17=1,2", "JabHarm=1,2", "CutHarm=1,2"] {
        vary(read).never_says("nothing reads");
    }
}

#[test]
fn a_long_run_of_a_sweep_is_named_with_its_value() {
    let folder = duel();
    let pulse = "effect Pulse\n  every 1s\n    gain Health Sting\n";
    folder.write("duel.ledger", &format!("{DUEL}{pulse}"));
    folder.edit("duel.play", "act a Lunge at b", "apply Pulse to a\n  advance 100000000000s");
    Watching::of("sweep", &folder, &["--vary", "Sting=3"])
        .until("Still running after 5s: duel.play:3 \"A lunge\", with Sting = 3");
}

#[test]
fn mutate_lists_the_numbers_that_no_play_notices() {
    let folder = duel();
    let mutants = folder.ledger(&["mutate", "--format", "json"]).exits(0).objects();
    let mutants = mutants.iter().filter(|it| it["type"] == "mutant");
    let found: Vec<_> = mutants.map(|it| json!([it["line"], it["was"], it["caught"]])).collect();
    let expected = json!([
        [1, "50%", false],
        [2, "4", true],
        [3, "100", true],
        [12, "2s", false],
        [17, "7", false]
    ]);
    assert_eq!(json!(found), expected);
    folder.ledger(&["mutate", "--at-least", "40"]).exits(0).says("duel.ledger:17");
    folder.ledger(&["mutate", "--at-least", "41"]).exits(1);
}

#[test]
fn tune_writes_numbers_and_over_nothing_else() {
    let folder = duel();
    let tune = |out| folder.ledger(&["tune", "duel.ledger", "--out", out]);
    let written = || fs::read(folder.path("patch.numbers")).unwrap();
    tune("patch.numbers").exits(0).says("5 numbers");
    let first = written();
    folder.edit("duel.ledger", "deal 7", "deal 9");
    tune("patch.numbers").exits(0);
    let second = written();
    assert!(first[..16] == second[..16] && first != second, "only the numbers differ");
    tune("duel.play").exits(2);
    folder.edit("duel.ledger", "deal 9", "deal Nine");
    tune("patch.numbers").exits(1).says("Nine");
    assert_eq!((written(), folder.read("duel.play")), (second, PLAYS.into()));
}

#[test]
fn a_sweep_varies_a_cell_and_names_a_report_that_is_never_reached() {
    let folder = duel();
    folder.write("blows.csv", "Name,Harm,Rest\nTaunt,7,2\n");
    let rows =
        "rows \"blows.csv\"\n  ability {Name}\n    cooldown {Rest}s\n    deal {Harm} to actor\n";
    folder.edit("duel.ledger", "ability Taunt\n  deal 7 to actor\n", rows);
    let play = "play \"A taunt\"\n  make a Fencer\n  act a Taunt\n  if a is alive\n    report left = a.Health\n";
    folder.write("duel.play", &format!("catalog duel.ledger\n{play}"));
    let vary = |what| folder.ledger(&["sweep", "--vary", what]);
    vary("blows.csv:2:Harm=13,100")
        .exits(0)
        .says("87")
        .says("= 100, no run of \"A taunt\" reaches");
    vary("blows.csv:2=1,2").exits(2).says("has 2 numbers");
    vary("Sting=1,000").exits(2).says("`1000`");
}
