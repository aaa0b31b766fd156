//! The race in raylib, with its usual batch of 8,192 sprites, which stays in the cache. Its ways
//! are `DrawTexturePro` and `rlgl`, the layer below that.

use raylib_sys::*;
use velodon_peers::corners::{ChunkWriter, corners};
use velodon_peers::recording::{Item, Recording, SIZE};
use velodon_peers::trial::Trial;

struct Painter<const WITH_RLGL: bool> {
    atlas: Texture,
    pictures: Vec<[f32; 4]>,
    coordinates: Vec<[f32; 4]>,
}

impl<const WITH_RLGL: bool> Painter<WITH_RLGL> {
    fn new(recording: &Recording) -> Self {
        let image = Image {
            data: recording.atlas.as_ptr().cast_mut().cast(),
            width: recording.atlas_size[0] as i32,
            height: recording.atlas_size[1] as i32,
            mipmaps: 1,
            format: PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32,
        };
        // SAFETY: the window is opened first, and the pixels are only read.
        let atlas = unsafe {
            InitWindow(SIZE[0] as i32, SIZE[1] as i32, c"raylib".as_ptr());
            rlSetBlendMode(BlendMode::BLEND_ALPHA_PREMULTIPLY as i32);
            let atlas = LoadTextureFromImage(image);
            SetTextureFilter(atlas, TextureFilter::TEXTURE_FILTER_BILINEAR as i32);
            SetTextureWrap(atlas, TextureWrap::TEXTURE_WRAP_CLAMP as i32);
            atlas
        };
        Self {
            atlas,
            pictures: recording.pictures.clone(),
            coordinates: recording.texture_coordinates(),
        }
    }

    fn race(mut trial: Trial) {
        let mut painter = Self::new(&trial.lists.recording);
        let presents = trial.prepare_opengl();
        loop {
            trial.begin_frame();
            // SAFETY: the window is open, on this thread.
            unsafe {
                BeginDrawing();
                if trial.lists.need_clearing() {
                    rlClearColor(0, 0, 0, u8::MAX);
                    rlClearScreenBuffers();
                }
                painter.write_list(trial.lists.list());
                rlDrawRenderBatchActive();
                trial.handed_over();
                if presents {
                    EndDrawing();
                }
            }
        }
    }

    #[inline(always)]
    fn draw_texture(&self, item: &Item) {
        let [left, top, right, bottom] = self.pictures[usize::from(item.picture)];
        let ([x, y], [width, height], [r, g, b, a]) = (item.centre, item.size, item.color);
        let source = Rectangle {
            x: left.min(right),
            y: top.min(bottom),
            width: right - left,
            height: bottom - top,
        };
        let place = Rectangle {
            x,
            y,
            width,
            height,
        };
        let pivot = Vector2 {
            x: width / 2.0,
            y: height / 2.0,
        };
        let (degrees, tint) = (item.rotation.to_degrees(), Color { r, g, b, a });
        // SAFETY: the window is open, on this thread.
        unsafe { DrawTexturePro(self.atlas, source, place, pivot, degrees, tint) };
    }
}

impl<const WITH_RLGL: bool> ChunkWriter for Painter<WITH_RLGL> {
    fn set_opaque(&mut self, opaque: bool) {
        // SAFETY: the window is open, on this thread.
        unsafe {
            rlDrawRenderBatchActive();
            match opaque {
                true => rlDisableColorBlend(),
                false => rlEnableColorBlend(),
            }
        }
    }

    #[inline(always)]
    fn write(&mut self, slot: usize, item: &Item) {
        if !WITH_RLGL {
            return self.draw_texture(item);
        }
        let [red, green, blue, alpha] = item.color;
        // SAFETY: the window is open, on this thread.
        unsafe {
            if slot == 0 {
                rlSetTexture(self.atlas.id);
                rlBegin(RL_QUADS as i32);
            }
            rlColor4ub(red, green, blue, alpha);
            for [x, y, u, v] in corners(item, self.coordinates[usize::from(item.picture)]) {
                rlTexCoord2f(u, v);
                rlVertex2f(x, y);
            }
        }
    }

    fn finish_chunk(&mut self, _: usize) {
        if WITH_RLGL {
            // SAFETY: the window is open, on this thread.
            unsafe { rlEnd() };
        }
    }
}

fn main() {
    let trial = Trial::from_arguments();
    match trial.way.as_str() {
        "rlgl" => Painter::<true>::race(trial),
        _ => Painter::<false>::race(trial),
    }
}
