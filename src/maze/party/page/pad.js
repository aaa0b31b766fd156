// Tilt without a sensor: the touch pad, a mouse on it, or keys.

import { element } from "./dom.js";
import { FULL_TILT, limited } from "./tilt.js";

/** @typedef {import("./tilt.js").Tilt} Tilt */

/** @type {Record<string, Tilt>} */
const KEYS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1],
};
const KEY_TILT = 0.45;
/** How far the knob travels at full tilt, in its own widths. */
const KNOB_TRAVEL = 0.9;

export class Pad {
  constructor() {
    /** @type {Tilt | null} */
    this.finger = null;
    /** @type {Set<string>} */
    this.held = new Set();
    const pad = element("pad");
    /** @param {PointerEvent} event */
    const follow = ({ offsetX, offsetY }) => {
      const reach = pad.clientWidth / 2;
      this.finger = limited([(offsetX / reach - 1) * FULL_TILT, (offsetY / reach - 1) * FULL_TILT]);
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      follow(event);
    });
    pad.addEventListener("pointermove", (event) => this.finger && follow(event));
    pad.addEventListener("lostpointercapture", () => (this.finger = null));
    addEventListener("keydown", (event) => {
      if (event.code in KEYS && !(event.target instanceof HTMLInputElement)) this.held.add(event.code);
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  /** @returns {Tilt | null} null while nothing is touched or held */
  read() {
    if (this.finger || this.held.size === 0) return this.finger;
    /** @param {0 | 1} axis */
    const along = (axis) => Math.sign([...this.held].reduce((sum, key) => sum + KEYS[key][axis], 0));
    return limited([along(0) * KEY_TILT, along(1) * KEY_TILT]);
  }

  /** @param {Tilt} tilt */
  show(tilt) {
    const [x, y] = tilt.map((sine) => (sine / FULL_TILT) * KNOB_TRAVEL * 100);
    element("knob").style.transform = `translate(${x}%, ${y}%)`;
  }
}
