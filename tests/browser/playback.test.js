// The page's playback on simulated networks, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FASTEST, Playback } from "../../src/maze/party/page/playback.js";
import { TICKS_PER_MS } from "../../src/maze/party/page/protocol.js";
import { STALL_MS, badNetwork } from "./support/network.js";

const FRAME_MS = 1000 / 60;

/**
 * A ball that rolls one radius a tick, with a bump in every hundredth frame.
 * @param {number} fromMs
 * @param {number} toMs
 */
function record(fromMs, toMs) {
  /** @type {import("../../src/maze/party/page/protocol.js").Frame[]} */
  const frames = [];
  for (let tick = 2 * Math.ceil((fromMs * TICKS_PER_MS) / 2); tick <= toMs * TICKS_PER_MS; tick += 2) {
    frames.push({ tick, maze: 0, balls: [[0, tick * 100, 0, 0]], cues: tick % 200 ? [] : [{ kind: "bump", strength: tick }] });
  }
  return frames;
}

/**
 * A minute of drawn frames, after the first two seconds.
 * @param {number} replyEveryMs
 * @param {(sentMs: number) => number} arrival
 */
function watch(replyEveryMs, arrival) {
  const replies = [];
  for (let sent = 1000; sent < 64_000; sent += replyEveryMs) replies.push({ at: arrival(sent), frames: record(sent - 900, sent) });
  replies.sort((a, b) => b.at - a.at);
  const playback = new Playback();
  const shown = [];
  let lastMs = 0;
  for (let now = 1000; now < 63_000; now += FRAME_MS) {
    for (let reply; (reply = replies.at(-1)) && reply.at <= now; replies.pop()) playback.receive(reply.frames, reply.at);
    const scene = playback.show(now);
    const hostMs = (scene?.balls[0].x ?? 0) / TICKS_PER_MS;
    if (now > 3000) shown.push({ pace: (hostMs - lastMs) / FRAME_MS, delayMs: now - hostMs, cues: scene?.cues ?? [] });
    lastMs = hostMs;
  }
  return shown;
}

test("on a good network the ball keeps an even pace, under 50 ms behind the host", () => {
  for (const { pace, delayMs } of watch(FRAME_MS, (sent) => sent + 2)) {
    assert.ok(Math.abs(pace - 1) < 0.1 && delayMs < 50, `pace ${pace}, ${delayMs} ms behind`);
  }
});

test("on a bad network the ball never jumps, runs backwards or falls far behind, and no cue is lost", () => {
  for (let seed = 1; seed <= 5; seed++) {
    const shown = watch(50, badNetwork(seed * 7919));
    shown.forEach(({ pace, delayMs }, frame) => {
      assert.ok(pace >= 0 && pace <= FASTEST + 1e-6 && delayMs < STALL_MS + 300, `pace ${pace}, ${delayMs} ms behind`);
      assert.ok(frame === 0 || pace - shown[frame - 1].pace < 0.15, "it lurched");
    });
    const bumps = shown.flatMap(({ cues }) => cues).map((cue) => (cue.kind === "bump" ? cue.strength : 0));
    assert.deepEqual(bumps, bumps.map((_, index) => bumps[0] + 200 * index));
  }
});

test("after a long sleep it starts at the present instead of replaying the past", () => {
  const playback = new Playback();
  playback.receive(record(0, 100), 100);
  playback.show(100);
  playback.receive(record(57_500, 60_000), 60_000);
  assert.equal(playback.show(60_000)?.tick, 60_000 * TICKS_PER_MS);
});
