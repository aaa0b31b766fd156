// Stands between one phone and the host. It adds the stand-ins to the page, and loses or changes
// what a test asks it to, in the same way for every browser.

import { once } from "node:events";
import { Agent, createServer, request } from "node:https";
import { buffer } from "node:stream/consumers";

import { installStandIns } from "./stand-ins.js";
import { FRAME_PATH } from "./webkit.js";

/**
 * @typedef {{status: number, headers: import("node:http").OutgoingHttpHeaders, body: string}} Reply
 * @typedef {(forward: () => Promise<Reply>, body: string) => Promise<Reply | null>} Handler
 *   Gives null to lose the reply.
 */

/** @param {string} type @param {string} body @returns {Reply} */
const file = (type, body) => ({ status: 200, headers: { "content-type": type }, body });

export class Relay {
  isOffline = false;
  /** What the page threw, and what it tried to load from elsewhere. @type {string[]} */
  faults = [];
  /** By path. @type {Map<string, Handler>} */
  handlers = new Map();

  /**
   * @param {import("./host.js").Host} host
   * @param {import("./stand-ins.js").Hardware} hardware
   */
  constructor({ url, identity }, hardware) {
    this.host = new URL(url);
    this.agent = new Agent({ keepAlive: true, ca: identity.certificate });
    this.server = createServer({ cert: identity.certificate, key: identity.key }, (asking, answer) => {
      this.serve(asking, answer).catch(() => answer.destroy());
    });
    this.handlers.set("/stand-ins.js", async () => file("text/javascript", `(${installStandIns})(${JSON.stringify(hardware)})`));
    this.handlers.set("/fault", async (_, body) => file("text/plain", String(this.faults.push(body))));
  }

  /** @returns {Promise<string>} the host's link, through the relay */
  async listen() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.server.address());
    return Object.assign(new URL(this.host), { port }).href;
  }

  close() {
    this.server.close().closeAllConnections();
    this.agent.destroy();
  }

  /**
   * Has `handler` deal with the next request for `path`.
   * @param {string} path
   * @param {Handler} handler
   * @returns {Promise<void>} when it has
   */
  next(path, handler) {
    return new Promise((done) => this.handlers.set(path, (forward, body) => {
      this.handlers.delete(path);
      return handler(forward, body).finally(done);
    }));
  }

  /** @param {import("node:http").IncomingMessage} asking @param {import("node:http").ServerResponse} answer */
  async serve(asking, answer) {
    if (this.isOffline) return answer.destroy();
    const { pathname, searchParams } = new URL(asking.url ?? "", this.host);
    const sent = await buffer(asking);
    const forward = () => this.forward(asking, sent);
    const handle = pathname === FRAME_PATH ? async () => frame(searchParams) : (this.handlers.get(pathname) ?? forward);
    const reply = await handle(forward, sent.toString());
    // A browser asks again by itself if no byte at all came back.
    if (!reply) return answer.writeHead(200, { "content-length": 2, "cache-control": "no-store" }).write(" ", () => answer.destroy());
    answer.writeHead(reply.status, { ...reply.headers, "content-length": Buffer.byteLength(reply.body) }).end(reply.body);
  }

  /** @param {import("node:http").IncomingMessage} asking @param {Buffer} sent @returns {Promise<Reply>} */
  async forward({ url = "", method, headers }, sent) {
    const asked = request(new URL(url, this.host), { method, headers, agent: this.agent });
    const [response] = await once(asked.end(sent), "response");
    const policy = response.headers["content-security-policy"]?.replace("frame-ancestors 'none'", "frame-ancestors 'self'");
    const body = (await buffer(response)).toString();
    return {
      status: response.statusCode,
      headers: { ...response.headers, ...(policy && { "content-security-policy": policy }) },
      body: policy ? body.replace("<head>", '<head><script src="/stand-ins.js"></script>') : body,
    };
  }
}

/** @param {URLSearchParams} attributes */
function frame(attributes) {
  const written = [...attributes].map(([name, value]) => `${name}="${encodeURI(value)}"`).join(" ");
  return file("text/html", `<!doctype html><body style="margin: 0"><iframe style="border: 0" ${written}></iframe>`);
}
