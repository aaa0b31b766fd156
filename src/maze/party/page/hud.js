// Everything around the board: lives, clock, neighbours and messages.

import { element, make, nameTag, say } from "./dom.js";
import { showStandings } from "./standings.js";

/**
 * @typedef {import("./protocol.js").Player} Player
 * @typedef {import("./protocol.js").Roster} Roster
 * @typedef {import("./protocol.js").Update} Update
 */

const URGENT_MS = 10_000;
const PHASE_NAMES = { lobby: "Warm-up", countdown: "Ready", round: "", standings: "Finished", endless: "Endless" };
const PLACES = ["1st", "2nd", "3rd"];

/** @param {number} ms */
const seconds = (ms) => Math.ceil(ms / 1000);
/** @param {number} place */
const ordinal = (place) => PLACES[place - 1] ?? `${place}th`;

/**
 * What changes only with the roster.
 * @param {Roster} roster
 * @param {Player} own
 */
export function showRoster(roster, own) {
  const { players, standings, phase } = roster;
  element("stage").style.setProperty("--own", own.colour);
  element("own-name").replaceChildren(nameTag(own.name));
  say("goals", String(own.goals));
  const place = standings.find(({ seat }) => seat === own.seat)?.place;
  const isTogether = roster.mode === "together";
  const isRanked = place && standings.length > 1 && phase !== "lobby" && !isTogether;
  const unit = own.goals === 1 ? "goal" : "goals";
  element("stage").classList.toggle("together", isTogether);
  say("team", `Leaning together: ${players.filter(({ state }) => state !== "away").length}`);
  say("place", `${isTogether ? "cleared" : unit}${isRanked ? ` · ${ordinal(place)}` : ""}`);
  const lives = element("lives");
  lives.setAttribute("aria-label", `Lives: ${own.lives}`);
  [...lives.children].forEach((lantern, index) => lantern.classList.toggle("lost", index >= own.lives));
  element("rolling").replaceChildren(...Array.from({ length: own.balls }, () => make("i")));

  const ring = players.filter((player) => player === own || player.state === "playing");
  const index = ring.indexOf(own);
  element("chain").classList.toggle("alone", ring.length === 1);
  showNeighbour("from", ring.at(index - 1) ?? own);
  showNeighbour("to", ring[index + 1] ?? ring[0]);

  const ready = element("ready");
  ready.hidden = phase !== "lobby" && phase !== "standings";
  ready.setAttribute("aria-pressed", String(own.ready));
  showStandings(roster, own);
}

/** @param {import("./protocol.js").Maze} maze */
export function showMaze({ name, hint }) {
  say("level-name", name);
  say("level-hint", hint);
}

/**
 * What changes with time.
 * @param {Roster} roster
 * @param {Player} own
 * @param {Update} update
 */
export function showMoment(roster, own, update) {
  const { phase, players } = roster;
  const leftMs = update.left_ms ?? 0;
  const left = seconds(leftMs);
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (phase === "standings" && roster.paused) say("clock", "Paused");
  else say("clock", roster.timed_out ? "Time!" : PHASE_NAMES[phase] || time);
  element("clock").classList.toggle("urgent", phase === "round" && leftMs <= URGENT_MS);
  say("hint", phase === "lobby" ? "Hold the phone flat, or tap the board to level it." : "");

  const present = players.filter((player) => player.state !== "away");
  const tally = `${present.filter((player) => player.ready).length} of ${present.length} ready`;
  const invitation = phase === "lobby" ? "I'm ready" : "Rematch";
  say("ready", `${own.ready ? tally : invitation}${update.left_ms === null ? "" : ` · ${left}\u00a0s`}`);

  if (phase === "standings") element("card").hidden = true;
  else if (roster.paused) showCard("Paused", "The host has paused the game.");
  else if (phase === "countdown") showCard(String(Math.max(1, left)), "", "count");
  else if (update.rejoin_ms !== null) showCard("Out of lives", `Back in ${seconds(update.rejoin_ms)} s`);
  else element("card").hidden = true;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {"" | "count"} kind
 */
export function showCard(title, text, kind = "") {
  say("card-title", title);
  say("card-text", text);
  element("card").className = kind;
  element("card").hidden = false;
}

/** @param {string} id @param {Player} player */
function showNeighbour(id, player) {
  element(id).replaceChildren(nameTag(player.name));
  element(id).style.setProperty("--colour", player.colour);
}
