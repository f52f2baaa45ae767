//! The rules of `examples/arena`, called as the game calls them, in many fights at once.
//!
//! The fights share one space, out of sight of each other. Each mage stands still, and its monsters
//! walk at it from four sides.

use arena_rules::tactics::{self, HOTBAR};
use arena_rules::{Ability, Archetype, Entity, Entry, Setup, Stat, Ticks, What, World};
use workloads::{Checksum, Workload};

/// How many are fighting at any time.
pub const FIGHTERS: usize = 5_000;
/// The frames in a batch: one second.
pub const FRAMES: usize = 60;

const MONSTERS: usize = 4;
/// How far from its mage a monster comes in.
const EDGE: f32 = 500.0;
/// The way from a mage to each of its monsters.
const SIDES: [[f32; 2]; MONSTERS] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
/// The fights are on a square grid, with so many in a row, so far apart.
const ROW: usize = 32;
const PITCH: f32 = 3_000.0;
/// A player presses keys once in so many frames.
const PRESS_EVERY: usize = 6;
/// More frames than any projectile flies for.
const HORIZON: usize = 256;

/// A mage and four monsters in each fight. Whoever dies is replaced in the same frame.
pub fn workload() -> Box<dyn Workload> {
    let mut arena = Arena {
        world: World::new(1),
        fights: Vec::new(),
        flights: vec![Vec::new(); HORIZON],
        moves: Vec::new(),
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
    moves: Vec<(Entity, [f32; 2])>,
    news: Vec<Entry>,
    checksum: Checksum,
}

struct Fight {
    mage: Entity,
    monsters: [Entity; MONSTERS],
}

impl Arena {
    /// Runs one frame, and returns how many died in it.
    fn frame(&mut self) -> usize {
        self.world.advance(Ticks::ONE);
        let now = self.world.now().whole() as usize;
        for (number, fight) in self.fights.iter().enumerate() {
            fight.press_keys(&mut self.world, now + number);
            fight.walk(&self.world, &mut self.moves);
        }
        self.world.place_all(self.moves.drain(..)).unwrap();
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
        if let Some(distance) = self.world.distance(actor, target) {
            let frames = distance.to_f32() / tactics::flight_speed(ability) * FRAMES as f32;
            self.flights[(now + 1 + frames as usize) % HORIZON].push((actor, ability, target));
        }
    }

    fn replace(&mut self, dead: Entity) {
        let number = (self.world.team(dead).unwrap() as usize - 1) / 2;
        self.world.leave(dead).unwrap();
        let fight = &mut self.fights[number];
        match fight.monsters.iter().position(|&monster| monster == dead) {
            Some(place) => fight.monsters[place] = make_monster(&mut self.world, number, place),
            None => fight.mage = make_mage(&mut self.world, number),
        }
    }
}

impl Fight {
    /// The player presses each of the other keys in turn, and Spark every time.
    fn press_keys(&self, world: &mut World, phase: usize) {
        if phase.is_multiple_of(PRESS_EVERY) {
            let other = HOTBAR[1 + phase / PRESS_EVERY % (HOTBAR.len() - 1)];
            for ability in [other, Ability::Spark] {
                tactics::press(world, self.mage, ability).ok();
            }
        }
    }

    /// Everyone reads its speed and its position, and those that are not yet in their stance move.
    fn walk(&self, world: &World, moves: &mut Vec<(Entity, [f32; 2])>) {
        let read = |id, stat| world.stat(id, stat).unwrap().to_f32();
        let position = |id| world.position(id).unwrap().to_f32();
        std::hint::black_box(read(self.mage, Stat::Speed));
        let [mage_x, mage_y, _] = position(self.mage);
        for (monster, [east, north]) in self.monsters.into_iter().zip(SIDES) {
            let stride = read(monster, Stat::Speed) / FRAMES as f32;
            let [x, y, _] = position(monster);
            if (x - mage_x) * east + (y - mage_y) * north > read(monster, Stat::Stance) {
                moves.push((monster, [x - stride * east, y - stride * north]));
            }
        }
    }
}

fn centre(fight: usize) -> [f32; 2] {
    [fight % ROW, fight / ROW].map(|cell| cell as f32 * PITCH)
}

fn make_mage(world: &mut World, fight: usize) -> Entity {
    let mage = world.make_untyped(Archetype::Mage, Setup::new().team(fight as u32 * 2 + 1));
    world.place(mage, centre(fight)).unwrap();
    mage
}

/// The fights are of the first three waves.
fn make_monster(world: &mut World, fight: usize, place: usize) -> Entity {
    let monster = tactics::make_monster(world, fight as u32 * 2 + 2, fight % 3, place);
    let ([x, y], [east, north]) = (centre(fight), SIDES[place]);
    world.place(monster, [x + EDGE * east, y + EDGE * north]).unwrap();
    monster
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
