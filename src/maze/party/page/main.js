// The phone page: take a seat, play, and come back to the door if the seat is lost.

import { takeSeat } from "./door.js";
import { element } from "./dom.js";
import { stayAwake } from "./feedback.js";
import { play } from "./game.js";
import { tab } from "./memory.js";
import { Steering } from "./steering.js";

async function main() {
  const steering = new Steering();
  // By link, so that scanning another party's code in this tab does not offer it this party's seat.
  const key = `secret${location.pathname}`;
  const askForSensors = () => {
    steering.start();
    stayAwake();
  };
  if (tab.get(key)) {
    element("door").hidden = true;
    askForSensors();
  }
  for (let problem = ""; ; tab.set(key, "")) {
    const secret = tab.get(key) || (await takeSeat(problem, askForSensors));
    tab.set(key, secret);
    problem = await play(secret, steering);
  }
}

main();
