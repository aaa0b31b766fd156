//! The instanced batcher.
