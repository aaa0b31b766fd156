use std::f32::consts::{FRAC_PI_2, TAU};

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use velodon::engine::gpu::{GpuError, Offscreen};
use velodon::engine::sprite::*;

use crate::drawing::*;
use crate::support::cases;

/// 32 pixels square: red at the top left, green at the top right, and transparent below.
fn flag(canvas: &mut Canvas) -> OwnedImage {
    canvas
        .atlas
        .insert(Bitmap::new(RgbaImage::from_fn(32, 32, |x, y| {
            match (x < 16, y < 16) {
                (true, true) => Rgba([255, 0, 0, 255]),
                (false, true) => Rgba([0, 255, 0, 255]),
                _ => Rgba([255, 255, 255, 0]),
            }
        })))
}

/// The colours of the four quarters, in reading order, of the flag as `place` changes it.
fn quarters(place: impl Fn(Sprite) -> Sprite) -> [[u8; 3]; 4] {
    let mut canvas = canvas();
    let flag = flag(&mut canvas);
    canvas.push(place(Sprite::new(*flag, vec2(32.0, 32.0))));
    let picture = picture(&canvas);
    let rounded =
        |x, y| std::array::from_fn(|channel| picture.get_pixel(x, y)[channel] / 128 * 255);
    [(24, 24), (40, 24), (24, 40), (40, 40)].map(|(x, y)| rounded(x, y))
}

#[test]
fn a_trimmed_image_flips_and_turns_about_its_whole_rectangle() {
    assert_eq!(quarters(|sprite| sprite), [RED, GREEN, BLACK, BLACK]);
    assert_eq!(quarters(Sprite::flip_x), [GREEN, RED, BLACK, BLACK]);
    assert_eq!(quarters(Sprite::flip_y), [BLACK, BLACK, RED, GREEN]);
    assert_eq!(
        quarters(|sprite| sprite.rotation(FRAC_PI_2)),
        [BLACK, RED, BLACK, GREEN]
    );
    assert_eq!(
        quarters(|sprite| sprite.rotation(-FRAC_PI_2)),
        [GREEN, BLACK, RED, BLACK]
    );
    assert_eq!(
        quarters(|sprite| sprite.origin(origin::TOP_LEFT)),
        [BLACK, BLACK, BLACK, RED]
    );
}

#[test]
fn alpha_and_additive_sprites_blend_in_gamma_space_in_one_call() {
    let mut canvas = canvas();
    canvas.rect(Rect::new(0.0, 0.0, 64.0, 64.0), Color::rgb(0, 0, 200));
    let red = |x| Sprite::solid(Rect::new(x, 0.0, 32.0, 32.0), Color::rgb(255, 0, 0)).alpha(0.5);
    canvas.push(red(0.0));
    canvas.push(red(32.0).additive());
    assert_eq!(canvas.batches().count(), 1);
    let picture = picture(&canvas);
    assert_pixel(&picture, 16, 16, [128, 0, 100]);
    assert_pixel(&picture, 48, 16, [128, 0, 200]);
}

#[test]
fn clipping_cuts_upright_sprites_for_free_and_rotated_ones_with_a_scissor() {
    for (rotation, calls) in [(0.0, 1), (1e-3, 2)] {
        let mut canvas = canvas();
        let flag = flag(&mut canvas);
        let unclipped = canvas.space();
        canvas.clip(Rect::new(24.0, 0.0, 40.0, 64.0));
        canvas.push(Sprite::new(*flag, vec2(32.0, 32.0)).rotation(rotation));
        canvas.set_space(unclipped);
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::rgb(0, 0, 255));
        assert_eq!(canvas.batches().count(), calls);
        let picture = picture(&canvas);
        for (x, y, colour) in [
            (23, 24, BLACK),
            (24, 24, RED),
            (30, 24, RED),
            (33, 24, GREEN),
            (1, 1, BLUE),
        ] {
            assert_pixel(&picture, x, y, colour);
        }
    }
}

#[test]
fn sprites_that_cannot_be_seen_are_not_sent() {
    let mut canvas = canvas();
    let square = |x| Sprite::solid(Rect::new(x, 0.0, 8.0, 8.0), Color::WHITE);
    for sprite in [
        square(-9.0),
        square(64.0),
        square(f32::NAN),
        square(f32::INFINITY),
        square(0.0).alpha(0.0),
        square(0.0).scale(0.0),
    ] {
        canvas.push(sprite);
    }
    canvas.push(Sprite::new(Image::BLANK, Vec2::ONE).size(Vec2::ONE));
    assert!(canvas.is_empty());
    assert_pixel(&picture(&canvas), 1, 1, BLACK);
}

#[test]
fn images_added_between_frames_draw_as_the_atlas_grows_to_many_pages() {
    let mut canvas = Canvas {
        atlas: Atlas::with_page_size(Atlas::MIN_PAGE_SIZE),
        ..Canvas::default()
    };
    let mut target = Offscreen::on(&GPU, SIZE).unwrap();
    let mut images = Vec::new();
    // The last is larger than a page.
    for (shade, side) in [(40, 20), (80, 100), (120, 200), (160, 200), (200, 900)] {
        let bitmap = Bitmap::new(RgbaImage::from_pixel(side, side, Rgba([shade, 0, 9, 255])));
        images.push((shade, canvas.atlas.insert(bitmap)));
        assert_eq!(images.last().unwrap().1.size, Vec2::splat(side as f32));
        canvas.begin(SIZE);
        for (slot, (_, image)) in images.iter().enumerate() {
            canvas.push(Sprite::fill(
                **image,
                Rect::new(slot as f32 * 8.0, 0.0, 8.0, 8.0),
            ));
        }
        let picture = target.picture(&canvas).unwrap();
        for (slot, (shade, _)) in (0..).zip(&images) {
            assert_pixel(&picture, slot * 8 + 4, 4, [*shade, 0, 9]);
        }
    }
    assert!(canvas.atlas.page_count() > 2);
    assert_eq!(
        target.draw(&canvas).uploaded_bytes,
        5 * 32,
        "only the instances are sent again"
    );
}

#[test]
fn a_large_swarm_draws_what_pushing_draws() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut spot = || {
        (
            vec2(random.f32(), random.f32()) * 80.0 - 8.0,
            Color::hex(random.u32(..)),
        )
    };
    let spots: Vec<_> = (0..140_000).map(|_| spot()).collect();
    let sprite = |&(centre, color): &(Vec2, Color)| {
        Sprite::solid(Rect::around(centre.round(), Vec2::splat(2.0)), color)
    };
    let (mut pushed, mut filled) = (canvas(), canvas());
    pushed.clip(Rect::new(8.0, 8.0, 40.0, 40.0));
    filled.set_space(pushed.space());
    spots.iter().for_each(|spot| pushed.push(sprite(spot)));
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(4)
        .build()
        .unwrap();
    filled.swarm(|swarm| spots.iter().for_each(|spot| swarm.push(sprite(spot))));
    assert!(picture(&pushed) == pool.install(|| picture(&filled)));
}

#[test]
fn many_turned_sprites_look_the_same_in_one_batch_as_in_many() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut canvas = canvas();
    let flag = flag(&mut canvas);
    let mut target = Offscreen::on(&GPU, SIZE).unwrap();
    let unseen = Sprite::solid(Rect::new(-9.0, 0.0, 1.0, 1.0), Color::WHITE);
    let ends_a_batch = KeptSprites::from_iter([unseen]);
    for count in [169, 170, 171, 340, 1000] {
        let sprites = Vec::from_iter((0..count).map(|index| {
            let sprite = Sprite::new(*flag, vec2(random.f32(), random.f32()) * 64.0)
                .scale(0.1 + 0.2 * random.f32())
                .rotation(0.1 + random.f32())
                .tint(Color::hex(random.u32(..)).alpha(0.8));
            [sprite, sprite.flip_x(), sprite.additive()][index % 3]
        }));
        let [whole, parts] = [count, 100].map(|each| {
            canvas.begin(SIZE);
            canvas.push(Sprite::solid(Rect::new(0.0, 0.0, 9.0, 9.0), Color::WHITE));
            for part in sprites.chunks(each) {
                canvas.push_kept(&ends_a_batch);
                canvas.swarm(|swarm| part.iter().for_each(|&sprite| swarm.push(sprite)));
            }
            assert_eq!(canvas.batches().count(), 1 + 2 * count.div_ceil(each));
            target.picture(&canvas).unwrap()
        });
        let levels = whole.iter().zip(parts.iter());
        let worst = levels.map(|(one, other)| one.abs_diff(*other)).max();
        assert!(worst <= Some(4), "{count} sprites differ by {worst:?}");
    }
}

#[test]
fn a_swarm_keeps_its_order_as_the_list_grows_and_the_texture_changes() {
    let (mut pushed, mut filled) = (canvas(), canvas());
    let pixels = || Pixels::new(RgbaImage::from_pixel(2, 2, Rgba([255; 4])));
    let textures = [&mut pushed, &mut filled].map(|canvas| canvas.textures.insert(pixels()));
    let sprite = |texture: &Texture, index: u16| {
        let image = [Image::WHITE, **texture][usize::from(index / 700 % 2)];
        let place = vec2(f32::from(index % 50) + 4.0, 9.0);
        let alpha = f32::from(!index.is_multiple_of(9));
        Sprite::new(image, place).size(Vec2::ONE).alpha(alpha)
    };
    for start in [0, 10_000] {
        let indices = start..start + 10_000;
        (indices.clone()).for_each(|index| pushed.push(sprite(&textures[0], index)));
        filled.swarm(|swarm| indices.for_each(|index| swarm.push(sprite(&textures[1], index))));
    }
    assert!(pushed.instances().eq(filled.instances()));
    assert!(pushed.batches().eq(filled.batches()));
}

#[test]
fn kept_sprites_are_drawn_in_their_turn_and_sent_only_once() {
    let bar = |left: f32, color| Sprite::solid(Rect::new(left, 0.0, 16.0, 8.0), Color::hex(color));
    let bars = [0xff_0000, 0x00_ff00, 0x00_00ff, 0xff_ffff];
    let bars = [0, 1, 2, 3].map(|index| bar(8.0 * index as f32, bars[index]));
    let kept = KeptSprites::from_iter([bars[1], bars[2]]);
    let (mut pushed, mut mixed) = (canvas(), canvas());
    pushed.clip(Rect::new(0.0, 0.0, 64.0, 4.0));
    mixed.set_space(pushed.space());
    bars.into_iter().for_each(|bar| pushed.push(bar));
    mixed.push(bars[0]);
    mixed.push_kept(&kept);
    mixed.push(bars[3]);
    assert_eq!((mixed.len(), mixed.instances().count()), (4, 4));
    let mut target = Offscreen::on(&GPU, SIZE).unwrap();
    assert!(target.picture(&mixed).unwrap() == picture(&pushed));
    assert_eq!(target.draw(&mixed).uploaded_bytes, 2 * 32);

    // A new list in the place of a dropped one is not taken for it.
    drop(kept);
    mixed.begin(SIZE);
    mixed.push_kept(&KeptSprites::from_iter([bars[0], bars[3]]));
    assert_pixel(&target.picture(&mixed).unwrap(), 4, 4, RED);
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_sprite_turns_about_its_origin_and_is_culled_only_when_out_of_sight(
        position in [-100.0_f32..164.0, -100.0_f32..164.0],
        size in [1.0_f32..90.0, 1.0_f32..90.0],
        origin in [-1.0_f32..2.0, -1.0_f32..2.0],
        angle in prop_oneof![Just(0.0), -7.0_f32..7.0, -5000.0_f32..5000.0],
    ) {
        let [position, size, origin] = [position, size, origin].map(Vec2::from);
        let sprite = Sprite::new(Image::WHITE, position).size(size).origin(origin).rotation(angle);
        let point = |share: Vec2| position + Vec2::from_angle(angle).rotate((share - origin) * size);
        let mut canvas = canvas();
        canvas.swarm(|swarm| swarm.push(sprite));
        let shows = |index: u16| {
            let share = vec2((index % 9).into(), (index / 9).into()) / 8.0;
            canvas.visible().inset(0.1).contains(point(share))
        };
        prop_assert!(canvas.len() == 1 || !(0..81).any(shows));
        if let Some(instance) = canvas.instances().next() {
            prop_assert!(instance.rect.centre().distance(point(Vec2::splat(0.5))) < 0.02);
            prop_assert!(instance.rect.size().abs_diff_eq(size, 1e-3));
            let turn = Vec2::from_angle(f32::from(instance.rotation) / 65_536.0 * TAU);
            prop_assert!(turn.distance(Vec2::from_angle(angle)) < 1e-4);
            prop_assert!(!instance.bounds().inset(-0.01).intersection(canvas.visible()).is_empty());
        }
    }
}

#[test]
fn a_sprite_with_a_position_or_size_that_is_no_number_is_left_out() {
    let mut canvas = canvas();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for angle in [0.0, 1.0] {
            let sprite = |position| Sprite::new(Image::WHITE, position).rotation(angle);
            let misplaced = sprite(vec2(bad, 9.0));
            let shapeless = sprite(Vec2::ONE).size(vec2(9.0, bad * 0.0));
            for sprite in [misplaced, shapeless] {
                canvas.push(sprite);
                canvas.swarm(|swarm| swarm.push(sprite));
            }
        }
    }
    assert!(canvas.is_empty());
}

#[test]
fn a_target_of_no_size_or_too_great_a_size_is_refused() {
    for size in [uvec2(0, 10), uvec2(10, 1 << 20)] {
        assert!(matches!(
            Offscreen::on(&GPU, size),
            Err(GpuError::Size { .. })
        ));
    }
}

proptest! {
    #![proptest_config(cases(24))]

    /// A software adapter draws the two in different ways.
    #[test]
    fn sprites_look_the_same_from_one_atlas_page_as_from_many(seed: u64) {
        let [one, many] = [0, 2].map(|fillers| {
            let mut canvas = Canvas { atlas: Atlas::with_page_size(Atlas::MIN_PAGE_SIZE), ..canvas() };
            let filler = Bitmap::new(RgbaImage::from_pixel(250, 250, Rgba([255; 4])));
            let _fillers = canvas.atlas.insert_all(vec![filler; fillers]);
            assert_eq!(canvas.atlas.page_count() > 1, fillers > 0);
            let ramp = |x, y| Rgba([x * 8, y * 8, 255 - x * 4, 131 + y * 4].map(|level: u32| level as u8));
            let image = canvas.atlas.insert(Bitmap::new(RgbaImage::from_fn(32, 32, ramp)));
            let mut random = fastrand::Rng::with_seed(seed);
            for _ in 0..3 {
                let sprite = Sprite::new(*image, vec2(random.f32(), random.f32()) * 64.0)
                    .scale(0.5 + 2.0 * random.f32())
                    .rotation(FRAC_PI_2 * f32::from(random.u8(..4)))
                    .tint(Color::hex(random.u32(..)))
                    .alpha(0.3 + random.f32());
                canvas.push([sprite, sprite.flip_x(), sprite.flip_y(), sprite.additive()][random.usize(..4)]);
            }
            picture(&canvas)
        });
        let worst = one.iter().zip(many.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        prop_assert!(worst <= Some(5), "{worst:?}");
    }

    #[test]
    fn a_backdrop_looks_like_its_layers_drawn_in_full_and_fills_no_pixel_twice(
        layers in prop::collection::vec(([-8..56_i8, -8..56, 1..64, 1..64], any::<u32>(), any::<bool>()), 1..8),
    ) {
        let (mut plain, mut cut) = (canvas(), canvas());
        for (place, colour, opaque) in layers {
            let [x, y, width, height] = place.map(f32::from);
            let layer = Sprite::solid(Rect::new(x, y, width, height), Color::hex(colour).alpha(if opaque { 1.0 } else { 0.5 }));
            plain.push(layer);
            cut.backdrop(layer);
        }
        let opaque_count = cut.batches().find(|batch| batch.style.opaque).map_or(0, |batch| batch.instances.len());
        let opaque: Vec<_> = cut.instances().take(opaque_count).collect();
        for (index, piece) in opaque.iter().enumerate() {
            prop_assert!(opaque[..index].iter().all(|other| other.rect.intersection(piece.rect).is_empty()));
        }
        prop_assert!(cut.batches().count() <= 2);
        let (plain, cut) = (picture(&plain), picture(&cut));
        prop_assert!(plain.iter().zip(cut.iter()).all(|(a, b)| a.abs_diff(*b) <= 3));
    }
}
