// Everything around the board: lives, clock, neighbours, messages and standings.

import { element, make, say } from "./dom.js";

/**
 * @typedef {import("./protocol.js").Player} Player
 * @typedef {import("./protocol.js").Roster} Roster
 * @typedef {import("./protocol.js").Update} Update
 */

const URGENT_MS = 10_000;
const PHASE_NAMES = { lobby: "Warm-up", countdown: "Ready", round: "", standings: "Time!", endless: "Endless" };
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
export function showRoster({ players, phase }, own) {
  element("stage").style.setProperty("--own", own.colour);
  say("own-name", own.name);
  say("goals", String(own.goals));
  const ranked = players.length > 1 && phase !== "lobby";
  say("place", `${own.goals === 1 ? "goal" : "goals"}${ranked ? ` · ${ordinal(own.place)}` : ""}`);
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
  const byPlace = [...players].sort((a, b) => a.place - b.place);
  element("standings").replaceChildren(...byPlace.map((player) => standing(player, own)));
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
  say("clock", PHASE_NAMES[phase] || `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  element("clock").classList.toggle("urgent", phase === "round" && leftMs <= URGENT_MS);
  say("hint", phase === "lobby" ? "Hold the phone flat, or tap the board to level it." : "");

  const present = players.filter((player) => player.state !== "away");
  const tally = `${present.filter((player) => player.ready).length} of ${present.length} ready`;
  const invitation = phase === "lobby" ? "I'm ready" : "Rematch";
  say("ready", `${own.ready ? tally : invitation}${update.left_ms === null ? "" : ` · ${left} s`}`);

  if (roster.paused) showCard("Paused", "The host has paused the game.");
  else if (phase === "countdown") showCard(String(Math.max(1, left)), "", "count");
  else if (phase === "standings") showCard(verdict(players, own), "", "standings");
  else if (update.rejoin_ms !== null) showCard("Out of lives", `Back in ${seconds(update.rejoin_ms)} s`);
  else element("card").hidden = true;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {"" | "count" | "standings"} kind
 */
export function showCard(title, text, kind = "") {
  say("card-title", title);
  say("card-text", text);
  element("card").className = kind;
  element("card").hidden = false;
  element("standings").hidden = kind !== "standings";
}

/** @param {Player[]} players @param {Player} own */
function verdict(players, own) {
  const winners = players.filter((player) => player.place === 1);
  if (winners.every((player) => player.goals === 0)) return "No goals";
  if (winners.length > 1) return "A tie!";
  return winners[0] === own ? "You win!" : `${winners[0].name} wins`;
}

/** @param {string} id @param {Player} player */
function showNeighbour(id, player) {
  say(id, player.name);
  element(id).style.setProperty("--colour", player.colour);
}

/** @param {Player} player @param {Player} own */
function standing(player, own) {
  const cells = [make("span", String(player.place)), make("bdi", player.name), make("span", String(player.goals))];
  const row = make("li", ...cells);
  row.style.setProperty("--colour", player.colour);
  row.classList.toggle("own", player === own);
  return row;
}
