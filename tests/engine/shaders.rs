//! Fragment shaders of a game's own.

use velodon::engine::sprite::*;

use crate::drawing::*;

fn returning(colour: &str) -> Shader {
    let wgsl = format!("fn shade(pixel: Pixel) -> vec4f {{ return {colour}; }}");
    Shader::new("test", &wgsl).unwrap()
}

#[test]
fn each_batch_gets_its_own_parameters_and_reads_its_image_from_any_atlas_page() {
    let shader = returning("texel(pixel.place) * parameters[1] + parameters[15]");
    for fillers in [0, 2] {
        let mut canvas = Canvas {
            atlas: Atlas::with_page_size(Atlas::MIN_PAGE_SIZE),
            ..canvas()
        };
        let _fillers = canvas
            .atlas
            .insert_all(vec![Bitmap::new(filled(250, 250, RED)); fillers]);
        let image = canvas.atlas.insert(Bitmap::new(filled(8, 8, [200; 3])));
        let column = |x| Sprite::fill(*image, Rect::new(x, 0.0, 16.0, 64.0));
        for (x, red) in [(0.0, 1.0), (16.0, 0.5), (32.0, 0.5)] {
            canvas.set_shader(&shader, [9.0, 9.0, 9.0, 9.0, red, 0.0, 0.0, 1.0]);
            canvas.push(column(x));
        }
        canvas.clear_shader();
        canvas.push(column(48.0));
        assert_eq!(canvas.batches().count(), 3);
        let picture = picture(&canvas);
        for (x, colour) in [
            (8, [200, 0, 0]),
            (24, [100, 0, 0]),
            (40, [100, 0, 0]),
            (56, [200; 3]),
        ] {
            assert_pixel(&picture, x, 8, colour);
        }
    }
}

#[test]
fn a_shader_sees_its_whole_sprite_however_that_is_clipped_or_covered() {
    let shader =
        returning("vec4(pixel.across * pixel.size / 255.0, pixel.position.x / 255.0, 1.0)");
    for layer in [Layer::MAIN, Layer::BACKDROP] {
        let mut canvas = canvas();
        canvas.set_layer(layer);
        canvas.clip(Rect::new(8.0, 8.0, 56.0, 56.0));
        canvas.set_shader(&shader, []);
        canvas.rect(Rect::new(-100.0, -50.0, 200.0, 150.0), Color::WHITE);
        canvas.clear_shader();
        canvas.rect(Rect::new(0.0, 0.0, 20.0, 64.0), Color::rgb(0, 255, 0));
        let picture = picture(&canvas);
        assert_pixel(&picture, 40, 30, [140, 80, 40]);
        assert_pixel(&picture, 40, 4, BLACK);
        assert_pixel(&picture, 12, 30, GREEN);
    }
}

#[test]
fn a_bad_shader_is_refused_with_its_name_its_line_and_the_cause() {
    let body = |body| {
        format!("\u{feff}// A comment.\r\nfn shade(pixel: Pixel) -> vec4f {{\r\n{body}\r\n}}")
    };
    let usual = body("return pixel.color;");
    for (wgsl, line, cause) in [
        (body("return glow;"), Some(3), "glow"),
        (body("return pixel.across;"), Some(3), "vec2"),
        (body("let a = ;"), Some(3), "expected"),
        (String::new(), None, "fn shade(pixel: Pixel) -> vec4f"),
        (
            "fn shade() -> f32 { return 1.0; }".into(),
            None,
            "fn shade(pixel: Pixel) -> vec4f",
        ),
        (
            format!("{usual}\n@group(2) @binding(0) var<uniform> own: f32;"),
            None,
            "parameters",
        ),
        (format!("{usual}\noverride own: f32;"), None, "parameters"),
    ] {
        let error = Shader::new("water.wgsl", &wgsl).unwrap_err();
        let message = error.to_string();
        assert_eq!(error.line, line, "{message}");
        assert!(
            message.starts_with("water.wgsl") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_shader_that_places_its_corners_must_define_both_stages() {
    let error = Shader::with_vertices("tilt.wgsl", "fn unused() {}").unwrap_err();
    assert!(error.to_string().contains("`shaded_vertex`"), "{error}");
}
