//! Bars, captions and tints that read the world each frame, so that none keeps a copy of it.

use arena_rules::{Pool, View};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::{Ledger, art};

/// A question to the world.
pub trait Reading<T>: Fn(&View) -> T + Send + Sync + 'static {}

impl<T, F: Fn(&View) -> T + Send + Sync + 'static> Reading<T> for F {}

#[derive(Component)]
struct Reads<T: 'static>(Box<dyn Reading<T>>);

pub fn plugin(app: &mut App) {
    // After `Update`, where widgets are spawned, and before anything is laid out.
    app.add_systems(SpawnScene, (fill_bars, write_captions, tint_sprites));
}

/// A bar that is filled from 0 to 1, and hidden when there is nothing to read.
pub fn bar(size: Vec2, color: Color, fill: impl Reading<Option<f32>>) -> impl Bundle {
    (
        Sprite::from_color(art::SLATE, size),
        children![(wipe(size, color, fill), art::at(-size.x / 2.0, 0.0, 0.1))],
    )
}

/// A rectangle that grows from its left edge. Its parent is hidden when there is nothing to read.
pub fn wipe(size: Vec2, color: Color, fill: impl Reading<Option<f32>>) -> impl Bundle {
    (Sprite::from_color(color, size), Anchor::CENTER_LEFT, Reads(Box::new(fill)))
}

pub fn caption(size: f32, color: Color, words: impl Reading<String>) -> impl Bundle {
    (art::text("", size, color), Reads(Box::new(words)))
}

pub fn tinted(shape: &Handle<Image>, size: f32, color: impl Reading<Color>) -> impl Bundle {
    (art::sprite(shape, Vec2::splat(size), Color::NONE), Reads(Box::new(color)))
}

/// How full a pool is.
pub fn fullness(world: &View, id: arena_rules::Entity, pool: Pool) -> Option<f32> {
    Some(world.pool(id, pool)?.to_f32() / world.pool_max(id, pool)?.to_f32())
}

fn fill_bars(
    ledger: Res<Ledger>,
    mut fills: Query<(&Reads<Option<f32>>, &ChildOf, &mut Transform)>,
    mut frames: Query<&mut Visibility>,
) {
    for (Reads(read), frame, mut transform) in &mut fills {
        let fill = read(&ledger);
        transform.scale.x = fill.unwrap_or_default();
        if let Ok(mut frame) = frames.get_mut(frame.parent()) {
            frame.set_if_neq(fill.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        }
    }
}

fn write_captions(ledger: Res<Ledger>, mut captions: Query<(&Reads<String>, &mut Text2d)>) {
    for (Reads(read), text) in &mut captions {
        text.map_unchanged(|text| &mut text.0).set_if_neq(read(&ledger));
    }
}

fn tint_sprites(ledger: Res<Ledger>, mut sprites: Query<(&Reads<Color>, &mut Sprite)>) {
    for (Reads(read), sprite) in &mut sprites {
        sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(read(&ledger));
    }
}
