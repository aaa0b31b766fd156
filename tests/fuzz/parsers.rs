//! The pure modules that read users' files, built without the GPU, mixer and network crates, which
//! would take ten times as long to instrument.

#[path = "../../src/engine"]
pub mod engine {
    #[expect(dead_code, reason = "the mixer is left out")]
    pub mod audio {
        mod decode;
        pub mod sample;
        use decode::DecodeError;
        type Pcm = [i16; 2];
        const FULL_SCALE: f32 = 32768.0;
    }
    #[expect(dead_code, reason = "folders and archives are left out")]
    pub mod files {
        mod contents;
        mod language;
        pub mod name;
        pub(crate) use contents::Contents;
        pub use language::Language;
        pub use name::has_extension;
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
    mod prepare;
    pub mod rating;
    pub mod replay;
    pub mod rules;
    mod samples;
    pub mod sounds;
    pub mod storyboard;
}

#[path = "../../src/store/import"]
pub mod import {
    pub mod stable {
        pub mod databases;
    }
    pub mod lazer {
        pub mod realm;
        pub mod tables;
    }
}

#[path = "../../src/maze"]
pub mod maze {
    pub mod level;
    pub mod physics;
    pub mod route;
    pub mod tilts;
}

#[path = "../../src/store/library/syntax.rs"]
pub mod search;

#[path = "../../src/net"]
pub mod net {
    mod digest;
    pub use digest::Digest;
}

#[path = "../../src/club"]
pub mod club {
    pub mod protocol;
    pub mod referee;
    pub mod room;
}
