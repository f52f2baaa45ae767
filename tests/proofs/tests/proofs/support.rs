//! What several tests need.

use std::{env, thread};

use ledger_runtime::{Catalog, Named, World};

/// The seeds of a random test. `LEDGER_PROOFS_SCALE` multiplies their number, and
/// `LEDGER_PROOFS_SEED` picks one alone.
pub fn for_each_seed(quick: u64, mut test: impl FnMut(u64)) {
    let seeds = match setting("LEDGER_PROOFS_SEED") {
        Some(seed) => seed..=seed,
        None => 1..=quick * setting("LEDGER_PROOFS_SCALE").unwrap_or(1),
    };
    for seed in seeds {
        let _hint = Hint(seed);
        test(seed);
    }
}

/// Fails a random test that seldom met the case which it is about.
#[track_caller]
pub fn assert_often(times: u32, least: u32, case: &str) {
    println!("{times} times: {case}");
    let is_one_seed = setting("LEDGER_PROOFS_SEED").is_some();
    assert!(times >= least || is_one_seed, "only {times} times: {case}");
}

/// How many instances of effects a world holds: a measure of how much there is to get wrong.
pub fn instances<C: Catalog>(world: &World<C>) -> u32 {
    world.entities().into_iter().flat_map(|who| world.instances(who)).count() as u32
}

/// Pools are within their bounds, each stat is what its modifiers make it, and piles agree with
/// their members.
pub fn assert_valid<C: Catalog>(world: &World<C>) {
    for who in world.entities() {
        for &pool in C::Pool::ALL {
            let Some(value) = world.pool(who, pool) else { continue };
            let (min, max) = (world.pool_min(who, pool).unwrap(), world.pool_max(who, pool));
            assert!(min <= value && value <= max.unwrap_or(value), "{who:?}.{pool} = {value}");
            let can_refill = world.is_alive(who) && Some(value) != max;
            assert!(can_refill || world.refill(who, pool).is_none(), "{who:?}.{pool} refills");
        }
        if let Some((owner, pile)) = world.owner(who).zip(world.pile_of(who)) {
            assert_eq!(
                world.pile(owner, pile).nth(world.place_in_pile(who).unwrap() - 1),
                Some(who)
            );
        }
        for &pile in C::Pile::ALL {
            assert_eq!(world.pile(who, pile).count(), world.pile_count(who, pile));
            for member in world.pile(who, pile) {
                assert_eq!((world.owner(member), world.pile_of(member)), (Some(who), Some(pile)));
                assert!(!world.is_thing(member) || world.team(member) == world.team(who));
            }
        }
        for &stat in C::Stat::ALL {
            let afresh = world.breakdown(who, stat).map(|breakdown| breakdown.value);
            assert_eq!(world.stat(who, stat), afresh, "{who:?}.{stat}");
        }
    }
}

fn setting(name: &str) -> Option<u64> {
    let text = env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}")))
}

/// Names the seed of any panic, also of one inside the runtime.
struct Hint(u64);

impl Drop for Hint {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("To run this case alone, set LEDGER_PROOFS_SEED={}", self.0);
        }
    }
}
