//! The bot, the monsters' choices and the balance report.

use std::num::NonZero;

use delve::rules::{Ability, Archetype, Effect, Entity, Num, Pool, Setup, Stat, What, World};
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
    let (mut run, _) = battle(&[Archetype::Goblin, Archetype::Golem], |_, _| {});
    for _ in 0..3 {
        let forecast = run.forecast();
        assert!(forecast.iter().any(|entry| entry.what == What::Damage));
        assert_eq!(run.play_recorded(Move::EndTurn, None).unwrap(), forecast);
    }
}

#[test]
fn an_acolyte_mends_a_friend_only_when_it_is_hurt() {
    let band = [Archetype::Acolyte, Archetype::Skeleton];
    let mends = |run: &Run| {
        let mut forecast = run.forecast().into_iter();
        forecast.find(|entry| entry.what == What::Activate(Ability::Mend)).map(|entry| entry.target)
    };
    assert_eq!(mends(&battle(&band, |_, _| {}).0), None);

    let (run, band) =
        battle(&band, |world, band| world.set_pool(band[1], Pool::Health, 5).unwrap());
    assert_eq!(mends(&run), Some(band[1]));
}

#[test]
fn a_golem_prepares_its_great_blow_unless_a_bite_would_kill() {
    let (run, _) = battle(&[Archetype::Golem], |_, _| {});
    assert_eq!(run.forecast()[0].what, What::CastStarted(Ability::Crush));

    let (mut run, _) = battle(&[Archetype::Golem], |world, _| {
        world.set_pool(world.entities()[0], Pool::Health, 3).unwrap();
    });
    run.play(Move::EndTurn, None).unwrap();
    assert_eq!(run.ending(), Some(Ending::Lost));
}

#[test]
fn the_wyrm_acts_twice_when_it_cannot_crush() {
    let (run, band) = battle(&[Archetype::Wyrm], |world, band| {
        world.restart_cooldown(band[0], Ability::Crush).unwrap();
    });
    let forecast = run.forecast().into_iter().filter(|entry| entry.actor == band[0]);
    let acts = forecast.filter(|it| matches!(it.what, What::Activate(_) | What::CastStarted(_)));
    assert_eq!(acts.count(), 2);
}

#[test]
fn time_stands_still_outside_battle() {
    let mut run = Run::new(Archetype::Mage, 0);
    assert!(run.play(Move::EndTurn, None).is_err());
    assert_eq!((run.world().now().whole(), run.stat(Stat::Depth)), (0, Num::ZERO));
}

/// A knight who faces a band of monsters.
fn battle(band: &[Archetype], prepare: impl Fn(&mut World, &[Entity])) -> (Run, Vec<Entity>) {
    let start = Run::new(Archetype::Knight, 0);
    let mut world = start.world().clone();
    world.remove(start.hero(), Effect::Gate).unwrap();
    world.apply(start.hero(), Effect::Battle).unwrap();
    let band: Vec<_> = band.iter().map(|&kind| world.make_untyped(kind, Setup::new())).collect();
    prepare(&mut world, &band);
    (Run::resume(world).unwrap(), band)
}
