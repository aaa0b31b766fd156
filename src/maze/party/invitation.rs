//! What a player needs in order to join.

use std::time::Duration;

use qrcode::{Color, QrCode};

/// How long the host waits for a first connection before it gives [`NETWORK_ADVICE`].
pub const ADVICE_AFTER: Duration = Duration::from_secs(30);
/// For when no phone gets through.
pub const NETWORK_ADVICE: &str = "No phone has connected yet. Phones must be on the same Wi-Fi as \
    this computer, and guest Wi-Fi often keeps devices apart: try a phone's hotspot. Let Velodon \
    through this computer's firewall, or choose another address.";
/// For beside a link that is served with a self-signed certificate.
pub const CERTIFICATE_ADVICE: &str = "Each phone warns once that the connection is not private, \
    because this computer made its own certificate. Tap Show Details, then Visit this website \
    (iPhone), or Advanced, then Proceed (Android).";

/// The blank border that scanners need, in modules.
const QUIET_ZONE: usize = 4;

/// The join link and its QR code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invitation {
    /// The link.
    pub url: String,
    /// The code's rows, blank border included; `true` is dark.
    pub code: Vec<Vec<bool>>,
}

impl Invitation {
    pub(super) fn new(url: String) -> Self {
        // Only a link of thousands of characters has no code, and host names are shorter.
        let code = QrCode::new(&url).map(|code| {
            let inside = |at: usize| at.checked_sub(QUIET_ZONE).filter(|&at| at < code.width());
            let is_dark = |x, y| {
                inside(x)
                    .zip(inside(y))
                    .is_some_and(|at| code[at] == Color::Dark)
            };
            let side = code.width() + 2 * QUIET_ZONE;
            let row = |y| (0..side).map(|x| is_dark(x, y)).collect();
            (0..side).map(row).collect()
        });
        Self {
            code: code.unwrap_or_default(),
            url,
        }
    }
}
