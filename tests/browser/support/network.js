// A bad Wi-Fi network: 80 ± 40 ms each way, and a stall of 300 ms every two seconds.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const STALL_MS = 300;
const STALL_EVERY_MS = 2000;

/**
 * @param {number} seed
 * @returns {(sentMs: number) => number} when something sent at that time arrives
 */
export function badNetwork(seed) {
  return (sentMs) => {
    seed = (seed * 48271) % 0x7fffffff;
    const due = sentMs + 40 + (80 * seed) / 0x7fffffff;
    return due + Math.max(0, STALL_MS - (due % STALL_EVERY_MS));
  };
}

/**
 * Relays to the party on loopback until the test ends.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @returns {Promise<string>} the same link, through the relay
 */
export async function throughBadNetwork(test, url) {
  const link = new URL(url);
  const port = Number(link.port);
  const arrival = badNetwork(12345);
  /** @param {import("node:net").Socket} from @param {import("node:net").Socket} to */
  const relay = (from, to) => {
    /** @type {Promise<unknown>} */
    let earlier = Promise.resolve();
    /** @param {() => void} deliver */
    const later = (deliver) => {
      const now = performance.now();
      earlier = Promise.all([earlier, sleep(arrival(now) - now)]).then(deliver);
    };
    from.setNoDelay();
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.destroy()));
    from.on("error", () => from.destroy());
  };
  const server = createServer((phone) => {
    const host = connect(port, "127.0.0.1");
    relay(phone, host);
    relay(host, phone);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => void server.close());
  link.port = String(/** @type {import("node:net").AddressInfo} */ (server.address()).port);
  return link.href;
}
