// Lightlab's build and the three.js pages, on one host and in one browser.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launch } from "../tests/browser.js";
import { Picture } from "../tests/picture.js";
import { DIST, Site } from "../tests/site.js";
import { fixture } from "./fixtures.js";
import { instrument } from "./instruments.js";
import { SCENES, SIDE, filesOf } from "./scenes.js";

/** @typedef {import("playwright-core").Page} Page */

/** Milliseconds. A new profile has a new window, whose own start would compete with the page's. */
const WINDOW_OPENING = 900;

/** As a site would ship it: only the code that it uses, minified, in the page itself. @param {string} name */
async function peerPage(name) {
  const entryPoints = [fileURLToPath(new URL(`peer/${name}.js`, import.meta.url))];
  const define = { APP_FILE: JSON.stringify(readdirSync(DIST).find((file) => file.startsWith("app-"))) };
  const { outputFiles } = await build({ entryPoints, define, bundle: true, minify: true, write: false });
  return `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script>${outputFiles[0].text}</script>`;
}

/** @typedef {{megabits: number, latency: number}} Network A second, and in milliseconds. */
export const NETWORKS = { slow: { megabits: 1.6, latency: 150 }, fast: { megabits: 9, latency: 60 } };

export const site = await Site.start();
for (const name of ["first", "files", "bare"]) site.pages[`${name}.html`] = await peerPage(name);
/** The same files, with gzip. */
export const distantSite = Object.assign(await Site.start(), { pages: site.pages });
distantSite.compress();
export const browser = await launch();

/**
 * Lends a page in a fresh profile, with nothing cached.
 * @template T
 * @param {string} address
 * @param {(page: Page) => Promise<T>} use
 * @param {Network} [network]
 */
export async function visit(address, use, network) {
  const context = await browser.newContext({ viewport: { width: SIDE, height: SIDE } });
  await instrument(context);
  const page = await context.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  if (network) {
    const [session, bytes] = [await context.newCDPSession(page), (network.megabits * 1e6) / 8];
    const conditions = { offline: false, latency: network.latency, downloadThroughput: bytes, uploadThroughput: bytes };
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", conditions);
  }
  await page.waitForTimeout(WINDOW_OPENING);
  await page.goto((network ? distantSite : site).url + address, { waitUntil: "commit" });
  return use(page).finally(() => context.close());
}

/**
 * Opens a scene through the file picker, and gives the milliseconds that took.
 * @param {Page} page
 * @param {string} name
 */
export async function open(page, name) {
  await page.waitForLoadState();
  if (page.url().includes("embed")) await page.evaluate(() => instruments.firstFrame);
  const time = page.evaluate(() => instruments.opening());
  await page.setInputFiles("input", [`${name}.toml`, ...filesOf(SCENES[name])].map(fixture));
  return time;
}

/**
 * How much of a picture is not black, and the mean colour there.
 * @param {Picture} picture
 */
function summary({ data, width, height }) {
  const sums = [0, 0, 0];
  let covered = 0;
  for (let start = 0; start < data.length; start += 4) {
    if (data[start] + data[start + 1] + data[start + 2] === 0) continue;
    covered += 1;
    sums.forEach((_, part) => (sums[part] += data[start + part]));
  }
  return { coverage: covered / (width * height), color: sums.map((sum) => sum / covered) };
}

/** @param {Page} page */
export async function look(page) {
  const { png, samples, renderer } = await page.evaluate(() => instruments.picture());
  const picture = new Picture(Buffer.from(png, "base64"));
  return { picture, samples, renderer, ...summary(picture) };
}

/**
 * Fails unless both drew the object: as large, as bright, and with as many samples a pixel.
 * @param {string} name
 * @param {Awaited<ReturnType<typeof look>>[]} looks
 */
export function assertAlike(name, [ours, theirs]) {
  const differ = (/** @type {string} */ what) => `${name}: the two pictures differ in ${what}`;
  assert.deepEqual([ours.picture.width, theirs.picture.width], [SIDE, SIDE], differ("size"));
  assert.equal(ours.samples, theirs.samples, differ("antialiasing"));
  // A swarm is random, and in motion.
  const allowance = SCENES[name].springs.count ? 0.1 : 0.01;
  // Lightlab's GGX scatters only what it does not mirror, which is a tenth less.
  const levels = SCENES[name].highlight === "ggx" ? 12 : 6;
  const [coverage, color] = [`${ours.coverage} and ${theirs.coverage}`, `${ours.color} and ${theirs.color}`];
  assert.ok(
    ours.coverage > 0.1 && Math.abs(ours.coverage / theirs.coverage - 1) < allowance,
    differ(`coverage: ${coverage}`),
  );
  assert.ok(
    ours.color.every((level, part) => Math.abs(level - theirs.color[part]) < levels),
    differ(`colour: ${color}`),
  );
  if (SCENES[name].springs.count) return;
  // Their highlights have slightly different formulas. So do GGX at the rim, and the texels of a shadow's edge.
  const share = SCENES[name].highlight === "ggx" || SCENES[name].props ? 0.03 : 0.002;
  assert.ok(ours.picture.differences(theirs.picture, 32) < share * SIDE ** 2, differ("detail"));
}
