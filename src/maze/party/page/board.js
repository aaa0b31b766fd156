// Draws the player's board, fitted to the room it has and leaning with the hand.

import { disc, glow } from "./brush.js";
import { element } from "./dom.js";
import { drawFloorPieces, drawStandingPieces } from "./pieces.js";
import { paintGround, paintWalls } from "./scenery.js";

/** @typedef {import("./playback.js").ShownBall} ShownBall */

/** The board's lean at a tilt whose sine is 1. */
const LEAN_DEGREES = 26;
/** The share of its room that the board fills, leaving some for the lean. */
const FILL = 0.95;
/** Finer pixels cost fill rate and cannot be seen. */
const MAX_PIXEL_RATIO = 2.5;
/** Pixels in a ball's radius. A board that would be smaller than the first scrolls at the second. */
const [SMALLEST_RADIUS, CLOSE_RADIUS] = [2.6, 7];
/** iOS gives a canvas at most 4096 by 4096 pixels. */
const MAX_LAYER_SIDE = 4096;
const CAPTION_HEIGHT = 34;
const APPEAR_MS = 180;

export class Board {
  constructor() {
    this.canvas = element("board", HTMLCanvasElement);
    /** What is painted once: the ground, and the walls. */
    this.layers = [document.createElement("canvas"), document.createElement("canvas")];
    /** How much of the board shows, and where the ball last was. */
    this.view = [0, 0];
    this.focus = [0, 0];
    this.painted = "";
    this.room = { width: 0, height: 0 };
    /** @type {Map<number, {x: number, y: number, since: number, mark: number[]}>} */
    this.rolling = new Map();
    new ResizeObserver(([entry]) => (this.room = entry.contentRect)).observe(element("table"));
  }

  /** @param {import("./tilt.js").Tilt} tilt */
  lean([right, down]) {
    this.canvas.style.transform = `rotateX(${-down * LEAN_DEGREES}deg) rotateY(${right * LEAN_DEGREES}deg)`;
  }

  /**
   * @param {import("./protocol.js").Maze} maze
   * @param {import("./playback.js").Scene} scene
   * @param {string} colour
   * @param {number} now milliseconds
   */
  draw(maze, { balls, pieces }, colour, now) {
    if (this.room.width < 1 || this.room.height < 1) return;
    this.fit(maze);
    const brush = this.brushFor(maze, balls[0]);
    const [ground, walls] = this.layers;
    brush.drawImage(ground, -maze.rim, -maze.rim, ...outline(maze));
    drawFloorPieces(brush, maze, pieces, now);
    brush.drawImage(walls, -maze.rim, -maze.rim, ...outline(maze));
    drawStandingPieces(brush, maze, pieces);
    this.rolling = new Map(balls.map((ball) => [ball.id, this.rolled(ball, now)]));
    for (const ball of balls) {
      const { since, mark } = this.rolled(ball, now);
      drawBall(brush, ball, mark, colour, Math.min(1, (now - since) / APPEAR_MS));
    }
    brush.globalAlpha = 1;
  }

  /** @param {import("./protocol.js").Maze} maze */
  fit(maze) {
    const [width, height] = outline(maze);
    const fitting = FILL * Math.min(this.room.width / width, this.room.height / height);
    const scale = fitting < SMALLEST_RADIUS ? CLOSE_RADIUS : fitting;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const wanted = `${maze.id} ${this.room.width} ${this.room.height} ${ratio}`;
    if (wanted === this.painted) return;
    this.painted = wanted;
    this.view = [Math.min(width, (FILL * this.room.width) / scale), Math.min(height, (FILL * this.room.height) / scale)];
    const [shownWidth, shownHeight] = this.view.map((side) => side * scale);
    this.canvas.style.width = `${shownWidth}px`;
    this.canvas.style.height = `${shownHeight}px`;
    this.canvas.width = Math.ceil(shownWidth * ratio);
    this.canvas.height = Math.ceil(shownHeight * ratio);
    element("table").classList.toggle("filled", this.room.height - shownHeight < 2 * CAPTION_HEIGHT);
    const fineness = Math.min(scale * ratio, MAX_LAYER_SIDE / Math.max(width, height));
    [paintGround, paintWalls].forEach((paint, index) => {
      const layer = Object.assign(this.layers[index], { width: Math.ceil(width * fineness), height: Math.ceil(height * fineness) });
      paint(brushOf(layer, [-maze.rim, -maze.rim], [width, height]), maze);
    });
  }

  /**
   * A brush for the part of the board that shows. On a large one that is the part round `ball`.
   * @param {import("./protocol.js").Maze} maze
   * @param {ShownBall} [ball]
   */
  brushFor(maze, ball) {
    if (ball) this.focus = [ball.x, ball.y];
    const corner = outline(maze).map((side, axis) => {
      const wanted = this.focus[axis] + maze.rim - this.view[axis] / 2;
      return Math.max(0, Math.min(wanted, side - this.view[axis])) - maze.rim;
    });
    return brushOf(this.canvas, corner, this.view);
  }

  /**
   * Carries a mark on the ball's surface, a unit vector, round by the distance rolled.
   * @param {ShownBall} ball
   * @param {number} now
   */
  rolled({ id, x, y }, now) {
    const last = this.rolling.get(id) ?? { x, y, since: now, mark: [0.4, 0.3, Math.sqrt(0.75)] };
    const angle = Math.hypot(x - last.x, y - last.y);
    if (angle === 0) return last;
    const [dx, dy] = [(x - last.x) / angle, (y - last.y) / angle];
    const [mx, my, up] = last.mark;
    const ahead = mx * dx + my * dy;
    const gain = ahead * (Math.cos(angle) - 1) + up * Math.sin(angle);
    const mark = [mx + gain * dx, my + gain * dy, up * Math.cos(angle) - ahead * Math.sin(angle)];
    return { x, y, since: last.since, mark };
  }
}

/**
 * @param {import("./protocol.js").Maze} maze
 * @returns {[width: number, height: number]}
 */
function outline({ width, height, rim }) {
  return [width + 2 * rim, height + 2 * rim];
}

/**
 * A context whose unit is a ball's radius.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} corner the point of the board at its top left
 * @param {number[]} size how much of the board it shows
 */
function brushOf(canvas, [left, top], [width, height]) {
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  brush.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
  brush.translate(-left, -top);
  return brush;
}

/**
 * @param {CanvasRenderingContext2D} brush
 * @param {ShownBall} ball
 * @param {number[]} mark
 * @param {string} colour
 * @param {number} grown from 0, just arrived, to 1
 */
function drawBall(brush, { x, y, depth }, [mx, my, up], colour, grown) {
  const size = (0.4 + 0.6 * grown) * (1 - 0.45 * depth);
  brush.save();
  brush.translate(x, y);
  brush.scale(size, size);
  brush.globalAlpha = 1 - depth;
  disc(brush, 0.2, 0.35, 1.3, glow(brush, 0.2, 0.35, 1.3, [[0.55, "#2a120688"], [1, "#2a120600"]]));
  brush.globalAlpha = 1 - depth ** 3;
  disc(brush, 0, 0, 1, "#14122e");
  disc(brush, 0, 0, 0.88, colour);
  // There is a second mark opposite the first, so one is always in sight.
  const [sx, sy] = [mx, my].map((part) => part * Math.sign(up) * 0.85);
  brush.beginPath();
  brush.ellipse(sx, sy, 0.34 * Math.abs(up), 0.34, Math.atan2(sy, sx), 0, 2 * Math.PI);
  brush.fillStyle = "#14122e66";
  brush.fill();
  disc(brush, 0, 0, 1, glow(brush, -0.35, -0.4, 1.55, [[0, "#ffffffe6"], [0.3, "#ffffff10"], [0.55, "#14122e10"], [1, "#14122e99"]]));
  brush.restore();
}
