// The phone page in a browser, against a real headless host over HTTPS.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FASTEST } from "../../src/maze/party/page/playback.js";
import { openParty, seatGuest, until } from "./support/host.js";
import { throughBadNetwork } from "./support/network.js";
import { Phone } from "./support/phone.js";
import { clearance, steer } from "./support/pilot.js";

/** @typedef {import("./support/phone.js").Seen} Seen */

const SINE_20 = Math.sin((20 * Math.PI) / 180);

/**
 * Waits until the first ball is clearly to one side of its start.
 * @param {Phone} phone
 * @param {number} right
 * @param {number} down
 */
function rolls(phone, right, down) {
  return phone.sees(`a roll by ${right}, ${down}`, ({ balls: [ball], maze: { start } }) => {
    return ball && (ball.x - start[0]) * right + (ball.y - start[1]) * down > 1;
  });
}

test("phones join and steer, one reaches its goal, and the next gets the ball", async (t) => {
  const party = await openParty(t);
  const ada = await (await Phone.open(t, party)).join("Ada");
  const ben = await Phone.open(t, party);
  await ben.says("#crowd", /1 of 16/);
  await ben.picture("join");
  await ben.join("<b>Ben</b>");
  const leave = await seatGuest(party.url, "Cy");
  await ada.says("#to", /^<b>Ben<\/b>$/);
  await ada.says("#from", /^Cy$/);

  await ben.tilt([0, 0.2]);
  await rolls(ben, 0, 1);
  await ben.tilt([0, 0]);

  const first = await ada.sees("a ball", ({ balls }) => balls.length === 1);
  let before = first;
  await until("the goal", async () => {
    const scene = await ada.sees("time pass", ({ tick }) => tick > before.tick);
    await ada.tilt(steer(before, scene));
    before = scene;
    return party.events.some(({ event, player }) => event === "goal" && player === "Ada");
  });
  await ada.tilt([0, 0]);
  await ben.sees("the gift", ({ balls }) => balls.length >= 2);
  await ben.picture("gift");
  assert.ok(party.events.some(({ event, player, from }) => event === "ball" && player === "<b>Ben</b>" && from === "Ada"));
  await ada.sees("a new maze and ball", ({ maze, balls }) => maze.id !== first.maze.id && balls.length > 0);
  await ada.says("#goals", /^1$/);
  await ada.picture("playing");
  assert.ok(await ada.run("!navigator.vibrate || standIns.vibrations > 0"));

  party.command("pause");
  await ben.says("#card", /Paused/);
  party.command("finish");
  await ben.says("#verdict", /Ada wins/);
  assert.deepEqual(await ben.texts("#standings bdi"), ["Ada", "<b>Ben</b>", "Cy"]);
  await ben.picture("standings");
  await leave();
  for (const phone of [ada, ben]) await phone.tap("#ready");
  await ada.says("#ready", /2 of 2 ready · \d/);
  party.command("start");
  await ada.says("#clock", /^(Ready|[23]:\d\d)$/);
  await ada.says("#goals", /^0$/);
});

test("tilt is right in each rotation, and the board holds still when the browser turns the page", async (t) => {
  const phone = await (await Phone.open(t, await openParty(t))).join("Ada");
  /** Where the phone's own right edge is on the screen. @type {[angle: number, right: number, down: number][]} */
  const rotations = [[90, 0, -1], [180, -1, 0], [270, 0, 1], [0, 1, 0]];
  let [right, down] = [1, 0];
  for (const [angle, ...edge] of rotations) {
    await phone.hold(0, 20);
    await phone.turn(angle);
    await until("the stage to turn back", () => phone.run(() => {
      return /rotate\(270deg\)/.test(document.getElementById("stage")?.style.transform ?? "");
    }));
    await phone.tilts(right * SINE_20, down * SINE_20);
    if (angle === 90) await phone.picture("turned-by-browser");

    await phone.hold(0, 0);
    await phone.tilts(0, 0);
    await phone.tap("#board");
    [right, down] = edge;
    await phone.hold(20, 0);
    await phone.tilts(-down * SINE_20, right * SINE_20);
    await phone.hold(0, 20);
    await phone.tilts(right * SINE_20, down * SINE_20);
    const [box, view] = [await phone.box("#board"), await phone.run("({ width: innerWidth, height: innerHeight })")];
    assert.ok(box.x > -10 && box.y > -10 && box.x + box.width < view.width + 10 && box.y + box.height < view.height + 10);
    assert.ok(box.width > 0.7 * Math.min(view.width, view.height));
    if (angle === 90) await phone.picture("landscape");
  }
  await phone.tap("#rotate");
  await phone.tilts(0, -SINE_20);
});

test("a tap levels the phone, and a reload keeps the level and the seat", async (t) => {
  const party = await openParty(t);
  const phone = await (await Phone.open(t, party)).join("Ada");
  await phone.hold(30, 0);
  await phone.tilts(0, 0.5);
  await phone.tap("#level");
  await phone.tilts(0, 0);
  await phone.reload();
  await phone.says("#own-name", /^Ada$/);
  await phone.hold(10, 0);
  await phone.tilts(0, -SINE_20);
  await rolls(phone, 0, -1);
  assert.equal(party.events.filter(({ event }) => event === "joined").length, 1);
});

test("cut off, the board still leans with the hand, and the seat is there afterwards", async (t) => {
  const party = await openParty(t);
  const phone = await (await Phone.open(t, party)).join("Ada");
  phone.relay.isOffline = true;
  await phone.says("#card", /Reconnecting/);
  await phone.run("standIns.skippedMs = 15_000");
  await phone.says("#card", /The party has ended, or this phone is off its Wi-Fi/);
  await phone.hold(0, -20);
  await until("the lean", async () => /rotateY\(-8\.\d+deg\)/.test(await phone.run("board.style.transform")));
  phone.relay.isOffline = false;
  await rolls(phone, -1, 0);
  assert.equal(party.events.filter(({ event }) => event === "joined").length, 1);
});

test("permission is asked for within the tap; refused, the page says so and the pad steers", async (t) => {
  const phone = await (await Phone.open(t, await openParty(t), { sensor: "denied" })).join("Ada");
  await phone.says("#why", /Permission to read tilt was refused/);
  const pad = await phone.box("#pad");
  await phone.tab.press(pad.x + pad.width / 2, pad.y + pad.height * 0.1);
  await rolls(phone, 0, -1);
  await phone.picture("refused");
  await phone.tab.release();
  await phone.tilts(0, 0);
  await phone.reload();
  await phone.says("#why", /wants a tap/);
});

test("a laptop with no sensor says so, and steers with the keys", async (t) => {
  const party = await openParty(t);
  party.command("lobby");
  const laptop = await (await Phone.open(t, party, { isIphone: false, sensor: "the browser's own", laptop: true })).join("Ada");
  await laptop.says("#why", /no tilt sensor/);
  await laptop.picture("laptop");
  party.command("endless");
  await laptop.tab.holdLeftArrow();
  await rolls(laptop, -1, 0);
});

test("with 80 ± 40 ms each way and 300 ms stalls the ball never jumps or enters a wall", async (t) => {
  const party = await openParty(t);
  const phone = await (await Phone.open(t, { ...party, url: await throughBadNetwork(t, party.url) })).join("Ada");
  const tilt = 0.35;
  const { tick: began } = await phone.sees("a ball", ({ balls }) => balls.length > 0);
  await phone.run("standIns.scenes.length = 0");
  for (let turn = 0; turn < 4; turn++) {
    await phone.tilt([Math.cos(turn * 2.4) * tilt, Math.sin(turn * 2.4) * tilt]);
    await phone.sees("time pass", ({ tick }) => tick > began + (turn + 1) * 288);
  }
  /** @type {Seen[]} */
  const scenes = await phone.run("standIns.scenes");
  let [rolled, longest, nearest] = [0, 0, Infinity];
  scenes.slice(1).forEach(({ balls, maze, now }, index) => {
    // No ball gains more speed than the whole board's diagonal gives it.
    const topSpeed = Math.sqrt(2 * 40 * tilt * Math.hypot(maze.width, maze.height));
    for (const ball of balls.filter(({ depth }) => depth === 0)) {
      nearest = Math.min(nearest, clearance(maze, ball.x, ball.y));
      const last = scenes[index].balls.find(({ id, depth }) => id === ball.id && depth === 0);
      const step = last ? Math.hypot(ball.x - last.x, ball.y - last.y) : 0;
      assert.ok(step <= (topSpeed * FASTEST * (now - scenes[index].now)) / 1000 + 0.02, `a jump of ${step} radii`);
      [rolled, longest] = [rolled + step, Math.max(longest, step)];
    }
  });
  t.diagnostic(`${scenes.length} frames, ${rolled.toFixed(1)} radii rolled, longest step ${longest.toFixed(2)}, nearest wall ${nearest.toFixed(3)}`);
  assert.ok(rolled > 8 && nearest > 0.98 && nearest < 1.1);
});
