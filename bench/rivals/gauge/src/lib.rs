//! The `stat` workload on bevy_gauge, by its cheapest path: a flat attribute, one borrow of the
//! system parameter for a whole batch, and reads by an id that was interned beforehand.

use bevy::ecs::system::SystemState;
use bevy::prelude::{App, Entity};
use bevy_gauge::attribute_id::{AttributeId, Interner};
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, Modifier};
use workloads::stat::{ENTITIES, ROUNDS};
use workloads::{Checksum, Workload};

/// The `stat` workload.
pub struct Stat {
    app: App,
    access: SystemState<AttributesMut<'static, 'static>>,
    heroes: Vec<Entity>,
    power: AttributeId,
    checksum: Checksum,
}

impl Default for Stat {
    fn default() -> Self {
        let mut app = App::new();
        app.add_plugins(AttributesPlugin);
        let world = app.world_mut();
        let heroes: Vec<_> = (0..ENTITIES).map(|_| world.spawn(Attributes::new()).id()).collect();
        let mut access = SystemState::<AttributesMut>::new(world);
        let mut attributes = access.get_mut(world).expect("the plugin adds its resources");
        for &hero in &heroes {
            attributes.flat_attribute(hero, "Power", 100.0);
        }
        let power = Interner::global().get_or_intern("Power");
        Self { app, access, heroes, power, checksum: Checksum::default() }
    }
}

impl Workload for Stat {
    fn run(&mut self) {
        let mut attributes =
            self.access.get_mut(self.app.world_mut()).expect("the plugin adds its resources");
        let read = |attributes: &AttributesMut, hero| {
            attributes.get_attributes(hero).map_or(0.0, |held| f64::from(held.get(self.power)))
        };
        let (mut with, mut without) = (0.0, 0.0);
        for _ in 0..ROUNDS {
            for &hero in &self.heroes {
                attributes.add_modifier(hero, "Power", 25.0);
                with += read(&attributes, hero);
                attributes.remove_modifier(hero, "Power", &Modifier::Flat(25.0));
                without += read(&attributes, hero);
            }
        }
        self.checksum.add(with as i64);
        self.checksum.add(without as i64);
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}
