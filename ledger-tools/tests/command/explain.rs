//! `ledger play --explain` and `--coverage`.

use crate::support::{CATALOG, Folder};

const DISCOUNTS: &str = "\
row R1 \"Discounts combine\" Thrifty Preparation
row R2 Mighty
play R1 \"Cheap\"
  make m Mage
  make t Imp
  apply Desperate to m
  apply Thrifty to m
  apply Preparation to m
  apply Mighty to m
  act m Spark at t
  expect m.Power = 30
";

#[test]
fn a_step_is_a_tree_in_the_catalogs_words() {
    Folder::with_plays(DISCOUNTS).ledger(&["play", "--explain"]).exits(0).says(
        "
      11 act m Spark at t
           Activate Spark at t by m
             Cost Mana 40 → 28 (Thrifty: scale 0.7) → 8 (Preparation: reduce 20) by m
               Desperate of m heard, but `holder.Health < 10` is false  [game.ledger:34]
                 where m.Health = 100
               Thrifty: scale 0.7  [game.ledger:27]
               Preparation: reduce 20  [game.ledger:31]
               m.Mana is now 92
             Cooldown Spark 2s by m
             Damage 30 to t by m as Spell (Spark: deal actor.Power to target)  [game.ledger:19]
               where m.Power = 30
               t.Health is now 70
      12 expect m.Power = 30
           m.Power is 30
             base 10
             + 5 (Mighty)  [game.ledger:38]
             * 2 (Mighty)  [game.ledger:39]
",
    );
}

fn with_reasons(steps: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("game.ledger", include_str!("reasons.ledger"));
    folder.write(
        "game.play",
        &format!("catalog game.ledger\nplay \"It\"\n  seed 3\n  make k Knight\n{steps}"),
    );
    folder
}

#[test]
fn each_line_shows_its_value_and_under_it_what_it_read_and_rolled() {
    let steps = "  make t Knight\n  apply Thrifty to k\n  apply Thorns to t\n  act k Smite at t\n  \
                 apply Amulet to t\n  expect k.Armor = 75\n  act k Loot\n  act k Rally\n  \
                 apply Echo to k\n  raise Ping of k\n  expect fault\n";
    let ran = with_reasons(steps).ledger(&["play", "--explain"]).exits(0);
    let lines: Vec<_> = ran.out.lines().map(str::trim).collect();
    let expected = "\
        Make Knight, named k
        Cost Mana 40 → 28 (Thrifty: scale 0.7) by k
        Smite: cost Mana 35 + Power  [game.ledger:25]
        Thrifty: scale 0.7  [game.ledger:32]
        scale 1 - holder.Rebate, where k.Rebate = 0.3
        k.Mana is now 72
        Smite: let raw = 9  [game.ledger:26]
        let raw = dice(2, 6) + Force, where dice(2, 6) = 4 + 2 = 6, Force = 3
        where raw = 9, Bonus = 2, Steps(2) = 6
        t.Health is now 76
        where amount = 24, t.Power = 5
        where chance(50%) = true
        2 stacks applied, 2 held
        t.Health 76 → 126, as its max is now 150
        90.5 → 75.5 (max)  [game.ledger:6]
        75.5 → 75 (round down)  [game.ledger:6]
        return extra * wait / Pause, where extra = 6, wait = 2s, Pause = 1s
        k draws Gem (Loot: draw Chest)  [game.ledger:45]
        Make Knight #1 by k (Rally: make Knight)  [game.ledger:47]
        k.Mana is set to 5 (Rally: set Mana = 5)  [game.ledger:48]
        … and 60 more levels, each set off by the last";
    let mut rest = lines.iter();
    for line in expected.lines().map(str::trim) {
        assert!(rest.any(|it| *it == line), "{line}\n{}", ran.out);
    }
}

#[test]
fn a_play_warns_once_for_each_line_on_which_a_number_saturates_and_passes() {
    let steps = "  act k Hoard\n  apply Rich to k\n  apply Rich to k\n  expect k.Gold * 2 > 0\n";
    let folder = with_reasons(steps);
    let ran = folder.ledger(&["play"]).exits(0).says("all passing");
    let places = ran.out.lines().filter_map(|line| line.trim().strip_prefix("warning: "));
    let places: Vec<_> =
        places.filter_map(|line| Some(line.split_once(": a number saturates")?.0)).collect();
    // The play's own, a stat's sum, a formula, a loop's statement, and a pool with no max.
    assert_eq!(
        places,
        ["game.play:8", "game.ledger:8", "game.ledger:14", "game.ledger:57", "game.ledger:60"]
    );
    let objects = folder.ledger(&["play", "--format", "json"]).exits(0).objects();
    assert_eq!(objects[0]["warnings"][1]["line"], 8);
}

#[test]
fn a_timer_is_given_its_time_and_only_its_own_cause() {
    let play = "play \"Time\"\n  make m Mage\n  lose Mana 9 from m\n  apply Idle to m\n  \
                advance 2s\n  expect m.Mana = 92\n";
    let folder = Folder::with_plays(play);
    let idle = "effect Idle\n  every 1s\n    gain Mana 5 when false\n";
    let catalog = CATALOG.replace("Mana max 100", "Mana max 100 refill 1 every 2s");
    folder.write("game.ledger", &format!("{catalog}{idle}"));
    folder.ledger(&["play", "--explain"]).exits(0).says("  at 2s: Gain Mana 1 to m\n");
}

#[test]
fn json_has_the_pools_after_each_step() {
    let ran = Folder::with_plays(DISCOUNTS).ledger(&["play", "--explain", "--format", "json"]);
    let objects = ran.exits(0).objects();
    let play = objects.iter().find(|object| object["type"] == "play").unwrap();
    let mana = |step: usize| {
        let mut pools = play["explanation"][step]["pools"].as_array().unwrap().iter();
        pools.find(|pool| pool["entity"] == "m" && pool["pool"] == "Mana").unwrap()["value"].clone()
    };
    assert_eq!([mana(5), mana(6)], [100.0, 92.0]);
}

#[test]
fn a_mean_shows_its_spread_and_a_histogram() {
    let play = "play \"Dice\" over 600 seeds\n  make m Mage\n  act m Gamble at m\n  \
                expect mean 100 - m.Health = 3.5 within 0.3\n";
    let folder = Folder::with_plays(play);
    folder.ledger(&["play"]).exits(0).says("from 1 to 6, over 600 seeds").never_says("█");
    let explained = folder.ledger(&["play", "--explain"]).exits(0);
    assert_eq!(explained.out.lines().filter(|line| line.contains('█')).count(), 6);
    folder.edit("game.play", "3.5", "4.5");
    folder.ledger(&["play"]).exits(1).says("expected: a mean of 4.5 within 0.3").says("█");
    folder.ledger(&["play", "--seed", "1"]).exits(0);
}

#[test]
fn coverage_lists_what_no_play_reaches_and_each_row() {
    let folder = Folder::with_plays(DISCOUNTS);
    folder.write("game.ledger", &format!("{CATALOG}draw Chest\n  entry Gem\n"));
    folder.ledger(&["play", "--coverage"]).exits(0).says(
        "
Reached by no play
  game.ledger:21: Gamble: never used
  game.ledger:34: Desperate rule 1: heard, but never fired
  game.ledger:41: Chest entry Gem: never taken

Rows
  game.play:2: R1 \"Discounts combine\"
    ok     Cheap
  game.play:3: R2
    shown by no play

Reached: 2 of 3 rules, 1 of 2 abilities, 0 of 1 entries
1 play, 8 steps, all passing
",
    );
}

#[test]
fn refusals_previews_triggers_and_landings_reach_what_they_run() {
    let folder = Folder::empty();
    folder.write(
        "game.ledger",
        "event Bell\narchetype Mage\n  grants Seen Hushed\n  has Silence\n\
         ability Seen\n  raise Bell\nability Hushed\nability Echo\n  let x = 1\n\
         ability Dart\n  travels\n  on hit\n    trigger Echo\n\
         effect Silence\n  before Activate Hushed by holder\n    refuse Silenced\n",
    );
    folder.write(
        "game.play",
        "catalog game.ledger\nplay \"All\"\n  make m Mage\n  act m Hushed\n  \
         expect refused Silenced\n  expect preview m Seen true\n  land Dart by m at m\n  \
         expect coverage Silence rule 1 fired = 0\n",
    );
    let ran = folder.ledger(&["play", "--coverage"]).exits(0);
    ran.says("Hushed: never used").says("Reached: 1 of 1 rules, 3 of 4 abilities");
}
