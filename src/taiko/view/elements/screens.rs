//! The pause, fail and results screens.

use crate::elements;
use crate::engine::skin::Element;

elements! {
    /// Pause and fail screens
    pub const PAUSE;
    /// Over the dimmed game while it is paused. Centred, at its own size.
    PAUSE_OVERLAY = Element::still("pause-overlay").size(1366, 768).map().optional();
    /// Over the dimmed game after a fail. Centred, and scaled to the screen's height.
    FAIL_BACKGROUND = Element::still("fail-background").size(1366, 768).map().optional();
    /// The button that resumes. Centred on y = 224.
    CONTINUE = Element::still("pause-continue").map();
    /// The button that starts again. Centred on y = 400; on the results, at the right on y = 576.
    RETRY = Element::still("pause-retry").map();
    /// The button that leaves. Centred on y = 576.
    BACK = Element::still("pause-back").map();
    /// On both sides of the selected button. Points right.
    PAUSE_ARROW = Element::still("arrow-pause").or(super::PLAIN_ARROW).optional();
}

elements! {
    /// Results screen
    pub const RESULTS;
    /// Behind the figures. From (0, 102), or (0, 74) before version 2.
    RESULTS_PANEL = Element::poster("ranking-panel").size(640, 506);
    /// The heading. Its top right corner is 32 from the right edge.
    RESULTS_TITLE = Element::poster("ranking-title");
    /// Labels the best combo. From (8, 480), or (8, 500) before version 2.
    RESULTS_COMBO = Element::poster("ranking-maxcombo");
    /// Labels the accuracy. From (291, 480), or (291, 500) before version 2.
    RESULTS_ACCURACY = Element::poster("ranking-accuracy");
    /// Behind the health graph. From (256, 608), or (256, 576) before version 2.
    RESULTS_GRAPH = Element::poster("ranking-graph").size(308, 148);
    /// For a full combo. Centred on (416, 688), or (320, 688) before version 2; under the grade if it would cover the graph there.
    RESULTS_PERFECT = Element::poster("ranking-perfect");
    /// The button that shows the replay. At the right, on y = 672.
    REPLAY = Element::still("pause-replay");
    /// The retry button before version 2.
    OLD_RETRY = Element::still("ranking-retry").or(RETRY).optional();
    /// The replay button before version 2.
    OLD_REPLAY = Element::still("ranking-replay").or(REPLAY).optional();
    /// The button that leaves, in the bottom left corner.
    MENU_BACK = Element::animation("menu-back").size(200, 214);
    /// Also labels the Greats on the results screen, at half size.
    RESULTS_GREAT = Element::poster("taiko-hit300").size(192, 192).scale(0.5).map();
    /// Also labels the Oks there.
    RESULTS_OK = Element::poster("taiko-hit100").size(192, 192).scale(0.5).map();
    /// Also labels the Misses there.
    RESULTS_MISS = Element::poster("taiko-hit0").size(160, 160).scale(0.5).map();
    /// Labels the big Greats that were hit with both keys.
    RESULTS_BIG_GREAT = Element::poster("taiko-hit300g").size(225, 225).scale(0.5).also(&["taiko-hit300k"]).or(RESULTS_GREAT);
    /// Also labels the big Oks there.
    RESULTS_BIG_OK = Element::poster("taiko-hit100k").size(210, 210).scale(0.5).map().or(RESULTS_OK);
}

const fn small(name: &'static str) -> Element {
    Element::still(name).size(34, 40)
}

elements! {
    /// Grades
    pub const GRADES;
    /// Silver SS. Grades are centred 192 from the right edge on y = 320, or 272 before version 2.
    GRADE_SILVER_SS = Element::still("ranking-XH");
    /// SS.
    GRADE_SS = Element::still("ranking-X");
    /// Silver S.
    GRADE_SILVER_S = Element::still("ranking-SH");
    /// S.
    GRADE_S = Element::still("ranking-S");
    /// A.
    GRADE_A = Element::still("ranking-A");
    /// B.
    GRADE_B = Element::still("ranking-B");
    /// C.
    GRADE_C = Element::still("ranking-C");
    /// D.
    GRADE_D = Element::still("ranking-D");
    /// Silver SS, for lists and breaks.
    SMALL_SILVER_SS = small("ranking-XH-small");
    /// SS, likewise.
    SMALL_SS = small("ranking-X-small");
    /// Silver S, likewise.
    SMALL_SILVER_S = small("ranking-SH-small");
    /// S, likewise.
    SMALL_S = small("ranking-S-small");
    /// A, likewise.
    SMALL_A = small("ranking-A-small");
    /// B, likewise.
    SMALL_B = small("ranking-B-small");
    /// C, likewise.
    SMALL_C = small("ranking-C-small");
    /// D, likewise.
    SMALL_D = small("ranking-D-small");
}
