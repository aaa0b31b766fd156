// Taking a seat, getting it back, and being told why it is gone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openParty, seatGuest, until } from "./support/host.js";
import { Phone } from "./support/phone.js";

/** @param {{events: Record<string, any>[]}} party @param {string} kind */
const playersWho = ({ events }, kind) => events.filter(({ event }) => event === kind).map(({ player }) => player);

/** @param {Phone} phone @param {string} text */
async function showsOnly(phone, text) {
  await phone.says("#problem", new RegExp(`^${text}$`));
  assert.deepEqual((await phone.run("lobby.innerText.trim()")).split(/\n+/), ["VELODON", "Maze party", text]);
}

test("a guest who is removed is told just that, and the rest are told when the host quits", async (t) => {
  const party = await openParty(t);
  const ada = await (await Phone.open(t, party)).join("Ada");
  const ben = await (await Phone.open(t, party)).join("Ben");
  party.command("remove Ada");
  await showsOnly(ada, "The host removed you from the party.");
  await ada.reload();
  await showsOnly(ada, "The host removed you from the party.");
  await ada.picture("removed");
  await ben.relay.next("/api/play", (forward) => forward());
  party.command("quit");
  await showsOnly(ben, "The host ended the party.");
  await party.ended;
});

test("a wrong link and a full room are each explained", async (t) => {
  const party = await openParty(t);
  const phone = await Phone.open(t, { ...party, url: `${party.url}x` });
  await phone.says("#problem", /mistyped or out of date/);
  const [leave] = await Promise.all(Array.from({ length: 16 }, () => seatGuest(party.url, "")));
  await phone.tab.visit(phone.url.slice(0, -1));
  await phone.tap("#enter");
  await phone.says("#problem", /The room is full/);
  await phone.picture("full");
  await leave();
  await phone.join("Ada");
});

test("a guest who closed the tab is known, and gets the seat back although a reply is lost", async (t) => {
  const party = await openParty(t);
  await seatGuest(party.url, "Ann");
  const first = await (await Phone.open(t, party)).join("Ann");
  await first.says("#toast", /You play as Ann 2/);
  const phone = await first.scanAgain();
  await phone.says("#crowd", /Welcome back/);
  assert.equal(await phone.run("document.getElementById('name').value"), "Ann 2");
  assert.equal(await phone.run("document.querySelector('#colours :checked').getAttribute('aria-label')"), "Violet");
  await phone.picture("welcome-back");
  phone.relay.next("/api/join", (forward) => forward().then(() => null));
  await phone.tap("#enter");
  await phone.says("#problem", /did not answer/);
  await phone.tap("#enter");
  await phone.says("#own-name", /^Ann 2$/);
  assert.deepEqual(playersWho(party, "joined"), ["Ann", "Ann 2"]);
});

test("a guest whose colour has been taken is told which they get", async (t) => {
  const party = await openParty(t);
  const phone = await Phone.open(t, party);
  await phone.tap("[aria-label=Violet]");
  await seatGuest(party.url, "Ann");
  await seatGuest(party.url, "Ben");
  await phone.says("#colour-note", /Violet is taken, so you get Pink/);
  phone.relay.next("/api/join", (forward) => seatGuest(party.url, "Cy").then(forward));
  await phone.join("Di");
  await phone.says("#toast", /Pink was taken, so your ball is Blue/);
});

test("the join screen gets over the loss of any one request", async (t) => {
  const phone = await Phone.open(t, await openParty(t));
  for (const lost of ["api/lobby", "page/tilt.js", "page/game.css"]) {
    await Promise.all([phone.relay.next(`/${lost}`, async () => null), phone.reload()]);
    await phone.box("#enter");
    assert.ok(!(await phone.shows("#problem")));
  }
  await phone.join("Ada");
});

test("leaving while offline frees the seat once the network is back", async (t) => {
  const party = await openParty(t);
  const phone = await (await Phone.open(t, party)).join("Ada");
  phone.relay.isOffline = true;
  await phone.tap("#leave");
  await phone.says("#problem", /does not answer/);
  phone.relay.isOffline = false;
  await until("the seat to be free", () => playersWho(party, "left").includes("Ada"));
  await phone.says("#crowd", /You are the first here/);
});

test("a double tap says ready once, and a reload keeps the touch pad", async (t) => {
  const party = await openParty(t);
  party.command("lobby");
  party.command("pause");
  const phone = await (await Phone.open(t, party)).join("Ada");
  await phone.says("#card", /Paused/);
  /** @type {unknown[]} */
  const said = [];
  phone.relay.handlers.set("/api/ready", (forward, body) => (said.push(JSON.parse(body).ready), forward()));
  await phone.run(() => {
    const taps = [new MouseEvent("click"), new MouseEvent("click")];
    taps.forEach((tap) => document.getElementById("ready")?.dispatchEvent(tap));
  });
  await phone.says("#ready", /1 of 1 ready/);
  assert.deepEqual(said, [true]);
  await phone.tap("#switch");
  await phone.reload();
  await phone.says("#switch", /Use tilt/);
  assert.ok(await phone.shows("#pad"));
});
