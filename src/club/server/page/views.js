// The page's cards and tables. Text only ever goes in as text.

/** @typedef {import("./data.js").Summary} Summary */
/** @typedef {string | Node} Content */

/**
 * @param {string} selector a tag, and any classes after dots
 * @param {Content[]} children
 */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

/** Keeps a name's writing direction from its neighbours. @param {string} text */
const own = (text) => make("bdi", text);
/** @param {number} seconds */
const day = (seconds) => new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
/** @param {number} number @param {string} noun @param {string} [plural] */
export const count = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;
/** @param {import("./data.js").Title} song */
export const songName = ({ artist, title, difficulty }) => `${artist ? `${artist} - ` : ""}${title} [${difficulty}]`;

/** As the game shows it: only stable rounds up. @param {Summary} play */
function accuracy({ accuracy, rules }) {
  const hundredths = rules === "stable" ? Math.round(accuracy * 1e4) : Math.floor(accuracy * 1e4 + 1e-9);
  return `${(hundredths / 100).toFixed(2)}%`;
}

/**
 * @param {string[]} columns each a heading, and any classes after dots
 * @param {Content[][]} rows
 */
function table(columns, rows) {
  const classes = columns.map((column) => column.replace(/^[^.]*/, ""));
  /** @param {string} tag @param {Content[]} cells */
  const row = (tag, cells) => make("tr", ...cells.map((cell, index) => make(tag + classes[index], cell)));
  const head = row("th", columns.map((column) => column.split(".")[0]));
  return make("table", make("thead", head), make("tbody", ...rows.map((cells) => row("td", cells))));
}

const PLAY_COLUMNS = ["#", "Player.name", "Score", "Accuracy", "Misses.wide", "Combo.wide", "Grade.wide"];

/** @param {number} place @param {string} name @param {string} note @param {Summary} play */
function playCells(place, name, note, play) {
  const tag = place === 1 ? "span.first" : "span";
  const player = make(tag, own(name), make("small", [play.mods, note].filter(Boolean).join(" · ")));
  const figures = [play.score.toLocaleString(), accuracy(play), play.miss, play.max_combo, play.grade];
  return [make(tag, String(place)), player, ...figures.map(String)];
}

/** @param {import("./data.js").Placing} placing @param {string} picked the picked difficulty */
function placingCells({ place, name, difficulty, has_left, summary }, picked) {
  const notes = [difficulty !== picked && difficulty, has_left && "left"];
  return playCells(place, name, notes.filter(Boolean).join(" · "), summary);
}

/** @param {string} text */
export const empty = (text) => make("p.empty", text);

/** @param {import("./data.js").Board} board @param {import("./data.js").Entry[]} entries */
export function boardCard(board, entries) {
  const rows = entries.map(({ player, played_at, summary, id }, index) => [
    ...playCells(index + 1, player, day(played_at), summary),
    make("span.faint", String(id)),
  ]);
  const about = [board.artist, board.difficulty, `${board.rules} rules`].filter(Boolean).join(" · ");
  return make("article", make("h2", own(board.title)), make("p.faint", about), table([...PLAY_COLUMNS, "Id.wide"], rows));
}

/** @param {import("./data.js").Room} room */
export function roomCard({ name, host, players, watchers, song, is_playing }) {
  const doing = is_playing && song ? `Playing ${songName(song)}` : "Open now";
  const people = make("p.faint", own(host), ` hosts · ${count(players, "player")} · ${watchers} watching`);
  return make("article", make("h2", own(name)), make("p.live", doing), people);
}

/** @param {import("./data.js").Match} match */
export function matchCard({ room, ended_at, goal, best_of, winners, rounds }) {
  const names = winners.flatMap((name, index) => (index ? [" and ", own(name)] : [own(name)]));
  const verdict = ["Nobody won", " won"][winners.length] ?? " drew";
  // A phone has room for one figure beside the score, so that is the one that decided.
  const decider = goal === "misses" ? { 3: "Accuracy.wide", 4: "Misses" } : {};
  const columns = Object.assign([...PLAY_COLUMNS], decider);
  const tables = rounds.flatMap(({ title, placings }, index) => [
    make("h3", `${index + 1}. `, own(songName(title))),
    table(columns, placings.map((one) => placingCells(one, title.difficulty))),
  ]);
  const about = make("p.faint", own(room), ` · best of ${best_of} by ${goal} · ${day(ended_at)}`);
  return make("article", make("h2.winner", ...names, verdict), about, ...tables);
}

/** @param {import("./data.js").Member[]} members */
export function membersCard(members) {
  const rows = members.map(({ name, plays, joined_at }) => [own(name), String(plays), day(joined_at)]);
  return make("article", table(["Member.name", "Plays", "Joined"], rows));
}
