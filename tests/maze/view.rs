use std::sync::Arc;

use glam::{DVec2, Vec2, uvec2, vec2};
use velodon::bundled;
use velodon::engine::skin::load::{Installed, Request};
use velodon::engine::skin::{Element, Kind, Skin};
use velodon::engine::sprite::{Canvas, Instance, Rect};
use velodon::maze::level::generate;
use velodon::maze::physics::{Board, BoardState, Event, EventKind, SINK_TICKS, Tilt};
use velodon::maze::rules::{Game, GameState, Recording, Status};
use velodon::maze::view::elements::{TABLES, large};
use velodon::maze::view::{BoardView, Camera, Cue};

use crate::allocations::allocations_of;
use crate::kit::*;

const WHOLE: Rect = Rect::new(0.0, 0.0, 1200.0, 800.0);

struct Stage {
    canvas: Canvas,
    skin: Skin,
}

impl Stage {
    fn new() -> Self {
        let mut canvas = Canvas::default();
        let prepared = bundled::skin_loader(TABLES).load(&Request::default());
        let installed = Installed::new(&prepared, &mut canvas.atlas);
        for element in TABLES.iter().flat_map(|table| table.elements) {
            let present = if element.kind == Kind::Sound {
                installed.sounds.get(element).is_some()
            } else {
                !installed.skin.image(element).is_blank()
            };
            assert!(present, "the default skin lacks {}", element.name);
        }
        Self {
            skin: Skin::clone(&installed.skin),
            canvas,
        }
    }

    fn draw(&mut self, board: &Board, before: &BoardState, blend: f32, area: Rect) -> Camera {
        self.canvas.begin(uvec2(1200, 800));
        BoardView::new(board.level(), before, board.state(), blend).draw(
            &mut self.canvas,
            &self.skin,
            area,
        )
    }

    fn show(&mut self, board: &Board) -> Camera {
        self.draw(board, board.state(), 1.0, WHOLE)
    }

    fn sprites(&self, element: &Element) -> Vec<Instance> {
        let shows = |instance: &&Instance| {
            self.skin
                .frames(element)
                .iter()
                .any(|image| image.is_shown_by(instance))
        };
        self.canvas.instances().filter(shows).copied().collect()
    }
}

#[test]
fn a_board_stays_inside_any_rectangle_at_any_lean_in_one_draw_call() {
    let mut stage = Stage::new();
    for area in [
        WHOLE.inset(9.0),
        Rect::new(50.0, 20.0, 90.0, 700.0),
        Rect::new(300.0, 300.0, 800.0, 60.0),
    ] {
        for tilt in [
            Tilt::LEVEL,
            Tilt::new(0.6, 0.0),
            Tilt::new(-0.42, -0.42),
            Tilt::new(0.0, 0.6),
        ] {
            let mut board = started(generate(1, 9));
            hold(&mut board, tilt, 200);
            let camera = stage.draw(&board, board.state(), 1.0, area);
            let floor = camera.rect(DVec2::ZERO, board.level().size);
            assert!((floor.size() / area.size()).max_element() > 0.8);
            let upright = stage
                .canvas
                .instances()
                .filter(|instance| instance.rotation == 0);
            assert!(
                upright
                    .into_iter()
                    .all(|instance| area.inset(-0.5).encloses(instance.rect)),
                "{area:?} {tilt:?}"
            );
            assert_eq!(stage.canvas.batches().count(), 1);
        }
    }
}

#[test]
fn the_ball_is_drawn_between_two_ticks_and_its_marks_roll() {
    let mut stage = Stage::new();
    let mut board = board_with(open_floor(30.0), &[([10.0, 15.0], [60.0, 0.0])]);
    let before = board.state().clone();
    hold(&mut board, Tilt::LEVEL, 1);
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|blend| {
        stage.draw(&board, &before, blend, WHOLE);
        [large::BALL, large::BALL_MARK].map(|element| stage.sprites(element)[0].rect.centre())
    });
    assert!(end[0].x - start[0].x > 4.0 && middle[0].distance(start[0].midpoint(end[0])) < 0.01);
    assert!((end[1] - end[0]).x > (start[1] - start[0]).x + 1.0);
}

#[test]
fn a_ball_shrinks_into_a_hole_and_does_not_slide_back_to_the_start() {
    let mut stage = Stage::new();
    let mut board = started(corridor(" S   O  G "));
    hold_until(&mut board, RIGHT, |kind| matches!(kind, EventKind::Sank(_)));
    hold(&mut board, Tilt::LEVEL, SINK_TICKS * 3 / 4);
    let camera = stage.show(&board);
    let sunk = stage.sprites(large::BALL)[0].rect;
    assert!(
        sunk.width() < 1.2 * camera.radius
            && sunk
                .centre()
                .distance(camera.project(board.level().holes[0].centre))
                < 2.0
    );
    hold(&mut board, Tilt::LEVEL, SINK_TICKS / 4 - 1);
    let before = board.state().clone();
    hold(&mut board, Tilt::LEVEL, 1);
    let view = BoardView::new(board.level(), &before, board.state(), 0.5);
    assert_eq!(view.balls().next().unwrap().position, board.level().start);
}

#[test]
fn taking_the_key_removes_it_and_opens_the_goal() {
    let mut stage = Stage::new();
    let mut board = started(corridor(" S  K   G "));
    let mut counts = |board: &Board| {
        stage.show(board);
        [large::KEY, large::GOAL_LOCKED, large::GOAL].map(|element| stage.sprites(element).len())
    };
    assert_eq!(counts(&board), [1, 1, 0]);
    hold_until(&mut board, RIGHT, |kind| *kind == EventKind::Key(0));
    assert_eq!(counts(&board), [0, 0, 1]);
}

#[test]
fn the_lowered_side_of_a_leaning_board_draws_together() {
    let level = open_floor(30.0);
    let width = |lean: Vec2, from: f64| {
        Camera::new(&level, WHOLE, lean)
            .rect(DVec2::splat(from), DVec2::splat(from + 5.0))
            .width()
    };
    assert!(width(vec2(0.6, 0.0), 25.0) < 0.95 * width(vec2(0.6, 0.0), 0.0));
}

#[test]
fn knocks_and_rolling_are_louder_and_higher_with_speed() {
    let knock = |speed| {
        Cue::of(&Event {
            ball: Default::default(),
            at: DVec2::ZERO,
            kind: EventKind::Wall(speed),
        })
        .unwrap()
    };
    let roll =
        |speed| Cue::rolling(board_with(open_floor(30.0), &[([9.0, 9.0], [speed, 0.0])]).state());
    for [slow, fast] in [[knock(3.0), knock(20.0)], [roll(3.0), roll(20.0)]] {
        assert!(slow.volume < fast.volume && slow.rate < fast.rate);
    }
    assert_eq!((roll(0.0).volume, knock(1000.0).volume), (0.0, 1.0));
}

#[test]
fn steady_play_allocates_nothing() {
    let mut stage = Stage::new();
    let level = Arc::new(generate(2, 12));
    let best = Recording {
        ticks: 9000,
        tilts: vec![RIGHT; 9000],
        gems: 0,
    };
    let mut game = Game::new(Arc::clone(&level), 4, Some(Arc::new(best)));
    let (mut state, mut events) = (GameState::default(), Vec::with_capacity(64));
    let mut play = |ticks: std::ops::Range<u32>| {
        for tick in ticks {
            game.step(
                Tilt::from_stick(DVec2::from_angle(f64::from(tick) / 30.0)),
                &mut events,
            );
            events.clear();
            game.snapshot(&mut state);
            stage.canvas.begin(uvec2(1200, 800));
            BoardView::new(&level, &state.board, &state.board, 1.0).draw(
                &mut stage.canvas,
                &stage.skin,
                WHOLE,
            );
        }
    };
    play(0..300);
    assert_eq!(allocations_of(|| play(300..800)), 0);
    assert_eq!(state.status, Status::Playing);
}
