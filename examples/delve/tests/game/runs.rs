//! The bot, the forecast and the balance report.

use std::num::NonZero;

use delve::rules::{Archetype, Effect, Num, Setup, Stat, What, World};
use delve::run::{CLASSES, Ending, Move, Run};
use delve::{balance, bot};

#[test]
fn the_bot_wins_and_loses_with_each_class() {
    let threads = std::thread::available_parallelism().unwrap();
    let report = balance::measure(90, threads).unwrap();
    for tally in report.0 {
        assert_eq!(tally.games(), 30);
        assert!((0.25..0.9).contains(&tally.win_rate()), "\n{report}");
    }
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 7].map(|threads| balance::measure(4, NonZero::new(threads).unwrap()));
    assert_eq!(one.clone().unwrap().0.map(|tally| tally.games()), [2, 1, 1]);
    assert_eq!(one, many);
}

#[test]
fn a_run_that_is_resumed_after_every_move_ends_the_same() {
    for class in CLASSES {
        let (mut straight, mut resumed) = (Run::new(class, 11), Run::new(class, 11));
        let ending = bot::finish(&mut straight).unwrap();
        while resumed.ending().is_none() {
            let (choice, monster) = bot::choose(&resumed);
            resumed.play(choice, monster).unwrap();
            resumed = Run::resume(World::load(&resumed.world().save()).unwrap().0).unwrap();
        }
        assert_eq!(resumed.world().checksum(), straight.world().checksum());
        assert_eq!(ending == Ending::Won, resumed.place() == Some(Effect::Daylight));
    }
}

#[test]
fn the_forecast_is_what_then_happens() {
    let mut run = battle(&[Archetype::Goblin, Archetype::Golem]);
    for _ in 0..3 {
        let forecast = run.forecast();
        assert!(forecast.iter().any(|entry| entry.what == What::Damage));
        assert_eq!(run.play_recorded(Move::EndTurn, None).unwrap(), forecast);
    }
}

#[test]
fn time_stands_still_outside_battle() {
    let mut run = Run::new(Archetype::Mage, 0);
    assert!(run.play(Move::EndTurn, None).is_err());
    assert_eq!((run.world().now().whole(), run.stat(Stat::Depth)), (0, Num::ZERO));
}

/// A knight who faces a band of monsters.
fn battle(band: &[Archetype]) -> Run {
    let start = Run::new(Archetype::Knight, 0);
    let mut world = start.world().clone();
    world.remove(start.hero(), Effect::Gate).unwrap();
    world.apply(start.hero(), Effect::Battle).unwrap();
    for &kind in band {
        world.make_untyped(kind, Setup::new());
    }
    Run::resume(world).unwrap()
}
