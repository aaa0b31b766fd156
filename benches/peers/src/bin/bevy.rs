//! The scenes in Bevy, one entity a sprite. Its CPU time is the time that its threads spend in this
//! executable, which leaves out the driver, the C library and the kernel.

#[path = "../profiler.rs"]
mod profiler;
#[path = "../trial.rs"]
mod trial;

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use trial::recording::SIZE;
use trial::{Mover, SIDE, Trial};

#[derive(Resource, Deref, DerefMut)]
struct Running(Trial);

#[derive(Resource)]
struct Textures(Vec<Handle<Image>>);

#[derive(Component)]
struct Moving(Mover);

/// Shows the quad with this index in each recorded frame.
#[derive(Component)]
struct Slot(usize);

fn main() {
    profiler::start();
    let resolution = WindowResolution::new(SIZE[0], SIZE[1]).with_scale_factor_override(1.0);
    let window = Window {
        resolution,
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        }))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(Running(Trial::from_arguments()))
        .add_systems(Startup, spawn)
        .add_systems(Update, (move_sprites, show_quads))
        .add_systems(Last, |mut trial: ResMut<Running>| {
            trial.tick(profiler::take())
        })
        .run();
}

fn spawn(mut commands: Commands, trial: Res<Running>, mut images: ResMut<Assets<Image>>) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    let textures: Vec<_> = (trial.recording.textures.iter())
        .map(|texture| {
            let size = Extent3d {
                width: texture.size[0],
                height: texture.size[1],
                ..default()
            };
            let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
            images.add(Image::new(
                size,
                TextureDimension::D2,
                texture.rgba.clone(),
                format,
                usage,
            ))
        })
        .collect();
    let depth = |index: usize| Transform::from_xyz(0.0, 0.0, index as f32 / 1000.0);
    for (index, mover) in trial.movers.iter().enumerate() {
        commands.spawn((
            Sprite::from_image(textures[0].clone()),
            depth(index),
            Moving(*mover),
        ));
    }
    for index in 0..trial
        .recording
        .frames
        .iter()
        .map(Vec::len)
        .max()
        .unwrap_or(0)
    {
        commands.spawn((Sprite::default(), depth(index), Slot(index)));
    }
    commands.insert_resource(Textures(textures));
}

fn place(transform: &mut Transform, pixel: Vec2) {
    transform.translation.x = pixel.x - SIZE[0] as f32 / 2.0;
    transform.translation.y = SIZE[1] as f32 / 2.0 - pixel.y;
}

fn move_sprites(trial: Res<Running>, mut sprites: Query<(&Moving, &mut Transform)>) {
    for (moving, mut transform) in &mut sprites {
        place(
            &mut transform,
            Vec2::from(trial.corner(&moving.0)) + SIDE / 2.0,
        );
    }
}

fn show_quads(
    trial: Res<Running>,
    textures: Res<Textures>,
    mut slots: Query<(&Slot, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    for (slot, mut sprite, mut transform, mut visibility) in &mut slots {
        let quad = trial.quads().get(slot.0);
        visibility.set_if_neq(quad.map_or(Visibility::Hidden, |_| Visibility::Visible));
        let Some(quad) = quad else { continue };
        let ([left, top, right, bottom], [u0, v0, u1, v1]) = (quad.rect, quad.source);
        let ([red, green, blue, alpha], rect) = (quad.color, Rect::new(left, top, right, bottom));
        *sprite = Sprite {
            image: textures.0[quad.texture].clone(),
            color: Color::srgba_u8(red, green, blue, alpha),
            custom_size: Some(rect.size()),
            rect: Some(Rect::new(u0, v0, u1, v1)),
            flip_x: u1 < u0,
            flip_y: v1 < v0,
            ..default()
        };
        place(&mut transform, rect.center());
        transform.rotation = Quat::from_rotation_z(-quad.rotation);
    }
}
