// The result of a round.

import { element, make, nameTag } from "./dom.js";

/**
 * @typedef {import("./protocol.js").Player} Player
 * @typedef {import("./protocol.js").Ranked} Ranked
 */

/** More rows than this stand in two columns on a short screen. */
const ONE_COLUMN_ROWS = 8;

/**
 * Shows the result after a round, and hides it at any other time.
 * @param {import("./protocol.js").Roster} roster
 * @param {Player} own
 */
export function showStandings({ mode, phase, standings }, own) {
  const [result, list] = [element("result"), element("standings")];
  const wasHidden = result.hidden;
  result.hidden = phase !== "standings";
  element("stage").classList.toggle("finished", !result.hidden);
  if (result.hidden) return;
  element("verdict").replaceChildren(...(mode === "together" ? teamVerdict(standings) : verdict(standings, own)));
  list.classList.toggle("long", standings.length > ONE_COLUMN_ROWS);
  list.style.setProperty("--half", String(Math.ceil(standings.length / 2)));
  list.replaceChildren(...standings.map((standing) => row(standing, own)));
  if (wasHidden) list.scrollTop = 0;
}

/** @param {Ranked[]} standings */
function teamVerdict(standings) {
  const goals = standings[0]?.goals ?? 0;
  return [`${goals} ${goals === 1 ? "level" : "levels"} cleared`];
}

/** @param {Ranked[]} standings @param {Player} own */
function verdict(standings, own) {
  const winners = standings.filter(({ place }) => place === 1);
  if (winners.every(({ goals }) => goals === 0)) return ["No goals"];
  if (winners.length > 1) return ["A tie!"];
  return winners[0].seat === own.seat ? ["You win!"] : [nameTag(winners[0].name), make("span", " wins")];
}

/** @param {Ranked} standing @param {Player} own */
function row({ place, seat, name, colour, goals }, own) {
  const made = make("li", make("span", String(place)), nameTag(name), make("span", String(goals)));
  made.style.setProperty("--colour", colour);
  made.classList.toggle("own", seat === own.seat);
  return made;
}
