// A browser's tab that acts as a phone. WebKit is an iPhone, and the others are Android phones.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { BROWSER, openTab } from "./browsers.js";
import { until } from "./host.js";
import { Relay } from "./relay.js";

/**
 * @typedef {import("../../../src/maze/party/page/playback.js").Scene} Scene
 * @typedef {Omit<Scene, "maze"> & {maze: import("../../../src/maze/party/page/protocol.js").Maze,
 *   tilt: [number, number], now: number}} Seen
 */

const [WIDTH, HEIGHT] = (process.env.SCREEN ?? "390x720").split("x").map(Number);

/**
 * Runs in the page. Gives the place of an element that shows, after scrolling to it.
 * @param {string} selector
 */
function boxOf(selector) {
  const element = document.querySelector(selector);
  if (!element?.checkVisibility({ visibilityProperty: true })) return null;
  element.scrollIntoView({ block: "nearest" });
  return /** @type {DOMRect} */ (element.getBoundingClientRect().toJSON());
}

export class Phone {
  /**
   * Opens the host's link. The test fails if the page throws or asks any other server for anything.
   * @param {import("node:test").TestContext} test
   * @param {import("./host.js").Host} host
   * @param {Partial<import("./stand-ins.js").Hardware> & {laptop?: boolean}} options
   */
  static async open(test, host, { isIphone = BROWSER === "webkit", sensor = "granted", laptop = false } = {}) {
    const relay = new Relay(host, { isIphone, sensor });
    const [width, height] = laptop ? [1100, 640] : [WIDTH, HEIGHT];
    const tab = await openTab({ width, height, hasTouch: !laptop, acceptsCertificate: true, isRelayed: true });
    test.after(async () => {
      await tab.close();
      relay.close();
      assert.deepEqual(relay.faults, []);
    });
    return new Phone(tab, relay, await relay.listen()).reload();
  }

  /**
   * @param {import("./browsers.js").Tab} tab
   * @param {Relay} relay
   * @param {string} url
   */
  constructor(tab, relay, url) {
    this.tab = tab;
    this.relay = relay;
    this.url = url;
  }

  async reload() {
    await this.tab.visit(this.url);
    return this;
  }

  /**
   * Gives the value of an expression or a function in the page.
   * @template {unknown[]} Given
   * @param {string | ((...given: Given) => unknown)} code
   * @param {Given} given
   */
  async run(code, ...given) {
    const value = typeof code === "string" ? code : `(${code})(...${JSON.stringify(given)})`;
    return JSON.parse(await this.tab.run(`Promise.resolve(${value}).then((value) => JSON.stringify(value ?? null))`));
  }

  /** Waits until an element shows. @param {string} selector @returns {Promise<DOMRect>} */
  box(selector) {
    // The page may be loading again.
    return until(selector, () => this.run(boxOf, selector).catch(() => null));
  }

  /** @param {string} selector */
  async shows(selector) {
    return Boolean(await this.run(boxOf, selector));
  }

  /** @param {string} selector */
  async tap(selector) {
    await this.drawn();
    const { x, y, width, height } = await this.box(selector);
    await this.tab.press(x + width / 2, y + height / 2);
    await this.tab.release();
  }

  /** Waits until the page has laid out and drawn what has changed. */
  drawn() {
    return this.run(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** The text of each such element that shows. @param {string} selector @returns {Promise<string[]>} */
  texts(selector) {
    return this.run((selector) => {
      const showing = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
      return showing.map((element) => element.textContent);
    }, selector);
  }

  /** @param {string} selector @param {RegExp} text */
  async says(selector, text) {
    await until(`${text} in ${selector}`, async () => (await this.texts(selector).catch(() => [])).some((one) => text.test(one)));
  }

  /** @param {string} name */
  async join(name) {
    await this.box("#name");
    await this.run((value) => Object.assign(document.querySelector("#name") ?? window, { value }).dispatchEvent(new Event("input")), name);
    await this.tap("#enter");
    await this.sees("a board", () => true);
    return this;
  }

  /** As a new tab does, it forgets what only the old one knew. */
  async scanAgain() {
    await this.run("sessionStorage.clear()");
    return this.reload();
  }

  /**
   * Changes what the host tells this page from now on, to show it a state that takes long to reach.
   * @param {(roster: import("../../../src/maze/party/page/protocol.js").Roster) => void} change
   */
  pretend(change) {
    this.relay.handlers.set("/api/play", async (forward) => {
      const reply = await forward();
      const update = JSON.parse(reply.body);
      if (update.roster) change(update.roster);
      return { ...reply, body: JSON.stringify(update) };
    });
  }

  /** @param {number} beta @param {number} gamma degrees */
  hold(beta, gamma) {
    return this.run(`standIns.hold(${beta}, ${gamma})`);
  }

  /** Holds an upright phone so that its board has these sines. @param {number[]} tilt */
  tilt([right, down]) {
    const beta = Math.asin(down);
    return this.hold((beta * 180) / Math.PI, (Math.asin(right / Math.cos(beta)) * 180) / Math.PI);
  }

  /** @param {number} width @param {number} height */
  async resize(width, height) {
    await this.tab.resize(width, height);
    await until("the new size", () => this.run(`innerWidth === ${width} && innerHeight === ${height}`));
    await this.drawn();
  }

  /** Turns the page, as a browser does. @param {number} angle */
  async turn(angle) {
    await this.run(`standIns.angle = ${angle}`);
    await (angle % 180 ? this.resize(HEIGHT, WIDTH) : this.resize(WIDTH, HEIGHT));
  }

  /**
   * @param {string} what
   * @param {(scene: Seen) => unknown} holds
   * @returns {Promise<Seen>}
   */
  sees(what, holds) {
    return until(what, async () => {
      const scene = await this.run("standIns.scenes.at(-1)");
      return scene && holds(scene) ? scene : null;
    });
  }

  /** @param {number} right @param {number} down */
  tilts(right, down) {
    return this.sees(`a tilt of ${right}, ${down}`, ({ tilt }) => Math.hypot(tilt[0] - right, tilt[1] - down) < 0.01);
  }

  /** @param {string} name */
  async picture(name) {
    const folder = process.env.SCREENSHOTS;
    if (folder) writeFileSync(join(folder, `${BROWSER}-${WIDTH}x${HEIGHT}-${name}.png`), await this.tab.screenshot());
  }
}
