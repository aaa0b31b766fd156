//! One canvas and one target, used for frame after frame.

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use velodon::engine::gpu::{Gpu, Offscreen};
use velodon::engine::sprite::*;

use crate::drawing::*;
use crate::support::cases;

/// Pushes runs of dots, both short and long, over several layers.
fn scatter(canvas: &mut Canvas, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    canvas.begin(SIZE);
    for _ in 0..random.usize(1..5) {
        canvas.set_layer(Layer::at(random.i8(-1..=1)));
        let count = random.choice([3, 511, 512, 2000, 9000]).unwrap();
        let angle = random.choice([0.0, 0.5]).unwrap();
        let mut dot = || {
            let centre = vec2(random.f32(), random.f32()) * 56.0 + 4.0;
            let color = Color::hex(random.u32(..));
            Sprite::solid(Rect::around(centre, Vec2::splat(2.0)), color).rotation(angle)
        };
        canvas.swarm(|swarm| (0..count).for_each(|_| swarm.push(dot())));
    }
    canvas.backdrop(Sprite::solid(Rect::new(0.0, 0.0, 64.0, 9.0), Color::WHITE));
}

/// What a new canvas and a new target make of that seed.
fn scattered(seed: u64) -> RgbaImage {
    let mut canvas = canvas();
    scatter(&mut canvas, seed);
    picture(&canvas)
}

fn last_picture(target: &mut Offscreen) -> RgbaImage {
    let mut bgra = Vec::new();
    target.read_bgra(&mut bgra).unwrap();
    bgra.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
    RgbaImage::from_raw(SIZE.x, SIZE.y, bgra).unwrap()
}

fn fill_with_dots(canvas: &mut Canvas, [red, green, blue]: [u8; 3]) {
    canvas.begin(SIZE);
    for index in (0..8).flat_map(|_| 0..64 * 64_u16) {
        let place = Rect::new((index % 64).into(), (index / 64).into(), 1.0, 1.0);
        canvas.rect(place, Color::rgb(red, green, blue));
    }
}

#[test]
fn a_frame_that_is_being_drawn_is_not_changed_by_what_the_canvas_does_next() {
    let (mut canvas, mut target) = (canvas(), Offscreen::on(&GPU, SIZE).unwrap());
    for _ in 0..4 {
        fill_with_dots(&mut canvas, RED);
        target.draw(&canvas);
        fill_with_dots(&mut canvas, GREEN);
        fill_with_dots(&mut canvas, BLUE);
        assert_alike(&last_picture(&mut target), &filled(64, 64, RED), 0);

        target.draw(&canvas);
        canvas.fade_since(DrawList::default().mark(), 0.0);
        assert_alike(&last_picture(&mut target), &filled(64, 64, BLUE), 0);
        assert_alike(&target.picture(&canvas).unwrap(), &filled(64, 64, BLACK), 0);
    }
}

#[test]
fn a_canvas_keeps_its_frame_when_the_gpu_that_drew_it_is_gone() {
    let mut canvas = canvas();
    let mut target = Offscreen::on(&Gpu::headless().unwrap(), SIZE).unwrap();
    for colour in [RED, GREEN] {
        fill_with_dots(&mut canvas, colour);
        target.draw(&canvas);
    }
    drop(target);
    assert_alike(&picture(&canvas), &filled(64, 64, GREEN), 0);
    fill_with_dots(&mut canvas, BLUE);
    assert_alike(&picture(&canvas), &filled(64, 64, BLUE), 0);
}

#[test]
fn the_last_frame_does_not_show_where_a_backdrop_has_lost_its_texture() {
    let (mut canvas, mut target) = (canvas(), Offscreen::on(&GPU, SIZE).unwrap());
    let texture = canvas.textures.insert(Pixels::new(filled(2, 2, RED)));
    let backdrop = Sprite::fill(*texture, canvas.visible());
    canvas.backdrop(backdrop);
    assert_pixel(&target.picture(&canvas).unwrap(), 9, 9, RED);
    drop(texture);
    canvas.begin(SIZE);
    canvas.backdrop(backdrop);
    assert_pixel(&target.picture(&canvas).unwrap(), 9, 9, BLACK);
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn each_frame_looks_as_if_it_were_the_first(
        frames in prop::collection::vec((any::<u64>(), 0..2_usize, 0..2_usize), 8),
    ) {
        let mut canvases = [canvas(), canvas()];
        let mut targets = [(); 2].map(|()| Offscreen::on(&GPU, SIZE).unwrap());
        for (seed, canvas, target) in frames {
            scatter(&mut canvases[canvas], seed);
            prop_assert!(targets[target].picture(&canvases[canvas]).unwrap() == scattered(seed));
        }
    }
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn the_last_frame_never_shows_between_opaque_backdrops(
        seam in prop_oneof![Just(20.5_f32), 1.0_f32..63.0],
        gap in prop_oneof![Just(0.0_f32), 0.0_f32..0.02, -2.0_f32..2.0],
        is_upright: bool,
    ) {
        let (mut canvas, mut target) = (canvas(), Offscreen::on(&GPU, SIZE).unwrap());
        canvas.rect(Rect::new(0.0, 0.0, 64.0, 64.0), Color::rgb(255, 0, 0));
        target.draw(&canvas);
        canvas.begin(SIZE);
        let point = |across, along| if is_upright { vec2(across, along) } else { vec2(along, across) };
        for (from, to) in [(-5.0, seam - gap), (seam + gap, 70.0)] {
            let half = Rect { min: point(from, 0.0), max: point(to, 64.0) };
            canvas.backdrop(Sprite::solid(half, Color::rgb(0, 0, 255)));
        }
        prop_assert!(target.picture(&canvas).unwrap().pixels().all(|pixel| pixel[0] == 0));
    }

    /// A software adapter tints large sprites in another way than small ones.
    #[test]
    fn a_large_sprite_is_tinted_and_blended_as_its_colours_say(
        [behind, texel, tint] in any::<[[u8; 4]; 3]>(),
        is_solid: bool,
        is_faded: bool,
        is_additive: bool,
        is_cut: bool,
    ) {
        let with_alpha = |[red, green, blue, alpha]: [u8; 4], is_full| {
            [red, green, blue, if is_full { u8::MAX } else { alpha }]
        };
        let (behind, texel, tint) =
            (with_alpha(behind, true), with_alpha(texel, is_solid), with_alpha(tint, !is_faded));
        let mut canvas = Canvas::default();
        let image = canvas.atlas.insert(Bitmap::new(RgbaImage::from_pixel(4, 4, Rgba(texel))));
        canvas.begin(UVec2::splat(256));
        canvas.set_layer(if is_cut { Layer::BACKDROP } else { Layer::MAIN });
        canvas.rect(Rect::new(0.0, 0.0, 256.0, 256.0), Color(behind));
        let sprite = Sprite::fill(*image, canvas.visible()).tint(Color(tint));
        canvas.push(if is_additive { sprite.additive() } else { sprite });
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::rgb(0, 255, 0));

        let share = |level: u8| f32::from(level) / 255.0;
        let alpha = share(texel[3]) * share(tint[3]);
        let kept = if is_additive { 1.0 } else { 1.0 - alpha };
        let picture = picture(&canvas);
        for channel in 0..3 {
            let own = share(texel[channel]) * share(tint[channel]) * alpha;
            let expected = (own + share(behind[channel]) * kept).min(1.0) * 255.0;
            prop_assert!((f32::from(picture[(128, 128)][channel]) - expected).abs() <= 3.0);
        }
        assert_pixel(&picture, 1, 1, GREEN);
    }
}
