//! A link that lets someone in, and its QR code.

use qrcode::{Color, QrCode};

/// The blank border that scanners need, in modules.
const QUIET_ZONE: usize = 4;

/// A link, ready to be typed or scanned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invitation {
    /// Holds a secret, so show it only to those who are invited.
    pub url: String,
    /// The code's rows, blank border included; `true` is dark.
    pub code: Vec<Vec<bool>>,
}

impl Invitation {
    pub(crate) fn new(url: String) -> Self {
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
