//! The party server.
