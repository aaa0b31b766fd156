//! The race in Bevy: one entity a sprite, of which only what changes is written, with culling,
//! MSAA, tone mapping and dithering off. It blends in gamma space, as the others do. Its sprites
//! cannot add light, so the additive ones cover instead.
//!
//! Its CPU figure is that of all its own threads, less that of a frame with no sprites, which
//! leaves out the rest of the engine and the presenting.

use std::time::Duration;

use bevy::app::TaskPoolOptions;
use bevy::asset::RenderAssetUsages;
use bevy::camera::CompositingSpace;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use velodon_peers::lists::List;
use velodon_peers::recording::{Content, Item, Recording, SIZE};
use velodon_peers::trial::{Measure, Trial, cpu_time, median};

/// The frames with no sprites that come first.
const EMPTY_FRAMES: usize = 40;

#[derive(Resource)]
struct Race {
    trial: Trial,
    atlas: Handle<Image>,
    /// The CPU clocks of Bevy's own threads, and not the driver's.
    clocks: Vec<libc::clockid_t>,
    frame_start: Duration,
    empty_frames: Vec<Duration>,
}

/// Shows the item with this index in each list.
#[derive(Component)]
struct Slot(usize);

fn main() {
    let trial = Trial::from_arguments();
    TaskPoolOptions::default().create_default_pools();
    let clocks = clocks_of_threads();
    let window = Window {
        resolution: WindowResolution::new(SIZE[0], SIZE[1]).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let mut plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        });
    if trial.measure == Measure::Cpu {
        // It spreads a frame's work over two frames, and adds some.
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }
    let mut app = App::new();
    app.add_plugins(plugins);
    let world = app.world_mut();
    world.spawn((
        Camera2d,
        CompositingSpace::Srgb,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    let atlas = (world.resource_mut::<Assets<Image>>()).add(atlas(&trial.lists.recording));
    let race = Race {
        trial,
        atlas,
        clocks,
        frame_start: Duration::ZERO,
        empty_frames: Vec::new(),
    };
    app.insert_resource(race)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Update, (next_frame, show_list).chain())
        .run();
}

/// Of the threads that exist now. This is how Linux numbers another thread's clock.
fn clocks_of_threads() -> Vec<libc::clockid_t> {
    let threads = std::fs::read_dir("/proc/self/task").expect("Linux lists the threads");
    let ids = threads.filter_map(|thread| thread.ok()?.file_name().to_str()?.parse().ok());
    ids.map(|id: libc::clockid_t| !id << 3 | 6).collect()
}

fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let over_alpha = |level| (u32::from(level) * 255 / u32::from(alpha.max(1))).min(255) as u8;
    [over_alpha(red), over_alpha(green), over_alpha(blue), alpha]
}

fn atlas(recording: &Recording) -> Image {
    let size = Extent3d {
        width: recording.atlas_size[0],
        height: recording.atlas_size[1],
        ..default()
    };
    let pixels = recording.atlas.as_chunks().0.iter().copied();
    Image::new(
        size,
        TextureDimension::D2,
        pixels.flat_map(straight).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    )
}

impl Race {
    fn cpu_time(&self) -> Duration {
        self.clocks.iter().copied().map(cpu_time).sum()
    }

    fn sprite(&self, item: &Item) -> Sprite {
        let pictures = &self.trial.lists.recording.pictures;
        let [left, top, right, bottom] = pictures[usize::from(item.picture)];
        let [red, green, blue, alpha] = straight(item.covering_color());
        Sprite {
            image: self.atlas.clone(),
            color: LinearRgba::from(Srgba::rgba_u8(red, green, blue, alpha)).into(),
            custom_size: Some(item.size.into()),
            rect: Some(Rect::new(left, top, right, bottom)),
            flip_x: right < left,
            flip_y: bottom < top,
            ..default()
        }
    }

    fn spawn(&self, commands: &mut Commands) {
        let lists = &self.trial.lists;
        let items = match &lists.recording.content {
            Content::Frames { frames, .. } => {
                frames.iter().max_by_key(|frame| frame.len()).cloned()
            }
            _ => Some(lists.list().to_items()),
        };
        let entities = items.iter().flatten().enumerate().map(|(index, item)| {
            let depth = Transform::from_xyz(0.0, 0.0, index as f32 / 1000.0);
            (self.sprite(item), depth, NoFrustumCulling, Slot(index))
        });
        commands.spawn_batch(Vec::from_iter(entities));
    }
}

fn next_frame(mut commands: Commands, mut race: ResMut<Race>) {
    let spent = race.cpu_time() - race.frame_start;
    if race.empty_frames.len() < EMPTY_FRAMES {
        race.empty_frames.push(spent);
        if race.empty_frames.len() == EMPTY_FRAMES {
            race.spawn(&mut commands);
        }
    } else {
        // The first of them compile shaders.
        let empty = median(&mut race.empty_frames[EMPTY_FRAMES / 2..]);
        race.trial.add_cpu(spent.saturating_sub(empty));
        race.trial.begin_frame();
    }
    race.frame_start = race.cpu_time();
}

fn show_list(
    race: Res<Race>,
    mut slots: Query<(&Slot, &mut Transform, &mut Sprite, &mut Visibility)>,
) {
    let place = |transform: &mut Transform, [x, y]: [f32; 2]| {
        transform.translation.x = x - SIZE[0] as f32 / 2.0;
        transform.translation.y = SIZE[1] as f32 / 2.0 - y;
    };
    let lists = &race.trial.lists;
    let is_a_game = matches!(lists.recording.content, Content::Frames { .. });
    for (slot, mut transform, mut sprite, mut visibility) in &mut slots {
        let item = match lists.list() {
            List::Plain(centres) => {
                place(&mut transform, centres[slot.0]);
                continue;
            }
            List::Items(items) => items.get(slot.0),
        };
        visibility.set_if_neq(item.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        let Some(item) = item else { continue };
        place(&mut transform, item.centre);
        transform.rotation = Quat::from_rotation_z(-item.rotation);
        if is_a_game {
            *sprite = race.sprite(item);
        }
    }
}
