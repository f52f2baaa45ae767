//! Positions, near groups and auras with a radius, each against a scan of the whole world.

use std::collections::BTreeSet;

use allocation_counter::measure;
use ledger_proofs::field::archetypes::{Imp, Knight, Lantern, Witch};
use ledger_proofs::field::{self, Effect, Pile};
use ledger_proofs::{Random, Run};
use ledger_runtime::{
    Catalog, Entity, Gone, Group, Named, Num, Origin, PlaceError, Point, Setup, World,
};

use crate::support::{assert_often, for_each_seed};

/// A catalog for each kind of space, with its distance for the differences in millionths.
macro_rules! spaces {
    ($($name:ident $file:literal |$x:ident, $y:ident, $z:pat_param| $distance:expr;)*) => {$(
        mod $name {
            ledger_runtime::include_catalog!($file);

            #[test]
            fn what_is_near_is_what_a_scan_finds() {
                super::against_a_scan::<Catalog>(|[$x, $y, $z]| $distance);
            }
        }
    )*};
}

spaces! {
    plane "plane" |x, y, _| (x * x + y * y).isqrt();
    volume "volume" |x, y, z| (x * x + y * y + z * z).isqrt();
    squares "squares" |x, y, _| x.abs().max(y.abs());
    taxicab "taxicab" |x, y, _| x.abs() + y.abs();
    hexes "hexes" |x, y, _| (x.abs() + y.abs() + (x + y).abs()) / 2;
}

/// Crowds of any size of step, from a millionth to the whole of space, that jump, drift and pile up.
fn against_a_scan<C: Catalog>(distance: fn([i128; 3]) -> i128) {
    let (mut near, mut parted) = (Vec::new(), 0);
    for_each_seed(6, |seed| {
        let (mut world, mut random) = (World::<C>::new(seed), Random::new(seed));
        let scale = 10_i64.pow([1, 4, 7, 9, 13, 16][seed as usize % 6]);
        let step = |random: &mut Random, most: i64| {
            Num::from_millionths(random.below(2 * most as u64 + 1) as i64 - most)
        };
        let mut all = Vec::new();
        for _ in 0..40 {
            while all.len() < 250 {
                let setup = Setup::new().team(random.below(3) as u32);
                all.push(world.make_untyped(C::Archetype::ALL[0], setup));
            }
            let (way, heap) = (random.below(4), [(); 3].map(|()| step(&mut random, scale)));
            let mut placed = Vec::new();
            for &who in &all {
                let Point { x, y, z } = world.position(who).unwrap_or_default();
                match way {
                    _ if random.one_in(3) => {}
                    0 => placed.push((who, heap)),
                    1 => placed.push((who, [(); 3].map(|()| step(&mut random, scale)))),
                    _ => placed.push((who, [x, y, z].map(|it| it + step(&mut random, scale / 10)))),
                }
            }
            world.place_all(placed).unwrap();
            let [lost, dead, gone] = [(); 3].map(|()| random.place(all.len()));
            world.unplace(all[lost]).unwrap();
            world.kill(all[dead]).unwrap();
            world.leave(all.remove(gone)).unwrap();

            for _ in 0..4 {
                let [of, other] = [(); 2].map(|()| all[random.place(all.len())]);
                let between = |to| {
                    let (one, other) = (world.position(of)?, world.position(to)?);
                    let steps = [one.x - other.x, one.y - other.y, one.z - other.z];
                    Some(Num::from_millionths(
                        distance(steps.map(|it| it.millionths().into())) as i64
                    ))
                };
                assert_eq!(world.distance(of, other), between(other));
                // Someone is on its very edge, or just beyond.
                let radius = between(other).unwrap_or_default() - step(&mut random, 1).abs();
                let group =
                    [Group::All, Group::Allies, Group::Enemies, Group::Fallen][random.place(4)];
                let mut expected = world.group(of, group);
                let count = expected.len();
                expected.retain(|&it| between(it).is_some_and(|distance| distance <= radius));
                world.near_into(of, group, radius, &mut near);
                assert_eq!(near, expected, "{group:?} of {of:?} within {radius}");
                parted += u32::from((1..count).contains(&near.len()));
            }
        }
    });
    assert_often(parted, 300, "some of a group were near, and some were not");
}

/// The auras of `field.ledger`: the effect that they give, their group, and whether they have a radius.
fn auras_of(effect: Effect) -> &'static [(Effect, Group, bool)] {
    use {Effect::*, Group::*};

    match effect {
        Leader => &[(Inspired, Allies, true), (Hardy, Team, false)],
        Frost | Glow => &[(Chilled, Enemies, true)],
        Hex => &[(Hushed, Enemies, true), (Inspired, All, true)],
        Torch => &[(Inspired, Team, true)],
        Beacon => &[(Hardy, All, true)],
        Charm => &[(Inspired, Allies, true)],
        _ => &[],
    }
}

/// Who should hold what from whom, by a look at every instance and every entity.
fn wanted(world: &field::World) -> BTreeSet<(Entity, Effect, Entity)> {
    let mut reached = Vec::new();
    for holder in world.living() {
        for giver in world.instances(holder) {
            let is_unlent = giver.effect() == Effect::Charm && giver.origin() != Origin::Lent;
            let mut radii = giver.radii();
            for &(effect, group, has_radius) in
                if is_unlent { &[] } else { auras_of(giver.effect()) }
            {
                let radius = has_radius.then(|| radii.next().unwrap().1);
                let mut suppressors = world
                    .instances(holder)
                    .filter(|it| matches!(it.effect(), Effect::Hushed | Effect::Broken));
                let resists =
                    effect == Effect::Hushed && suppressors.all(|it| it.origin() == Origin::Aura);
                let mut members = world.group(holder, group);
                members.retain(|&it| {
                    (!giver.is_idle() || resists)
                        && radius.is_none_or(|most| {
                            world.distance(holder, it).is_some_and(|it| it <= most)
                        })
                });
                reached.extend(
                    members.into_iter().map(|it| (it, effect, giver.id().to_bits()[1], holder)),
                );
            }
        }
    }
    reached.sort_unstable();
    reached.dedup_by_key(|it| (it.0, it.1, (it.1 == Effect::Chilled).then_some(it.3)));
    reached.into_iter().map(|(member, effect, _, source)| (member, effect, source)).collect()
}

#[test]
fn each_holds_what_reaches_it_from_the_oldest_aura_that_does() {
    let mut given = 0;
    for_each_seed(24, |seed| {
        let (mut world, mut run) = (field::World::new(seed), Run::new(seed));
        if seed % 3 == 0 {
            run = run.with_crowd(25);
        }
        for _ in 0..300 {
            let step = run.step(&world);
            step.take(&mut world);
            let mut held = Vec::new();
            for who in world.entities() {
                let of_auras = world.instances(who).filter(|it| it.origin() == Origin::Aura);
                held.extend(of_auras.map(|it| (who, it.effect(), it.source())));
            }
            held.sort_unstable();
            assert_eq!(held, Vec::from_iter(wanted(&world)), "after {step:?}");
            given += u32::from(held.iter().any(|it| it.1 != Effect::Hardy));
        }
    });
    assert_often(given, 1_500, "an aura with a radius gave something");
}

#[test]
fn a_placing_that_fails_changes_nothing() {
    let mut world = field::World::new(1);
    let [one, other, gone] = [(); 3].map(|()| world.make::<Imp>().entity());
    world.leave(gone).unwrap();
    let before = world.checksum();
    let error = world.place_all([(one, [1.0, 2.0]), (other, [0.0, f32::NAN])]);
    assert_eq!(error, Err(PlaceError::NotANumber(other)));
    let error = world.place_all([(one, [1, 2]), (gone, [0, 0])]);
    assert!(matches!(error, Err(PlaceError::Gone(Gone { entity, .. })) if entity == gone));
    assert_eq!(world.checksum(), before);

    world.place(other, [f64::INFINITY, -0.25, 7.0]).unwrap();
    assert_eq!(world.position(one), None);
    assert_eq!(world.position(other).unwrap().to_f32(), [1e9, -0.25, 0.0]);

    let mut world = ledger_proofs::brawl::World::new(1);
    assert_eq!(world.place(one, [0, 0]), Err(PlaceError::NoSpace));
}

#[test]
fn a_thing_goes_with_its_owner_and_stays_where_it_is_dropped() {
    let mut world = field::World::new(1);
    let [knight, foe] = [1, 2].map(|team| world.make_with::<Knight>(Setup::new().team(team)));
    let lantern = world.make_into::<Lantern>(Pile::Belt, knight).unwrap();
    world.place_all([(foe, [20, 0]), (knight, [18, 0])]).unwrap();
    world.place(lantern, [0, 0]).unwrap();
    assert_eq!(world.oldest(foe, Effect::Chilled).unwrap().source(), lantern.entity());
    world.set_owner(lantern, None::<Entity>).unwrap();
    world.place(knight, [0, 0]).unwrap();
    assert_eq!(world.distance(lantern, foe), Some(2.into()));
    assert!(world.has_effect(foe, Effect::Chilled));
}

#[test]
fn a_load_keeps_the_dimensions_that_are_left_and_reports_the_rest() {
    fn load<C: Catalog>(save: &[u8]) -> (Option<[f32; 3]>, Vec<String>) {
        let (world, report) = World::<C>::load(save).unwrap();
        let dropped = report.dropped().map(ToString::to_string).collect();
        (world.position(world.entities()[0]).map(Point::to_f32), dropped)
    }

    let mut world = volume::World::new(1);
    let knight = world.make::<volume::archetypes::Knight>();
    assert_eq!(load::<plane::Catalog>(&world.save()), (None, vec![]));
    world.place(knight, [1, 2, 3]).unwrap();
    let dropped = vec!["coordinates in space".to_owned()];
    assert_eq!(load::<plane::Catalog>(&world.save()), (Some([1.0, 2.0, 0.0]), dropped));
    let flat = plane::World::load(&world.save()).unwrap().0.save();
    assert_eq!(load::<volume::Catalog>(&flat), (Some([1.0, 2.0, 0.0]), vec![]));
}

#[test]
fn a_crowd_moves_through_auras_with_no_allocation() {
    let mut world = field::World::new(1);
    let witch = world.make_with::<Witch>(Setup::new().team(1));
    let imps: Vec<_> = (0..300).map(|_| world.make::<Imp>()).collect();
    world.place(witch, [10, 7]).unwrap();
    let (mut near, mut met) = (Vec::new(), 0);
    let mut round = || {
        for frame in 0..20 {
            let placed = imps.iter().zip(0..).map(|(&imp, at)| (imp, [(at + frame) % 20, at / 20]));
            world.place_all(placed).unwrap();
            world.near_into(witch, Group::Enemies, 2, &mut near);
            met += near.iter().filter(|&&it| world.has_effect(it, Effect::Hushed)).count();
            imps.iter().for_each(|&imp| _ = world.heal(imp, 1));
        }
    };
    round();
    round();
    assert_eq!(measure(round).count_total, 0);
    assert_eq!(met, 3 * 20 * 13);
}
