// The game screen: one loop that draws what the link has heard and the hand is doing.

import { Board } from "./board.js";
import { element, make } from "./dom.js";
import { jolt, stayAwake, toast } from "./feedback.js";
import { showCard, showMaze, showMoment, showRoster } from "./hud.js";
import { Link } from "./link.js";
import { ask } from "./protocol.js";
import { TEAL } from "./colours.js";
import { giveUpSeat } from "./seats.js";

const LOST_AFTER_MS = 1500;
/** A host that quit while this phone was asleep, or that crashed, cannot say so. */
const GONE_AFTER_MS = 15_000;
/** A second tap on Ready this soon is a double tap, and no change of mind. */
const DOUBLE_TAP_MS = 700;
const BUMP_MS = { least: 8, most: 40 };

const board = new Board();

/**
 * Plays until the seat is given up or lost. Each drawn frame is also announced on `document` as a
 * `scene` event, which lets a test see what the player sees.
 * @param {string} secret
 * @param {import("./steering.js").Steering} steering
 * @returns {Promise<import("./protocol.js").Refusal | null>} why it ended, unless the player chose to
 */
export function play(secret, steering) {
  return new Promise((resolve) => {
    const link = new Link(secret, () => steering.read(performance.now()), end);
    /** @type {import("./protocol.js").Roster | null} */
    let shownRoster = null;
    let [wokeAt, readyTappedAt] = [0, -Infinity];
    let request = requestAnimationFrame(frame);

    /** @param {number} now */
    function frame(now) {
      request = requestAnimationFrame(frame);
      const tilt = steering.read(performance.now());
      steering.show(tilt);
      board.lean(tilt);
      const { roster, latest } = link;
      const own = roster?.players.find((player) => player.seat === latest?.seat);
      if (roster && latest && own) {
        if (roster !== shownRoster) showRoster((shownRoster = roster), own);
        showMoment(roster, own, latest);
        drawScene(link, own, tilt, now);
      }
      const silentMs = now - Math.max(link.heardAt, wokeAt);
      if (silentMs > GONE_AFTER_MS) showCard("No answer", "The party has ended, or this phone is off its Wi-Fi. Still trying.");
      else if (silentMs > LOST_AFTER_MS) showCard("Reconnecting…", "Your seat is kept while the party is open.");
    }

    /** @param {import("./protocol.js").Refusal | null} why */
    function end(why) {
      link.close();
      cancelAnimationFrame(request);
      element("stage").hidden = true;
      resolve(why);
    }

    element("stage").hidden = false;
    element("stage").onclick = stayAwake;
    document.onvisibilitychange = () => {
      wokeAt = performance.now();
      stayAwake();
    };
    stayAwake();
    element("ready").onclick = ({ timeStamp }) => {
      if (timeStamp - readyTappedAt < DOUBLE_TAP_MS) return;
      readyTappedAt = timeStamp;
      const ready = element("ready").getAttribute("aria-pressed") !== "true";
      ask("ready", { secret, ready }).catch(() => toast("The host did not answer"));
    };
    element("leave").onclick = () => {
      if (!confirm("Leave the party and give up your seat?")) return;
      giveUpSeat(secret);
      end(null);
    };
  });
}

/**
 * @param {Link} link
 * @param {import("./protocol.js").Player} own
 * @param {import("./tilt.js").Tilt} tilt
 * @param {number} now
 */
function drawScene(link, own, tilt, now) {
  const scene = link.playback.show(now);
  const maze = scene && link.mazes.get(scene.maze);
  if (!scene || !maze) return;
  board.draw(maze, scene, own.colour, now);
  showMaze(maze);
  for (const cue of scene.cues) react(cue, link.roster?.players ?? [], own);
  document.dispatchEvent(new CustomEvent("scene", { detail: { ...scene, maze, tilt, now } }));
}

/**
 * @param {import("./protocol.js").Cue} cue
 * @param {import("./protocol.js").Player[]} players
 * @param {import("./protocol.js").Player} own
 */
function react(cue, players, own) {
  /** @param {number | null} seat */
  const other = (seat) => players.find((player) => player.seat === seat && player !== own);
  /** @param {number | null} seat */
  const nameOf = (seat) => make("bdi", other(seat)?.name ?? "");
  switch (cue.kind) {
    case "bump":
      return jolt(Math.round(BUMP_MS.least + cue.strength * (BUMP_MS.most - BUMP_MS.least)), own.colour, cue.strength * 12);
    case "hole":
      return jolt(180, "#e8453f", 30);
    case "goal":
      toast(...(other(cue.to) ? ["Goal! A ball goes to ", nameOf(cue.to)] : ["Goal!"]));
      return jolt([40, 50, 40, 50, 90], TEAL, 40);
    case "gift":
      if (other(cue.from)) toast("A ball from ", nameOf(cue.from));
      return jolt([30, 60, 30], other(cue.from)?.colour ?? own.colour, 24);
  }
}
