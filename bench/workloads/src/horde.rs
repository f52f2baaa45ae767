//! Wardens with auras walk through a horde. The rules are `content/horde.ledger`.
//!
//! This is the game's side, which moves everyone. Coordinates are multiples of 1/64, so floats and
//! millionths agree on who is within a radius, and on who is nearer.

/// How many monsters the workload has. A larger horde has more of everything, in proportion.
pub const MONSTERS: usize = 5_000;
/// The frames of a batch.
pub const FRAMES: usize = 10;

const MONSTERS_TO_A_WARDEN: usize = 250;
const AREA_OF_A_MONSTER: usize = 8;
const GRAIN: f32 = 1.0 / 64.0;

/// Where everyone is, on a square field whose walls turn them back. The monsters come first.
pub struct Field {
    /// How many of them are monsters.
    pub monsters: usize,
    /// Where each is.
    pub positions: Vec<[f32; 2]>,
    velocities: Vec<[f32; 2]>,
    side: f32,
    frame: usize,
}

impl Field {
    /// Scatters so many monsters and their wardens, in no order.
    pub fn new(monsters: usize) -> Self {
        let side = (monsters * AREA_OF_A_MONSTER).isqrt();
        let mut seed = 1_u64;
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % limit
        };
        let everyone = 0..monsters + monsters / MONSTERS_TO_A_WARDEN;
        let position = |_| [(); 2].map(|()| below(side * 64) as f32 * GRAIN);
        let positions = everyone.clone().map(position).collect();
        let steps = [-4.0, -3.0, -2.0, -1.0, 1.0, 2.0, 3.0, 4.0];
        let velocity = |_| [(); 2].map(|()| steps[below(steps.len())] * GRAIN);
        let velocities = everyone.map(velocity).collect();
        Self { monsters, positions, velocities, side: side as f32, frame: 0 }
    }

    /// Moves everyone by a frame.
    pub fn step(&mut self) {
        let (side, velocities) = (self.side, self.velocities.as_flattened_mut());
        for (at, velocity) in self.positions.as_flattened_mut().iter_mut().zip(velocities) {
            *at += *velocity;
            *velocity = if (*at < 0.0) | (*at > side) { -*velocity } else { *velocity };
        }
        self.frame += 1;
    }

    /// The wardens whose turn it is to cast both abilities: one in twenty.
    pub fn casters(&self) -> impl Iterator<Item = usize> + use<> {
        let turns = MONSTERS / MONSTERS_TO_A_WARDEN;
        (self.monsters + self.frame % turns..self.positions.len()).step_by(turns)
    }
}
