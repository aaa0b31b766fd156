//! The pure modules that read users' files, built without the GPU, audio and network crates, which
//! would take ten times as long to instrument.

#[path = "../../src/engine"]
pub mod engine {
    pub mod files {
        pub mod name;
        pub mod text;
    }
    #[expect(dead_code, reason = "the loader is left out")]
    pub mod skin {
        pub mod ini;
    }
    pub mod time;
}

#[path = "../../src/taiko"]
pub mod taiko {
    pub mod chart;
    pub mod input;
    pub mod play;
    pub mod rating;
    pub mod replay;
    pub mod rules;
    pub mod sounds;
}

#[path = "../../src/maze"]
pub mod maze {
    pub mod level;
    pub mod physics;
    pub mod route;
}
