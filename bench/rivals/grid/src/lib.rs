//! The `horde` workload, special-cased by hand on the grid of the flat_spatial crate.
//!
//! Only monsters are in the grid, since nothing looks for a warden. The aura is a flag and a field.

use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use workloads::horde::{FRAMES, Field};
use workloads::{Checksum, Workload};

/// The fastest for this density and these radii.
const CELL: i32 = 25;

const ARMOR: i32 = 4;
const CORRODED_ARMOR: i32 = 1;

/// The workload.
pub struct Horde {
    field: Field,
    grid: Grid<u32, [f32; 2]>,
    handles: Vec<GridHandle>,
    monsters: Vec<Monster>,
    corroded: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Monster {
    health: i32,
    armor: i32,
}

impl Horde {
    /// With so many monsters.
    pub fn new(monsters: usize) -> Self {
        let (field, mut grid) = (Field::new(monsters), Grid::new(CELL));
        let places = field.positions[..monsters].iter().zip(0..);
        let handles = places.map(|(&at, index)| grid.insert(at, index)).collect();
        let monsters = vec![Monster { health: 1_000_000, armor: ARMOR }; monsters];
        Self { field, grid, handles, monsters, corroded: Vec::new() }
    }

    fn frame(&mut self) {
        let Self { field, grid, handles, monsters, corroded } = self;
        field.step();
        for (&handle, &at) in handles.iter().zip(&field.positions) {
            grid.set_position(handle, at);
        }
        grid.maintain();

        corroded.drain(..).for_each(|index| monsters[index as usize].armor = ARMOR);
        for &warden in &field.positions[field.monsters..] {
            visit_within(grid, warden, 10.0, |index, _| {
                monsters[index as usize].armor = CORRODED_ARMOR;
                corroded.push(index);
            });
        }

        let mut deal = |index: u32, amount: i32| {
            let monster = &mut monsters[index as usize];
            monster.health -= amount - monster.armor;
        };
        for caster in field.casters() {
            let (at, mut nearest) = (field.positions[caster], [(f32::INFINITY, u32::MAX); 3]);
            visit_within(grid, at, 8.0, |index, square| {
                let mut next = (square, index);
                for place in &mut nearest {
                    if next < *place {
                        std::mem::swap(place, &mut next);
                    }
                }
            });
            nearest.iter().filter(|it| it.0.is_finite()).for_each(|it| deal(it.1, 25));
            visit_within(grid, at, 12.0, |index, _| deal(index, 10));
        }
    }
}

/// Gives each monster's index, and the square of its distance. `query_around` would leave out the rim.
fn visit_within(
    grid: &Grid<u32, [f32; 2]>,
    [x, y]: [f32; 2],
    radius: f32,
    mut visit: impl FnMut(u32, f32),
) {
    grid.query_visitor([x - radius, y - radius], [x + radius, y + radius], |(handle, at)| {
        let square = (at[0] - x).powi(2) + (at[1] - y).powi(2);
        if square <= radius * radius {
            visit(*grid.get(handle).expect("no monster is removed").1, square);
        }
    });
}

impl Workload for Horde {
    fn run(&mut self) {
        (0..FRAMES).for_each(|_| self.frame());
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = Checksum::default();
        for monster in &self.monsters {
            checksum.add(monster.health.into());
            checksum.add(monster.armor.into());
        }
        checksum
    }
}
