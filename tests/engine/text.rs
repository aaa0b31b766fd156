use velodon::engine::files::system_fonts;
use velodon::engine::sprite::*;

fn canvas() -> Canvas {
    let mut canvas = Canvas::default();
    canvas.begin(uvec2(1000, 400));
    canvas
}

#[test]
fn long_text_is_cut_or_wrapped_to_its_width() {
    let mut canvas = canvas();
    let text = "A very long title of a song that goes on and on and on and on";
    let style = TextStyle::new(20.0);
    let whole = canvas.measure(text, style);
    let cut = canvas.text(text, Vec2::ZERO, style.fit(200.0));
    let wrapped = canvas.text(text, Vec2::ZERO, style.wrap(200.0, 2));
    assert!(whole.x > 400.0 && (150.0..=200.0).contains(&cut.x) && wrapped.x <= 200.0);
    assert_eq!((cut.y, wrapped.y), (whole.y, 2.0 * whole.y));
    assert!(canvas.instances().all(|glyph| glyph.rect.max.x <= 202.0));
}

#[test]
fn japanese_takes_its_glyphs_from_the_systems_fonts() {
    let mut canvas = canvas();
    canvas.text(
        "Ünïcödé × Ελληνικά … Кириллица",
        Vec2::ZERO,
        TextStyle::new(40.0),
    );
    assert!(!canvas.fonts.lacks_glyphs());
    canvas.text("太鼓", Vec2::ZERO, TextStyle::new(40.0));
    assert!(canvas.fonts.lacks_glyphs());
    canvas.fonts.use_fonts(Fallbacks::new(system_fonts()));
    canvas.begin(uvec2(1000, 400));
    let before = canvas.atlas.entries().count();
    let size = canvas.text("太鼓のリズム", Vec2::ZERO, TextStyle::new(40.0));
    assert_eq!(
        canvas.atlas.entries().count() - before,
        6,
        "six different glyphs, not one box"
    );
    assert!((size.x - 240.0).abs() < 8.0, "each is one em wide: {size}");
}

#[test]
fn a_counter_has_every_digit_ready_after_its_first_use() {
    let mut canvas = canvas();
    let style = TextStyle::new(20.0);
    let first = canvas.counter(format_args!("{}", 111), Vec2::ZERO, style);
    let glyphs = canvas.atlas.entries().count();
    assert_eq!(
        canvas.counter(format_args!("{}", 908), Vec2::ZERO, style),
        first
    );
    assert_eq!((canvas.atlas.entries().count(), canvas.len()), (glyphs, 6));
}

#[test]
fn no_wrapped_line_starts_with_a_space() {
    let mut canvas = canvas();
    for width in 100..200_u8 {
        canvas.begin(uvec2(1000, 400));
        canvas.text(
            "HH HH HH HH HH HH HH HH",
            Vec2::ZERO,
            TextStyle::new(20.0).wrap(width.into(), 9),
        );
        let corners: Vec<_> = canvas.instances().map(|glyph| glyph.rect.min).collect();
        for line in corners.chunk_by(|a, b| a.y == b.y) {
            assert!(line[0].x <= corners[0].x + 1.0, "at a width of {width}");
        }
    }
}
