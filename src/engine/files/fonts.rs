//! The system's fonts.

use cosmic_text::fontdb::Database;

/// Lists the installed fonts, for scripts that the bundled one lacks. It reads every font file's
/// header, so call it on a worker.
pub fn system_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
}
