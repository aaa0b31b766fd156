//! Shaders of a game's own.

use std::error::Error;
use std::sync::{Arc, Weak};

use naga::valid::{Capabilities, ValidationFlags, Validator};

const SPRITE: &str = include_str!("../../../shaders/sprite.wgsl");
const ONE_PAGE: &str = include_str!("../../../shaders/page.wgsl");
const MANY_PAGES: &str = include_str!("../../../shaders/pages.wgsl");
const SHADED: &str = include_str!("../../../shaders/shaded.wgsl");
/// How many `@binding`s those files have between them.
const ENGINE_BINDINGS: usize = 4;
const CONTRACT: &str = "a shader is WGSL that defines `fn shade(pixel: Pixel) -> vec4f`";
/// All of `shaded.wgsl` that a shader with stages of its own needs.
const PARAMETERS: &str = "@group(1) @binding(0) var<uniform> parameters: array<vec4f, 16>;";
const STAGES: [&str; 2] = ["shaded_vertex", "shaded_fragment"];
const STAGES_CONTRACT: &str = "it must define the stages `shaded_vertex` and `shaded_fragment`";

/// The most numbers that [`DrawList::set_shader`](super::DrawList::set_shader) passes to a shader.
pub const MAX_PARAMETERS: usize = 64;

pub type Parameters = [f32; MAX_PARAMETERS];

/// The WGSL that draws sprites from a texture of one page or of several.
pub fn sprite_program(many_pages: bool) -> String {
    [if many_pages { MANY_PAGES } else { ONE_PAGE }, SPRITE].concat()
}

/// Why some WGSL is no [`Shader`].
#[derive(Debug, thiserror::Error)]
#[error("{name}{}: {cause}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct ShaderError {
    /// What [`Shader::new`] was told to call it.
    pub name: String,
    /// From 1, if one line is at fault.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

/// A WGSL function that gives the colour of each pixel of a sprite. Clones share it.
///
/// ```
/// # use velodon::engine::sprite::Shader;
/// let tinted = Shader::new("tinted", "
///     fn shade(pixel: Pixel) -> vec4f {
///         return texel(pixel.place) * parameters[0];
///     }
/// ")?;
/// # Ok::<(), velodon::engine::sprite::ShaderError>(())
/// ```
///
/// This is what `shade` can use:
///
/// ```wgsl
#[doc = include_str!("../../../shaders/shaded.wgsl")]
/// ```
#[derive(Clone, Debug)]
pub struct Shader(Arc<str>);

impl Shader {
    /// Checks `wgsl`, which needs no GPU. An error calls it `name`.
    pub fn new(name: &str, wgsl: &str) -> Result<Self, ShaderError> {
        Self::checked(name, wgsl, SHADED, CONTRACT)
    }

    /// Like [`Self::new`], for WGSL that also places each sprite's four corners, as perspective
    /// needs. It defines the stages `shaded_vertex` and `shaded_fragment` itself, with the inputs
    /// that they have above, and both can read `parameters`.
    ///
    /// Push its sprites with [`DrawList::push_unplaced`](super::DrawList::push_unplaced).
    pub fn with_vertices(name: &str, wgsl: &str) -> Result<Self, ShaderError> {
        Self::checked(name, wgsl, PARAMETERS, STAGES_CONTRACT)
    }

    fn checked(name: &str, wgsl: &str, rest: &str, contract: &str) -> Result<Self, ShaderError> {
        let wgsl = wgsl.trim_start_matches('\u{feff}');
        let shader = Self([wgsl, "\n", rest].concat().into());
        let program = shader.program(false);
        let fail = |place: Option<naga::SourceLocation>, cause: String| {
            let own = place.filter(|place| (place.offset as usize) < wgsl.len());
            ShaderError {
                name: name.into(),
                line: own.map(|place| place.line_number as usize),
                cause: match own {
                    Some(_) => cause,
                    None => format!("{cause} ({contract})"),
                },
            }
        };
        let module = naga::front::wgsl::parse_str(&program)
            .map_err(|error| fail(error.location(&program), error.message().into()))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(&module).map_err(|error| {
            let innermost = error
                .spans()
                .last()
                .map(|(span, _)| span.location(&program));
            let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
            fail(innermost, causes.last().unwrap_or(&error).to_string())
        })?;
        let is_defined = |stage: &str| module.entry_points.iter().any(|entry| entry.name == stage);
        if !STAGES.into_iter().all(is_defined) {
            return Err(fail(None, "a stage is missing".into()));
        }
        let globals = module.global_variables.iter();
        let bindings = globals.filter(|(_, global)| global.binding.is_some());
        if bindings.count() > ENGINE_BINDINGS || !module.overrides.is_empty() {
            let cause = "it may have no `@binding` or `override`: pass values in `parameters`";
            return Err(fail(None, cause.into()));
        }
        Ok(shader)
    }

    /// The game's own lines come first, so that they keep their numbers.
    pub(in crate::engine) fn program(&self, many_pages: bool) -> String {
        [&*self.0, "\n", &sprite_program(many_pages)].concat()
    }

    /// Tells it from other shaders, and tells whether it is still in use.
    pub(in crate::engine) fn identity(&self) -> Weak<str> {
        Arc::downgrade(&self.0)
    }
}

impl PartialEq for Shader {
    /// Whether they are clones of one shader.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
