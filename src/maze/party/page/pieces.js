// The pieces that change, drawn as the host says they are. None of their rules is here.

import { disc, fillWalls, glow, polygon, posed, ring, stroke, trace } from "./brush.js";
import { CIRCUITS, NIGHT, PORTALS, TEAL } from "./colours.js";

/**
 * @typedef {CanvasRenderingContext2D} Brush
 * @typedef {import("./protocol.js").Maze} Maze
 * @typedef {import("./protocol.js").Pieces} Pieces
 * @typedef {import("./protocol.js").Disc} Disc
 * @typedef {import("./protocol.js").Wall} Wall
 */

const GOAL_PULSE_MS = 1400;
const PORTAL_TURN_MS = 1600;
/** The distance between a fan's arrows, and the time in which they cover it. */
const [ARROW_PITCH, ARROW_MS] = [3, 450];
const GOLD = "#ffc83d";
/** Each colour has a shape too, for those who cannot tell them apart. */
const SYMBOLS = {
  red: Array.from({ length: 12 }, (_, step) => [Math.cos((step * Math.PI) / 6), Math.sin((step * Math.PI) / 6)]),
  green: [[0, -1.1], [1.1, 0.8], [-1.1, 0.8]],
  blue: [[-0.85, -0.85], [0.85, -0.85], [0.85, 0.85], [-0.85, 0.85]],
  yellow: [[-0.35, -1], [0.35, -1], [0.35, -0.35], [1, -0.35], [1, 0.35], [0.35, 0.35], [0.35, 1], [-0.35, 1], [-0.35, 0.35], [-1, 0.35], [-1, -0.35], [-0.35, -0.35]],
};
/** Seen from above and facing right: half of it, from the snout to the tail. */
const RAPTOR_SIDE = [[2, 0], [1.75, 0.35], [1.1, 0.5], [0.75, 0.3], [0.6, 0.95], [0.3, 0.6], [-0.3, 0.75], [-0.5, 1.35], [-0.85, 0.55], [-2.6, 0]];

/**
 * What lies flat, under the walls.
 * @param {Brush} brush
 * @param {Maze} maze
 * @param {Pieces} pieces
 * @param {number} now milliseconds
 */
export function drawFloorPieces(brush, maze, pieces, now) {
  maze.fans.forEach((stream, index) => drawFan(brush, stream, Boolean(pieces.fans?.[index]), now));
  maze.checkpoints.forEach((place, index) => drawCheckpoint(brush, place, pieces.checkpoint === index));
  maze.switches.forEach((button, index) => drawSwitch(brush, button, (pieces.switches?.[index] ?? 0) / 100));
  maze.portals.forEach((ends, index) => ends.forEach((end) => drawPortal(brush, end, PORTALS[index % PORTALS.length], now)));
  for (const goal of maze.goals) drawGoal(brush, goal, Boolean(pieces.locked), now);
  maze.doors.forEach((door, index) => drawDoor(brush, door, (pieces.doors?.[index] ?? 0) / 100));
  maze.movers.forEach((shape, index) => drawMover(brush, shape, pieces.movers?.[index]));
}

/** What stands above the floor. @param {Brush} brush @param {Maze} maze @param {Pieces} pieces */
export function drawStandingPieces(brush, maze, pieces) {
  for (const [x, y] of maze.keys.filter((_, index) => !pieces.keys?.[index])) posed(brush, [x, y, 0.8, -0.6], () => drawKey(brush));
  for (const [x, y] of maze.gems.filter((_, index) => !pieces.gems?.[index])) posed(brush, [x, y], () => drawGem(brush));
  for (const pose of pieces.raptors ?? []) posed(brush, pose, () => drawRaptor(brush));
}

/** @param {Brush} brush @param {Disc} goal @param {boolean} isLocked @param {number} now */
function drawGoal(brush, [x, y, radius], isLocked, now) {
  const [reach, pulse] = [radius * 2.4, (now / GOAL_PULSE_MS) % 1];
  if (!isLocked) disc(brush, x, y, reach, glow(brush, x, y, reach, [[0.3, `${TEAL}dd`], [1, `${TEAL}00`]]));
  disc(brush, x, y, radius + 0.12, "#fbf1dc");
  if (isLocked) {
    disc(brush, x, y, radius, "#1f5555");
    disc(brush, x, y - 0.2 * radius, 0.3 * radius, GOLD);
    return polygon(brush, [[x, y - 0.3 * radius], [x + 0.27 * radius, y + 0.55 * radius], [x - 0.27 * radius, y + 0.55 * radius]], GOLD);
  }
  disc(brush, x, y, radius, glow(brush, x, y + radius * 0.2, radius * 1.2, [[0.4, "#b8fff0"], [1, "#0d7d78"]]));
  brush.globalAlpha = 1 - pulse;
  ring(brush, [x, y, radius * (1 + pulse * 0.7)], { colour: TEAL, width: 0.22 });
  brush.globalAlpha = 1;
}

/** @param {Brush} brush @param {Wall} stream @param {boolean} blows @param {number} now */
function drawFan(brush, stream, blows, now) {
  const [x, y, halfAlong, halfAcross, cos, sin] = stream;
  fillWalls(brush, [stream], { colour: blows ? "#ffffff26" : "#ffffff0c" });
  posed(brush, [x, y, cos, sin], () => {
    brush.clip();
    const lanes = Math.max(1, Math.round((2 * halfAcross) / ARROW_PITCH));
    const shift = blows ? ((now / ARROW_MS) % 1) * ARROW_PITCH : ARROW_PITCH / 2;
    brush.beginPath();
    for (let along = shift - halfAlong; along < halfAlong + 1; along += ARROW_PITCH) {
      for (let lane = 0; lane < lanes; lane++) {
        const across = halfAcross * ((2 * lane + 1) / lanes - 1);
        brush.moveTo(along - 0.7, across - 0.7);
        brush.lineTo(along, across);
        brush.lineTo(along - 0.7, across + 0.7);
      }
    }
    stroke(brush, blows ? "#ffffffd0" : "#ffffff38", 0.25);
    trace(brush, [[-halfAlong, -halfAcross], [-halfAlong, halfAcross]]);
    stroke(brush, NIGHT, 1.3);
  });
}

/** @param {Brush} brush @param {Disc} place @param {boolean} isPassed */
function drawCheckpoint(brush, [x, y, radius], isPassed) {
  const colour = isPassed ? TEAL : "#fbf1dc";
  disc(brush, x, y, 0.8 * radius, `${NIGHT}30`);
  ring(brush, [x, y, 0.8 * radius], { colour, width: 0.16 });
  polygon(brush, [[-0.5, 0.9], [-0.5, -0.9], [0.8, -0.4], [-0.3, 0.1], [-0.3, 0.9]].map(([right, down]) => [x + right, y + down]), colour);
}

/** @param {Brush} brush @param {number[]} place @param {import("./protocol.js").Circuit} circuit @param {number} size @param {string} colour */
function drawSymbol(brush, [x, y], circuit, size, colour) {
  polygon(brush, SYMBOLS[circuit].map(([right, down]) => [x + right * size, y + down * size]), colour);
}

/** @param {Brush} brush @param {Maze["switches"][0]} button @param {number} left the share of its colour's time */
function drawSwitch(brush, [[x, y, radius], circuit, action], left) {
  const colour = CIRCUITS[circuit];
  disc(brush, x, y, radius, NIGHT);
  disc(brush, x, y, 0.72 * radius, action === "off" ? "#3a3650" : colour);
  drawSymbol(brush, [x, y], circuit, 0.38 * radius, action === "off" ? colour : "#fff");
  if (action === "timed") ring(brush, [x, y, 0.88 * radius], { colour: `${colour}70`, width: 0.18 * radius });
  if (left > 0) ring(brush, [x, y, 0.88 * radius], { colour: "#fff", width: 0.18 * radius, share: left });
}

/** @param {Brush} brush @param {Disc} end @param {string} colour @param {number} now */
function drawPortal(brush, [x, y, radius], colour, now) {
  disc(brush, x, y, radius * 1.7, glow(brush, x, y, radius * 1.7, [[0, NIGHT], [0.35, NIGHT], [0.6, colour], [1, `${colour}00`]]));
  for (const arm of [0, 1, 2]) {
    ring(brush, [x, y, radius * (0.45 + 0.27 * arm)], { colour: "#ffffffc0", width: 0.14, from: (now / PORTAL_TURN_MS + arm / 3) % 1, share: 0.4 });
  }
}

/** @param {Brush} brush @param {Maze["doors"][0]} door @param {number} sunk from 0 to 1 */
function drawDoor(brush, [shape, circuit], sunk) {
  fillWalls(brush, [shape], { colour: `${CIRCUITS[circuit]}48` });
  brush.globalAlpha = 1 - sunk;
  fillWalls(brush, [shape], { colour: "#0005", grow: 0.15, drop: 0.3 * (1 - sunk) });
  fillWalls(brush, [shape], { colour: NIGHT, grow: 0.08 });
  fillWalls(brush, [shape], { colour: CIRCUITS[circuit], grow: -0.04 });
  disc(brush, shape[0], shape[1], 0.85, CIRCUITS[circuit]);
  drawSymbol(brush, shape, circuit, 0.5, "#fff");
  brush.globalAlpha = 1;
}

/** @param {Brush} brush @param {Wall} shape @param {import("./protocol.js").Pose} [pose] */
function drawMover(brush, [, , halfAlong, halfAcross, , , round], pose) {
  if (!pose) return;
  const [x, y, cos, sin] = pose;
  /** @type {Wall[]} */
  const wall = [[x, y, halfAlong, halfAcross, cos, sin, round]];
  fillWalls(brush, wall, { colour: "#0005", grow: 0.15, drop: 0.3 });
  fillWalls(brush, wall, { colour: NIGHT, grow: 0.06 });
  fillWalls(brush, wall, { colour: GOLD, grow: -0.04 });
  posed(brush, pose, () => {
    brush.clip();
    const across = halfAcross + round + 0.3;
    brush.beginPath();
    for (let along = -halfAlong - across; along < halfAlong + across; along += 1.5) {
      brush.moveTo(along - across, across);
      brush.lineTo(along + across, -across);
    }
    stroke(brush, NIGHT, 0.45);
  });
}

/** @param {Brush} brush */
function drawKey(brush) {
  for (const [colour, width] of /** @type {const} */ ([["#4a2c05", 0.66], [GOLD, 0.38]])) {
    ring(brush, [-0.9, 0, 0.55], { colour, width });
    trace(brush, [[-0.3, 0], [0.7, 0], [0.7, 0.5], [0.7, 0], [1.4, 0], [1.4, 0.6]]);
    stroke(brush, colour, width);
  }
}

/** @param {Brush} brush */
function drawGem(brush) {
  polygon(brush, [[-1.2, -0.3], [-0.6, -1], [0.6, -1], [1.2, -0.3], [0, 1.2]], "#e8389a");
  stroke(brush, "#4a0a30", 0.16);
  polygon(brush, [[-1.05, -0.3], [-0.55, -0.9], [0.55, -0.9], [1.05, -0.3]], "#ffb0dc");
  polygon(brush, [[-0.45, -0.3], [0.45, -0.3], [0, 1]], "#ff70b8");
}

/** @param {Brush} brush */
function drawRaptor(brush) {
  polygon(brush, [...RAPTOR_SIDE, ...RAPTOR_SIDE.map(([along, across]) => [along, -across]).reverse()], "#4fae4a");
  stroke(brush, "#12330f", 0.16);
  trace(brush, [[0.5, 0], [-1.7, 0]]);
  stroke(brush, "#ff8636", 0.26);
  for (const side of [-1, 1]) disc(brush, 1.35, 0.27 * side, 0.15, "#fff05a");
}
