// Shapes that the board is painted with. Lengths are in ball radii.

/**
 * @typedef {CanvasRenderingContext2D} Brush
 * @typedef {import("./protocol.js").Wall} Wall
 */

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
 * @param {import("./protocol.js").Disc} circle
 * @param {{colour: string, width: number, from?: number, share?: number}} line
 *   `from` and `share` are in turns, clockwise from the top.
 */
export function ring(brush, [x, y, radius], { colour, width, from = 0, share = 1 }) {
  const start = (from - 0.25) * 2 * Math.PI;
  brush.beginPath();
  brush.arc(x, y, radius, start, start + share * 2 * Math.PI);
  stroke(brush, colour, width);
}

/** @param {Brush} brush @param {string} colour @param {number} width */
export function stroke(brush, colour, width) {
  brush.lineWidth = width;
  brush.lineCap = brush.lineJoin = "round";
  brush.strokeStyle = colour;
  brush.stroke();
}

/**
 * Begins a path through `points`.
 * @param {Brush} brush
 * @param {number[][]} points
 */
export function trace(brush, points) {
  brush.beginPath();
  for (const [x, y] of points) brush.lineTo(x, y);
}

/** @param {Brush} brush @param {number[][]} points @param {string} colour */
export function polygon(brush, points, colour) {
  trace(brush, points);
  brush.closePath();
  brush.fillStyle = colour;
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

/**
 * Paints with the origin at `x`, `y` and the x axis along `cos`, `sin`.
 * @param {Brush} brush
 * @param {number[]} pose
 * @param {() => void} paint
 */
export function posed(brush, [x, y, cos = 1, sin = 0], paint) {
  brush.save();
  brush.transform(cos, sin, -sin, cos, x, y);
  paint();
  brush.restore();
}

/**
 * All in one path, so that shadows do not darken where walls meet. The path is left for clipping.
 * @param {Brush} brush
 * @param {Wall[]} walls
 * @param {{colour: string, grow?: number, drop?: number}} layer
 */
export function fillWalls(brush, walls, { colour, grow = 0, drop = 0 }) {
  brush.beginPath();
  for (const [x, y, halfAlong, halfAcross, cos, sin, round] of walls) {
    const radius = Math.max(0, round + grow);
    const [along, across] = [halfAlong, halfAcross].map((half) => half + round + grow - radius);
    posed(brush, [x + drop / 2, y + drop, cos, sin], () => {
      brush.moveTo(along + radius, across);
      CORNERS.forEach(([right, down], quarter) => {
        brush.arc(right * along, down * across, radius, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
      });
    });
  }
  brush.fillStyle = colour;
  brush.fill();
}
