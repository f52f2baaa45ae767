//! Who fights, and what the mage's keys do.

use ledger_runtime::Side;

use crate::constants::WAVE_SIZE;
use crate::{
    Ability, Application, Archetype, Effect, Entity, Num, Refusal, Setup, World, routines,
};

/// The mage's abilities, in the order of their keys.
pub const HOTBAR: [Ability; 6] =
    [Ability::Spark, Ability::Comet, Ability::Nova, Ability::Ward, Ability::Mend, Ability::Surge];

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

/// Uses an ability, on the nearest foe if it needs one.
pub fn press(world: &mut World, mage: Entity, ability: Ability) -> Result<(), Refusal> {
    let is_aimed = world.aim(ability).side == Side::Enemy;
    let foe = if is_aimed { routines::nearest_foe(world, mage) } else { None };
    world.act_untyped(mage, ability, foe)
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
