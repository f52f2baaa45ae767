//! Colours and shapes. They are all worked out here, so the game has no asset files.

use std::f32::consts::TAU;

use arena_rules::{Ability, Archetype, Effect};
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

pub const NIGHT: Color = Color::srgb_u8(14, 16, 24);
pub const GROUND: Color = Color::srgb_u8(26, 30, 43);
pub const SLATE: Color = Color::srgb_u8(42, 48, 66);
pub const GREY: Color = Color::srgb_u8(140, 148, 170);
pub const PALE: Color = Color::srgb_u8(235, 238, 245);
pub const RED: Color = Color::srgb_u8(232, 84, 84);
pub const ORANGE: Color = Color::srgb_u8(255, 140, 56);
pub const GOLD: Color = Color::srgb_u8(255, 208, 84);
pub const GREEN: Color = Color::srgb_u8(104, 206, 120);
pub const ICE: Color = Color::srgb_u8(130, 220, 245);
pub const BLUE: Color = Color::srgb_u8(88, 140, 250);
pub const VIOLET: Color = Color::srgb_u8(186, 120, 245);

// Depths, over fighters at 0.
pub const AIR: f32 = 10.0;
pub const NUMBERS: f32 = 20.0;
pub const INTERFACE: f32 = 30.0;

/// White masks, which sprites tint.
#[derive(Resource)]
pub struct Shapes {
    pub disc: Handle<Image>,
    pub ring: Handle<Image>,
    pub glow: Handle<Image>,
    triangle: Handle<Image>,
    diamond: Handle<Image>,
    hexagon: Handle<Image>,
    star: Handle<Image>,
    cross: Handle<Image>,
}

impl FromWorld for Shapes {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        // `depth` is how far a point lies inside the shape.
        let mut solid = |depth: fn(Vec2) -> f32| images.add(mask(|point| depth(point) * 32.0));
        Self {
            disc: solid(|point| 1.0 - point.length()),
            ring: solid(|point| 0.05 - (point.length() - 0.95).abs()),
            triangle: solid(|point| polygon(3, point + Vec2::Y * 0.15)),
            diamond: solid(|point| polygon(4, point)),
            hexagon: solid(|point| polygon(6, point)),
            star: solid(|point| polygon(3, point).max(polygon(3, -point))),
            cross: solid(|point| {
                (0.3 - point.abs().min_element()).min(0.9 - point.abs().max_element())
            }),
            glow: images.add(mask(|point| (1.0 - point.length()).max(0.0).powi(3) * 0.8)),
        }
    }
}

impl Shapes {
    pub fn figure(&self, archetype: Archetype) -> (&Handle<Image>, Color) {
        match archetype {
            Archetype::Mage => (&self.disc, BLUE),
            Archetype::Brute => (&self.hexagon, RED),
            Archetype::Archer => (&self.triangle, GREEN),
            Archetype::Shaman => (&self.diamond, VIOLET),
        }
    }

    pub fn icon(&self, ability: Ability) -> &Handle<Image> {
        match ability {
            Ability::Spark => &self.diamond,
            Ability::Nova => &self.star,
            Ability::Ward => &self.hexagon,
            Ability::Mend => &self.cross,
            Ability::Surge => &self.triangle,
            _ => &self.disc,
        }
    }
}

pub fn ability_color(ability: Ability) -> Color {
    match ability {
        Ability::Spark | Ability::Comet => ORANGE,
        Ability::Nova | Ability::Frostbite => ICE,
        Ability::Ward => PALE,
        Ability::Mend | Ability::Arrow => GREEN,
        Ability::Surge => GOLD,
        Ability::Maul => RED,
        Ability::Hex => VIOLET,
    }
}

pub fn effect_color(effect: Effect) -> Color {
    match effect {
        Effect::Burning => ORANGE,
        Effect::Chilled => ICE,
        Effect::Enraged => RED,
        Effect::Driven => VIOLET,
        _ => GOLD,
    }
}

pub fn sprite(shape: &Handle<Image>, size: Vec2, color: Color) -> Sprite {
    Sprite { image: shape.clone(), custom_size: Some(size), color, ..default() }
}

pub fn text(words: impl Into<String>, size: f32, color: Color) -> impl Bundle {
    (Text2d::new(words), TextFont::from_font_size(size), TextColor(color))
}

pub fn at(x: f32, y: f32, depth: f32) -> Transform {
    Transform::from_xyz(x, y, depth)
}

/// How far a point lies inside a regular polygon that has a corner at the top.
fn polygon(sides: u8, point: Vec2) -> f32 {
    let step = TAU / f32::from(sides);
    let normals = (0..sides).map(|side| Vec2::from_angle((f32::from(side) + 0.5) * step).perp());
    (step / 2.0).cos() - normals.map(|normal| normal.dot(point)).fold(f32::MIN, f32::max)
}

/// An image of the square from -1 to 1.
fn mask(opacity: impl Fn(Vec2) -> f32) -> Image {
    const SIDE: u32 = 128;
    let coordinate = |index| (index as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0;
    let pixels = (0..SIDE * SIDE).flat_map(|index| {
        let point = Vec2::new(coordinate(index % SIDE), -coordinate(index / SIDE));
        [255, 255, 255, (opacity(point).clamp(0.0, 1.0) * 255.0) as u8]
    });
    Image::new(
        Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
