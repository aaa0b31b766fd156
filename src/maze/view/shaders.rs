//! The board's shaders, put together from `shaders/maze`.

use std::sync::OnceLock;

use crate::engine::sprite::Shader;
use crate::maze::level::World;

macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!("../../../shaders/maze/", $name, ".wgsl"))
    };
}

/// What a shader draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Floor,
    SkinFloor,
    Ice,
    Sand,
    Top,
    SkinTop,
    Side,
    SkinSide,
    Bevel,
    Shadow,
    Field,
    Pit,
    SolidShadow,
    SolidSides,
    SolidTop,
    Ball,
}

const PARTS: usize = Part::Ball as usize + 1;

impl Part {
    /// Made when it is first asked for.
    pub fn shader(self, world: World) -> &'static Shader {
        static MADE: [[OnceLock<Shader>; PARTS]; World::ALL.len()] =
            [const { [const { OnceLock::new() }; PARTS] }; World::ALL.len()];
        MADE[world as usize][self as usize].get_or_init(|| {
            let wgsl = [wgsl!("board"), materials(world), &self.wgsl()].concat();
            Shader::with_vertices(&format!("{self:?} of {world:?}"), &wgsl)
                .expect("the board's shaders are valid")
        })
    }

    fn wgsl(self) -> String {
        let with = |file: &str, kind: &str, function: &str| {
            format!("{file}\nfn material(spot: Spot) -> {kind} {{ return {function}(spot); }}")
        };
        let surface = |function| with(wgsl!("surface"), "vec4f", function);
        let side = |function| with(wgsl!("side"), "vec3f", function);
        let solid = |function| with(wgsl!("solid"), "vec4f", function);
        match self {
            Self::Floor => surface("floor_of_world"),
            Self::SkinFloor => surface("floor_of_skin"),
            Self::Ice => surface("ice"),
            Self::Sand => surface("sand"),
            Self::Top => surface("top_of_world"),
            Self::SkinTop => surface("top_of_skin"),
            Self::Side => side("side_of_world"),
            Self::SkinSide => side("side_of_skin"),
            Self::Bevel => wgsl!("bevel").into(),
            Self::Shadow => wgsl!("shadow").into(),
            Self::Field => wgsl!("field").into(),
            Self::Pit => wgsl!("pit").into(),
            Self::SolidShadow => solid("shadow_of_solid"),
            Self::SolidSides => solid("sides_of_solid"),
            Self::SolidTop => solid("top_of_solid"),
            Self::Ball => wgsl!("ball").into(),
        }
    }
}

fn materials(world: World) -> &'static str {
    match world {
        World::Workshop => wgsl!("worlds/workshop"),
        World::Temple => wgsl!("worlds/temple"),
        World::Glacier => wgsl!("worlds/glacier"),
        World::Foundry => wgsl!("worlds/foundry"),
    }
}
