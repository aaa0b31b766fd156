// The page's tilt arithmetic, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FLAT, FULL_TILT, boardTilt, gravity, steadied } from "../../src/maze/party/page/tilt.js";

/** @param {number[]} found @param {number[]} wanted */
function near(found, wanted, within = 0.005) {
  assert.ok(Math.hypot(...found.map((value, axis) => value - wanted[axis])) < within, `${found} is not ${wanted}`);
}

test("gravity is continuous where the angles jump", () => {
  near(gravity(30, 30), [0.433, -0.5, -0.75]);
  near(gravity(90, -70), gravity(90, 45));
  near(gravity(10, 89.9), gravity(170, -89.9));
});

test("a levelled phone is flat however it rests, and tilts from there", () => {
  const rest = gravity(40, 0);
  near(boardTilt(gravity(25, -35), gravity(25, -35), 0), [0, 0]);
  near(boardTilt(gravity(70, 0), rest, 0), [0, 0.5]);
  near(boardTilt(gravity(120, 0), gravity(90, 0), 0), [0, 0.5]);
});

test("no tilt is steeper than the game counts", () => {
  near(boardTilt(gravity(0, 80), FLAT, 0), [FULL_TILT, 0]);
});

test("an angle of -90 is one of 270", () => {
  near(boardTilt(gravity(10, 20), FLAT, -90), boardTilt(gravity(10, 20), FLAT, 270));
});

test("a tremor of one degree at 10 Hz is cut to under a third, while a gesture passes in 50 ms", () => {
  let shown = FLAT;
  let widest = 0;
  for (let ms = 0; ms < 2000; ms += 1000 / 60) {
    shown = steadied(shown, gravity(0, Math.sin((2 * Math.PI * ms) / 100)), 1000 / 60);
    widest = Math.max(widest, Math.abs(shown[0]));
  }
  assert.ok(widest < gravity(0, 1)[0] / 3, String(widest));
  for (let frame = 0; frame < 3; frame++) shown = steadied(shown, gravity(0, 20), 1000 / 60);
  near(shown, gravity(0, 20), 0.05);
});
