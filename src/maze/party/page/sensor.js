// The phone's orientation sensor.

import { gravity, steadied } from "./tilt.js";

/** @typedef {"starting" | "working" | "needs-tap" | "refused" | "missing" | "insecure"} SensorState */

/** A sensor reports as soon as someone listens, so this much silence means that there is none. */
const SILENCE_MS = 1500;

export class Sensor {
  constructor() {
    /** @type {SensorState} */
    this.state = "starting";
    /** @type {import("./tilt.js").Gravity | null} */
    this.sensed = null;
    /** @type {import("./tilt.js").Gravity | null} */
    this.steady = null;
    this.readAt = 0;
    this.hear = this.hear.bind(this);
  }

  /** iOS prompts only if this is called straight from a tap, before anything is awaited. */
  async start() {
    /** @type {{requestPermission?: () => Promise<string>} | undefined} */
    const events = /** @type {any} */ (window).DeviceOrientationEvent;
    if (!isSecureContext) return this.fail("insecure");
    if (!events) return this.fail("missing");
    try {
      if ((await events.requestPermission?.()) === "denied") return this.fail("refused");
    } catch {
      return this.fail("needs-tap");
    }
    // iOS tells only those who began to listen after it gave permission.
    removeEventListener("deviceorientation", this.hear);
    addEventListener("deviceorientation", this.hear);
    setTimeout(() => this.fail("missing"), SILENCE_MS);
  }

  /**
   * Gravity without the hand's tremor. A still phone fires no event, so smoothing goes by the clock.
   * @param {number} now milliseconds
   */
  read(now) {
    if (!this.sensed) return null;
    this.steady = steadied(this.steady ?? this.sensed, this.sensed, Math.max(0, now - this.readAt));
    this.readAt = now;
    return this.steady;
  }

  /** @param {DeviceOrientationEvent} event */
  hear({ beta, gamma }) {
    if (beta === null || gamma === null) return this.fail("missing");
    if (!Number.isFinite(beta + gamma)) return;
    this.sensed = gravity(beta, gamma);
    this.state = "working";
  }

  /** @param {SensorState} why */
  fail(why) {
    if (this.state !== "working") this.state = why;
  }
}
