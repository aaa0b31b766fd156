use velodon::bench::scenes::{Kind, Material, Scene};
use velodon::engine::sprite::uvec2;

#[test]
fn every_scene_is_seeded_and_moves() {
    for name in [
        "taiko",
        "maze",
        "maze-temple",
        "maze-large",
        "text",
        "sprites-1k",
        "sprites-1k-mixed",
    ] {
        let frames = || {
            let mut scene = Scene::new(
                name.parse::<Kind>().unwrap(),
                uvec2(640, 360),
                &Material::default(),
            )
            .unwrap();
            assert_eq!(scene.name(), name);
            [(); 3].map(|()| {
                scene.advance();
                scene
                    .canvas
                    .instances()
                    .map(|sprite| (sprite.rect, sprite.color))
                    .collect::<Vec<_>>()
            })
        };
        let first = frames();
        assert!(first == frames() && first[1] != first[2], "{name}");
    }
}

#[test]
fn a_sprite_scene_draws_as_many_as_it_says_and_only_a_mixed_one_turns_and_glows() {
    for (count, mixed) in [(1, false), (1000, false), (1000, true), (12_345, true)] {
        let kind = Kind::Sprites { count, mixed };
        let mut scene = Scene::new(kind, uvec2(1280, 720), &Material::default()).unwrap();
        scene.advance();
        let sprites = || scene.canvas.instances();
        assert_eq!(sprites().count(), count as usize);
        assert_eq!(sprites().any(|sprite| sprite.rotation != 0), mixed);
        assert_eq!(sprites().any(|sprite| sprite.additive != 0), mixed);
    }
}
