//! The race in SDL 3's renderer. A way is a render driver and a call, such as `opengl geometry`
//! for `SDL_RenderGeometryRaw`, or `vulkan texture` for `SDL_RenderTexture`.

use std::ffi::{CStr, CString};
use std::ptr::null;

use sdl3_sys::everything::*;
use velodon_peers::corners::{CHUNK, ChunkWriter, corners, indices};
use velodon_peers::recording::{Item, Recording, SIZE};
use velodon_peers::trial::Trial;

struct Painter<const AS_GEOMETRY: bool> {
    renderer: *mut SDL_Renderer,
    atlas: *mut SDL_Texture,
    pictures: Vec<[f32; 4]>,
    coordinates: Vec<[f32; 4]>,
    /// The atlas's present tint.
    tint: [u8; 4],
    /// Each vertex's position and texture coordinates, and its colour.
    vertices: Box<[[[[f32; 4]; 2]; 4]; CHUNK]>,
    indices: Vec<u16>,
}

impl<const AS_GEOMETRY: bool> Painter<AS_GEOMETRY> {
    fn new(recording: &Recording, driver: &str) -> Self {
        let driver = CString::new(driver).expect("a driver's name");
        let [width, height] = recording.atlas_size.map(|side| side as i32);
        // The format that SDL's drivers list first, and the one that Mesa draws fastest.
        let (format, mut bgra) = (SDL_PIXELFORMAT_BGRA32, recording.atlas.clone());
        bgra.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        // SAFETY: each call gets what the earlier ones made, and SDL checks for null.
        let (renderer, atlas) = unsafe {
            SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, c"1".as_ptr());
            SDL_Init(SDL_INIT_VIDEO);
            let (title, flags) = (c"SDL".as_ptr(), SDL_WINDOW_BORDERLESS);
            let window = SDL_CreateWindow(title, SIZE[0] as i32, SIZE[1] as i32, flags);
            let renderer = SDL_CreateRenderer(window, driver.as_ptr());
            let clamp = SDL_TEXTURE_ADDRESS_CLAMP;
            SDL_SetRenderTextureAddressMode(renderer, clamp, clamp);
            SDL_SetRenderDrawColor(renderer, 0, 0, 0, u8::MAX);
            let access = SDL_TEXTUREACCESS_STATIC;
            let atlas = SDL_CreateTexture(renderer, format, access, width, height);
            let is_ready = SDL_UpdateTexture(atlas, null(), bgra.as_ptr().cast(), width * 4);
            assert!(is_ready, "{:?}", CStr::from_ptr(SDL_GetError()));
            (renderer, atlas)
        };
        Self {
            renderer,
            atlas,
            pictures: recording.pictures.clone(),
            coordinates: recording.texture_coordinates(),
            tint: [u8::MAX; 4],
            vertices: Box::new([Default::default(); CHUNK]),
            indices: indices(),
        }
    }

    fn race(mut trial: Trial, driver: &str) {
        let mut painter = Self::new(&trial.lists.recording, driver);
        let presents = trial.prepare_opengl();
        loop {
            trial.begin_frame();
            // SAFETY: the renderer is open, on this thread.
            unsafe {
                if trial.lists.need_clearing() {
                    SDL_RenderClear(painter.renderer);
                }
                painter.write_list(trial.lists.list());
                SDL_FlushRenderer(painter.renderer);
                trial.handed_over();
                if presents {
                    SDL_RenderPresent(painter.renderer);
                    SDL_PumpEvents();
                }
            }
        }
    }

    #[inline(always)]
    fn render_texture(&mut self, item: &Item) {
        let [left, top, right, bottom] = self.pictures[usize::from(item.picture)];
        let rect = |x, y, w, h| SDL_FRect { x, y, w, h };
        let (across, down) = ((right - left).abs(), (bottom - top).abs());
        let source = rect(left.min(right), top.min(bottom), across, down);
        let ([x, y], [width, height]) = (item.centre, item.size);
        let place = rect(x - width / 2.0, y - height / 2.0, width, height);
        let flip = SDL_FlipMode(i32::from(right < left) | i32::from(bottom < top) << 1);
        let (renderer, atlas, degrees) = (self.renderer, self.atlas, item.rotation.to_degrees());
        // SAFETY: the renderer is open, on this thread.
        unsafe {
            if std::mem::replace(&mut self.tint, item.color) != item.color {
                let [red, green, blue, alpha] = item.color;
                SDL_SetTextureColorMod(atlas, red, green, blue);
                SDL_SetTextureAlphaMod(atlas, alpha);
            }
            if degrees == 0.0 && flip == SDL_FLIP_NONE {
                SDL_RenderTexture(renderer, atlas, &source, &place);
            } else {
                let degrees = degrees.into();
                SDL_RenderTextureRotated(renderer, atlas, &source, &place, degrees, null(), flip);
            }
        }
    }
}

impl<const AS_GEOMETRY: bool> ChunkWriter for Painter<AS_GEOMETRY> {
    fn set_opaque(&mut self, opaque: bool) {
        let mode = match opaque {
            true => SDL_BLENDMODE_NONE,
            false => SDL_BLENDMODE_BLEND_PREMULTIPLIED,
        };
        // SAFETY: the renderer is open, on this thread.
        unsafe { SDL_SetTextureBlendMode(self.atlas, mode) };
    }

    #[inline(always)]
    fn write(&mut self, slot: usize, item: &Item) {
        if !AS_GEOMETRY {
            return self.render_texture(item);
        }
        let color = item.color.map(|level| f32::from(level) * (1.0 / 255.0));
        let corners = corners(item, self.coordinates[usize::from(item.picture)]);
        self.vertices[slot] = corners.map(|corner| [corner, color]);
    }

    fn finish_chunk(&mut self, count: usize) {
        if !AS_GEOMETRY {
            return;
        }
        let (first, count) = (self.vertices.as_ptr().cast::<f32>(), count as i32);
        let stride = size_of::<[[f32; 4]; 2]>() as i32;
        // SAFETY: the chunk has `count` quads, and the pointers are to its first vertex's fields.
        unsafe {
            SDL_RenderGeometryRaw(
                self.renderer,
                self.atlas,
                first,
                stride,
                first.add(4).cast(),
                stride,
                first.add(2),
                stride,
                count * 4,
                self.indices.as_ptr().cast(),
                count * 6,
                size_of::<u16>() as i32,
            )
        };
    }
}

fn main() {
    let trial = Trial::from_arguments();
    let way = trial.way.clone();
    match way.split_once(' ').expect("a driver and a call") {
        (driver, "geometry") => Painter::<true>::race(trial, driver),
        (driver, _) => Painter::<false>::race(trial, driver),
    }
}
