// Packs, their pieces, and leaning one board together.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { openParty, seatGuest, until } from "./support/host.js";
import { Phone } from "./support/phone.js";

/** A run to the right takes a gem, opens a door, and goes through a portal. */
const PIECES = `velodon maze 1
level Every piece
hint <b>Hints are text.</b>
world temple
size 9 9
start 1 1
goal 8 8
wall 0 2 6 2
gem 2 1
switch 3 1 green for 600
door 4 0 4 2 green
portal 5 1 7.5 3
key 1 8
gem 3 8
checkpoint 5 8
switch 1 3 blue off
door 2 2 2 4 red
slider 3 3 3 4 by 1 0
turner 5 5 7 5
ice 0 5 2 7
sand 3 6 0.8
fan 4 7 8 7
magnet 8 1 0.9
bumper 8.3 5
hole 6 8
raptor 1 4.5 3 4.5
`;

/**
 * @param {import("node:test").TestContext} context
 * @param {string} levels
 * @param {string[]} options
 */
function openPack(context, levels, options = []) {
  const folder = mkdtempSync(join(tmpdir(), "velodon-pack-"));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "pack.maze"), levels);
  return openParty(context, ["--pack", folder, ...options]);
}

/**
 * The red, green and blue that the board shows at a point, in ball radii.
 * @param {Phone} phone
 * @param {number} x
 * @param {number} y
 * @returns {Promise<number[]>}
 */
function colourAt(phone, x, y) {
  return phone.run((x, y) => {
    const brush = document.querySelector("canvas")?.getContext("2d");
    const pixel = brush?.getTransform().transformPoint({ x, y });
    return pixel && [...(brush?.getImageData(pixel.x, pixel.y, 1, 1).data ?? [])];
  }, x, y);
}

test("pieces are drawn as the host says, and a portal leaves no streak", async (t) => {
  const phone = await (await Phone.open(t, await openPack(t, PIECES))).join("Ada");
  const first = await phone.sees("the pieces", ({ pieces }) => pieces.locked);
  const isDoorShown = async () => {
    const [red, green] = await colourAt(phone, 20, 2.5);
    return green > 2 * red;
  };
  assert.ok(await isDoorShown());
  assert.equal(await phone.run("document.getElementById('level-hint').textContent"), "<b>Hints are text.</b>");
  await phone.picture("pieces");
  await phone.sees("a wall move", ({ pieces }) => pieces.movers?.[0][0] !== first.pieces.movers?.[0][0]);
  await phone.tilt([0.3, 0]);
  const { pieces } = await phone.sees("the portal's other end", ({ balls }) => balls[0]?.y > 10);
  assert.deepEqual([pieces.gems, pieces.doors], [[true, false], [100, 0]]);
  assert.ok(!(await isDoorShown()));
  assert.equal(await phone.run("standIns.scenes.filter(({ balls }) => balls[0]?.x > 26 && balls[0].x < 37).length"), 0);
  await phone.picture("pieces-used");
});

test("together, a phone leans the board beside a silent guest and sees the team's result", async (t) => {
  const level = (/** @type {string} */ world) => `level ${world}\nworld ${world}\nsize 5 3\nstart 1 1.5\ngoal 4 1.5 1\n`;
  const party = await openPack(t, `velodon maze 1\n${level("glacier")}${level("foundry")}`, ["--together"]);
  await seatGuest(party.url, "Ben");
  const phone = await (await Phone.open(t, party)).join("Ada");
  await phone.sees("the glacier", ({ maze }) => maze.world === "Glacier");
  const [red, , blue] = await colourAt(phone, 10, 2);
  assert.ok(blue > red);
  assert.deepEqual([await phone.shows("#team"), await phone.shows("#chain")], [true, false]);
  await phone.tilt([0.5, 0]);
  await phone.says("#verdict", /^2 levels cleared$/);
  await until("both goals", () => party.events.filter(({ event }) => event === "team_goal").length === 2);
  await phone.picture("together-result");
});

test("together, each world of the campaign has its own colours", async (t) => {
  const party = await openParty(t, ["--pack", "campaign", "--together"]);
  const phone = await (await Phone.open(t, party)).join("Ada");
  const borders = new Set();
  for (const [world, skips] of Object.entries({ Workshop: 23, Temple: 12, Glacier: 12, Foundry: 12 })) {
    for (let skip = 0; skip < skips; skip++) party.command("skip");
    await phone.sees(world, ({ maze }) => maze.world === world && /Lair|Sanctum|Summit|Great/i.test(maze.name));
    borders.add(String(await colourAt(phone, 10, -0.3)));
    await phone.picture(`together-${world}`);
  }
  assert.equal(borders.size, 4);
});

test("a board that would be too small scrolls with the ball", async (t) => {
  const party = await openPack(t, "velodon maze 1\nsize 80 30\nstart 60 20\ngoal 1 1\nworld foundry\nhole 61 21\n");
  const phone = await (await Phone.open(t, party)).join("Ada");
  await phone.sees("the ball", ({ balls }) => balls.length);
  const [across, down, pixels] = await phone.run(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const place = canvas.getContext("2d")?.getTransform() ?? new DOMMatrix();
    const { x, y } = place.transformPoint({ x: 300, y: 100 });
    return [x / canvas.width, y / canvas.height, place.a];
  });
  assert.ok(Math.hypot(across - 0.5, down - 0.5) < 0.01 && pixels > 6);
  const [red, , blue] = await colourAt(phone, 305, 105);
  assert.ok(red > 2 * blue, "the molten hole beside the ball");
  await phone.picture("scrolling");
});
