// A full room with awkward names, on the smallest phones.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openParty, seatGuest, until } from "./support/host.js";
import { Phone } from "./support/phone.js";

const SIZES = [[320, 568], [320, 454], [568, 320]];
const LONG = "Wolfgang Amadeus";
const ARABIC = "عبدالرحمن الشمري";
const GUESTS = [LONG, ARABIC, "אברהם בן-גוריון", "😀".repeat(16), "\u3164", "\u2800", "WWWWWWWWWWWWWWWW",
  "WWWWWWWWWWWWWWWW", "あいうえおかきくけこさしすせそた", "Ann", "Ann\u200d", "<b>Ben</b>", "Cy", "Di", ARABIC];

/**
 * Runs in the page. Names whatever is cut off, covered, squashed or too small to tap.
 * @returns {string[]}
 */
function flaws() {
  const parts = "#own-name, #lives i, #clock, .score, #pad, #why, #stage button, #standings li, #verdict, .name > :last-child";
  return [...document.querySelectorAll(parts)].flatMap((part) => {
    const box = part.getBoundingClientRect();
    if (!part.checkVisibility({ visibilityProperty: true }) || part.matches(".name > :empty")) return [];
    // WebKit rounds these to whole pixels.
    const corners = [[box.left + 2, box.top + box.height / 2], [box.right - 2, box.top + box.height / 2], [box.left + box.width / 2, box.top + 2], [box.left + box.width / 2, box.bottom - 2]];
    const isSeen = corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
    const isSmall = (part.matches("button") && Math.min(box.width, box.height) < 44) || (part.matches("#lives i") && box.width < 16);
    const spills = !part.matches(".name > *") && part.scrollWidth > part.clientWidth + 1;
    const found = [!isSeen && "is covered", isSmall && "is too small", spills && "spills over"].filter(Boolean);
    return found.map((flaw) => `${part.id || part.tagName} "${part.textContent}" ${flaw}`);
  });
}

/**
 * @param {Phone} phone
 * @param {string} picture
 * @param {number} [leastBoard] pixels
 */
async function fitsEverySize(phone, picture, leastBoard = 0) {
  for (const [width, height] of SIZES) {
    await phone.resize(width, height);
    await phone.picture(`${picture}-${width}x${height}`);
    assert.deepEqual(await phone.run(flaws), [], `${picture} at ${width}x${height}`);
    const board = await phone.box("#board");
    assert.ok(board.width >= leastBoard, `a board ${board.width} wide at ${width}x${height}`);
  }
}

test("with the touch pad and 16 players, all is readable and in reach", async (t) => {
  const party = await openParty(t);
  party.command("lobby");
  // The pad then has the most beside it: a long explanation, and a button to ask again.
  const phone = await Phone.open(t, party, { sensor: "denied" });
  for (const name of GUESTS) await seatGuest(party.url, name);
  await phone.resize(320, 568);
  await phone.picture("join-320x568");
  await phone.join(LONG);
  await phone.says("#own-name", / 2$/);
  await phone.tap("#ready");
  await phone.says("#ready", /\d ready/);
  await fitsEverySize(phone, "warm-up", 190);
  party.command("endless");
  await phone.says("#clock", /Endless/);
  await fitsEverySize(phone, "endless", 190);

  party.command("finish");
  await phone.says("#clock", /^Finished$/);
  party.command("pause");
  await phone.says("#clock", /^Paused$/);
  await fitsEverySize(phone, "standings");
  const names = await phone.texts("#standings .name");
  assert.equal(new Set(names).size, 16);
  assert.equal(await phone.run("getComputedStyle(standings.querySelectorAll('.name')[1]).direction"), "rtl");
});

test("a name holds 16 emoji", async (t) => {
  const phone = await Phone.open(t, await openParty(t));
  await phone.join("👩‍🚀".repeat(20));
  assert.equal(await phone.run("document.getElementById('name').value"), "👩‍🚀".repeat(16));
  assert.deepEqual(await phone.texts("#own-name"), ["👩‍🚀".repeat(16)]);
});

test("a tie stays a tie when a guest leaves, and the next standings begin at the top", async (t) => {
  const party = await openParty(t);
  const leaves = [];
  for (const name of GUESTS) leaves.push(await seatGuest(party.url, name));
  const phone = await Phone.open(t, party);
  phone.pretend((roster) => {
    roster.standings.forEach((row) => (row.goals = 1));
    roster.timed_out = roster.phase === "standings";
  });
  await phone.join("Ada");
  party.command("finish");
  await phone.says("#verdict", /A tie!/);
  await phone.says("#clock", /Time!/);
  await Promise.all(leaves.map((leave) => leave()));
  await until("the last guest to leave", () => phone.run("chain.classList.contains('alone')"));
  assert.deepEqual(await phone.texts("#verdict"), ["A tie!"]);

  await Promise.all(GUESTS.map((name) => seatGuest(party.url, name)));
  await phone.resize(260, 270);
  await until("a scroll", () => phone.run("(standings.scrollTop = 999, standings.scrollTop > 0)"));
  party.command("endless");
  await until("the next round", async () => !(await phone.shows("#standings")));
  party.command("finish");
  await phone.box("#standings");
  assert.equal(await phone.run("standings.scrollTop"), 0);
});
