// What a phone has and a desktop browser lacks: a tilt sensor, a wake lock, a motor and a screen
// that turns and sleeps. They follow what is documented of Android and of iOS.

/**
 * @typedef {object} Hardware
 * @property {boolean} isIphone It gives its sensor and its wake lock only to a tap.
 * @property {"granted" | "denied" | "the browser's own"} sensor How the player answers an iPhone's
 *   question, or no stand-in for the sensor and the wake lock.
 */

/**
 * Runs in the page, before its own scripts. The test steers it through `standIns`.
 * @param {Hardware} hardware
 */
export function installStandIns({ isIphone, sensor }) {
  /** @type {Set<Function>} */
  const listeners = new Set();
  const standIns = {
    /** @type {unknown[]} */
    scenes: [],
    vibrations: 0,
    /** @type {{released: boolean}} */
    wakeLock: { released: true },
    skippedMs: 0,
    angle: 0,
    isAsleep: false,
    reading: { alpha: 0, beta: 0, gamma: 0 },
    /** @param {number} beta @param {number} gamma */
    hold(beta, gamma) {
      standIns.reading = { alpha: 0, beta, gamma };
      listeners.forEach((listener) => listener(standIns.reading));
    },
    /** @param {boolean} isAsleep */
    sleep(isAsleep) {
      standIns.isAsleep = isAsleep;
      if (isAsleep) standIns.wakeLock.released = true;
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
  /** @param {object} object @param {string} name @param {() => unknown} get */
  const define = (object, name, get) => Object.defineProperty(object, name, { get, configurable: true });
  const isInTap = () => Boolean(window.event?.isTrusted && ["click", "submit"].includes(window.event.type));

  /** @param {unknown} fault */
  const report = (fault) => navigator.sendBeacon("/fault", String(fault));
  addEventListener("error", ({ error, message }) => report(error?.stack ?? message));
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => report(`blocked: ${blockedURI}`));
  document.addEventListener("scene", (event) => standIns.scenes.push(/** @type {CustomEvent} */ (event).detail));

  const [now, nextFrame] = [performance.now.bind(performance), requestAnimationFrame];
  performance.now = () => now() + standIns.skippedMs;
  window.requestAnimationFrame = (draw) => nextFrame((time) => draw(time + standIns.skippedMs));
  // iOS opens no WebSocket to a host whose certificate was accepted by hand.
  Object.assign(window, { standIns, confirm: () => true, WebSocket: class extends EventTarget {} });
  define(document, "hidden", () => standIns.isAsleep);
  define(navigator, "vibrate", () => (isIphone ? undefined : () => ++standIns.vibrations > 0));
  define(window, "orientation", () => (isIphone ? ((standIns.angle + 90) % 360) - 90 : undefined));
  define(screen, "orientation", () => (isIphone ? undefined : { angle: standIns.angle }));
  if (sensor === "the browser's own") return;

  const request = async () => {
    if (standIns.isAsleep || (isIphone && !isInTap())) throw new DOMException("", "NotAllowedError");
    return (standIns.wakeLock = { released: false });
  };
  define(navigator, "wakeLock", () => ({ request }));

  // An iPhone remembers that it was given permission, and asks again only in a tap.
  const mayListen = () => sessionStorage.mayListen || (!isIphone && sensor === "granted");
  const requestPermission = async () => {
    if (mayListen()) return "granted";
    if (!isInTap()) throw new DOMException("", "NotAllowedError");
    if (sensor === "granted") sessionStorage.mayListen = true;
    return sensor;
  };
  define(window, "DeviceOrientationEvent", () => (isIphone || sensor === "denied" ? { requestPermission } : {}));
  const listen = addEventListener;
  /** @param {string} type @param {any} listener @param {any} options */
  window.addEventListener = (type, listener, options) => {
    if (type !== "deviceorientation") return listen(type, listener, options);
    if (!mayListen()) return;
    listeners.add(listener);
    setTimeout(() => listener(standIns.reading));
  };
}
