//! Who fights, and how an ability finds its targets.

use crate::abilities::{Arrow, Comet, Hex, Maul, Spark};
use crate::constants::{NOVA_RADIUS, WAVE_SIZE};
use crate::{
    Ability, AbilityCall, Application, Archetype, Effect, Entity, Num, Refusal, Setup, World,
};

/// The mage's abilities, in the order of their keys.
pub const HOTBAR: [Ability; 6] =
    [Ability::Spark, Ability::Comet, Ability::Nova, Ability::Ward, Ability::Mend, Ability::Surge];

/// A monster tries to attack once in so many ticks.
pub const THINK_EVERY: u64 = 6;

/// A living enemy, as the game has measured it.
#[derive(Clone, Copy)]
pub struct Foe {
    /// Who it is.
    pub id: Entity,
    /// How far it is from the one who acts.
    pub distance: Num,
}

/// How many monsters a wave has. Waves count from 0.
pub fn wave_size(wave: usize) -> usize {
    WAVE_SIZE[wave.min(WAVE_SIZE.len() - 1)].to_i64() as usize
}

/// Makes the monster that has this place in its wave.
pub fn make_monster(world: &mut World, team: u32, wave: usize, place: usize) -> Entity {
    use Archetype::{Archer, Brute, Shaman};
    let archetype = [Brute, Archer, Brute, Shaman][place % 4];
    let monster = world.make_untyped(archetype, Setup::new().team(team));
    let veteran = Application::new(Effect::Veteran).stacks(Num::new(wave as i64));
    world.apply(monster, veteran).expect("it was just made");
    monster
}

/// A monster attacks, if the rules let it.
pub fn think(world: &mut World, monster: Entity, foe: Foe) {
    let ability = match world.archetype(monster) {
        Some(Archetype::Brute) => Ability::Maul,
        Some(Archetype::Archer) => Ability::Arrow,
        Some(Archetype::Shaman) => Ability::Hex,
        Some(Archetype::Mage) | None => return,
    };
    // A refusal changes nothing, so trying is the simplest way to ask.
    attempt(world, monster, ability, &[foe]).ok();
}

/// Uses an ability on oneself, on the nearest foe or on all who are near, as it needs.
pub fn attempt(
    world: &mut World,
    actor: Entity,
    ability: Ability,
    foes: &[Foe],
) -> Result<(), Refusal> {
    let nearest = foes.iter().min_by_key(|foe| foe.distance);
    let distance = nearest.map(|foe| foe.distance);
    let aimed: AbilityCall = match ability {
        Ability::Ward | Ability::Mend | Ability::Surge => {
            return world.act_untyped(actor, ability, ());
        }
        Ability::Nova => {
            let near = foes.iter().filter(|foe| foe.distance <= NOVA_RADIUS);
            return world.act_untyped(actor, ability, near.map(|foe| foe.id).collect::<Vec<_>>());
        }
        Ability::Spark => Spark { distance }.into(),
        Ability::Comet => Comet { distance }.into(),
        Ability::Maul => Maul { distance }.into(),
        Ability::Arrow => Arrow { distance }.into(),
        Ability::Hex => Hex { distance }.into(),
    };
    world.act_untyped(actor, aimed, nearest.map(|foe| foe.id))
}

/// Units a second that an ability's projectile flies.
pub fn flight_speed(ability: Ability) -> f32 {
    match ability {
        Ability::Spark => 560.0,
        Ability::Arrow => 420.0,
        Ability::Comet => 380.0,
        _ => 240.0,
    }
}
