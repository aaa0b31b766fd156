// The host's messages, as protocol.rs and picture.rs define them, and how to ask for one.

/**
 * @typedef {[id: number, x: number, y: number, depth: number, inPortal?: number]} Ball
 *   In hundredths of a ball's radius. A ball that fell is absent for a moment before it restarts.
 *   It has jumped when `inPortal` goes from 0 to 1.
 * @typedef {{kind: "bump", strength: number} | {kind: "hole"} | {kind: "goal", to: number | null}
 *   | {kind: "gift", from: number}} Cue
 * @typedef {{tick: number, maze: number, balls: Ball[], cues?: Cue[], pieces?: Pieces}} Frame
 * @typedef {[x: number, y: number, cos: number, sin: number]} Pose In hundredths of a radius, and thousandths.
 * @typedef {{movers?: Pose[], raptors?: Pose[], doors?: number[], switches?: number[], fans?: boolean[],
 *   keys?: boolean[], gems?: boolean[], checkpoint?: number, locked?: boolean}} Pieces
 *   In the order of the maze's lists. How far a door has sunk, and how much time a switch's colour has
 *   left, are in hundredths. A fan is true while it blows, and a key or a gem once it is taken.
 * @typedef {"Workshop" | "Temple" | "Glacier" | "Foundry"} World
 * @typedef {"red" | "green" | "blue" | "yellow"} Circuit
 * @typedef {[x: number, y: number, radius: number]} Disc
 * @typedef {[x: number, y: number, halfAlong: number, halfAcross: number, cos: number, sin: number,
 *   round: number]} Wall A turned rectangle, grown on every side by `round`.
 * @typedef {{id: number, width: number, height: number, rim: number, start: [number, number],
 *   name: string, hint: string, world: World, walls: Wall[], bumpers: Wall[], holes: Disc[], goals: Disc[],
 *   keys: Disc[], gems: Disc[], checkpoints: Disc[], switches: [Disc, Circuit, "on" | "off" | "timed"][],
 *   doors: [Wall, Circuit][], movers: Wall[], patches: [Wall, "plain" | "ice" | "sand"][], fans: Wall[],
 *   magnets: [reach: Disc, pulls: boolean][], portals: [Disc, Disc][]}} Maze In ball radii; the border stands `rim` outside.
 * @typedef {{seat: number, name: string, colour: string, lives: number, goals: number,
 *   balls: number, ready: boolean, state: "playing" | "out" | "away"}} Player
 * @typedef {{place: number, seat: number, name: string, colour: string, goals: number}} Ranked
 * @typedef {{version: number, players: Player[], standings: Ranked[], paused: boolean, timed_out: boolean,
 *   mode: "ring" | "together",
 *   phase: "lobby" | "countdown" | "round" | "standings" | "endless"}} Roster Players are in ring order.
 * @typedef {{seat: number, tick: number, frames: Frame[], mazes?: Maze[], roster?: Roster,
 *   left_ms: number | null, rejoin_ms: number | null}} Update
 * @typedef {{players: number, seats: number, name_chars: number,
 *   colours: {name: string, css: string, taken: boolean}[],
 *   kept: {name: string, colour: number, goals: number}[]}} LobbyInfo
 * @typedef {{seat: number, secret: string, name: string, colour: number}} Seated
 */

/** Physics steps in a millisecond. */
export const TICKS_PER_MS = 0.24;
/** Ball coordinates in one radius. */
export const UNITS_PER_RADIUS = 100;
/** What stands for 1 in a direction. */
export const UNITS_PER_SINE = 1000;
const PATIENCE_MS = 4000;
const SEAT_ENDINGS = ["ended", "removed", "yielded", "moved", "left", "no_seat"];

/** The host understood, and said no. */
export class Refusal extends Error {
  /** @param {{error: string, message: string}} body */
  constructor({ error, message }) {
    super(message);
    this.code = error;
    this.endsSeat = SEAT_ENDINGS.includes(error);
  }
}

/**
 * Plain requests, because iOS opens no WebSocket to a host with a self-signed certificate.
 * @param {"lobby" | "join" | "play" | "ready" | "leave"} what
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function ask(what, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/api/${what}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: patience.signal,
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}
