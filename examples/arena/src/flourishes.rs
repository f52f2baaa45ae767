//! Floating numbers and ripples, made from the journal.

use arena_rules::constants::NOVA_RADIUS;
use arena_rules::{Ability, Effect, Entry, Num, Pool, Tag, What};
use bevy::prelude::*;
use bevy::sprite::Text2dShadow;

use crate::Happened;
use crate::art::{self, Shapes};
use crate::fight::{BODY, Hero, OfThisFight};

/// It moves, grows and fades, and is then despawned.
#[derive(Component)]
struct Fleeting {
    life: Timer,
    velocity: Vec2,
    growth: f32,
}

pub fn plugin(app: &mut App) {
    // Before `FixedUpdate` buries the dead, so that a last blow still has a place to be shown at.
    app.add_systems(FixedPreUpdate, show).add_systems(Update, fade);
}

/// Words that drift away.
pub fn floating(
    words: &str,
    size: f32,
    color: Color,
    from: Vec2,
    drift: Vec2,
) -> impl Bundle + use<> {
    (
        art::text(words.to_owned(), size, color),
        Text2dShadow { offset: Vec2::new(1.0, -1.0), color: art::NIGHT },
        fleeting(1.1, drift * 50.0, 0.0),
        Transform::from_translation(from.extend(art::NUMBERS)),
    )
}

fn fleeting(seconds: f32, velocity: Vec2, growth: f32) -> impl Bundle {
    let life = Timer::from_seconds(seconds, TimerMode::Once);
    (Fleeting { life, velocity, growth }, OfThisFight)
}

fn ripple(shapes: &Shapes, radius: f32, color: Color, at: Vec2) -> impl Bundle + use<> {
    const SECONDS: f32 = 0.35;
    (
        art::sprite(&shapes.ring, Vec2::splat(radius * 2.0), color),
        fleeting(SECONDS, Vec2::ZERO, 0.7 / SECONDS),
        Transform::from_translation(at.extend(-2.0)).with_scale(Vec3::new(0.3, 0.3, 1.0)),
    )
}

fn show(
    mut commands: Commands,
    mut journal: MessageReader<Happened>,
    mut shown: Local<usize>,
    shapes: Res<Shapes>,
    fighters: Query<(&Transform, Has<Hero>)>,
) {
    let find = |entity: Option<Entity>| {
        let (at, is_hero) = fighters.get(entity?).ok()?;
        Some((at.translation.xy(), is_hero))
    };
    for Happened { entry, actor, target, .. } in journal.read() {
        if let (What::Activate(Ability::Nova), Some((at, _))) = (entry.what, find(*actor)) {
            commands.spawn(ripple(&shapes, NOVA_RADIUS.to_f32(), art::ICE, at));
        }
        let Some((at, is_hero)) = find(*target) else { continue };
        if entry.what == What::Hit(Ability::Comet) {
            commands.spawn(ripple(&shapes, 70.0, art::ORANGE, at));
        } else if entry.what == What::Death {
            commands.spawn(ripple(&shapes, 55.0, art::PALE, at));
        }
        if let Some((words, size, color)) = wording(entry, is_hero) {
            // They take turns at lanes, so that those of one moment do not cover each other.
            *shown += 1;
            let lane = [Vec2::new(-1.0, 0.0), Vec2::new(0.0, 0.7), Vec2::new(1.0, 0.0)][*shown % 3];
            // The mage's numbers sink, to keep clear of a nearby monster's.
            let way = Vec2::new(1.0, if is_hero { -1.0 } else { 1.0 });
            let from = at + (Vec2::Y * (BODY + 28.0) + lane * 26.0) * way;
            commands.spawn(floating(&words, size, color, from, Vec2::new(lane.x * 0.4, 1.0) * way));
        }
    }
}

fn wording(entry: &Entry, is_hero: bool) -> Option<(String, f32, Color)> {
    let amount = entry.amount.round();
    let has = |tag| entry.tags.has(tag);
    Some(match entry.what {
        What::Interrupt(_) => ("Interrupted".to_owned(), 14.0, art::ICE),
        What::Apply(Effect::Enraged) => ("Enraged".to_owned(), 14.0, art::RED),
        _ if amount == Num::ZERO => return None,
        What::Drain(Pool::Shield) => (format!("({amount})"), 16.0, art::GREY),
        What::Drain(_) if is_hero => (format!("-{amount}"), 20.0, art::RED),
        What::Drain(_) if has(Tag::Critical) => (format!("{amount}!"), 28.0, art::GOLD),
        What::Drain(_) if has(Tag::Lingering) => (amount.to_string(), 16.0, art::ORANGE),
        What::Drain(_) => (amount.to_string(), 20.0, art::PALE),
        What::Heal => (format!("+{amount}"), 20.0, art::GREEN),
        _ => return None,
    })
}

type Paint<'a> = AnyOf<(&'a mut Sprite, (&'a mut TextColor, &'a mut Text2dShadow))>;

fn fade(
    mut commands: Commands,
    time: Res<Time>,
    mut all: Query<(Entity, &mut Fleeting, &mut Transform, Paint)>,
) {
    for (entity, mut fleeting, mut transform, (sprite, text)) in &mut all {
        if fleeting.life.tick(time.delta()).is_finished() {
            commands.entity(entity).try_despawn();
        }
        transform.translation += (fleeting.velocity * time.delta_secs()).extend(0.0);
        transform.scale += Vec2::splat(fleeting.growth * time.delta_secs()).extend(0.0);
        let alpha = (fleeting.life.fraction_remaining() * 2.5).min(1.0);
        if let Some(mut sprite) = sprite {
            sprite.color.set_alpha(alpha);
        }
        if let Some((mut color, mut shadow)) = text {
            color.0.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
        }
    }
}
