// Keeps the page up to date with the club, and follows the visitor's choices.

import { entries, overview } from "./data.js";
import { boardCard, count, empty, matchCard, membersCard, roomCard, songName } from "./views.js";

const REFRESH_MS = 10_000;
const ANY_MODS = "any";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [charts, mods] = /** @type {HTMLSelectElement[]} */ (["chart", "mods"].map(element));
/** @param {import("./data.js").Board} board */
const keyOf = (board) => `${board.chart} ${board.rules}`;

/** @type {import("./data.js").Board[]} */
let boards = [];
/** Counts the boards that were asked for, so that a late answer cannot replace a newer one. */
let asked = 0;

/**
 * Leaves what has not changed alone, which keeps an open list open and a selection selected.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
function fill(parent, children) {
  const old = parent.childNodes;
  const isSame = old.length === children.length && children.every((child, index) => child.isEqualNode(old[index]));
  if (!isSame) parent.replaceChildren(...children);
}

/** Keeps the choice, if it is still there. @param {HTMLSelectElement} select @param {HTMLOptionElement[]} options */
function offer(select, options) {
  const chosen = select.selectedIndex < 0 ? undefined : select.value;
  fill(select, options);
  select.selectedIndex = Math.max(0, options.findIndex((option) => option.value === chosen));
}

async function showBoard() {
  const [board, turn] = [boards.find((one) => keyOf(one) === charts.value), ++asked];
  element("choices").hidden = !board;
  if (!board) return fill(element("board"), [empty("No scores yet. Join in the game, and play a song.")]);
  const played = [...board.mods].sort().map((choice) => new Option(choice || "No mods", choice));
  offer(mods, [new Option("Any", ANY_MODS), ...played]);
  const listed = await entries(board, mods.value === ANY_MODS ? undefined : mods.value);
  if (turn === asked) fill(element("board"), [boardCard(board, listed)]);
}

async function showClub() {
  const club = await overview();
  document.title = element("name").textContent = club.name;
  const rooms = club.rooms.length ? [count(club.rooms.length, "open room")] : [];
  const counts = [count(club.members.length, "member"), count(club.boards.length, "board"), ...rooms];
  element("counts").textContent = counts.join(" · ");
  const cards = [...club.rooms.map(roomCard), ...club.matches.map(matchCard)];
  fill(element("matches"), cards.length ? cards : [empty("No matches yet. Open a room in the game.")]);
  fill(element("members"), [club.members.length ? membersCard(club.members) : empty("Nobody has joined yet.")]);
  boards = club.boards;
  offer(charts, boards.map((board) => new Option(`${songName(board)}, ${board.rules}`, keyOf(board))));
  await showBoard();
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  const trouble = await work().then(() => "", (error) => error.message);
  Object.assign(element("trouble"), { textContent: trouble, hidden: !trouble });
}

const tabs = [...document.querySelectorAll("button")];
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    for (const other of tabs) {
      other.setAttribute("aria-pressed", String(other === tab));
      element(other.dataset.section ?? "").hidden = other !== tab;
    }
  });
}
element("choices").addEventListener("change", () => attempt(showBoard));
setInterval(() => document.hidden || attempt(showClub), REFRESH_MS);
attempt(showClub);
