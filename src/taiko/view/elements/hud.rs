//! Figures and prompts over the playfield.

use crate::elements;
use crate::engine::skin::Element;

elements! {
    /// Health and numbers
    pub const HUD;
    /// The health bar's frame. From (0, 0), over the score.
    HEALTH_FRAME = Element::still("scorebar-bg").size(695, 44).map();
    /// Its fill, cropped to the health. From (12, 12.5) with a marker, else from (4.8, 16).
    HEALTH_FILL = Element::animation("scorebar-colour").size(645, 10).map();
    /// Rides on the fill's end, and selects the new style. Additive from half health.
    HEALTH_MARKER = Element::still("scorebar-marker").size(24, 24).map().with(HEALTH_FRAME).optional();
    /// The old style's marker, from half health.
    HEALTH_SAFE = Element::still("scorebar-ki").map().with(HEALTH_FRAME).optional();
    /// The old style's marker, below half health.
    HEALTH_LOW = Element::still("scorebar-kidanger").map().with(HEALTH_FRAME).optional();
    /// The old style's marker, below a fifth.
    HEALTH_CRITICAL = Element::still("scorebar-kidanger2").map().with(HEALTH_FRAME).optional();
    /// Score, accuracy, a swell's presses left, and the results.
    SCORE_FONT = Element::font("Score", "score").size(32, 46).scale(0.96).map();
    /// Score, accuracy, a swell's presses left, and the results.
    ACCURACY_FONT = Element::font("Score", "score").size(32, 46).scale(0.576).map();
    /// Score, accuracy, a swell's presses left, and the results.
    LARGE_FONT = Element::font("Score", "score").size(32, 46).scale(1.3).map();
    /// The combo, on the drum or where a layout puts it.
    COMBO_FONT = Element::font("Combo", "score").size(32, 46).scale(0.9).map();
    /// The combo, on the drum or where a layout puts it.
    LARGE_COMBO_FONT = Element::font("Combo", "score").size(32, 46).scale(1.28).map();
    /// The press counters under the drum.
    COUNTER_FONT = Element::font("Entry", "scoreentry").size(11, 14).optional();
}

elements! {
    /// Prompts
    pub const PROMPTS;
    /// In the bottom right corner while the intro can be skipped.
    SKIP = Element::animation("play-skip").map();
    /// In the middle of a long break, above 80 % accuracy. Centred on the screen.
    SECTION_PASS = Element::still("section-pass").map();
    /// In the middle of a long break otherwise.
    SECTION_FAIL = Element::still("section-fail").map();
    /// Before the first object of a play with autoplay or Relax. Centred.
    UNRANKED = Element::still("play-unranked").map();
    /// Stands in for the two arrows: tinted red at a break's end, and blue in the pause menu.
    PLAIN_ARROW = Element::still("play-warningarrow");
    /// Blinks in the four corners at the end of a break. Points right.
    WARNING_ARROW = Element::still("arrow-warning").or(PLAIN_ARROW).optional();
    /// Starts the countdown after a pause. Centred.
    READY = Element::still("ready").map().optional();
    /// The countdown's 3.
    COUNT_3 = Element::still("count3").map().optional();
    /// The countdown's 2.
    COUNT_2 = Element::still("count2").map().optional();
    /// The countdown's 1.
    COUNT_1 = Element::still("count1").map().optional();
    /// Ends the countdown.
    GO = Element::still("go").map().optional();
}

const fn icon(name: &'static str) -> Element {
    Element::still(name).size(64, 64).scale(0.75)
}

elements! {
    /// Mod icons
    pub const MOD_ICONS;
    /// EZ. Icons stand in a row under the accuracy.
    MOD_EASY = icon("selection-mod-easy");
    /// NF.
    MOD_NO_FAIL = icon("selection-mod-nofail");
    /// HT.
    MOD_HALF_TIME = icon("selection-mod-halftime");
    /// HR.
    MOD_HARD_ROCK = icon("selection-mod-hardrock");
    /// SD.
    MOD_SUDDEN_DEATH = icon("selection-mod-suddendeath");
    /// PF.
    MOD_PERFECT = icon("selection-mod-perfect");
    /// DT.
    MOD_DOUBLE_TIME = icon("selection-mod-doubletime");
    /// NC.
    MOD_NIGHTCORE = icon("selection-mod-nightcore");
    /// HD.
    MOD_HIDDEN = icon("selection-mod-hidden");
    /// FL.
    MOD_FLASHLIGHT = icon("selection-mod-flashlight");
    /// RX.
    MOD_RELAX = icon("selection-mod-relax");
    /// Autoplay.
    MOD_AUTO = icon("selection-mod-autoplay");
    /// RD.
    MOD_RANDOM = icon("selection-mod-random").optional();
    /// DC.
    MOD_DAYCORE = icon("velodon-mod-daycore").ours();
    /// CS.
    MOD_CONSTANT_SPEED = icon("velodon-mod-constantspeed").ours();
    /// SW.
    MOD_SWAP = icon("velodon-mod-swap").ours();
    /// SG.
    MOD_SINGLE_TAP = icon("velodon-mod-singletap").ours();
    /// DA.
    MOD_DIFFICULTY_ADJUST = icon("velodon-mod-difficultyadjust").ours();
    /// CL.
    MOD_CLASSIC = icon("velodon-mod-classic").ours();
    /// CN.
    MOD_CINEMA = icon("selection-mod-cinema").optional();
    /// SV2.
    MOD_SCORE_V2 = icon("selection-mod-scorev2").optional();
    /// SR.
    MOD_SIMPLIFIED_RHYTHM = icon("velodon-mod-simplifiedrhythm").ours();
    /// AC.
    MOD_ACCURACY_CHALLENGE = icon("velodon-mod-accuracychallenge").ours();
    /// WU.
    MOD_WIND_UP = icon("velodon-mod-windup").ours();
    /// WD.
    MOD_WIND_DOWN = icon("velodon-mod-winddown").ours();
    /// AS.
    MOD_ADAPTIVE_SPEED = icon("velodon-mod-adaptivespeed").ours();
    /// MU.
    MOD_MUTED = icon("velodon-mod-muted").ours();
}
