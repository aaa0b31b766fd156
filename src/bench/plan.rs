//! What a run measures.

use std::time::Duration;

use super::scenes::{Kind, Material};

const USUAL_LENGTH: Duration = Duration::from_secs(2);
/// The verdict on a window needs a thousand frames, which takes this long at 100 a second.
const VERDICT_LENGTH: Duration = Duration::from_secs(10);

/// The scenes of a run, and how long each takes.
#[derive(Clone, Debug)]
pub struct Plan {
    /// In order.
    pub kinds: Vec<Kind>,
    /// The user's chart and skin.
    pub material: Material,
    /// The length of every scene, if the user chose one.
    pub seconds: Option<Duration>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            kinds: Kind::ALL.to_vec(),
            material: Material::default(),
            seconds: None,
        }
    }
}

impl Plan {
    /// How long to measure this scene.
    pub fn length(&self, kind: Kind, in_window: bool) -> Duration {
        self.seconds.unwrap_or(if in_window && kind == Kind::Taiko {
            VERDICT_LENGTH
        } else {
            USUAL_LENGTH
        })
    }
}
