// The join screen.

import { element, say } from "./dom.js";
import { browser } from "./memory.js";
import { Refusal, ask } from "./protocol.js";

const UNREACHABLE = "The host does not answer. Check that the party is still open and that you are on the same Wi-Fi.";
const token = location.pathname.split("/")[1];
const name = element("name", HTMLInputElement);

/**
 * Shows the join screen until the host gives a seat.
 * @param {string} problem why the player is here, if not for the first time
 * @param {() => void} onTap runs within the tap on Join, as permission prompts require
 * @returns {Promise<string>} the seat's secret
 */
export async function takeSeat(problem, onTap) {
  element("door").hidden = false;
  name.value = browser.get("name");
  showProblem(problem);
  try {
    showDoor(await ask("door", { token }));
  } catch (error) {
    element("join").hidden = true;
    showProblem(`${problem} ${explain(error)}`.trim());
  }
  return new Promise((resolve) => {
    const enter = element("enter", HTMLButtonElement);
    element("join").onsubmit = (event) => {
      event.preventDefault();
      onTap();
      enter.disabled = true;
      join().then(resolve, (error) => showProblem(explain(error))).finally(() => (enter.disabled = false));
    };
  });
}

async function join() {
  const colour = String(new FormData(element("join", HTMLFormElement)).get("colour") ?? 0);
  // A phone that closed its tab and scanned the code again finds its old seat.
  const previous = browser.get("secret");
  /** @type {{secret: string}} */
  const { secret } = await ask("join", { token, name: name.value, colour: Number(colour), previous });
  browser.set("name", name.value);
  browser.set("colour", colour);
  browser.set("secret", secret);
  name.blur();
  element("door").hidden = true;
  return secret;
}

/** @param {import("./protocol.js").Door} door */
function showDoor({ players, seats, colours, name_chars }) {
  const swatches = colours.map(({ name, css, taken }, index) => {
    const swatch = document.createElement("input");
    Object.assign(swatch, { type: "radio", name: "colour", value: index, disabled: taken });
    swatch.setAttribute("aria-label", name);
    swatch.style.setProperty("--colour", css);
    return swatch;
  });
  const free = swatches.filter((swatch) => !swatch.disabled);
  const chosen = free.find((swatch) => swatch.value === browser.get("colour")) ?? free.at(0);
  if (chosen) chosen.checked = true;
  element("colours").replaceChildren(...swatches);
  name.maxLength = name_chars;
  say("crowd", players === 0 ? "You are the first here." : `Seats taken: ${players} of ${seats}`);
  element("join").hidden = false;
}

/** @param {unknown} error */
function explain(error) {
  return error instanceof Refusal ? error.message : UNREACHABLE;
}

/** @param {string} text */
function showProblem(text) {
  say("problem", text);
  element("problem").hidden = !text;
  element("crowd").hidden = Boolean(text);
  if (text) element("problem").scrollIntoView({ block: "nearest" });
}
