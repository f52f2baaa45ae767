//! How the floor and the fighters look.

use arena_rules::{Effect, Pool, Tag};
use bevy::prelude::*;

use crate::art::{self, Shapes, at};
use crate::fight::{BODY, FLOOR, Hero};
use crate::widgets::{bar, fullness, tinted};
use crate::{Ledger, Link};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, lay_floor).add_observer(dress);
}

fn lay_floor(mut commands: Commands) {
    let (center, size) = (FLOOR.center(), FLOOR.inflate(BODY + 8.0).size());
    commands.spawn((Sprite::from_color(art::SLATE, size + 4.0), at(center.x, center.y, -5.0)));
    commands.spawn((Sprite::from_color(art::GROUND, size), at(center.x, center.y, -4.0)));
    for (column, row) in (-7..=7).flat_map(|column| (-3..=3).map(move |row| (column, row))) {
        let stud = center + IVec2::new(column, row).as_vec2() * 70.0;
        commands
            .spawn((Sprite::from_color(art::SLATE, Vec2::splat(4.0)), at(stud.x, stud.y, -3.0)));
    }
}

fn dress(
    linked: On<Add, Link>,
    mut commands: Commands,
    ledger: Res<Ledger>,
    shapes: Res<Shapes>,
    fighters: Query<(&Link, Has<Hero>)>,
) {
    let Ok((link, is_hero)) = fighters.get(linked.entity) else { return };
    let id = link.id();
    let Some(archetype) = ledger.archetype(id) else { return };
    let (shape, color) = shapes.figure(archetype);
    commands.entity(linked.entity).with_children(|parts| {
        let body = tinted(shape, BODY * 2.2, move |world| match world.is_alive(id) {
            true if world.has_effect(id, Effect::Chilled) => art::ICE,
            true => color,
            false => art::SLATE,
        });
        parts.spawn(body);
        let glow = tinted(&shapes.glow, BODY * 8.0, move |world| {
            let glows = [Effect::Surging, Effect::Enraged, Effect::Burning];
            let held = glows.into_iter().find(|&effect| world.has_effect(id, effect));
            held.map_or(Color::NONE, art::effect_color)
        });
        parts.spawn((glow, at(0.0, 0.0, -1.0)));
        if is_hero {
            parts.spawn(tinted(&shapes.ring, BODY * 3.1, move |world| {
                art::PALE.with_alpha(f32::from(world.has_effect(id, Effect::Warded)))
            }));
            return;
        }

        let health =
            bar(Vec2::new(44.0, 5.0), art::RED, move |world| fullness(world, id, Pool::Health));
        parts.spawn((health, at(0.0, BODY + 10.0, 1.0)));
        let cast = bar(Vec2::new(44.0, 4.0), art::GOLD, move |world| {
            Some(world.cast(id)?.time.progress())
        });
        parts.spawn((cast, at(0.0, -BODY - 8.0, 1.0)));
        for place in 0..4 {
            let pip = tinted(&shapes.disc, 8.0, move |world| {
                let mut shown = world
                    .instances(id)
                    .filter(|held| held.tags().has(Tag::Boon) || held.tags().has(Tag::Bane));
                shown.nth(place).map_or(Color::NONE, |held| art::effect_color(held.effect()))
            });
            parts.spawn((pip, at(place as f32 * 11.0 - 18.0, BODY + 19.0, 1.0)));
        }
    });
}
