//! The scenes in macroquad. Its CPU time is that of the draw calls alone, without its upload.

#[path = "../trial.rs"]
mod trial;

use std::time::Instant;

use macroquad::prelude::*;
use trial::Trial;
use trial::recording::SIZE;

fn configuration() -> macroquad::conf::Conf {
    let platform = miniquad::conf::Platform {
        swap_interval: Some(0),
        ..Default::default()
    };
    let (window_width, window_height) = (SIZE[0] as i32, SIZE[1] as i32);
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_width,
            window_height,
            sample_count: 1,
            platform,
            ..Default::default()
        },
        ..Default::default()
    }
}

#[macroquad::main(configuration)]
async fn main() {
    let mut trial = Trial::from_arguments();
    let textures: Vec<_> = (trial.recording.textures.iter())
        .map(|texture| {
            Texture2D::from_rgba8(
                texture.size[0] as u16,
                texture.size[1] as u16,
                &texture.rgba,
            )
        })
        .collect();
    loop {
        clear_background(BLACK);
        let start = Instant::now();
        for mover in &trial.movers {
            let [x, y] = trial.corner(mover);
            draw_texture(&textures[0], x, y, WHITE);
        }
        for quad in trial.quads() {
            let ([left, top, right, bottom], [u0, v0, u1, v1]) = (quad.rect, quad.source);
            let parameters = DrawTextureParams {
                dest_size: Some(vec2(right - left, bottom - top)),
                source: Some(Rect::new(u0, v0, u1 - u0, v1 - v0)),
                rotation: quad.rotation,
                ..Default::default()
            };
            draw_texture_ex(
                &textures[quad.texture],
                left,
                top,
                quad.color.into(),
                parameters,
            );
        }
        trial.tick(start.elapsed());
        next_frame().await;
    }
}
