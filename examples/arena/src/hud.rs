//! The mage's hotbar, pools, cast bar and effects, and the lines at the top.

use arena_rules::tactics::HOTBAR;
use arena_rules::{Ability, Entity as Fighter, Num, Pool, Refusal, Tag, Ticks};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::art::{self, Shapes, at, text};
use crate::fight::{Hero, OfThisFight, Waves};
use crate::widgets::{bar, caption, fullness, tinted, wipe};
use crate::{Ledger, Link, controls};

const SLOT: f32 = 64.0;
const PITCH: f32 = SLOT + 8.0;
/// The width of the hotbar.
const WIDTH: f32 = PITCH * HOTBAR.len() as f32 - 8.0;

#[derive(Component)]
struct Headline;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_top).add_systems(Update, write_headline).add_observer(spawn_hud);
}

fn spawn_top(mut commands: Commands) {
    let (left, right) = (at(-548.0, 318.0, art::INTERFACE), at(548.0, 318.0, art::INTERFACE));
    commands.spawn((Headline, text("", 22.0, art::PALE), Anchor::CENTER_LEFT, left));
    commands.spawn((text(controls::HELP, 14.0, art::GREY), Anchor::CENTER_RIGHT, right));
}

fn write_headline(
    ledger: Res<Ledger>,
    waves: Res<Waves>,
    time: Res<Time<Virtual>>,
    hero: Single<&Link, With<Hero>>,
    headline: Single<&mut Text2d, With<Headline>>,
) {
    let words = match waves.begun {
        wave if !ledger.is_alive(*hero) => format!("You fell in wave {wave}. R starts again."),
        _ if time.is_paused() => "Paused".to_owned(),
        0 => "Get ready".to_owned(),
        wave => format!("Wave {wave}"),
    };
    headline.into_inner().map_unchanged(|text| &mut text.0).set_if_neq(words);
}

fn spawn_hud(
    hero: On<Add, Hero>,
    mut commands: Commands,
    shapes: Res<Shapes>,
    links: Query<&Link>,
) {
    let Ok(id) = links.get(hero.entity).map(|link| link.id()) else { return };
    let root = (OfThisFight, at(0.0, 0.0, art::INTERFACE), Visibility::default());
    commands.spawn(root).with_children(|hud| {
        hud.spawn((cast_bar(id), at(0.0, -206.0, 0.0))).with_child(cast_name(id));
        for (pool, color, side) in [(Pool::Health, art::RED, -1.0), (Pool::Mana, art::BLUE, 1.0)] {
            let size = Vec2::new(WIDTH / 2.0 - 4.0, 22.0);
            let gauge = bar(size, color.darker(0.08), move |world| fullness(world, id, pool));
            hud.spawn((gauge, at(side * (WIDTH / 4.0 + 2.0), -233.0, 0.0)))
                .with_child(pool_numbers(id, pool));
        }
        for (place, ability) in HOTBAR.into_iter().enumerate() {
            let x = place as f32 * PITCH + (SLOT - WIDTH) / 2.0;
            hud.spawn((slot(&shapes, id, ability, place + 1), at(x, -286.0, 0.0)));
        }
        for place in 0..4 {
            let y = -233.0 - place as f32 * 28.0;
            effect_bar(hud, id, Tag::Boon, place, at(-400.0, y, 0.0));
            effect_bar(hud, id, Tag::Bane, place, at(400.0, y, 0.0));
        }
    });
}

fn cast_bar(id: Fighter) -> impl Bundle {
    bar(Vec2::new(280.0, 22.0), art::GOLD.darker(0.4), move |world| {
        let cast = world.cast(id)?;
        let is_channel = cast.period.is_some();
        Some(if is_channel { 1.0 - cast.time.progress() } else { cast.time.progress() })
    })
}

fn cast_name(id: Fighter) -> impl Bundle {
    let words = caption(14.0, art::PALE, move |world| {
        let cast = world.cast(id);
        cast.map(|cast| format!("{} {:.1}", cast.ability, cast.time.left)).unwrap_or_default()
    });
    (words, at(0.0, 0.0, 1.0))
}

fn pool_numbers(id: Fighter, pool: Pool) -> impl Bundle {
    let words = caption(14.0, art::PALE, move |world| {
        let [value, max, shield] =
            [world.pool(id, pool), world.pool_max(id, pool), world.pool(id, Pool::Shield)]
                .map(Option::unwrap_or_default);
        match pool {
            Pool::Health if shield > Num::ZERO => format!("{value} / {max}  +{shield}"),
            _ => format!("{value} / {max}"),
        }
    });
    (words, at(0.0, 0.0, 1.0))
}

fn slot(shapes: &Shapes, id: Fighter, ability: Ability, key: usize) -> impl Bundle {
    let icon = tinted(shapes.icon(ability), 34.0, move |world| {
        let is_ready = match world.readiness(id, ability) {
            // Or the whole hotbar would blink at each Spark.
            Err(Refusal::OnCooldown { left }) => left < Ticks::from_millis(500),
            readiness => readiness.is_ok(),
        };
        art::ability_color(ability).with_alpha(if is_ready { 1.0 } else { 0.25 })
    });
    let shade = wipe(Vec2::splat(SLOT), art::NIGHT.with_alpha(0.75), move |world| {
        Some(world.cooldown(id, ability).map_or(0.0, |wait| 1.0 - wait.progress()))
    });
    let upward = Quat::from_rotation_z(90_f32.to_radians());
    let wait = caption(18.0, art::PALE, move |world| {
        // The shared cooldown is too short to be worth a number.
        let wait = world.cooldown(id, ability).filter(|wait| wait.full.seconds() >= Num::ONE);
        wait.map(|wait| format!("{:.1}", wait.left.seconds())).unwrap_or_default()
    });
    let price = caption(12.0, art::BLUE.lighter(0.15), move |world| {
        let prices = world.prices(id, ability);
        prices.first().map(|price| price.amount.to_string()).unwrap_or_default()
    });
    (
        Sprite::from_color(art::SLATE, Vec2::splat(SLOT)),
        children![
            (icon, at(0.0, -2.0, 0.1)),
            (shade, at(0.0, -SLOT / 2.0, 0.2).with_rotation(upward)),
            (wait, at(0.0, -2.0, 1.0)),
            (text(key.to_string(), 12.0, art::PALE), Anchor::TOP_LEFT, at(-28.0, 30.0, 1.0)),
            (price, Anchor::TOP_RIGHT, at(28.0, 30.0, 1.0)),
            (text(ability.name(), 13.0, art::GREY), at(0.0, -44.0, 1.0)),
        ],
    )
}

/// The bar of the boon, or the bane, that has this place among those held.
fn effect_bar(
    hud: &mut ChildSpawnerCommands,
    id: Fighter,
    tag: Tag,
    place: usize,
    position: Transform,
) {
    let color =
        if tag == Tag::Boon { Color::srgb_u8(46, 120, 76) } else { Color::srgb_u8(150, 56, 84) };
    let gauge = bar(Vec2::new(220.0, 22.0), color, move |world| {
        let held = world.instances(id).filter(|held| held.tags().has(tag)).nth(place)?;
        Some(held.time().map_or(1.0, |time| 1.0 - time.progress()))
    });
    let words = caption(14.0, art::PALE, move |world| {
        let held = world.instances(id).filter(|held| held.tags().has(tag)).nth(place);
        let Some(held) = held else { return String::new() };
        let name = match held.stacks() {
            1 => held.effect().to_string(),
            stacks => format!("{} x{stacks}", held.effect()),
        };
        let left = held.time().map(|time| format!("{:.1}", time.left)).unwrap_or_default();
        format!("{name:<18}{left:>6}")
    });
    hud.spawn((gauge, position)).with_child((words, at(0.0, 0.0, 1.0)));
}
