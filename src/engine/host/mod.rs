//! The window, its threads and frame pacing.
