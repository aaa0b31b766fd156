// A tab of WebKitGTK, through its WebDriver, since Playwright drives only a WebKit of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { until } from "./host.js";

/** The window cannot be as narrow as a phone, so the relay serves a frame for the page here. */
export const FRAME_PATH = "/frame";
const LEFT_ARROW = "\uE012";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @param {import("./browsers.js").Device} device
 * @returns {Promise<import("./browsers.js").Tab>}
 */
export async function openInWebKit({ width, height, acceptsCertificate, isRelayed }) {
  const port = await freePort();
  // Each has a display of its own, since a window that covers another also takes its taps.
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1280x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const DISPLAY = `:${Number(await once(display.stdout, "data"))}`;
  const env = { ...process.env, DISPLAY, GDK_BACKEND: "x11", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  let base = `http://127.0.0.1:${port}`;
  /** @param {string} method @param {string} path @param {object} [body] */
  async function call(method, path, body) {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  /** @param {string} source */
  const run = (source) => call("POST", "/execute/sync", { script: `return ${source}`, args: [] });
  /** @param {"pointer" | "key"} type @param {object[]} actions */
  const act = (type, ...actions) => call("POST", "/actions", { actions: [{ type, id: type, actions }] });

  await until("WebKit's driver", () => call("GET", "/status").catch(() => null));
  const alwaysMatch = { acceptInsecureCerts: acceptsCertificate };
  base += `/session/${(await call("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
  await call("POST", "/window/rect", { width: Math.max(width, height) + 40, height: Math.max(width, height) + 80 });
  return {
    async visit(url) {
      if (!isRelayed) return call("POST", "/url", { url });
      const { origin, pathname } = new URL(url);
      const query = new URLSearchParams({ src: pathname, width: `${width}`, height: `${height}` });
      await call("POST", "/url", { url: `${origin}${FRAME_PATH}?${query}` });
      return call("POST", "/frame", { id: 0 });
    },
    run,
    resize(...size) {
      [width, height] = size;
      return run(`void Object.assign(frameElement, { width: ${width}, height: ${height} })`);
    },
    press: (x, y) => act("pointer", { type: "pointerMove", x: Math.round(x), y: Math.round(y) }, { type: "pointerDown", button: 0 }),
    release: () => act("pointer", { type: "pointerUp", button: 0 }),
    holdLeftArrow: () => act("key", { type: "keyDown", value: LEFT_ARROW }),
    screenshot: async () => Buffer.from(await call("GET", "/screenshot"), "base64"),
    close: () => call("DELETE", "").finally(() => [driver, display].forEach((child) => child.kill())),
  };
}
