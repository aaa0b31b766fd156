// The parts of a maze that never move, painted once. Lengths are in ball radii.

/**
 * @typedef {CanvasRenderingContext2D} Brush
 * @typedef {import("./protocol.js").Maze} Maze
 */

export const TEAL = "#35d0ba";
const GRAIN_LINES = 70;
const CORNERS = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/**
 * @param {Brush} brush
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string | CanvasGradient} paint
 */
export function disc(brush, x, y, radius, paint) {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  brush.fillStyle = paint;
  brush.fill();
}

/**
 * @param {Brush} brush
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {[number, string][]} stops from the centre, 0, to the edge, 1
 */
export function glow(brush, x, y, radius, stops) {
  const gradient = brush.createRadialGradient(x, y, 0, x, y, radius);
  for (const [at, colour] of stops) gradient.addColorStop(at, colour);
  return gradient;
}

/** @param {Brush} brush @param {Maze} maze */
export function paintScenery(brush, maze) {
  paintFloor(brush, maze);
  disc(brush, ...maze.start, 1.35, "#7a4a2230");
  disc(brush, ...maze.start, 1.1, "#fbf1dc70");
  for (const hole of maze.holes) paintHole(brush, hole, "#8a5a2e", ["#05040f", "#1d1840"]);
  for (const [x, y, radius] of maze.goals) {
    const reach = radius * 2.4;
    disc(brush, x, y, reach, glow(brush, x, y, reach, [[0.3, `${TEAL}dd`], [1, `${TEAL}00`]]));
    paintHole(brush, [x, y, radius], "#fbf1dc", ["#b8fff0", "#0d7d78"]);
  }
  for (let grow = -0.2; grow < 0.4; grow += 0.05) fillWalls(brush, maze, { colour: "#3a1c0a0a", grow, drop: 0.3 });
  fillWalls(brush, maze, { colour: "#7c1a28", grow: 0, drop: 0 });
  fillWalls(brush, maze, { colour: "#f0705a", grow: -0.06, drop: -0.09 });
  fillWalls(brush, maze, { colour: "#d63b38", grow: -0.1, drop: -0.04 });
}

/** @param {Brush} brush @param {Maze} maze */
function paintFloor(brush, { id, width, height }) {
  const lamp = Math.hypot(width, height) * 0.6;
  brush.fillStyle = glow(brush, width / 2, height * 0.4, lamp, [[0, "#f6dfae"], [1, "#d9a868"]]);
  brush.fillRect(-width, -height, width * 3, height * 3);
  for (let line = 0; line < GRAIN_LINES; line++) {
    const wobble = Math.sin(line * 12.9898 + id);
    const y = ((line + wobble) / GRAIN_LINES) * height;
    const bend = Math.sin(line * 0.17 + id) * 1.6;
    brush.beginPath();
    brush.moveTo(0, y);
    brush.bezierCurveTo(width * 0.35, y + bend, width * 0.6, y - bend, width, y + wobble * 0.3);
    brush.lineWidth = 0.05 + 0.14 * Math.abs(wobble);
    brush.strokeStyle = line % 3 ? "#8a5a2e14" : "#8a5a2e24";
    brush.stroke();
  }
}

/**
 * @param {Brush} brush
 * @param {import("./protocol.js").Disc} hole
 * @param {string} rim
 * @param {[bottom: string, side: string]} inside
 */
function paintHole(brush, [x, y, radius], rim, [bottom, side]) {
  disc(brush, x, y, radius + 0.12, rim);
  disc(brush, x, y, radius, glow(brush, x, y + radius * 0.2, radius * 1.2, [[0.4, bottom], [1, side]]));
}

/**
 * All in one path, so that shadows do not darken where walls meet.
 * @param {Brush} brush
 * @param {Maze} maze
 * @param {{colour: string, grow: number, drop: number}} layer
 */
function fillWalls(brush, { walls }, { colour, grow, drop }) {
  brush.beginPath();
  for (const [x, y, halfAlong, halfAcross, cos, sin, round] of walls) {
    const radius = Math.max(0, round + grow);
    const [along, across] = [halfAlong, halfAcross].map((half) => half + round + grow - radius);
    brush.save();
    brush.transform(cos, sin, -sin, cos, x + drop / 2, y + drop);
    brush.moveTo(along + radius, across);
    CORNERS.forEach(([right, down], quarter) => {
      brush.arc(right * along, down * across, radius, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
    });
    brush.restore();
  }
  brush.fillStyle = colour;
  brush.fill();
}
