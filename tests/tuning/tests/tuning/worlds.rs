//! Random runs, on other numbers than the code was built with.

use ledger_proofs::{Facts, Random, Run};
use ledger_runtime::rules::glue::{Rules, file_of_numbers};
use ledger_runtime::{Catalog, Num, Numbers, Setup, World};

use crate::{field, file_of, guild, mustered, patched, realm};
use crate::{patched_0, patched_1, patched_2, random_0, random_1, random_2};

fn step<C: Catalog>(run: &mut Run, world: &mut World<C>) -> [Facts; 2] {
    let answer = run.step(world).take(world);
    [Facts::of_answer(answer), Facts::of(world)]
}

/// Those of a catalog that the build script has patched.
fn numbers_of<C: Catalog>(name: &str) -> Numbers<C> {
    Numbers::from_bytes(&file_of(format!("{}/{name}.ledger", env!("OUT_DIR")))).unwrap()
}

fn goes_on_as_its_save_does<Tunable: Catalog, Patched: Catalog>(patched: &str) {
    let numbers = numbers_of::<Tunable>(patched);
    let mut changed = 0;
    for seed in 0..30 {
        let (mut run, mut world) = (Run::new(seed), World::<Tunable>::new(seed));
        for _ in 0..seed * 5 {
            step(&mut run, &mut world);
        }
        let (mut loaded, _) = World::<Patched>::load(&world.save()).unwrap();
        let (before, ids, now) = (Facts::of(&world), world.entities(), world.now());
        world.tune(&numbers).unwrap();
        assert_eq!((world.entities(), world.now()), (ids, now));
        changed += u32::from(Facts::of(&world) != before);
        let mut same_run = run.clone();
        for _ in 0..100 {
            let (ours, theirs) = (step(&mut run, &mut world), step(&mut same_run, &mut loaded));
            for (ours, theirs) in ours.iter().zip(&theirs) {
                assert_eq!(ours.difference(theirs), None, "{patched}, seed {seed}");
            }
        }
    }
    assert!(changed > 20, "only {changed} worlds noticed {patched}");
}

#[test]
fn a_tuned_world_goes_on_as_its_save_does_under_the_changed_catalog() {
    goes_on_as_its_save_does::<realm::Catalog, patched::Catalog>("patched");
}

#[test]
fn so_does_one_of_a_random_catalog() {
    goes_on_as_its_save_does::<random_0::Catalog, patched_0::Catalog>("patched_0");
    goes_on_as_its_save_does::<random_1::Catalog, patched_1::Catalog>("patched_1");
    goes_on_as_its_save_does::<random_2::Catalog, patched_2::Catalog>("patched_2");
}

#[test]
fn terms_stay_as_built_and_a_world_gives_the_tuned_ones() {
    use realm::{Pool, Profession};
    let world = realm::World::new_tuned(0, &numbers_of("patched"));
    let (built, amount) = (&world.all_offers(Profession::Herbalist)[0], Num::new);
    assert_eq!((built.uses, built.xp, built.demand), (Some(2), 3, 4));
    assert_eq!(
        [built.costs, built.gives],
        [[(Pool::Herb, amount(6))], [(Pool::Money, amount(40))]]
    );
    let tuned = world.tuned_terms(built);
    assert_eq!((tuned.uses, tuned.xp, tuned.demand), (Some(1), 2, 3));
    assert_eq!(
        [tuned.costs, tuned.gives],
        [[(Pool::Herb, amount(4))], [(Pool::Money, amount(30))]]
    );
}

#[test]
fn the_journal_goes_on() {
    let (mut run, mut world) = (Run::new(3), realm::World::new(3));
    world.set_journal(true);
    for _ in 0..50 {
        step(&mut run, &mut world);
    }
    let before = Facts::of_journal(world.journal());
    world.tune(&numbers_of("patched")).unwrap();
    assert!(!before.list().is_empty());
    assert_eq!(Facts::of_journal(world.journal()), before);
}

/// A file's checksum is no secret, so it can hold what no catalog would be allowed.
const WILD: [i64; 8] = [0, 1, -1, -1_000_000, 500_000, 1 << 52, i64::MAX, i64::MIN];

/// The built numbers, each changed from its place and its millionths.
fn numbers_with<C: Catalog>(mut change: impl FnMut(usize, i64) -> i64) -> Numbers<C> {
    let own = C::NUMBERS.as_chunks().0.iter().map(|it| i64::from_le_bytes(*it)).enumerate();
    let values: Vec<_> = own.map(|(place, own)| Num::from_millionths(change(place, own))).collect();
    Numbers::from_bytes(&file_of_numbers(C::SHAPE.unwrap(), &values)).unwrap()
}

fn runs_on_anything<C: Catalog>() {
    for seed in 0..24 {
        let (mut random, odds) = (Random::new(seed), 1 << (seed % 6));
        let numbers = numbers_with::<C>(|_, own| {
            random.pick(&WILD).filter(|_| random.one_in(odds)).unwrap_or(own)
        });
        let (mut run, mut world) = (Run::new(seed), World::<C>::new(seed));
        for at in 0..120 {
            if at == seed % 2 * 60 {
                world.tune(&numbers).unwrap();
            }
            run.step(&world).take(&mut world);
        }
        let (loaded, _) = World::load_tuned(&world.save(), &numbers).unwrap();
        assert_eq!(loaded.entities(), world.entities(), "seed {seed}");
    }
}

#[test]
fn any_values_are_safe_in_combat_and_trade() {
    runs_on_anything::<realm::Catalog>();
}

#[test]
fn any_values_are_safe_in_things() {
    runs_on_anything::<guild::Catalog>();
}

#[test]
fn any_values_are_safe_in_control_and_space() {
    runs_on_anything::<field::Catalog>();
}

#[test]
fn any_values_are_safe_in_rows() {
    runs_on_anything::<mustered::Catalog>();
}

#[test]
fn any_values_are_safe_in_random_catalogs() {
    runs_on_anything::<random_0::Catalog>();
    runs_on_anything::<random_1::Catalog>();
    runs_on_anything::<random_2::Catalog>();
}

/// A random run seldom gets as far as a second restock.
#[test]
fn a_trader_goes_on_whatever_any_one_number_is() {
    use realm::{Archetype, Offer, Pool, Ticks};
    let mut restocks = 0;
    for (at, wild) in (0..realm::Catalog::NUMBERS.len() / 8).flat_map(|at| WILD.map(|it| (at, it)))
    {
        let numbers = numbers_with(|place, own| if place == at { wild } else { own });
        let mut world = realm::World::new_tuned(0, &numbers);
        let [buyer, trader] = [Archetype::Peddler, Archetype::Apothecary]
            .map(|kind| world.make_untyped(kind, Setup::new()));
        for pool in [Pool::Money, Pool::Herb] {
            world.set_pool(buyer, pool, 1000).unwrap();
        }
        for _ in 0..3 {
            Offer::ALL.iter().for_each(|&offer| _ = world.trade(buyer, trader, offer));
            restocks += usize::from(world.restock(trader).is_ok());
            world.advance(Ticks::from_seconds(10));
        }
        let state = world.trader(trader).unwrap();
        assert!(
            (1..=3).contains(&state.level) && state.offers.iter().all(|it| it.price >= Num::ZERO)
        );
        world.tune(&numbers).unwrap();
    }
    assert!(restocks > realm::Catalog::NUMBERS.len(), "only {restocks} restocks");
}
