// Plays the host's record of a board a little late, so that the network's unevenness never shows.
//
// Nothing is guessed: every position lies on the path that the host's physics took, so no ball is
// ever inside a wall. When news runs short the playback slows to a stop, and when it comes in a
// rush the playback hurries, so no ball ever jumps.

import { TICKS_PER_MS, UNITS_PER_RADIUS, UNITS_PER_SINE } from "./protocol.js";

/**
 * @typedef {import("./protocol.js").Frame} Frame
 * @typedef {{id: number, x: number, y: number, depth: number}} ShownBall In ball radii.
 * @typedef {import("./protocol.js").Pieces} Pieces Once shown, their poses are in ball radii and sines.
 * @typedef {{tick: number, maze: number, balls: ShownBall[], pieces: Pieces,
 *   cues: import("./protocol.js").Cue[]}} Scene
 */

/** The fastest playback, against the host's clock. */
export const FASTEST = 1.6;
const SLOWEST = 0.5;
/** The time in which playback makes up a lag. */
const CATCH_UP_MS = 250;
/** Playback aims to have this much news in hand when more comes. */
const RESERVE_MS = 20;
/** With less than this in hand it begins to slow. */
const BRAKING_MS = 10;
/** From a standstill to normal speed. */
const PICK_UP_MS = 120;
/** The delay covers this share of recent arrivals; a rarer stall is not worth constant lag. */
const COVERED = 0.9;
const RECENT_ARRIVALS = 60;
/** Further behind than this the phone was asleep or cut off, and starts afresh. */
const HOPELESS_MS = 2000;

export class Playback {
  constructor() {
    /** @type {Frame[]} From the last one that was passed. */
    this.frames = [];
    /** @type {number[]} For each arrival, the local clock less the newest tick until then, in ms. */
    this.lags = [];
    this.delayMs = 0;
    this.cursor = 0;
    this.rate = 0;
    this.shownAt = 0;
  }

  /** The newest tick received, or 0. */
  get newest() {
    return this.frames.at(-1)?.tick ?? 0;
  }

  /**
   * Replies may overlap and come in any order.
   * @param {Frame[]} frames
   * @param {number} now milliseconds
   */
  receive(frames, now) {
    const { newest } = this;
    const fresh = frames.filter((frame) => frame.tick > newest);
    if (fresh.length === 0) return;
    this.frames.push(...fresh);
    if (newest === 0 || (this.newest - this.cursor) / TICKS_PER_MS > HOPELESS_MS) {
      this.frames = fresh.slice(-1);
      this.cursor = this.newest;
      this.lags = [];
      this.noteLag(now - this.newest / TICKS_PER_MS);
    } else {
      this.noteLag(now - newest / TICKS_PER_MS);
    }
  }

  /** @param {number} lagMs */
  noteLag(lagMs) {
    this.lags = [...this.lags.slice(1 - RECENT_ARRIVALS), lagMs];
    const sorted = [...this.lags].sort((a, b) => a - b);
    this.delayMs = sorted[Math.floor((sorted.length - 1) * COVERED)] + RESERVE_MS;
  }

  /**
   * The board at this moment, and the cues passed since the last call.
   * @param {number} now milliseconds
   * @returns {Scene | null}
   */
  show(now) {
    const elapsedMs = Math.max(0, now - this.shownAt);
    this.shownAt = now;
    if (this.frames.length === 0) return null;
    this.advance(now, elapsedMs);
    const cues = [];
    while (this.frames.length > 1 && this.frames[1].tick <= this.cursor) {
      this.frames.shift();
      cues.push(...(this.frames[0].cues ?? []));
    }
    const [before, after = before] = this.frames;
    const share = (this.cursor - before.tick) / (after.tick - before.tick || 1);
    const next = after.maze === before.maze ? after : before;
    const pieces = piecesBetween(before.pieces ?? {}, next.pieces ?? {}, share);
    return { tick: this.cursor, maze: before.maze, balls: between(before, next, share), pieces, cues };
  }

  /** @param {number} now @param {number} elapsedMs */
  advance(now, elapsedMs) {
    const behindMs = now - elapsedMs - this.delayMs - this.cursor / TICKS_PER_MS;
    const wanted = Math.max(SLOWEST, 1 + behindMs / Math.max(CATCH_UP_MS, elapsedMs));
    const inHandMs = (this.newest - this.cursor) / TICKS_PER_MS;
    const braked = inHandMs / (BRAKING_MS + elapsedMs);
    this.rate = Math.min(wanted, FASTEST, braked, this.rate + elapsedMs / PICK_UP_MS);
    this.cursor += this.rate * elapsedMs * TICKS_PER_MS;
  }
}

/**
 * @param {Frame} before
 * @param {Frame} after
 * @param {number} share
 * @returns {ShownBall[]}
 */
function between(before, after, share) {
  return before.balls.map((from) => {
    // A ball that goes through a portal does not slide there.
    const to = after.balls.find(([id, , , , inPortal]) => id === from[0] && (from[4] || !inPortal)) ?? from;
    /** @param {1 | 2 | 3} part */
    const blend = (part) => (from[part] + (to[part] - from[part]) * share) / UNITS_PER_RADIUS;
    return { id: from[0], x: blend(1), y: blend(2), depth: blend(3) };
  });
}

/**
 * @param {Pieces} before
 * @param {Pieces} after
 * @param {number} share
 * @returns {Pieces}
 */
function piecesBetween(before, after, share) {
  /** @param {"movers" | "raptors"} kind */
  const blend = (kind) => before[kind]?.map((from, index) => {
    const to = after[kind]?.[index] ?? from;
    /** @param {0 | 1} part */
    const place = (part) => (from[part] + (to[part] - from[part]) * share) / UNITS_PER_RADIUS;
    return /** @type {import("./protocol.js").Pose} */ ([place(0), place(1), from[2] / UNITS_PER_SINE, from[3] / UNITS_PER_SINE]);
  });
  return { ...before, movers: blend("movers"), raptors: blend("raptors") };
}
