//! The song, its clock and sound effects.
