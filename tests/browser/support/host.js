// A headless party on loopback, and waiting for things.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{url: string, identity: {certificate: string, key: string}}} Host */

/** Far more than anything takes on a loaded machine. */
export const PATIENCE_MS = 120_000;
/** The first maze of its endless play has no hole, so that a slow machine's pilot gets there too. */
const SEED = "2";

/**
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} probe
 * @returns {Promise<NonNullable<T>>} its first truthy result
 */
export async function until(what, probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(30)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/**
 * Opens endless play, which lasts as long as a slow test needs, until the test ends.
 * @param {import("node:test").TestContext} test
 * @param {string[]} game the options that choose the mazes and the mode
 */
export async function openParty(test, game = ["--seed", SEED]) {
  const home = mkdtempSync(join(tmpdir(), "velodon-"));
  const options = ["--headless", "--json", "--bind", "127.0.0.1", "--port", "0", "--endless", ...game];
  const host = spawn(process.env.VELODON_BINARY ?? "", ["maze", "party", ...options], {
    env: { ...process.env, VELODON_HOME: home },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(host, "exit");
  test.after(async () => {
    host.kill("SIGKILL");
    await ended;
    rmSync(home, { recursive: true, force: true });
  });
  /** @type {Record<string, any>[]} */
  const events = [];
  createInterface(host.stdout).on("line", (line) => events.push(JSON.parse(line)));
  /** @type {string} */
  const url = await until("the link", () => events[0]?.url);
  const keyFile = readdirSync(home, { recursive: true, encoding: "utf8" }).find((file) => file.endsWith("key-127.0.0.1.json"));
  /** @type {{certificate: string, key: string}} */
  const identity = JSON.parse(readFileSync(join(home, keyFile ?? ""), "utf8"));
  return { url, identity, events, ended, command: (/** @type {string} */ line) => host.stdin.write(`${line}\n`) };
}

/**
 * Seats a guest who has no page.
 * @param {string} url
 * @param {string} name
 * @returns {Promise<() => Promise<unknown>>} makes the guest leave
 */
export async function seatGuest(url, name) {
  const { secret } = await post(url, "join", { token: new URL(url).pathname.slice(1), name });
  return () => post(url, "leave", { secret });
}

/** @param {string} url @param {string} what @param {object} body @returns {Promise<any>} */
async function post(url, what, body) {
  const asking = request(new URL(`/api/${what}`, url), { method: "POST", rejectUnauthorized: false, agent: false });
  const [response] = await once(asking.end(JSON.stringify(body)), "response");
  return json(response);
}
