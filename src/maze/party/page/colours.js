// The colours of each world and of the pieces, to match the host's screen.

/**
 * @typedef {object} Palette
 * @property {[lit: string, edge: string]} floor
 * @property {"grain" | "flags" | "frost" | "tread"} pattern
 * @property {string} ink of the floor's pattern and of the holes' rims
 * @property {[side: string, bevel: string, top: string]} wall
 * @property {[bottom: string, side: string]} hole
 */

/** @type {Record<import("./protocol.js").World, Palette>} */
export const WORLDS = {
  Workshop: { floor: ["#f6dfae", "#d9a868"], pattern: "grain", ink: "#8a5a2e", wall: ["#4d1a14", "#c8664a", "#9c3a28"], hole: ["#05040f", "#1d1840"] },
  Temple: { floor: ["#d08558", "#a2552f"], pattern: "flags", ink: "#4f2412", wall: ["#1c7d78", "#fbe9bd", "#e6c58a"], hole: ["#0a0403", "#35170d"] },
  Glacier: { floor: ["#71879f", "#465870"], pattern: "frost", ink: "#e2f1ff", wall: ["#4f9cc9", "#c9ebff", "#f6fbff"], hole: ["#020d22", "#0b4675"] },
  Foundry: { floor: ["#727986", "#444954"], pattern: "tread", ink: "#15171c", wall: ["#4f2510", "#f5b07c", "#c4703a"], hole: ["#ffd24a", "#d9320a"] },
};

export const TEAL = "#35d0ba";
export const NIGHT = "#14122e";
/** Of switches and doors. */
export const CIRCUITS = { red: "#f03e3e", green: "#2ec26a", blue: "#3a7cf6", yellow: "#ffd438" };
/** Pairs of portals take these in turn. */
export const PORTALS = ["#c070ff", "#30f0c8", "#ff70b8", "#b8f040", "#60b0ff"];
export const PULL = "#ff7060";
export const PUSH = "#68c0ff";
