//! `velodon calibrate` and `velodon input-test`.

use super::window_args::WindowArgs;
use crate::app::calibrate::CalibrationScreen;
use crate::app::input_test::InputTestScreen;

pub fn calibrate(window: &WindowArgs) -> anyhow::Result<()> {
    window.launch()?.run(CalibrationScreen::new)
}

pub fn input_test(window: &WindowArgs) -> anyhow::Result<()> {
    window.launch()?.run(InputTestScreen::new)
}
