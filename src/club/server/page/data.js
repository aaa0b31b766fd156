// What the server answers with.

/**
 * @typedef {{title: string, artist: string, difficulty: string}} Title
 * @typedef {{score: number, accuracy: number, miss: number, max_combo: number, grade: string,
 *   mods: string, rules: string}} Summary
 * @typedef {{id: number, player: string, played_at: number, summary: Summary}} Entry
 * @typedef {Title & {chart: number, rules: string, players: number, mods: string[]}} Board
 * @typedef {{name: string, difficulty: string, place: number, has_left: boolean, summary: Summary}} Placing
 * @typedef {{room: string, ended_at: number, goal: string, best_of: number, winners: string[],
 *   rounds: {title: Title, placings: Placing[]}[]}} Match
 * @typedef {{name: string, host: string, players: number, watchers: number, song: Title | null,
 *   is_playing: boolean}} Room
 * @typedef {{name: string, joined_at: number, plays: number}} Member
 * @typedef {{name: string, rooms: Room[], members: Member[], boards: Board[], matches: Match[]}} Overview
 */

/** @param {string} path */
async function ask(path) {
  const response = await fetch(`api/${path}`).catch(() => {
    throw new Error("The club cannot be reached. This page will try again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @returns {Promise<Overview>} */
export function overview() {
  return ask("overview");
}

/**
 * @param {Board} board
 * @param {string | undefined} mods counts only the plays with exactly these
 * @returns {Promise<Entry[]>}
 */
export function entries({ chart, rules }, mods) {
  const filter = mods === undefined ? {} : { mods };
  return ask(`board?${new URLSearchParams(Object.entries({ chart: String(chart), rules, ...filter }))}`);
}
