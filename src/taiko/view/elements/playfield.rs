//! The lane and what moves on it.

use crate::elements;
use crate::engine::skin::Element;

/// 128 SD pixels of a small note cover 95 units.
const SMALL: f32 = 95.0 / 128.0;
/// Those of a big note cover 146.15.
const BIG: f32 = SMALL / 0.65;
/// Note images are cropped to this many SD pixels.
const NOTE_CROP: u32 = 160;

elements! {
    /// Playfield
    pub const PLAYFIELD;
    /// Covers the screen behind menus, and behind a chart that has no picture.
    MENU_BACKGROUND = Element::still("menu-background").size(1920, 1080).covering().ours();
    /// The banner. From (0, 0) at 1.4 times its size, tiled and moving left.
    BANNER = Element::still("taiko-slider").size(776, 162).scale(1.4).map();
    /// The banner from a miss until the next hit.
    BANNER_FAIL = Element::still("taiko-slider-fail").size(776, 162).scale(1.4).or(BANNER);
    /// The lane. From (0, 216), or (181, 216) before version 2.1, stretched to the right edge.
    LANE = Element::still("taiko-bar-right").size(1024, 200).grey();
    /// Lies over the lane in kiai.
    LANE_GLOW = Element::still("taiko-bar-right-glow").size(1024, 200).with(LANE);
    /// The drum panel. From (0, 216).
    DRUM_PANEL = Element::still("taiko-bar-left").size(181, 200);
    /// The lit left half of the drum's centre; mirrored for the right.
    DRUM_CENTRE = Element::still("taiko-drum-inner").size(90, 200);
    /// The lit right half of the drum's rim; mirrored for the left.
    DRUM_RIM = Element::still("taiko-drum-outer").size(90, 200);
    /// Also the target, faint and untinted, centred on (256, 316).
    TARGET = Element::still("taikobigcircle").size(118, 118).scale(0.8).grey().map();
    /// The ring on the target.
    TARGET_RING = Element::still("approachcircle").size(126, 126).scale(0.83).map();
    /// Behind the target in kiai. Tinted yellow; swells with each hit.
    TARGET_GLOW = Element::still("taiko-glow").size(232, 232).scale(0.8);
    /// Pulses behind the lane at the target in kiai. Additive, tinted orange.
    LIGHTING = Element::still("lighting").size(184, 184).scale(2.0).map().optional();
    /// The line at the start of each bar. Centred on y = 316.
    BAR_LINE = Element::still("taiko-barline").size(4, 175).map();
}

elements! {
    /// Notes, rolls and swells
    pub const OBJECTS;
    /// A small note or roll head. Centred and tinted; 128 pixels cover 95 units.
    NOTE = Element::still("taikohitcircle").size(118, 118).scale(SMALL).crop(NOTE_CROP).grey().map();
    /// Its face, untinted. Frames 0 and 1 alternate on the beat from combo 50.
    NOTE_FACE = Element::animation("taikohitcircleoverlay").size(118, 118).scale(SMALL).crop(NOTE_CROP).frames(2).grey().map();
    /// A big note or roll head. Centred and tinted; 128 pixels cover 146 units.
    BIG_NOTE = Element::still("taikobigcircle").size(118, 118).scale(BIG).crop(NOTE_CROP).grey().map().or(NOTE);
    /// Its face, untinted. Frames as for the small face.
    BIG_NOTE_FACE = Element::animation("taikobigcircleoverlay").size(118, 118).scale(BIG).crop(NOTE_CROP).frames(2).map().or(NOTE_FACE);
    /// Drawn untinted over the face of a don, to tell it apart by shape. Velodon only.
    DON_MARK = Element::still("taiko-don-mark").size(118, 118).scale(BIG).crop(NOTE_CROP).optional();
    /// Drawn untinted over the face of a kat, to tell it apart by shape. Velodon only.
    KAT_MARK = Element::still("taiko-kat-mark").size(118, 118).scale(BIG).crop(NOTE_CROP).optional();
    /// A roll's body, stretched from its head to its end and as high as the head. Tinted.
    ROLL_BODY = Element::still("taiko-roll-middle").size(1, 128).scale(BIG).map();
    /// The cap that starts at a roll's end. Tinted.
    ROLL_END = Element::still("taiko-roll-end").size(64, 128).scale(BIG).map();
    /// A roll's tick. Centred.
    ROLL_TICK = Element::still("sliderscorepoint").size(16, 17).map();
    /// A swell as it scrolls in. Centred.
    SWELL_WARNING = Element::still("spinner-warning").size(128, 128).map();
    /// A TJA balloon as it scrolls in. Centred. Velodon only.
    BALLOON_WARNING = Element::still("taiko-balloon").size(128, 128).or(SWELL_WARNING).optional();
    /// A swell under way. Centred on (506, 416); turns with each press.
    SWELL_CIRCLE = Element::still("spinner-circle").size(666, 666).scale(0.8);
    /// The ring that shrinks as a swell's time runs out.
    SWELL_RING = Element::still("spinner-approachcircle").size(379, 384).scale(1.488);
    /// Rises from a finished swell. Centred.
    SWELL_DONE = Element::still("spinner-osu").map().flourish();
}

elements! {
    /// Hit bursts
    pub const BURSTS;
    /// A Great. Bursts are centred on the target, and play once at 60 frames a second.
    BURST_GREAT = Element::animation("taiko-hit300").size(192, 192).map();
    /// An Ok.
    BURST_OK = Element::animation("taiko-hit100").size(192, 192).map();
    /// A Miss.
    BURST_MISS = Element::animation("taiko-hit0").size(160, 160).map();
    /// A Great on a big note, with both keys.
    BURST_BIG_GREAT = Element::animation("taiko-hit300k").size(225, 225).map().or(BURST_GREAT);
    /// An Ok on a big note, with both keys.
    BURST_BIG_OK = Element::animation("taiko-hit100k").size(210, 210).map().or(BURST_OK);
}

elements! {
    /// Mascot
    pub const MASCOT;
    /// One frame a beat. The bottom left corner of every mascot frame is at (0, 256).
    MASCOT_IDLE = Element::animation_without_hyphen("pippidonidle").size(365, 335).scale(0.6).map().with(BANNER);
    /// One frame a beat, in kiai.
    MASCOT_KIAI = Element::animation_without_hyphen("pippidonkiai").size(365, 335).scale(0.6).map().or(MASCOT_IDLE).with(BANNER);
    /// One frame a beat, from a miss until the next hit.
    MASCOT_FAIL = Element::animation_without_hyphen("pippidonfail").size(365, 335).scale(0.6).map().or(MASCOT_IDLE).with(BANNER);
    /// Frames 0 to 6 and back, at every 50 combo and each finished swell.
    MASCOT_CLEAR = Element::animation_without_hyphen("pippidonclear").size(365, 335).scale(0.6).frames(7).map().or(MASCOT_IDLE).with(BANNER);
    /// Grows from behind the mascot at every 50 combo. Its frames take turns.
    FLOWERS = Element::animation("taiko-flower-group").scale(0.6).map().flourish();
}
