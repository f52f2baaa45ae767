//! What is printed of plays that loop and report, and of control and space.

use serde_json::json;

use crate::support::Folder;

const CATALOG: &str = "\
space 2 hexes
stat Power = 10
pool Health max 100
damage Health
tags Magic

archetype Unit
  full Health
  grants Jab Blast

ability Jab
  target one
  range 3
  deal 15 to target

ability Blast
  together
    for each foe in enemies
      deal 100 to foe
    heal 1
  afterwards
    act Jab at actor.owner

effect Thorns
  tags Magic
  Power + 5
  after Damage to holder
    deal 1 to actor

effect Hush
  suppresses Magic
";

const PLAYS: &str = "\
catalog game.ledger
play \"Turns\"
  make a Unit team 1 at 0, 0
  make Unit team 2 at 1, 0
  repeat 5
    for each foe in enemies of a
      act a Jab at foe
      expect (foe.Health > # still
        60)
play \"A refusal is not excused from outside its block\"
  make a Unit at 0, 0
  make b Unit at 5, 0
  if true
    act a Jab at b
  expect refused OutOfRange
play \"Until\"
  repeat until false up to 1000
    advance 1s
  expect true
play \"Waiting\"
  advance until now > 1min up to 2s
  expect true
play \"Endless\"
  repeat 9_000_000_000
    expect true
play \"Figures\" over 4 seeds
  let turn = 0
  repeat 2
    set turn = turn + 1
    report second = turn = 2
  advance 90 ticks
  report lasted = now
play \"Idle\"
  make a Unit team 1
  make b Unit team 2
  apply Thorns to b
  apply Hush to b
  deal 5 to b by a
  expect b.Power = 10
  act a Blast
  expect b is dead
";

fn folder() -> Folder {
    let folder = Folder::empty();
    folder.write("game.ledger", CATALOG);
    folder.write("game.play", PLAYS);
    folder
}

#[test]
fn failures_name_their_turns_and_reports_are_printed() {
    let folder = folder();
    folder
        .ledger(&["play"])
        .exits(1)
        .says("8 |   expect (foe.Health > 60)\n")
        .says("= this is in turn 3 of the loop on line 5\n")
        .says("= this is in turn 1 of the loop on line 6, where `foe` is Unit #1\n")
        .says("refused OutOfRange (5 away, which is 2 beyond its range of 3)")
        .says("`false` is still false after 1000 turns")
        .says("Turn 1000\n")
        .says("`now > 1min` is still false after 2s")
        .says("over its limit of 10 million turns")
        .says("report second: mean 50%, spread 50%, from 0% to 100%, over 8 samples in 4 seeds")
        .ends_with("7 plays, 32 steps, 5 failing");

    let plays = folder.ledger(&["play", "--format", "json", "--seed", "1"]).objects();
    let turn = json!({ "line": 6, "turn": 1, "member": "Unit #1" });
    assert_eq!(plays[0]["failure"]["turns"][1], turn);
    let lasted = &plays[5]["reports"][1];
    let fields = ["name", "unit", "mean", "report"].map(|field| &lasted[field]);
    assert_eq!(json!(fields), json!(["lasted", "seconds", 1.5, "report lasted = 1.5s"]));

    folder.ledger(&["book", ".", "--out", "site"]).exits(1);
    let pages: String = crate::support::files_under(&folder.path("site"))
        .iter()
        .flat_map(std::fs::read_to_string)
        .collect();
    for text in
        ["stand on hexes", "report lasted: mean 1.5s", "spread 50%, in 8 samples", "# still"]
    {
        assert!(pages.contains(text), "{text}");
    }
}

#[test]
fn an_explanation_says_what_was_idle_put_off_and_queued() {
    folder()
        .ledger(&["play", "--explain"])
        .says("… turns are left out here")
        .says("Thorns of b is now idle: Hush suppresses it")
        .says("Thorns of b is idle, so `after Damage to holder` did not run: Hush suppresses it")
        .says("+ 5 (Thorns) does not count, as it is idle: Hush suppresses it  [game.ledger:26]")
        .says("the Death of b waits for the end of `together`")
        .says("Death of b by a (Blast: deal 100 to foe)")
        .says(
            "Afterwards, in Blast  [game.ledger:22]\n             Jab is refused (Blast: act Jab",
        );
}
