// Finds the way through what the page shows, as a player does.

/**
 * @typedef {import("../../../src/maze/party/page/protocol.js").Maze} Maze
 * @typedef {import("./phone.js").Seen} Seen
 */

const CELL = 7.25;
const CRUISING_SPEED = 5;
/** Gentle, so that it stays steady when its sight and its hand are both late. */
const GAIN = 0.03;
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/**
 * How far a point is from the nearest wall.
 * @param {Maze} maze
 * @param {number} x
 * @param {number} y
 */
export function clearance({ walls }, x, y) {
  return Math.min(...walls.map(([cx, cy, halfAlong, halfAcross, cos, sin, round]) => {
    const along = Math.abs((x - cx) * cos + (y - cy) * sin) - halfAlong;
    const across = Math.abs((y - cy) * cos - (x - cx) * sin) - halfAcross;
    return Math.hypot(Math.max(0, along), Math.max(0, across)) - round;
  }));
}

/**
 * The middle of the next cell on the way to the goal.
 * @param {Maze} maze
 * @param {{x: number, y: number}} ball
 */
function waypoint(maze, ball) {
  const [goalX, goalY] = maze.goals[0];
  const cells = [{ x: goalX, y: goalY, next: [goalX, goalY] }];
  for (const { x, y, next } of cells) {
    if (Math.max(Math.abs(ball.x - x), Math.abs(ball.y - y)) <= CELL / 2) return next;
    for (const [dx, dy] of STEPS) {
      const cell = { x: x + dx * CELL, y: y + dy * CELL, next: [x, y] };
      const isOpen = clearance(maze, (x + cell.x) / 2, (y + cell.y) / 2) > 1;
      if (isOpen && !cells.some((seen) => seen.x === cell.x && seen.y === cell.y)) cells.push(cell);
    }
  }
  throw new Error("The ball is off the board");
}

/**
 * The tilt that takes the first ball towards the goal.
 * @param {Seen} before
 * @param {Seen} scene
 */
export function steer(before, { maze, balls: [ball], tick }) {
  const last = before.balls.find(({ id }) => id === ball?.id);
  if (!last) return [0, 0];
  const [x, y] = waypoint(maze, ball);
  const pace = CRUISING_SPEED / (Math.hypot(x - ball.x, y - ball.y) || 1);
  const seconds = Math.max(1, tick - before.tick) / 240;
  return [
    GAIN * ((x - ball.x) * pace - (ball.x - last.x) / seconds),
    GAIN * ((y - ball.y) * pace - (ball.y - last.y) / seconds),
  ].map((sine) => Math.max(-0.4, Math.min(0.4, sine)));
}
