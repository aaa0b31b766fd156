// From a phone's angles to a board's tilt. Only vectors are ever smoothed or compared: the angles
// jump when the phone is upright or rolls past its side, and the gravity vector does not.

/**
 * @typedef {[number, number, number]} Gravity In the phone's axes: right, top edge, out of the glass.
 * @typedef {[right: number, down: number]} Tilt The sine of the board's slope each way.
 */

/** The sine of the steepest tilt that the game counts. */
export const FULL_TILT = 0.6;
/** @type {Gravity} */
export const FLAT = [0, 0, -1];

/** A change this small is tremor and is followed slowly; one this large is meant. */
const TREMOR = 0.02;
const GESTURE = 0.12;
const TREMOR_LAG_MS = 90;
const GESTURE_LAG_MS = 10;
/** Past this a phone faces the floor, where "level" has no direction. */
const FACE_DOWN = 0.9;

/**
 * @param {number} beta degrees
 * @param {number} gamma degrees
 * @returns {Gravity}
 */
export function gravity(beta, gamma) {
  const b = (beta * Math.PI) / 180;
  const g = (gamma * Math.PI) / 180;
  return [Math.cos(b) * Math.sin(g), -Math.sin(b), -Math.cos(b) * Math.cos(g)];
}

/** @param {Gravity} rest */
export function canRest(rest) {
  return rest[2] < FACE_DOWN;
}

/**
 * @param {Gravity} g
 * @param {Gravity} rest the gravity that counts as level
 * @param {number} angle degrees by which the phone is turned anticlockwise from upright
 * @returns {Tilt}
 */
export function boardTilt(g, rest, angle) {
  // The shortest rotation that lays `rest` flat.
  const s = (rest[0] * g[0] + rest[1] * g[1] + rest[2] * g[2] - g[2]) / (1 - rest[2]);
  /** @type {Tilt} */
  let tilt = [g[0] - s * rest[0], s * rest[1] - g[1]];
  for (let turns = quarterTurns(angle); turns > 0; turns--) tilt = [tilt[1], -tilt[0]];
  return limited(tilt);
}

/** @param {number} degrees @returns {number} 0 to 3 */
export function quarterTurns(degrees) {
  return Math.round(degrees / 90) & 3;
}

/** @param {Tilt} tilt @returns {Tilt} */
export function limited([right, down]) {
  const scale = Math.min(1, FULL_TILT / Math.hypot(right, down));
  return [right * scale, down * scale];
}

/**
 * Moves `shown` towards `sensed`: slowly for a tremor, almost at once for a gesture.
 * @param {Gravity} shown
 * @param {Gravity} sensed
 * @param {number} elapsedMs
 * @returns {Gravity}
 */
export function steadied(shown, sensed, elapsedMs) {
  const gap = Math.hypot(...sensed.map((value, axis) => value - shown[axis]));
  const meant = Math.min(1, Math.max(0, (gap - TREMOR) / (GESTURE - TREMOR)));
  const lagMs = TREMOR_LAG_MS + (GESTURE_LAG_MS - TREMOR_LAG_MS) * meant;
  const share = 1 - Math.exp(-elapsedMs / lagMs);
  return /** @type {Gravity} */ (shown.map((value, axis) => value + (sensed[axis] - value) * share));
}
