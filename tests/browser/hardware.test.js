// The sensor, the wake lock and the certificate warning.

import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { test } from "node:test";

import { BROWSER, openTab } from "./support/browsers.js";
import { openParty, until } from "./support/host.js";
import { Phone } from "./support/phone.js";

const DAY_MS = 86_400_000;

/** @param {Phone} phone @returns {Promise<boolean>} */
const isKeptAwake = (phone) => phone.run("!standIns.wakeLock.released");

test("an iPhone gives its tilt and its wake lock to the tap that joins, and the lock to one after a sleep", async (t) => {
  const phone = await (await Phone.open(t, await openParty(t), { isIphone: true })).join("Ada");
  await phone.hold(30, 0);
  await phone.tilts(0, 0.5);
  assert.ok(await isKeptAwake(phone));
  await phone.run("standIns.sleep(true)");
  await phone.run("standIns.sleep(false)");
  assert.ok(!(await isKeptAwake(phone)));
  await phone.tap("#clock");
  await until("the wake lock", () => isKeptAwake(phone));
});

test("an Android phone is kept awake again as soon as it wakes", async (t) => {
  const phone = await (await Phone.open(t, await openParty(t), { isIphone: false })).join("Ada");
  await phone.run("standIns.sleep(true)");
  assert.ok(!(await isKeptAwake(phone)));
  await phone.run("standIns.sleep(false)");
  assert.ok(await isKeptAwake(phone));
});

test("the browser's own sensor events steer", { skip: BROWSER !== "chromium" && "only Chromium emulates a sensor" }, async (t) => {
  const phone = await Phone.open(t, await openParty(t), { sensor: "the browser's own" });
  /** @param {number} beta @param {number} gamma */
  const hold = (beta, gamma) => phone.tab.devtools?.send("DeviceOrientation.setDeviceOrientationOverride", { alpha: 0, beta, gamma });
  await hold(0, 0);
  await phone.join("Ada");
  await hold(0, -30);
  await phone.tilts(-0.5, 0);
});

test("the browser stops at the certificate, and once that is accepted the page reaches the host", async (t) => {
  const party = await openParty(t);
  for (const acceptsCertificate of [false, true]) {
    const tab = await openTab({ width: 320, height: 568, hasTouch: true, acceptsCertificate, isRelayed: false });
    t.after(tab.close);
    const title = await tab.visit(party.url).then(() => tab.run("document.title"), () => "an error");
    assert.equal(title === "Velodon maze party", acceptsCertificate, title);
    if (!acceptsCertificate) continue;
    assert.ok(await tab.run("isSecureContext"));
    await until("the host's answer", () => tab.run("/first here/.test(document.getElementById('crowd').textContent)"));
  }
});

test("all that is wrong with the certificate is that nobody vouches for it", async (t) => {
  const certificate = new X509Certificate((await openParty(t)).identity.certificate);
  const [from, to] = [certificate.validFrom, certificate.validTo].map(Date.parse);
  assert.ok(certificate.checkIP("127.0.0.1") && certificate.verify(certificate.publicKey));
  assert.ok(from < Date.now() && Date.now() < to);
  // Apple's rules, which no tap on a warning gets past.
  assert.ok(to - from <= 825 * DAY_MS);
  assert.deepEqual(certificate.keyUsage, ["1.3.6.1.5.5.7.3.1"]);
});
