// One tab of Chromium, Firefox or WebKit, whichever ENGINE names.

import { after } from "node:test";

import { chromium, firefox } from "playwright-core";

import { PATIENCE_MS } from "./host.js";
import { openInWebKit } from "./webkit.js";

/**
 * All that the tests need of a browser.
 * @typedef {object} Tab
 * @property {(url: string) => Promise<unknown>} visit
 * @property {(source: string) => Promise<any>} run gives the value of an expression in the page
 * @property {(width: number, height: number) => Promise<unknown>} resize
 * @property {(x: number, y: number) => Promise<unknown>} press puts a finger or the mouse down
 * @property {() => Promise<unknown>} release
 * @property {() => Promise<unknown>} holdLeftArrow
 * @property {() => Promise<Buffer>} screenshot
 * @property {() => Promise<unknown>} close
 * @property {import("playwright-core").CDPSession} [devtools] only Chromium has them
 * @typedef {{width: number, height: number, hasTouch: boolean, acceptsCertificate: boolean, isRelayed: boolean}} Device
 */

export const BROWSER = process.env.ENGINE ?? "chromium";

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let launched;
after(async () => (await launched)?.close());

function launch() {
  const timeout = PATIENCE_MS;
  if (BROWSER === "firefox") return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, timeout });
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args, timeout });
}

/** Chromium or Firefox, for a test that needs more than a tab. */
export function browser() {
  return (launched ??= launch());
}

/**
 * Opens a tab that shares nothing with any other.
 * @param {Device} device
 * @returns {Promise<Tab>}
 */
export async function openTab(device) {
  if (BROWSER === "webkit") return openInWebKit(device);
  const { width, height } = device;
  const hasTouch = device.hasTouch && BROWSER === "chromium";
  const context = await (await browser()).newContext({
    ignoreHTTPSErrors: device.acceptsCertificate,
    viewport: { width, height },
    ...(hasTouch && { hasTouch, isMobile: true }),
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const devtools = BROWSER === "chromium" ? await context.newCDPSession(page) : undefined;
  /** @param {"touchStart" | "touchEnd"} type @param {{x: number, y: number}[]} touchPoints */
  const touch = async (type, touchPoints) => devtools?.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    visit: (url) => page.goto(url),
    run: (source) => page.evaluate(source),
    resize: (width, height) => page.setViewportSize({ width, height }),
    press: (x, y) => (hasTouch ? touch("touchStart", [{ x, y }]) : page.mouse.move(x, y).then(() => page.mouse.down())),
    release: () => (hasTouch ? touch("touchEnd", []) : page.mouse.up()),
    holdLeftArrow: () => page.keyboard.down("ArrowLeft"),
    screenshot: () => page.screenshot({ caret: "initial" }),
    close: () => context.close(),
    devtools,
  };
}
