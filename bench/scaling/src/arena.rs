//! The rules of `examples/arena`, called as the game calls them, in many fights at once.
//!
//! In place of the floor, each monster has only a distance from its mage.

use arena_rules::tactics::{self, Foe, HOTBAR, THINK_EVERY};
use arena_rules::{Ability, Archetype, Entity, Entry, Num, Setup, Stat, Ticks, What, World};
use workloads::{Checksum, Workload};

/// How many are fighting at any time.
pub const FIGHTERS: usize = 5_000;
/// The frames in a batch: one second.
pub const FRAMES: usize = 60;

const MONSTERS: usize = 4;
/// How far from its mage a monster comes in.
const EDGE: f32 = 500.0;
/// More frames than any projectile flies for.
const HORIZON: usize = 256;

/// A mage and four monsters in each fight. Whoever dies is replaced in the same frame.
pub fn workload() -> Box<dyn Workload> {
    let mut arena = Arena {
        world: World::new(1),
        fights: Vec::new(),
        flights: vec![Vec::new(); HORIZON],
        news: Vec::new(),
        checksum: Checksum::default(),
    };
    arena.world.set_journal(true);
    for number in 0..FIGHTERS / (MONSTERS + 1) {
        let mage = make_mage(&mut arena.world, number);
        let monsters = std::array::from_fn(|place| make_monster(&mut arena.world, number, place));
        arena.fights.push(Fight { mage, monsters });
        // The fights begin at different times, or they would keep in step.
        if number % 4 == 0 {
            arena.frame();
        }
    }
    Box::new(arena)
}

struct Arena {
    world: World,
    fights: Vec<Fight>,
    /// The projectiles that land in each of the coming frames, as a ring.
    flights: Vec<Vec<(Entity, Ability, Entity)>>,
    news: Vec<Entry>,
    checksum: Checksum,
}

struct Fight {
    mage: Entity,
    monsters: [Monster; MONSTERS],
}

#[derive(Clone, Copy)]
struct Monster {
    id: Entity,
    distance: f32,
}

impl Arena {
    /// Runs one frame, and returns how many died in it.
    fn frame(&mut self) -> usize {
        self.world.advance(Ticks::ONE);
        let now = self.world.now().whole() as usize;
        for (number, fight) in self.fights.iter_mut().enumerate() {
            fight.step(&mut self.world, now + number);
        }
        for (actor, ability, target) in self.flights[now % HORIZON].drain(..) {
            self.world.land(actor, ability, target).ok();
        }

        self.news.clear();
        self.news.extend(self.world.drain_journal());
        let mut deaths = 0;
        for index in 0..self.news.len() {
            let Entry { what, actor, target, .. } = self.news[index];
            match what {
                What::Activate(ability) if self.world.travels(ability) => {
                    self.launch(now, actor, ability, target);
                }
                What::Death => {
                    self.replace(target);
                    deaths += 1;
                }
                _ => {}
            }
        }
        deaths
    }

    fn launch(&mut self, now: usize, actor: Entity, ability: Ability, target: Entity) {
        let Some(number) = self.fight_of(actor) else { return };
        let mut monsters = self.fights[number].monsters.iter();
        if let Some(monster) = monsters.find(|monster| [actor, target].contains(&monster.id)) {
            let frames = monster.distance / tactics::flight_speed(ability) * FRAMES as f32;
            self.flights[(now + 1 + frames as usize) % HORIZON].push((actor, ability, target));
        }
    }

    fn replace(&mut self, dead: Entity) {
        let number = self.fight_of(dead).expect("the dead stay until they are replaced");
        self.world.leave(dead).unwrap();
        let fight = &mut self.fights[number];
        match fight.monsters.iter().position(|monster| monster.id == dead) {
            Some(place) => fight.monsters[place] = make_monster(&mut self.world, number, place),
            None => fight.mage = make_mage(&mut self.world, number),
        }
    }

    fn fight_of(&self, fighter: Entity) -> Option<usize> {
        Some((self.world.team(fighter)? as usize - 1) / 2)
    }
}

impl Fight {
    /// Everyone reads its speed in every frame, and acts on its turn.
    fn step(&mut self, world: &mut World, phase: usize) {
        let read = |world: &World, id, stat| world.stat(id, stat).unwrap().to_f32();
        let (round, turn) = (phase / THINK_EVERY as usize, phase % THINK_EVERY as usize);
        std::hint::black_box(read(world, self.mage, Stat::Speed));
        for monster in &mut self.monsters {
            let stride = read(world, monster.id, Stat::Speed) / FRAMES as f32;
            if monster.distance > read(world, monster.id, Stat::Stance) {
                monster.distance -= stride;
            }
        }
        if let Some(monster) = self.monsters.get(turn) {
            tactics::think(world, monster.id, Foe { id: self.mage, ..monster.as_foe() });
        } else if turn == MONSTERS {
            // The player presses each of the other keys in turn, and Spark every time.
            let foes = self.monsters.map(Monster::as_foe);
            for ability in [HOTBAR[1 + round % (HOTBAR.len() - 1)], Ability::Spark] {
                tactics::attempt(world, self.mage, ability, &foes).ok();
            }
        }
    }
}

impl Monster {
    fn as_foe(self) -> Foe {
        Foe { id: self.id, distance: Num::new(self.distance as i64) }
    }
}

fn make_mage(world: &mut World, fight: usize) -> Entity {
    world.make_untyped(Archetype::Mage, Setup::new().team(fight as u32 * 2 + 1))
}

/// The fights are of the first three waves.
fn make_monster(world: &mut World, fight: usize, place: usize) -> Monster {
    let id = tactics::make_monster(world, fight as u32 * 2 + 2, fight % 3, place);
    Monster { id, distance: EDGE }
}

impl Workload for Arena {
    fn run(&mut self) {
        let deaths: usize = (0..FRAMES).map(|_| self.frame()).sum();
        self.checksum.add(deaths as i64);
    }

    fn checksum(&mut self) -> Checksum {
        assert!(self.checksum != Checksum::default(), "nobody died");
        assert_eq!(self.world.entities().len(), FIGHTERS);
        assert!(self.world.faults().is_empty(), "{:?}", self.world.faults());
        self.checksum
    }
}
