//! How a board looks.

use std::sync::{Arc, LazyLock};

use glam::{DVec2, UVec2, Vec2, uvec2, vec2};
use image::{Rgba, RgbaImage};
use velodon::bundled;
use velodon::engine::files::Source;
use velodon::engine::gpu::{Gpu, Offscreen};
use velodon::engine::skin::load::{Installed, Request};
use velodon::engine::skin::{Element, Kind, Need};
use velodon::engine::sprite::{Canvas, Instance, Rect};
use velodon::maze::level::{Disc, Level, Wall, World, generate};
use velodon::maze::physics::{Board, BoardState, EventKind, SINK_TICKS, Tilt};
use velodon::maze::rules::{Game, GameState, Recording, Status};
use velodon::maze::view::elements::{TABLES, large};
use velodon::maze::view::{BoardView, Camera, Follower, Scenery};

use crate::allocations::allocations_of;
use crate::kit::*;

const SIZE: UVec2 = uvec2(600, 400);
const WHOLE: Rect = Rect::new(0.0, 0.0, 600.0, 400.0);
const EVERY_PIECE: &str = "size 5 3.5
start 0.5 0.5
goal 4.5 3
gem 2 0.5
hole 3 0.5
post 4 0.5
bumper 4.5 1.2
switch 1.2 0.5 red for 2
door 0 1.5 1 1.5 red
turner 1.5 2 2.5 2
ice 0 2 1 3.5
sand 3 2 0.5
fan 2 3.1 3.5 3.1
magnet 3.5 1.2 0.8
portal 0.5 3 4.5 2.2
";

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

struct Stage {
    canvas: Canvas,
    art: Installed,
    target: Option<Offscreen>,
}

impl Stage {
    fn new() -> Self {
        Self::skinned(&[])
    }

    /// With a skin whose images are each of one colour.
    fn skinned(images: &[(&str, [u8; 4])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for &(name, color) in images {
            let path = folder.path().join(format!("{name}.png"));
            let image = RgbaImage::from_pixel(32, 32, Rgba(color));
            image.save(path).unwrap();
        }
        let request = Request {
            skin: (!images.is_empty()).then(|| Source::open(folder.path()).unwrap()),
            ..Request::default()
        };
        let (mut canvas, prepared) = (
            Canvas::default(),
            bundled::skin_loader(TABLES).load(&request),
        );
        Self {
            art: Installed::new(&prepared, &mut canvas.atlas),
            canvas,
            target: None,
        }
    }

    fn draw(&mut self, view: &BoardView, area: Rect) -> Camera {
        self.canvas.begin(SIZE);
        view.draw(&mut self.canvas, &self.art.skin, area)
    }

    fn show(&mut self, board: &Board) -> Camera {
        let scenery = Scenery::new(board.level().clone());
        self.draw(&still(&scenery, board.state()), WHOLE)
    }

    /// `level` with no ball.
    fn picture_of(&mut self, level: Level) -> (RgbaImage, Camera) {
        let camera = self.show(&Board::new(level.into()));
        (self.picture(), camera)
    }

    fn picture(&mut self) -> RgbaImage {
        let target = (self.target).get_or_insert_with(|| Offscreen::on(&GPU, SIZE).unwrap());
        target.picture(&self.canvas).unwrap()
    }

    fn sprites(&self, element: &Element) -> Vec<Instance> {
        let frames = self.art.skin.frames(element);
        let shows = |instance: &&Instance| frames.iter().any(|image| image.is_shown_by(instance));
        self.canvas.instances().filter(shows).copied().collect()
    }
}

fn still<'a>(scenery: &'a Scenery, state: &'a BoardState) -> BoardView<'a> {
    BoardView::new(scenery, state, state, 1.0)
}

fn color(picture: &RgbaImage, at: Vec2) -> [u8; 4] {
    picture.get_pixel(at.x as u32, at.y as u32).0
}

fn brightness(picture: &RgbaImage, at: Vec2) -> u32 {
    color(picture, at)[..3]
        .iter()
        .map(|&level| u32::from(level))
        .sum()
}

/// The pixels that clearly differ.
fn changes(a: &RgbaImage, b: &RgbaImage) -> Vec<Vec2> {
    (a.enumerate_pixels().zip(b.pixels()))
        .filter(|((_, _, a), b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24))
        .map(|((x, y, _), _)| uvec2(x, y).as_vec2())
        .collect()
}

#[test]
fn the_default_skin_has_all_that_the_maze_needs() {
    let Installed { skin, sounds } = Stage::new().art;
    let elements = TABLES.iter().flat_map(|table| table.elements);
    for element in elements.filter(|element| element.need != Need::Optional) {
        let is_there = match element.kind {
            Kind::Sound => sounds.get(element).is_some(),
            _ => !skin.image(element).is_blank() && !skin.stood_in(element),
        };
        assert!(is_there, "the default skin lacks {}", element.name);
    }
}

#[test]
fn a_board_fills_any_rectangle_and_stays_inside_it_at_any_lean() {
    let (mut stage, black) = (Stage::new(), RgbaImage::new(SIZE.x, SIZE.y));
    let scenery = Scenery::new(generate(1, 2).into());
    for (area, lean) in [
        (WHOLE.inset(30.0), vec2(0.42, -0.42)),
        (WHOLE.inset(30.0), vec2(0.0, 0.6)),
        (Rect::new(50.0, 20.0, 90.0, 300.0), vec2(-0.6, 0.0)),
        (Rect::new(100.0, 200.0, 400.0, 60.0), vec2(-1.0, 1.0)),
    ] {
        let state = BoardState {
            lean,
            ..BoardState::default()
        };
        stage.draw(&still(&scenery, &state), area);
        let drawn = changes(&stage.picture(), &black);
        assert!(drawn.iter().all(|&at| area.inset(-2.0).contains(at)));
        let [min, max] = [Vec2::min, Vec2::max].map(|pick| drawn.iter().copied().reduce(pick));
        assert!(((max.unwrap() - min.unwrap()) / area.size()).max_element() > 0.8);
    }
}

#[test]
fn more_walls_take_no_more_draw_calls() {
    let mut stage = Stage::new();
    let [small, large] = [8, 14].map(|depth| {
        stage.show(&started(generate(1, depth)));
        stage.canvas.batches().count()
    });
    assert!(small == large && large < 16, "{small} {large}");
}

#[test]
fn a_place_on_the_screen_leads_back_to_its_point_of_the_floor() {
    let (level, mut random) = (open_floor(90.0), fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let point = DVec2::new(random.f64(), random.f64()) * level.size;
        let lean = vec2(random.f32(), random.f32()) - 0.5;
        let flat = Camera::flat(point / 2.0, 7.0, WHOLE);
        for camera in [Camera::new(&level, WHOLE, lean), flat] {
            assert!(camera.unproject(camera.project(point)).distance(point) < 0.01);
        }
        let expected = WHOLE.centre() + 3.5 * point.as_vec2();
        assert!(flat.project(point).distance(expected) < 0.01);
    }
}

#[test]
fn the_flat_view_shows_a_wall_exactly_where_it_stands() {
    let mut stage = Stage::skinned(&[("maze-wall-top", [0, 0, 255, 255])]);
    let mut level = open_floor(30.0);
    (level.walls).push(Wall::block(DVec2::splat(4.0), DVec2::splat(8.0)));
    let (camera, state) = (Camera::flat_whole(&level, WHOLE), BoardState::default());
    stage.canvas.begin(SIZE);
    still(&Scenery::new(level.into()), &state).draw_from(
        &mut stage.canvas,
        &stage.art.skin,
        &camera,
    );
    let picture = stage.picture();
    let is_wall = |along: &f64| {
        let [red, _, blue, _] = color(&picture, camera.project(DVec2::splat(*along)));
        blue > red
    };
    let on_it: Vec<_> = [3.8, 4.3, 7.7, 8.2].into_iter().filter(is_wall).collect();
    assert_eq!(on_it, [4.3, 7.7]);
}

#[test]
fn the_lowered_side_of_a_leaning_board_is_farther_away() {
    let level = open_floor(30.0);
    let side = |lean: Vec2, x: f64| {
        let [top, bottom] = [0.0, 30.0].map(|y| DVec2::new(x, y));
        let camera = Camera::new(&level, WHOLE, lean);
        camera.project(top).distance(camera.project(bottom))
    };
    assert!(side(vec2(0.6, 0.0), 30.0) < 0.97 * side(vec2(0.6, 0.0), 0.0));
    assert!((side(Vec2::ZERO, 30.0) - side(Vec2::ZERO, 0.0)).abs() < 0.01);
}

#[test]
fn walls_that_touch_or_overlap_look_like_one() {
    let mut stage = Stage::new();
    let mut picture = |spans: &[(f64, f64)]| {
        let mut level = open_floor(20.0);
        let block = |&(from, to)| Wall::block(DVec2::new(from, 9.0), DVec2::new(to, 11.0));
        level.walls.extend(spans.iter().map(block));
        stage.picture_of(level).0
    };
    let whole = picture(&[(4.0, 16.0)]);
    let pieces = picture(&[(4.0, 8.0), (8.0, 13.0), (11.0, 16.0), (5.0, 6.0)]);
    assert!(changes(&whole, &pieces).len() < 10);
    assert!(changes(&whole, &picture(&[(4.0, 8.0), (8.5, 16.0)])).len() > 100);
}

#[test]
fn a_row_of_holes_is_a_trench_with_straight_sides() {
    let mut level = open_floor(14.0);
    let hole = |step| Disc::new(DVec2::new(4.0 + 1.25 * f64::from(step), 7.0), 1.4);
    level.holes = (0..5).map(hole).collect();
    let (picture, camera) = Stage::new().picture_of(level);
    let at = |x, y| brightness(&picture, camera.project(DVec2::new(x, y)));
    // Halfway between two holes, their circles end 1.25 from the middle.
    assert!(at(5.875, 8.32) < 60 && at(5.875, 8.7) > 300);
    assert!(at(5.875, 5.75) > 2 * at(5.875, 7.0), "its far wall shows");
}

#[test]
fn a_walls_shadow_moves_with_the_lean_unless_motion_is_reduced() {
    let (mut stage, mut level) = (Stage::new(), open_floor(20.0));
    (level.walls).push(Wall::block(DVec2::new(9.0, 4.0), DVec2::new(10.0, 16.0)));
    level.goals.push(Disc::new(DVec2::splat(4.0), 1.5));
    let scenery = Scenery::new(level.into());
    let mut look = |lean: f32, tick, is_calm| {
        let state = BoardState {
            lean: vec2(lean, 0.0),
            tick,
            ..BoardState::default()
        };
        let view = BoardView {
            is_calm,
            ..still(&scenery, &state)
        };
        let (camera, picture) = (stage.draw(&view, WHOLE), stage.picture());
        let at = |x| brightness(&picture, camera.project(DVec2::new(x, 10.0))) as f32;
        (at(10.7) / at(12.5), picture.clone())
    };
    assert!(look(0.6, 0, false).0 < 0.85 * look(-0.6, 0, false).0);
    assert!(look(0.6, 0, true).1 == look(-0.6, 100, true).1);
}

#[test]
fn each_world_looks_unlike_the_others_and_shows_every_piece() {
    let (mut stage, full) = (Stage::new(), level(EVERY_PIECE));
    let pictures = World::ALL.map(|world| {
        let level = Level {
            world,
            ..full.clone()
        };
        stage.picture_of(level).0
    });
    for (index, picture) in pictures.iter().enumerate() {
        let is_unlike = |other| changes(picture, other).len() > 40_000;
        assert!(pictures[..index].iter().all(is_unlike));
    }
    for line in EVERY_PIECE.lines().skip(3) {
        let without = stage.picture_of(level(&EVERY_PIECE.replace(line, ""))).0;
        assert!(changes(&pictures[0], &without).len() > 200, "{line}");
    }
}

#[test]
fn a_magnet_or_a_fan_never_hides_a_hole() {
    let mut stage = Stage::new();
    let mut depths = |lines: &str| {
        let text = format!("size 3 3\nstart 0.5 0.5\ngoal 2.5 2.5\nhole 1.5 1.5\n{lines}");
        let (picture, camera) = stage.picture_of(level(&text));
        [-0.8, 0.0, 0.8].map(|x| color(&picture, camera.project(DVec2::new(7.5 + x, 8.0))))
    };
    let bare = depths("");
    assert_eq!(depths("magnet 1.5 1.5"), bare);
    assert_eq!(depths("fan 1.3 1.5 3 1.5 width 0.5"), bare);
}

#[test]
fn the_floor_shows_how_far_a_force_reaches_and_nothing_shows_off_the_board() {
    let mut stage = Stage::new();
    let mut picture = |lines: &str| {
        stage.picture_of(level(&format!(
            "size 4 3\nstart 0.5 0.5\ngoal 3.5 0.5\n{lines}"
        )))
    };
    let (bare, camera) = picture("");
    let resting = "fan 0 2 3 2 gust 1 1 phase 0.5";
    for (lines, within) in [(resting, [14.0, 8.5]), ("magnet 0.5 2.5 2", [9.0, 9.8])] {
        let marked = picture(lines).0;
        let differs = |at: [f64; 2]| {
            let at = camera.project(at.into());
            color(&marked, at) != color(&bare, at)
        };
        assert!(differs(within), "{lines}");
        assert!(!differs([17.0, 10.0]) && !differs([-3.0, 12.0]), "{lines}");
    }
}

#[test]
fn the_portals_of_a_campaign_level_have_a_colour_for_each_pair() {
    let mut stage = Stage::new();
    let text = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/maps/maze/46-shell-game.maze"
    ));
    let level = read(text.unwrap()).unwrap().remove(0).level;
    let pairs = level.portals.len();
    stage.show(&Board::new(level.into()));
    let rims = stage.sprites(velodon::maze::view::elements::small::PORTAL);
    let mut colours: Vec<_> = rims.iter().map(|rim| rim.color.0).collect();
    colours.sort_unstable();
    colours.dedup();
    assert_eq!(colours.len(), pairs);
}

#[test]
fn a_skins_floor_walls_and_holes_replace_those_of_every_world() {
    let mut stage = Stage::skinned(&[
        ("maze-floor", [0, 255, 0, 255]),
        ("maze-wall-top", [0, 0, 255, 255]),
        ("maze-wall-side", [255, 0, 0, 255]),
        ("maze-hole", [255, 255, 0, 255]),
    ]);
    for world in [World::Workshop, World::Foundry] {
        let mut level = open_floor(20.0);
        (level.walls).push(Wall::block(DVec2::splat(3.0), DVec2::splat(8.0)));
        (level.world, level.holes) = (world, vec![Disc::new(DVec2::splat(15.0), 1.4)]);
        let (picture, camera) = stage.picture_of(level);
        let lit = |x, y| color(&picture, camera.project(DVec2::new(x, y))).map(|level| level > 70);
        assert_eq!(lit(14.0, 6.0), [false, true, false, true]);
        assert_eq!(lit(5.5, 5.0), [false, false, true, true]);
        assert_eq!(lit(5.5, 7.7), [true, false, false, true]);
        assert_eq!(lit(15.0, 15.0), [true, true, false, true]);
    }
}

#[test]
fn a_skins_ball_is_drawn_between_two_ticks_and_its_marks_roll() {
    let mut stage = Stage::skinned(&[("maze-ball", [255; 4])]);
    let mut board = board_with(open_floor(20.0), &[([10.0, 15.0], [80.0, 0.0])]);
    let (scenery, before) = (Scenery::new(board.level().clone()), board.state().clone());
    hold(&mut board, Tilt::LEVEL, 1);
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|blend| {
        stage.draw(
            &BoardView::new(&scenery, &before, board.state(), blend),
            WHOLE,
        );
        [large::BALL, large::BALL_MARK].map(|element| stage.sprites(element)[0].rect.centre())
    });
    assert!(end[0].x - start[0].x > 4.0 && middle[0].distance(start[0].midpoint(end[0])) < 0.01);
    assert!((end[1] - end[0]).x > (start[1] - start[0]).x + 1.0);
}

#[test]
fn the_steel_ball_rolls_and_reflects_a_wall_beside_it() {
    let mut stage = Stage::new();
    let mut close_up = |level: Level, x: f64| {
        let board = board_with(level, &[([x, 15.0], [0.0; 2])]);
        let camera = Camera::flat(ball(&board).position, 50.0, WHOLE);
        let scenery = Scenery::new(board.level().clone());
        stage.canvas.begin(SIZE);
        still(&scenery, board.state()).draw_from(&mut stage.canvas, &stage.art.skin, &camera);
        stage.picture()
    };
    let changed_within = |a: &RgbaImage, b: &RgbaImage, radius: f32| {
        let is_near = |at: &&Vec2| at.distance(WHOLE.centre()) < radius;
        changes(a, b).iter().filter(is_near).count()
    };
    let alone = close_up(open_floor(30.0), 15.0);
    assert!(changed_within(&alone, &close_up(open_floor(30.0), 15.5), 44.0) > 200);
    let mut walled = open_floor(30.0);
    (walled.walls).push(Wall::block(DVec2::new(16.2, 9.0), DVec2::splat(21.0)));
    assert!(changed_within(&alone, &close_up(walled, 15.0), 49.0) > 200);
}

#[test]
fn a_ball_falls_from_sight_within_its_hole_and_does_not_slide_back_to_the_start() {
    let mut stage = Stage::new();
    let mut board = started(corridor(" S   O  G "));
    let scenery = Scenery::new(board.level().clone());
    hold_until(&mut board, RIGHT, |kind| matches!(kind, EventKind::Sank(_)));
    let [early, late] = [SINK_TICKS / 4, SINK_TICKS / 2].map(|ticks| {
        hold(&mut board, Tilt::LEVEL, ticks);
        let mut empty = board.state().clone();
        empty.balls.clear();
        let camera = stage.draw(&still(&scenery, &empty), WHOLE);
        let without = stage.picture();
        stage.show(&board);
        let (seen, hole) = (changes(&stage.picture(), &without), board.level().holes[0]);
        let is_in_it = |&at: &Vec2| camera.unproject(at).distance(hole.centre) < hole.radius + 0.1;
        assert!(seen.iter().all(is_in_it));
        seen.len()
    });
    assert!(early > 1000 && late < early / 2, "{early} {late}");
    hold(&mut board, Tilt::LEVEL, SINK_TICKS / 4 - 1);
    let before = board.state().clone();
    hold(&mut board, Tilt::LEVEL, 1);
    let view = BoardView::new(&scenery, &before, board.state(), 0.5);
    assert_eq!(view.balls().next().unwrap().position, board.level().start);
}

#[test]
fn taking_the_key_and_the_gem_removes_them_and_opens_the_goal() {
    let mut stage = Stage::new();
    let mut board = started(corridor(" S $ K  G "));
    let mut counts = |board: &Board| {
        stage.show(board);
        [large::GEM, large::KEY, large::GOAL_LOCKED, large::GOAL].map(|it| stage.sprites(it).len())
    };
    assert_eq!(counts(&board), [1, 1, 1, 0]);
    hold_until(&mut board, RIGHT, |kind| *kind == EventKind::Key(0));
    assert_eq!(counts(&board), [0, 0, 0, 1]);
}

#[test]
fn a_large_board_scrolls_with_the_ball_and_a_small_one_does_not() {
    let (large, small) = (open_floor(600.0), open_floor(25.0));
    let (mut follower, mut random) = (Follower::default(), fastrand::Rng::with_seed(2));
    follower.follow(Some(DVec2::ONE), 0.0);
    assert!(follower.camera(&large, WHOLE, Vec2::ZERO).radius < 1.0);
    follower.zoom_in(5.0);
    for _ in 0..200 {
        let ball = (DVec2::new(random.f64(), random.f64()) * 900.0 - 150.0)
            .clamp(DVec2::ONE, large.size - 1.0);
        let lean = vec2(random.f32(), random.f32()) - 0.5;
        follower.follow(Some(ball), 5.0);
        let camera = follower.camera(&large, WHOLE, lean);
        assert!(camera.radius > 12.0 && WHOLE.inset(camera.radius).contains(camera.project(ball)));
        let [followed, whole] = [
            follower.camera(&small, WHOLE, lean),
            Camera::new(&small, WHOLE, lean),
        ];
        assert_eq!(followed.project(ball), whole.project(ball));
    }
}

#[test]
fn steady_play_allocates_nothing() {
    let mut stage = Stage::new();
    let scenery = Scenery::new(generate(2, 12).into());
    let best = Recording {
        ticks: 9000,
        tilts: vec![RIGHT; 9000],
        gems: 0,
    };
    let mut game = Game::new(scenery.level().clone(), 4, Some(Arc::new(best)));
    let (mut state, mut events) = (GameState::default(), Vec::with_capacity(64));
    let mut play = |ticks: std::ops::Range<u32>| {
        for tick in ticks {
            let tilt = Tilt::from_stick(DVec2::from_angle(f64::from(tick) / 30.0));
            game.step(tilt, &mut events);
            events.clear();
            game.snapshot(&mut state);
            stage.draw(&still(&scenery, &state.board), WHOLE);
        }
    };
    play(0..300);
    assert_eq!(allocations_of(|| play(300..800)), 0);
    assert_eq!(state.status, Status::Playing);
}
