//! An ability that `travels` is flown here, and handed back to the rules when it strikes.

use arena_rules::{Ability, Group, What, tactics};
use bevy::prelude::*;

use crate::art::{self, Shapes};
use crate::fight::{BODY, FLOOR, OfThisFight};
use crate::{Happened, Ledger};

/// How near a projectile must come to a fighter's centre.
const REACH: i32 = 26;

#[derive(Component)]
struct Projectile {
    ability: Ability,
    actor: arena_rules::Entity,
    velocity: Vec2,
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (launch, fly).chain());
}

fn launch(
    mut commands: Commands,
    mut journal: MessageReader<Happened>,
    ledger: Res<Ledger>,
    shapes: Res<Shapes>,
    places: Query<&Transform>,
) {
    let place = |entity: Option<Entity>| Some(places.get(entity?).ok()?.translation.xy());
    for happened in journal.read() {
        if let What::Activate(ability) = happened.entry.what
            && ledger.travels(ability)
            && let (Some(from), Some(to)) = (place(happened.actor), place(happened.target))
        {
            let heading = (to - from).normalize_or(Vec2::X);
            let velocity = heading * tactics::flight_speed(ability);
            let size = match ability {
                Ability::Comet => Vec2::new(34.0, 26.0),
                Ability::Arrow => Vec2::new(30.0, 5.0),
                Ability::Hex => Vec2::splat(16.0),
                _ => Vec2::new(20.0, 10.0),
            };
            let color = art::ability_color(ability);
            commands.spawn((
                Projectile { ability, actor: happened.entry.actor, velocity },
                OfThisFight,
                art::sprite(&shapes.disc, size, color.lighter(0.15)),
                Transform::from_translation(from.extend(art::AIR))
                    .with_rotation(Quat::from_rotation_z(heading.to_angle())),
                children![(
                    art::sprite(&shapes.glow, size * Vec2::new(4.5, 3.5), color),
                    art::at(-size.x * 0.5, 0.0, -0.1),
                )],
            ));
        }
    }
}

/// A projectile flies straight, and strikes the first enemy in its way.
fn fly(
    mut commands: Commands,
    mut ledger: ResMut<Ledger>,
    time: Res<Time>,
    mut projectiles: Query<(Entity, &Projectile, &mut Transform)>,
    mut near: Local<Vec<arena_rules::Entity>>,
) {
    for (entity, &Projectile { ability, actor, velocity }, mut at) in &mut projectiles {
        at.translation += (velocity * time.delta_secs()).extend(0.0);
        let here = at.translation.xy();
        ledger.near_point_into(actor, Group::Enemies, here.to_array(), REACH, &mut near);
        // Nothing can be landed for an actor that has left the world.
        let is_spent = !ledger.contains(actor) || !FLOOR.inflate(BODY).contains(here);
        if let Some(&target) = near.first() {
            ledger.land(actor, ability, target).ok();
        }
        if !near.is_empty() || is_spent {
            commands.entity(entity).despawn();
        }
    }
}
