//! The mage, the waves, and how monsters move.

use std::f32::consts::TAU;

use arena_rules::archetypes::Mage;
use arena_rules::{Setup, Stat, Ticks, What, tactics};
use bevy::prelude::*;
use ledger_bevy::LedgerSystems;

use crate::{Happened, Ledger, Link};

/// Where fighters can stand.
pub const FLOOR: Rect = Rect { min: Vec2::new(-520.0, -180.0), max: Vec2::new(520.0, 255.0) };
/// The radius of a fighter.
pub const BODY: f32 = 20.0;

const MAGES: u32 = 1;
const MONSTERS: u32 = 2;

#[derive(Component)]
pub struct Hero;

#[derive(Component)]
pub struct Monster;

/// It is despawned when a new fight begins.
#[derive(Component)]
pub struct OfThisFight;

#[derive(Resource, Default)]
pub struct Waves {
    pub begun: usize,
    /// When the next one comes, once the floor is clear.
    next: Option<Ticks>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Waves>()
        .add_systems(Startup, begin)
        .add_systems(FixedUpdate, (bury, call_wave, chase, jostle).chain())
        .add_systems(
            PostUpdate,
            confine.after(LedgerSystems::Place).before(TransformSystems::Propagate),
        );
}

/// Starts a fight, in place of any other.
pub fn begin(
    mut commands: Commands,
    mut ledger: ResMut<Ledger>,
    mut waves: ResMut<Waves>,
    time: Res<Time<Real>>,
    leftovers: Query<Entity, With<OfThisFight>>,
) {
    for entity in &leftovers {
        commands.entity(entity).try_despawn();
    }
    ledger.replace(arena_rules::World::new(time.elapsed().as_nanos() as u64));
    *waves = Waves::default();
    let mage = ledger.make_with::<Mage>(Setup::new().team(MAGES));
    commands.spawn((Hero, fighter(Link::new(mage), FLOOR.center())));
}

/// Moves a fighter for one step at its own speed, which is what effects change.
pub fn walk(ledger: &Ledger, time: &Time, link: &Link, at: &mut Transform, toward: Vec2) {
    let speed = ledger.stat(link, Stat::Speed).unwrap_or_default().to_f32();
    shift(at, toward.normalize_or_zero() * speed * time.delta_secs());
}

fn shift(at: &mut Transform, by: Vec2) {
    at.translation = (at.translation.xy() + by).clamp(FLOOR.min, FLOOR.max).extend(0.0);
}

fn fighter(link: Link, at: Vec2) -> impl Bundle {
    (link, OfThisFight, Transform::from_translation(at.extend(0.0)), Visibility::default())
}

/// Despawning a dead monster takes it out of the Ledger world too.
fn bury(
    mut commands: Commands,
    mut journal: MessageReader<Happened>,
    monsters: Query<(), With<Monster>>,
) {
    for happened in journal.read().filter(|happened| happened.entry.what == What::Death) {
        if let Some(body) = happened.target.filter(|&body| monsters.contains(body)) {
            commands.entity(body).despawn();
        }
    }
}

fn call_wave(
    mut commands: Commands,
    mut ledger: ResMut<Ledger>,
    mut waves: ResMut<Waves>,
    monsters: Query<(), With<Monster>>,
) {
    let now = ledger.now();
    if !monsters.is_empty() || now < *waves.next.get_or_insert(now + Ticks::from_seconds(2)) {
        return;
    }
    let (wave, size) = (waves.begun, tactics::wave_size(waves.begun));
    *waves = Waves { begun: wave + 1, next: None };
    for place in 0..size {
        let monster = tactics::make_monster(&mut ledger, MONSTERS, wave, place);
        let side = Vec2::from_angle(TAU * (place as f32 + 0.4) / size as f32 + wave as f32);
        let edge = FLOOR.center() + FLOOR.half_size() * side / side.abs().max_element();
        commands.spawn((Monster, fighter(Link::new(monster), edge)));
    }
}

fn chase(
    ledger: Res<Ledger>,
    time: Res<Time>,
    hero: Single<&Transform, (With<Hero>, Without<Monster>)>,
    mut monsters: Query<(&Link, &mut Transform), With<Monster>>,
) {
    for (link, mut at) in &mut monsters {
        let toward = (hero.translation - at.translation).xy();
        if toward.length() > ledger.stat(link, Stat::Stance).unwrap_or_default().to_f32() {
            walk(&ledger, &time, link, &mut at, toward);
        }
    }
}

/// The rules know of no walls, and may throw a monster over one.
fn confine(mut monsters: Query<&mut Transform, With<Monster>>) {
    for mut at in &mut monsters {
        shift(&mut at, Vec2::ZERO);
    }
}

/// Keeps monsters from standing on each other, or on the mage.
fn jostle(
    hero: Single<&Transform, (With<Hero>, Without<Monster>)>,
    mut monsters: Query<&mut Transform, With<Monster>>,
) {
    let mut pairs = monsters.iter_combinations_mut();
    while let Some([mut one, mut other]) = pairs.fetch_next() {
        let push = overlap(&one, &other, BODY * 2.8) / 4.0;
        shift(&mut one, push);
        shift(&mut other, -push);
    }
    for mut monster in &mut monsters {
        let push = overlap(&monster, &hero, BODY * 2.3);
        shift(&mut monster, push);
    }
}

/// The move that would put `one` at least `room` away from `other`.
fn overlap(one: &Transform, other: &Transform, room: f32) -> Vec2 {
    let apart = (one.translation - other.translation).xy();
    apart.normalize_or(Vec2::X) * (room - apart.length()).max(0.0)
}
