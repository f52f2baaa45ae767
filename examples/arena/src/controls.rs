//! The keys.

use std::time::Duration;

use arena_rules::tactics::{self, HOTBAR};
use arena_rules::{Reason, Refusal};
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;

use crate::fight::{self, Hero};
use crate::{Ledger, Link, art, flourishes};

pub const HELP: &str = "WASD move   1-6 cast   P pause   R restart";

const SLOTS: [KeyCode; HOTBAR.len()] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6]
};

/// How long a press waits for its ability to be ready: a little more than the shared cooldown.
const PATIENCE: Duration = Duration::from_millis(600);

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, steer).add_systems(
        Update,
        (
            cast.run_if(|time: Res<Time<Virtual>>| !time.is_paused()),
            pause.run_if(input_just_pressed(KeyCode::KeyP)),
            (fight::begin, unpause).run_if(input_just_pressed(KeyCode::KeyR)),
        )
            .chain(),
    );
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    ledger: Res<Ledger>,
    time: Res<Time>,
    hero: Single<(&Link, &mut Transform), With<Hero>>,
) {
    use KeyCode::*;
    let (link, mut at) = hero.into_inner();
    let held = |codes: [KeyCode; 2]| f32::from(keys.any_pressed(codes));
    let toward = Vec2::new(
        held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]),
        held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]),
    );
    if ledger.is_alive(link) {
        fight::walk(&ledger, &time, link, &mut at, toward);
    }
}

/// A key that is held casts whenever it can. Only a fresh press is told why it could not.
fn cast(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut deadlines: Local<[Duration; SLOTS.len()]>,
    mut ledger: ResMut<Ledger>,
    hero: Single<(&Link, &Transform), With<Hero>>,
) {
    let (hero, hero_at) = *hero;
    // The later slots go first, so that holding Spark does not shut them out.
    for ((key, ability), deadline) in SLOTS.into_iter().zip(HOTBAR).zip(&mut *deadlines).rev() {
        if keys.just_pressed(key) {
            *deadline = time.elapsed() + PATIENCE;
        }
        let is_fresh = time.elapsed() < *deadline;
        if !is_fresh && !keys.pressed(key) {
            continue;
        }
        match tactics::press(&mut ledger, hero.id(), ability).map_err(excuse) {
            Ok(()) => *deadline = Duration::ZERO,
            Err(Some(excuse)) if is_fresh => {
                *deadline = Duration::ZERO;
                let above = hero_at.translation.xy() + Vec2::Y * 45.0;
                commands.spawn(flourishes::floating(excuse, 14.0, art::PALE, above, Vec2::Y));
            }
            Err(_) => {}
        }
    }
}

/// Words for the refusals that the hotbar and the cast bar do not show.
fn excuse(refusal: Refusal) -> Option<&'static str> {
    match refusal {
        Refusal::BadTarget | Refusal::Reason(Reason::NoOneNear) => Some("No one is near"),
        Refusal::CannotAfford { .. } => Some("Not enough mana"),
        Refusal::OutOfRange { .. } => Some("Too far"),
        Refusal::Reason(Reason::Unhurt) => Some("Unhurt"),
        _ => None,
    }
}

fn pause(mut time: ResMut<Time<Virtual>>) {
    if time.is_paused() { time.unpause() } else { time.pause() }
}

fn unpause(mut time: ResMut<Time<Virtual>>) {
    time.unpause();
}
