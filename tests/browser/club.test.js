// A club's page, served from the database in tests/inputs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { browser } from "./support/browsers.js";
import { PATIENCE_MS } from "./support/host.js";

const BINARY = process.env.VELODON_BINARY ?? "";
const CLUB = "Night <i>Drummers</i>";
const MARKUP = "<img src=x onerror=alert(1)>";

/**
 * Serves a club until the test ends, and opens its page. The test fails if the page throws.
 * @param {import("node:test").TestContext} test
 * @param {{width: number, isNew?: boolean}} options
 */
async function openClub(test, { width, isNew = false }) {
  const home = mkdtempSync(join(tmpdir(), "velodon-"));
  if (!isNew) copyFileSync(new URL("../inputs/club-1.db", import.meta.url), join(home, "club.db"));
  const env = { ...process.env, VELODON_HOME: home };
  const options = ["--json", "--bind", "127.0.0.1", "--port", "0", "--name", CLUB];
  const server = spawn(BINARY, ["club", "serve", ...options], { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  const context = await (await browser()).newContext({ ignoreHTTPSErrors: true, viewport: { width, height: 760 }, isMobile: width < 600 });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
  context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  test.after(async () => {
    await context.close();
    server.kill("SIGKILL");
    await ended;
    rmSync(home, { recursive: true, force: true });
    assert.deepEqual(faults, []);
  });
  const [line] = await once(createInterface(server.stdout), "line");
  await context.clock.install();
  const page = await context.newPage();
  await page.goto(`${JSON.parse(line).url}/`);
  await page.getByRole("heading", { name: CLUB }).waitFor();
  /** @param {string} name */
  const look = async (name) => {
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} is too wide`);
    assert.equal(await page.locator("main img, h1 i").count(), 0);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `club-${name}-${width}.png`) });
  };
  /** @param {string[]} words */
  const owner = (...words) => execFileSync(BINARY, ["club", ...words], { env });
  return { page, look, owner, names: () => page.locator("section:visible td bdi").allTextContents() };
}

for (const width of [360, 1100]) {
  test(`boards, matches and members fit ${width} pixels, and names stay text`, async (test) => {
    const { page, look, names } = await openClub(test, { width });
    await page.locator("#board td").first().waitFor();
    const everyone = await names();
    assert.ok(everyone.length === 5 && everyone.includes(MARKUP), String(everyone));
    await look("board");

    await page.getByLabel("Mods").selectOption("HD");
    await page.locator("#board").getByText(MARKUP).waitFor({ state: "detached" });
    assert.deepEqual(await names(), ["Ann"]);
    await page.getByLabel("Song").selectOption({ index: 1 });
    await page.getByText("lazer rules").waitFor();

    await page.getByRole("button", { name: "Matches" }).click();
    await page.getByRole("heading", { name: / won$/ }).waitFor();
    assert.deepEqual((await names()).sort(), [MARKUP, "Ann"]);
    await look("matches");
    await page.getByRole("button", { name: "Members" }).click();
    assert.deepEqual((await names()).sort(), everyone.sort());
    await look("members");
  });
}

test("the page follows the owner's changes, and says when its link has been renewed", async (test) => {
  const { page, owner } = await openClub(test, { width: 360 });
  await page.locator("#board").getByText(MARKUP).waitFor();
  owner("remove-member", MARKUP);
  await page.clock.fastForward(10_000);
  await page.locator("#board").getByText(MARKUP).waitFor({ state: "detached" });
  owner("invitation", "--renew");
  await page.clock.fastForward(10_000);
  await page.getByRole("alert").getByText("renewed").waitFor();
  assert.equal((await page.reload())?.status(), 403);
});

test("a new club says what to do", async (test) => {
  const { page, look } = await openClub(test, { width: 360, isNew: true });
  await page.getByText("No scores yet").waitFor();
  await look("new");
});
