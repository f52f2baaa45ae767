//! Work that concerns a few entities, in a world of any size. The rules are `content/crowd.ledger`.

use ledger_runtime::{Entity, Num, Setup};
use rules::{Ability, Archetype, Effect, Pool, Stat, Ticks, World};
use workloads::{Checksum, Workload};

mod rules {
    ledger_runtime::include_catalog!("crowd");
}

/// The steps in a batch.
pub const REPEATS: usize = 1_000;
const TEAM: usize = 5;

/// A tick on which nothing is due, though every entity has a timer running.
pub fn idle(size: usize) -> Box<dyn Workload> {
    let mut crowd =
        Crowd::new(size, Archetype::Bystander, Archetype::Bystander, |world: &mut World, _, _| {
            world.advance(Ticks::new(1));
            world.now().to_num()
        });
    for entity in crowd.world.entities() {
        crowd.world.apply(entity, Effect::Asleep).unwrap();
    }
    crowd
}

/// A preview of a blow.
pub fn preview(size: usize) -> Box<dyn Workload> {
    Crowd::new(
        size,
        Archetype::Bystander,
        Archetype::Bystander,
        |world: &mut World, [actor, _], stranger| {
            world
                .preview(actor, Ability::Jab, stranger)
                .unwrap()
                .pool(stranger, Pool::Health)
                .unwrap()
        },
    )
}

/// An aura reaches one team and lapses.
pub fn aura(size: usize) -> Box<dyn Workload> {
    Crowd::new(
        size,
        Archetype::Bystander,
        Archetype::Bystander,
        |world: &mut World, [holder, friend], _| {
            world.apply(holder, Effect::Banner).unwrap();
            let power = world.stat(friend, Stat::Power).unwrap();
            world.remove(holder, Effect::Banner).unwrap();
            power
        },
    )
}

/// A blow that its target's team hears, in a world where every entity listens for its allies.
pub fn ally(size: usize) -> Box<dyn Workload> {
    Crowd::new(
        size,
        Archetype::Guard,
        Archetype::Guard,
        |world: &mut World, [target, friend], stranger| {
            world.act_untyped(stranger, Ability::Jab, target).unwrap();
            world.pool(friend, Pool::Zeal).unwrap()
        },
    )
}

/// A blow that is heard by the one team that listens for enemies and for anyone.
pub fn enemy(size: usize) -> Box<dyn Workload> {
    Crowd::new(
        size,
        Archetype::Spy,
        Archetype::Bystander,
        |world: &mut World, [actor, friend], stranger| {
            world.act_untyped(actor, Ability::Jab, stranger).unwrap();
            world.pool(friend, Pool::Zeal).unwrap()
        },
    )
}

/// A step is given two members of the last team and one of the first, and reads what it brought about.
struct Crowd<Step> {
    world: World,
    friends: [Entity; 2],
    stranger: Entity,
    step: Step,
    checksum: Checksum,
}

impl<Step: Fn(&mut World, [Entity; 2], Entity) -> Num> Crowd<Step> {
    fn new(size: usize, last_team: Archetype, others: Archetype, step: Step) -> Box<Self> {
        let mut world = World::new(0);
        let make = |index| {
            let archetype = if index < size - TEAM { others } else { last_team };
            world.make_untyped(archetype, Setup::new().team((index / TEAM) as u32 + 1))
        };
        let entities: Vec<_> = (0..size).map(make).collect();
        let (friends, stranger) = ([entities[size - 1], entities[size - 2]], entities[0]);
        Box::new(Self { world, friends, stranger, step, checksum: Checksum::default() })
    }
}

impl<Step: Fn(&mut World, [Entity; 2], Entity) -> Num> Workload for Crowd<Step> {
    fn run(&mut self) {
        let mut last = Num::ZERO;
        for _ in 0..REPEATS {
            last = std::hint::black_box((self.step)(&mut self.world, self.friends, self.stranger));
        }
        assert!(last > Num::ZERO, "the step brought nothing about");
        self.checksum.add(last.to_i64());
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}
