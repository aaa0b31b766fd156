// The parts of a maze that never move, painted once. Lengths are in ball radii.

import { disc, fillWalls, glow, posed, ring, stroke, trace } from "./brush.js";
import { NIGHT, PULL, PUSH, WORLDS } from "./colours.js";

/**
 * @typedef {CanvasRenderingContext2D} Brush
 * @typedef {import("./protocol.js").Maze} Maze
 */

const GRAIN_LINES = 70;
/** The side of a flagstone, and the distance between specks of frost or ribs of tread plate. */
const PITCHES = { flags: 5, frost: 2.5, tread: 2.2 };
/** A larger floor gets a coarser pattern. */
const MOST_MARKS_ACROSS = 120;
/** Ice has steep glints, and sand has shallow ripples. */
const PATCHES = {
  ice: { fill: "#aee2f7", ink: "#f4fcff90", width: 0.45, pitch: 3.4, slope: 1 },
  sand: { fill: "#f0d692", ink: "#b98d4550", width: 0.16, pitch: 1.1, slope: 1 / 6 },
};

/** From -1 to 1, and unlike its neighbours. @param {number} seed */
const wobbleOf = (seed) => (Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** Everything under the pieces that move. @param {Brush} brush @param {Maze} maze */
export function paintGround(brush, maze) {
  const { ink, hole } = WORLDS[maze.world];
  paintFloor(brush, maze);
  for (const [area, floor] of maze.patches) if (floor !== "plain") paintPatch(brush, area, floor);
  for (const [reach, pulls] of maze.magnets) paintMagnet(brush, reach, pulls);
  disc(brush, ...maze.start, 1.35, `${ink}30`);
  disc(brush, ...maze.start, 1.1, "#fbf1dc70");
  // Layer by layer, so that holes which overlap make one trench.
  for (const [x, y, radius] of maze.holes) disc(brush, x, y, radius + 0.12, ink);
  for (const [x, y, radius] of maze.holes) disc(brush, x, y, radius, hole[1]);
  for (const [x, y, radius] of maze.holes) {
    disc(brush, x, y, radius, glow(brush, x, y + radius * 0.15, radius, [[0.45, hole[0]], [0.9, `${hole[0]}00`]]));
  }
}

/** The walls and bumpers, on a clear canvas. @param {Brush} brush @param {Maze} maze */
export function paintWalls(brush, { world, walls, bumpers }) {
  const [side, bevel, top] = WORLDS[world].wall;
  for (let grow = -0.2; grow < 0.4; grow += 0.05) fillWalls(brush, [...walls, ...bumpers], { colour: "#1a0c0a0a", grow, drop: 0.3 });
  fillWalls(brush, walls, { colour: side });
  fillWalls(brush, walls, { colour: bevel, grow: -0.06, drop: -0.09 });
  fillWalls(brush, walls, { colour: top, grow: -0.12, drop: -0.04 });
  fillWalls(brush, bumpers, { colour: "#7c1a28" });
  fillWalls(brush, bumpers, { colour: "#fbf1dc", grow: -0.15 });
  fillWalls(brush, bumpers, { colour: "#e8453f", grow: -0.4 });
}

/** @param {Brush} brush @param {Maze} maze */
function paintFloor(brush, maze) {
  const { width, height } = maze;
  const { floor, pattern, ink } = WORLDS[maze.world];
  const lamp = Math.hypot(width, height) * 0.6;
  brush.fillStyle = glow(brush, width / 2, height * 0.4, lamp, [[0, floor[0]], [1, floor[1]]]);
  brush.fillRect(-width, -height, width * 3, height * 3);
  if (pattern === "grain") return paintGrain(brush, maze, ink);
  const pitch = Math.max(PITCHES[pattern], Math.max(width, height) / MOST_MARKS_ACROSS);
  for (let row = 0; row * pitch < height; row++) {
    for (let column = -1; column * pitch < width; column++) {
      const [x, y, wobble] = [(column + (row % 2) / 2) * pitch, row * pitch, wobbleOf(row * 131 + column)];
      if (pattern === "flags") {
        brush.fillStyle = wobble > 0 ? "#ffffff0e" : "#00000008";
        brush.fillRect(x, y, pitch, pitch);
        trace(brush, [[x, y + pitch], [x, y], [x + pitch, y]]);
        stroke(brush, `${ink}50`, 0.12);
      } else if (pattern === "frost") {
        disc(brush, x + wobble * pitch, y + wobbleOf(wobble) * pitch, 0.05 + 0.1 * Math.abs(wobble), `${ink}40`);
      } else {
        const slant = row % 2 ? 0.35 : -0.35;
        trace(brush, [[x - 0.35, y - slant], [x + 0.35, y + slant]]);
        stroke(brush, "#ffffff1c", 0.28);
      }
    }
  }
}

/** @param {Brush} brush @param {Maze} maze @param {string} ink */
function paintGrain(brush, { id, width, height }, ink) {
  for (let line = 0; line < GRAIN_LINES; line++) {
    const wobble = Math.sin(line * 12.9898 + id);
    const y = ((line + wobble) / GRAIN_LINES) * height;
    const bend = Math.sin(line * 0.17 + id) * 1.6;
    brush.beginPath();
    brush.moveTo(0, y);
    brush.bezierCurveTo(width * 0.35, y + bend, width * 0.6, y - bend, width, y + wobble * 0.3);
    stroke(brush, `${ink}${line % 3 ? "14" : "24"}`, 0.05 + 0.14 * Math.abs(wobble));
  }
}

/**
 * @param {Brush} brush
 * @param {import("./protocol.js").Wall} area
 * @param {keyof PATCHES} floor
 */
function paintPatch(brush, area, floor) {
  const { fill, ink, width, pitch, slope } = PATCHES[floor];
  const [x, y, halfAlong, halfAcross, , , round] = area;
  const reach = halfAlong + halfAcross + 2 * round;
  fillWalls(brush, [area], { colour: fill });
  brush.save();
  brush.clip();
  brush.beginPath();
  for (let offset = -2 * reach; offset < 2 * reach; offset += pitch) {
    brush.moveTo(x - reach, y + offset + slope * reach);
    brush.lineTo(x + reach, y + offset - slope * reach);
  }
  stroke(brush, ink, width);
  brush.restore();
}

/** Arrows point the way that it moves a ball. @param {Brush} brush @param {import("./protocol.js").Disc} reach @param {boolean} pulls */
function paintMagnet(brush, [x, y, radius], pulls) {
  const [colour, tip] = pulls ? [PULL, -0.3] : [PUSH, 0.3];
  disc(brush, x, y, radius, glow(brush, x, y, radius, [[0, `${colour}90`], [1, `${colour}18`]]));
  for (let spoke = 0; spoke < 8; spoke++) {
    posed(brush, [x, y, Math.cos((spoke * Math.PI) / 4), Math.sin((spoke * Math.PI) / 4)], () => {
      for (const out of [0.5 * radius, 0.8 * radius]) {
        trace(brush, [[out - tip, -0.45], [out + tip, 0], [out - tip, 0.45]]);
        stroke(brush, colour, 0.22);
      }
    });
  }
  disc(brush, x, y, 1, NIGHT);
  ring(brush, [x, y, 0.62], { colour, width: 0.4, from: 0.12, share: 0.76 });
}
