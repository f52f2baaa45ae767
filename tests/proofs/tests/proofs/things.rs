//! Owners, piles and questions, as a game meets them.

use allocation_counter::measure;
use ledger_proofs::guild::archetypes::{Cut, Hero, Ruby, Sift, Sword, Wolf};
use ledger_proofs::guild::*;
use ledger_proofs::{Facts, Random, Run};
use ledger_runtime::{Answer, Asked, At, Options, Question};

use crate::support::{assert_often, for_each_seed};

fn any_answer(question: &Question, random: &mut Random) -> Answer {
    match question.options.clone() {
        Options::Entities(mut left) => {
            let count = question.least + random.place(question.most - question.least + 1);
            Answer::Entities((0..count).map(|_| left.remove(random.place(left.len()))).collect())
        }
        Options::Members(mut names) => Answer::Member(names.remove(random.place(names.len()))),
        other => panic!("{other:?}"),
    }
}

/// One world answers through the callback. The other is given the same answers a few at a time.
#[test]
fn any_split_of_the_answers_gives_what_the_callback_does() {
    let (mut asked, mut skipped) = (0, 0);
    for_each_seed(15, |seed| {
        let [mut called, mut repeated] = [World::new(seed), World::new(seed)];
        let (mut run, mut random) = (Run::new(seed), Random::new(!seed));
        called.set_journal(true);
        repeated.set_journal(true);
        for _ in 0..300 {
            let (step, mut answers, mut shown) = (run.step(&called), Vec::new(), Vec::new());
            let answer = |question: &Question, view: &View| {
                shown.push((question.clone(), Facts::of(view)));
                answers.push(any_answer(question, &mut random));
                answers[answers.len() - 1].clone()
            };
            let result = called.answering(answer, |world| step.take(world)).unwrap();
            let before = repeated.checksum();
            for (given, (question, facts)) in shown.iter().enumerate() {
                if random.one_in(3) {
                    skipped += 1;
                    continue;
                }
                let stop = repeated.asking(&answers[..given], |world| step.take(world));
                let Ok(Asked::Question(again, view)) = stop else { panic!("{step:?}: {stop:?}") };
                assert_eq!((&again, Facts::of(&view).difference(facts)), (question, None));
                assert_eq!((repeated.checksum(), repeated.journal()), (before, &[][..]));
                asked += 1;
            }
            let end = repeated.asking(&answers, |world| step.take(world));
            assert!(matches!(end, Ok(Asked::Done(it)) if it == result), "{step:?}: {end:?}");
            assert_eq!(called.save(), repeated.save(), "{step:?}");
            assert!(called.drain_journal().eq(repeated.drain_journal()), "{step:?}");
            assert!(called.drain_faults().eq(repeated.drain_faults()), "{step:?}");
        }
    });
    assert_often(asked, 50, "a call stopped at a question");
    assert_often(skipped, 25, "a question was answered before it was met");
}

#[test]
fn a_call_that_does_not_ask_takes_the_first_answers() {
    let mut asked = 0;
    for_each_seed(10, |seed| {
        let ([mut plain, mut asking], mut run) = ([seed; 2].map(World::new), Run::new(seed));
        for _ in 0..300 {
            let step = run.step(&plain);
            let first = |question: &Question, _: &View| {
                asked += 1;
                question.first_answer()
            };
            assert_eq!(
                asking.answering(first, |world| step.take(world)),
                Ok(step.take(&mut plain))
            );
        }
        assert_eq!(plain.checksum(), asking.checksum());
    });
    assert_often(asked, 50, "a question was asked");
}

/// A hero with three cuts in the deck, about to choose two of them.
fn about_to_sift(crowd: usize) -> (World, Id<Hero>, Id<Sift>, [Entity; 3]) {
    let mut world = World::new(1);
    (0..crowd).for_each(|_| _ = world.make::<Wolf>());
    let hero = world.make::<Hero>();
    let cuts = [(); 3].map(|()| world.make_into::<Cut>(Pile::Deck, hero).unwrap().entity());
    let sift = world.make_into(Pile::Hand, hero).unwrap();
    (world, hero, sift, cuts)
}

#[test]
fn a_wrong_answer_is_an_error_that_changes_nothing() {
    let (mut world, hero, sift, [one, two, three]) = about_to_sift(0);
    let before = world.save();
    let (these, bold) =
        (|all: &[Entity]| Answer::Entities(all.into()), Answer::Member("Bold".into()));
    let misfit = "answer 1 does not fit `card` in Sift, which takes 2 of its options";
    let cases = [
        (vec![these(&[one])], misfit),
        (vec![these(&[one, one])], misfit),
        (vec![these(&[one, two, three])], misfit),
        (vec![these(&[one, hero.entity()])], misfit),
        (vec![bold.clone()], misfit),
        (
            vec![these(&[one, two]), Answer::Member("Glum".into())],
            "answer 2 does not fit `mood` in Sift, which takes 1 of its options",
        ),
        (vec![these(&[one, two]), bold.clone(), these(&[]), bold], "answer 4 has no question"),
    ];
    for (answers, cause) in cases {
        let error = world.asking(&answers, |world| world.use_thing(hero, sift, ())).unwrap_err();
        assert_eq!(error.to_string(), cause);
        assert_eq!(world.save(), before);
    }
}

#[test]
fn a_question_copies_no_more_in_a_large_world_than_in_a_small_one() {
    let [small, large] = [10, 20_000].map(|crowd| {
        let (mut world, hero, sift, _) = about_to_sift(crowd);
        let mut ask = || {
            let asked = world.asking(&[], |world| world.use_thing(hero, sift, ()));
            assert!(matches!(asked, Ok(Asked::Question(..))));
        };
        ask();
        measure(ask).bytes_total
    });
    assert!(small > 0 && large <= small * 3 / 2, "{small} and {large} bytes");
}

#[test]
fn piles_are_read_and_changed_with_no_allocation() {
    let (mut world, hero, _, cuts) = about_to_sift(0);
    let mut turn = || {
        world.shuffle(hero, Pile::Deck).unwrap();
        let top = world.pile(hero, Pile::Deck).next().unwrap();
        assert_eq!(world.move_into(top, Pile::Hand, hero, At::Top), Ok(true));
        assert_eq!(world.move_into(top, Pile::Deck, hero, At::Random), Ok(true));
        assert_eq!(world.swap(cuts[0], cuts[1]), Ok(true));
        assert_eq!(world.pile(hero, Pile::Deck).filter(|it| cuts.contains(it)).count(), 3);
    };
    turn();
    assert_eq!(measure(turn).count_total, 0);
}

#[test]
fn each_departure_is_journalled_once() {
    let mut world = World::new(1);
    let hero = world.make::<Hero>();
    let sword = world.make_into::<Sword>(Pile::Grip, hero).unwrap();
    let ruby = world.make_into::<Ruby>(Pile::Socket, sword).unwrap();
    let wolf = world.make_into::<Wolf>(Pile::Bench, hero).unwrap();
    world.set_journal(true);
    world.leave(hero).unwrap();
    let left = world.journal().iter().filter(|entry| entry.what == What::Left);
    let mut left: Vec<_> = left.map(|entry| entry.target).collect();
    left.sort_unstable();
    assert_eq!(left, [hero.entity(), sword.entity(), ruby.entity()]);
    assert_eq!((world.entities(), world.owner(wolf)), (vec![wolf.entity()], None));
}

const LONG: usize = 100_000;

#[test]
fn a_long_chain_of_owners_is_read_saved_and_cut() {
    let mut world = World::new(1);
    let mut chain = vec![world.make::<Wolf>().entity()];
    for last in 0..LONG - 1 {
        chain.push(world.make_into::<Wolf>(Pile::Deck, chain[last]).unwrap().entity());
    }
    let (first, last) = (chain[0], chain[LONG - 1]);
    world.set_base(first, Stat::Renown, 2).unwrap();
    let mut world = World::load(&world.save()).unwrap().0;
    assert_eq!(world.stat(last, Stat::Renown), Some((LONG + 1).into()));
    assert_eq!(world.stat(last, Stat::Rank), Some(LONG.into()));
    assert_eq!(world.pool_max(last, Pool::Favor), Some(LONG.into()));

    assert_eq!(world.set_owner(first, Some(last)), Ok(false));
    assert_eq!(world.faults()[0].to_string(), "an entity would own itself, in the game's own call");
    world.leave(chain[LONG - 3]).unwrap();
    assert_eq!(world.stat(last, Stat::Rank), Some(2.into()));
}

#[test]
fn a_long_chain_of_things_leaves_with_its_owner() {
    let mut world = World::new(1);
    let hero = world.make::<Hero>().entity();
    (0..LONG).fold(hero, |owner, _| world.make_into::<Cut>(Pile::Deck, owner).unwrap().entity());
    world.leave(hero).unwrap();
    assert!(world.entities().is_empty());
}
