//! Picture, sound and video files.
