//! `ledger play`: verdicts, failures, filters and seeds.

use crate::support::{CATALOG, Folder, PLAYS};

const CAST: &str = "  make m Mage\n  make t Imp\n";

/// One play for each list of steps, each after [`CAST`].
fn plays(steps: &[&str]) -> String {
    let play = |steps: &&str| format!("play \"It\"\n{CAST}  {}\n", steps.replace('\n', "\n  "));
    steps.iter().map(play).collect()
}

#[test]
fn the_last_line_counts_plays_and_steps() {
    let folder = Folder::with_plays("play \"One\"\n  seed 3\n  covers A\n  expect true\n");
    folder.ledger(&["play"]).exits(0).ends_with("1 play, 1 step, all passing");
    folder.write("deep/more.play", &PLAYS.replace("game", "../game").replace("60", "61"));
    folder.ledger(&["play"]).exits(1).ends_with("2 plays, 5 steps, 1 failing");
    folder.ledger(&["play", "game.ledger"]).exits(1).ends_with("2 plays, 5 steps, 1 failing");
    let filtered = folder.ledger(&["play", "--filter", "oNE"]).exits(0);
    filtered.ends_with("1 play, 1 step, all passing");
    folder.ledger(&["play", "--filter", "zebra"]).exits(2).says("matches `zebra`");
}

#[test]
fn a_failure_shows_its_line_its_values_and_what_led_there() {
    let folder = Folder::game();
    folder.edit("game.play", "  act", "  apply Thrifty to m\n  act");
    folder.edit("game.play", "= 60", "= 60 # as before");
    folder.ledger(&["play"]).exits(1).says(
        "\
error: `m.Mana` is 72, and should be 60
 --> game.play:8:3
  |
8 |   expect m.Mana = 60 # as before
  |   ^^^^^^^^^^^^^^^^^^
  = expected: 60
  = actual:   72

What led there:
     4 make m Mage
",
    );
    let objects = folder.ledger(&["play", "--format", "json"]).exits(1).objects();
    let failure = &objects[0]["failure"];
    assert_eq!((&failure["line"], &failure["column"]), (&8.into(), &3.into()));
    assert_eq!((&failure["expected"], &failure["actual"]), (&"60".into(), &"72".into()));
    assert_eq!(objects[1]["failing"], 1);
}

/// Each kind of expectation, with `[right|wrong]` for each of its expected values.
const EVERY_EXPECTATION: &str = "\
act m Spark at t
expect [done|refused Busy]
expect m.Mana = [60|61] and t.Health = [90|90.000001]
expect m.Mana != [61|60]
expect m.Mana < [61|60] and m.Mana <= [60|59] and m.Mana > [59|60] and m.Mana >= [60|61]
expect m.Spark.cooldown = [2s|119 ticks]
expect m.Mana = [62|63] within [2|1.999999]
expect m [lacks|has] Thrifty
expect t is [alive|dead] or m is busy
expect not m = [t|m]
expect Spark != [none|Spark]
expect m.Spark.price.Mana = [40|39]
expect preview m Spark at t refused [OnCooldown|Busy]
expect preview m [Gamble|Spark] at t t.Health = [87|86]
act m Spark at t
expect refused [OnCooldown|CannotAfford]
expect coverage Spark used = [1|2]
expect coverage Spark refused = [1|0]
advance 2s
apply Desperate to m
act m Spark at t
save
expect coverage Desperate rule 1 heard = [1|0]
expect coverage Desperate rule 1 fired = [0|1]
deal 1 / [0|1] to t
expect fault
expect Money(10203) shows \"[102|103] gold 3 copper\"
draw Chest for m
expect drew [Gem|nothing]
make v Peasant
expect v offers Sell [Buy|Sell]
reload \"plain.ledger\"
expect dropped [Desperate|Thrifty]
expect all.count = [3|2]";

#[test]
fn changing_any_one_expected_value_fails_the_play() {
    let pieces: Vec<_> = EVERY_EXPECTATION.split(['[', ']']).collect();
    let version = |wrong: usize| {
        let pick = |(at, piece): (usize, &&'static str)| match piece.split_once('|') {
            Some((right, other)) => [right, other][usize::from(at == wrong)],
            None => piece,
        };
        pieces.iter().enumerate().map(pick).collect::<String>()
    };
    let wrongs = (1..pieces.len()).step_by(2);
    let versions: Vec<_> = [0].into_iter().chain(wrongs).map(version).collect();
    let folder =
        Folder::with_plays(&plays(&versions.iter().map(String::as_str).collect::<Vec<_>>()));
    let economy = "coins Money = gold 100, copper 1\nitem Gem\ndraw Chest\n  entry Gem\n\
                   species Folk\nprofession Miner\n  offer Sell\n    cost Gem 1\n    gives Money 1\n  \
                   offer Buy\n    cost Money 2\n    gives Gem 1\narchetype Peasant\n  trades Folk Miner\n";
    folder.write("game.ledger", &format!("{CATALOG}{economy}"));
    folder.write("plain.ledger", &format!("{}{economy}", CATALOG.replace("Desperate", "Calm")));

    let objects = folder.ledger(&["play", "--format", "json"]).exits(1).objects();
    let results: Vec<_> = objects.iter().filter(|object| object["type"] == "play").collect();
    assert_eq!(results.len(), versions.len());
    for (at, result) in results.iter().enumerate() {
        assert_eq!(result["passed"], at == 0, "{}\n{}", versions[at], result["failure"]["report"]);
    }
}

#[test]
fn a_refusal_or_a_fault_must_be_expected_by_the_very_next_step() {
    let folder = Folder::with_plays(&plays(&[
        "act t Spark at m\nexpect t.Health = 1\nexpect refused NotGranted",
        "expect true\nact t Spark at m",
        "deal sqrt(-1) to t\nexpect t.Health = 100\nexpect fault",
        "expect 1 / 0 = 0\nlet x = 1 mod 0",
        "expect true\nreload \"other.ledger\"\nsave",
    ]));
    folder.write("other.ledger", &CATALOG.replace("Imp", "Ogre"));
    let objects = folder.ledger(&["play", "--format", "json"]).exits(1).objects();
    let failure = |at: usize| {
        let failure = &objects[at]["failure"];
        format!("{}: {}", failure["line"], failure["actual"].as_str().unwrap())
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(failure),
        [
            "5: refused NotGranted",
            "12: refused NotGranted",
            "16: the root of a negative number",
            "23: division by zero",
            "28: refused LostArchetype (Imp)",
        ]
    );
}

#[test]
fn a_step_can_roll_read_and_call_routines() {
    let folder = Folder::with_plays(&plays(&[
        "let first = roll(1, 1000)\nlet second = Luck(m, 1000)\nexpect first != second and second != 510",
        "deal roll(m.Power, m.Power) + Half(t) to t by m as Spell when chance(1)\nexpect t.Health = 40",
        "let x = (if chance(0) then m else t).Health + dice(m.Power, 1)\nset x = x * 2\nexpect x = 220",
        "let x = Ratio(0)\nexpect fault\nexpect Ratio(0) = 0 and Half(m) = 50",
        "let wait = 2s\nlet kept = Spark\nreload \"slow.ledger\"\nexpect wait = 2s and kept = Zap",
        "leave t\ndeal 5 to t\nlet dealt = deal 5 to t\nexpect dealt = 0 and t is dead",
    ]));
    let routines = "routine Luck(entity who, sides)\n  return who.Power + roll(1, sides)\n\
                    routine Half(entity who)\n  return who.Health / 2\n\
                    routine Ratio(part)\n  return 1 / part\n";
    folder.write("game.ledger", &format!("{CATALOG}{routines}"));
    let slow = CATALOG.replace("ability Spark", "ability Zap was Old").replace("Spark", "Zap");
    folder.write("slow.ledger", &format!("rate 10\n{}", slow.replace("Old", "Spark")));
    folder.ledger(&["play"]).exits(0);
}

#[test]
fn a_failure_over_many_seeds_names_one_that_runs_alone() {
    let steps = "  act m Gamble at t\n  expect t.Health > 94\n";
    let folder = Folder::with_plays(&format!("play \"No six\" over 100 seeds\n{CAST}{steps}"));
    let objects = folder.ledger(&["play", "--format", "json"]).exits(1).objects();
    let seed = objects[0]["failure"]["seed"].as_u64().unwrap();
    assert!(seed > 0, "the test needs a seed that passes");
    for earlier in 0..seed {
        folder.ledger(&["play", "--seed", &earlier.to_string()]).exits(0);
    }
    let alone = folder.ledger(&["play", "--seed", &seed.to_string()]).exits(1);
    alone.says(&format!("under seed {seed}")).says("Damage 6 to t by m");
}

#[test]
fn an_error_in_any_file_runs_nothing() {
    let folder = Folder::game();
    folder.write("wrong.play", &PLAYS.replace("m.Mana", "m.Manna"));
    let ran = folder.ledger(&["play"]).exits(1).says("wrong.play:7:12");
    ran.ends_with("1 error, so no play was run");
}

#[test]
fn a_title_stays_text() {
    let title = "*/ \\n {0} \\ <b> 買 \u{202e}";
    let folder = Folder::with_plays(&format!("play \"{title}\" # \"#\n  expect true\n"));
    let objects = folder.ledger(&["play", "--format", "json"]).exits(0).objects();
    assert_eq!(objects[0]["title"], title);
}
