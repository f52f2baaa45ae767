//! A mage against waves of monsters. The catalog in `rules/` decides what happens. This crate
//! reads the keys, moves things and draws them.

mod art;
mod controls;
mod fight;
mod figures;
mod flourishes;
mod hud;
mod projectiles;
mod widgets;

use arena_rules::Catalog;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use ledger_bevy::{LedgerPlugin, PositionPlugin, WatchPlugin};

type Ledger = ledger_bevy::Ledger<Catalog>;
type Link = ledger_bevy::Link<Catalog>;
type Happened = ledger_bevy::Happened<Catalog>;

const CATALOG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/rules/content/arena.ledger");
const SCREEN: Vec2 = Vec2::new(1120.0, 700.0);

fn main() -> AppExit {
    let window =
        Window { title: "Arena".into(), resolution: SCREEN.as_uvec2().into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((LedgerPlugin::<Catalog>::new(1), PositionPlugin::<Catalog>::xy()))
        .add_plugins(WatchPlugin::<Catalog>::new(CATALOG))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(ClearColor(art::NIGHT))
        .init_resource::<art::Shapes>()
        .add_plugins((fight::plugin, controls::plugin, projectiles::plugin))
        .add_plugins((figures::plugin, hud::plugin, flourishes::plugin, widgets::plugin))
        .add_systems(Startup, spawn_camera)
        .add_systems(Last, log_faults)
        .run()
}

fn spawn_camera(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: SCREEN.x, min_height: SCREEN.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(projection), Msaa::Off));
}

fn log_faults(mut ledger: ResMut<Ledger>) {
    for fault in ledger.drain_faults() {
        warn!("{fault}");
    }
}
