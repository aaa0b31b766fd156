//! Boards, through the game's own physics and view.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::content::{Content, Material};
use crate::bundled;
use crate::engine::skin::SCREEN_HEIGHT;
use crate::engine::skin::load::{Installed, Request};
use crate::engine::sprite::{Canvas, Rect, UVec2, uvec2};
use crate::maze::level::{Level, Recipe, World, generate};
use crate::maze::physics::{Board, Event, TICK_SECONDS, Tilt};
use crate::maze::view::{BoardView, Follower, Scenery, draw_backdrop, elements};
use crate::store::maze::{LevelSet, Origin};

const GRID: u32 = 4;
const BALLS: u32 = 1000;
const RADIANS_PER_SECOND: f64 = 1.3;
/// Units that a game keeps free for its header and its footer.
const BARS: f32 = 55.0;

fn art(canvas: &mut Canvas, size: UVec2, material: &Material) -> Installed {
    let request = Request {
        skin: material.skin.clone(),
        pixels_per_unit: size.y as f32 / SCREEN_HEIGHT,
        ..Request::default()
    };
    let prepared = bundled::skin_loader(elements::TABLES).load(&request);
    Installed::new(&prepared, &mut canvas.atlas)
}

/// Steps `board` with a tilt that goes round and round, starting from `angle`.
fn swirl(board: &mut Board, frame: u32, angle: f64, events: &mut Vec<Event>) {
    let angle = f64::from(frame) * TICK_SECONDS * RADIANS_PER_SECOND + angle;
    events.clear();
    board.step(Tilt::from_stick(DVec2::from_angle(angle)), events);
}

/// A party's worth of boards.
pub fn new(canvas: &mut Canvas, size: UVec2, material: &Material) -> Content {
    let art = art(canvas, size, material);
    let mut boards: Vec<_> = (0..GRID * GRID).map(board).collect();
    let scenery = |board: &Board| Scenery::new(board.level().clone());
    let sceneries: Vec<_> = boards.iter().map(scenery).collect();
    let mut events = Vec::new();
    Box::new(move |canvas, frame| {
        let cell = (canvas.size() / GRID).as_vec2();
        for (index, board) in (0..).zip(&mut boards) {
            swirl(board, frame, index.into(), &mut events);
            let area = Rect::at(uvec2(index % GRID, index / GRID).as_vec2() * cell, cell);
            BoardView::new(
                &sceneries[index as usize],
                board.state(),
                board.state(),
                1.0,
            )
            .draw(canvas, &art.skin, area);
        }
    })
}

/// The campaign's last level in `world`.
pub fn world(canvas: &mut Canvas, size: UVec2, material: &Material, world: World) -> Content {
    let campaign = LevelSet::open(&Origin::Campaign).expect("it is compiled in");
    let levels = campaign.entries().iter().map(|entry| &entry.level);
    let last = levels.rev().find(|level| level.world == world).cloned();
    let level = last.unwrap_or_else(|| Level {
        world,
        ..generate(1, 30)
    });
    solo(art(canvas, size, material), level)
}

/// A maze that covers the screen wherever its ball is.
pub fn large(canvas: &mut Canvas, size: UVec2, material: &Material) -> Content {
    let recipe = Recipe {
        columns: 61,
        rows: 41,
        pitch: 6.5,
        holes: 0.3,
        keys: 0,
        raptors: 0,
    };
    let mut level = recipe.build(1);
    (level.start, level.world) = (level.size / 2.0, World::Foundry);
    solo(art(canvas, size, material), level)
}

/// One board before its backdrop, as a game shows it.
fn solo(art: Installed, level: Level) -> Content {
    let scenery = Scenery::new(Arc::new(level));
    let (mut board, mut events) = (Board::new(scenery.level().clone()), Vec::new());
    let mut follower = Follower::default();
    follower.zoom_in(f32::INFINITY);
    Box::new(move |canvas, frame| {
        if board.state().balls.is_empty() {
            board.add_ball();
        }
        swirl(&mut board, frame, 0.0, &mut events);
        let scale = canvas.size().y as f32 / SCREEN_HEIGHT;
        canvas.transform(Vec2::ZERO, scale);
        let (screen, level) = (canvas.visible(), board.level());
        let area = Rect::around(screen.centre(), screen.size() - Vec2::Y * 2.0 * BARS);
        let view = BoardView::new(&scenery, board.state(), board.state(), 1.0);
        let ball = view.balls().next().map(|ball| ball.position);
        follower.follow(ball, TICK_SECONDS as f32);
        let camera = follower.camera(level, area, view.lean());
        draw_backdrop(canvas, &art.skin, level.world, screen, camera.hidden(level));
        canvas.clip(area);
        view.draw_from(canvas, &art.skin, &camera);
    })
}

/// A maze with no way off it, and its share of the balls.
fn board(index: u32) -> Board {
    let recipe = Recipe {
        columns: 9,
        rows: 5,
        pitch: 6.5,
        holes: 0.0,
        keys: 0,
        raptors: 0,
    };
    let level = Level {
        goals: Vec::new(),
        ..recipe.build(index.into())
    };
    let (size, mut random) = (level.size, fastrand::Rng::with_seed(index.into()));
    let mut board = Board::new(Arc::new(level));
    while board.state().balls.len() < ((BALLS + index) / (GRID * GRID)) as usize {
        board.add_ball_at(DVec2::new(random.f64(), random.f64()) * size, DVec2::ZERO);
    }
    board
}
