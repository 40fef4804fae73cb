// What else a user waits for. These have no peer.

import { execFileSync, spawnSync } from "node:child_process";
import assert from "node:assert/strict";
import { BINARY, windowOpening } from "./desktop.js";
import { interleave } from "./figures.js";
import { fixture } from "./fixtures.js";
import { NETWORKS, visit } from "./sides.js";
import { firstFrame, frames } from "./web.js";

/** @typedef {[string, import("./figures.js").Figure]} Row */

/** Milliseconds between two keys. */
const PAUSE = 500;
/** Milliseconds for which a quick finger stays down. */
const HOLD = 80;

/**
 * @template T
 * @param {string} address
 * @param {(page: import("./sides.js").Page) => Promise<T>} use
 */
const inApp = (address, use) =>
  visit(address, (page) =>
    page.waitForFunction(() => globalThis.lightlab?.inspect().programsBuilt).then(() => use(page)),
  );

/** @param {import("./sides.js").Network} [network] */
const withControls = (network) => visit("", (page) => page.evaluate(() => instruments.withControls), network);

/** @returns {AsyncGenerator<Row>} */
export async function* controlsWaits() {
  for (const [name, network] of Object.entries(NETWORKS)) {
    yield [`controls, on the ${name} network`, (await interleave(5, () => withControls(network)))[0]];
  }
}

/** @returns {AsyncGenerator<Row>} */
export async function* browserWaits() {
  const [scene, controls] = await interleave(7, () => firstFrame(""), withControls);
  yield ["first frame, the scene", scene];
  yield ["first frame with controls", controls];
  for (const [label, address] of [
    ["frame, no controls", "?embed"],
    ["frame, with controls", ""],
    ["frame, 100,000 springs", "#lesson=springs&springs.count=100000"],
  ]) {
    yield [label, (await inApp(address, (page) => interleave(5, () => frames(page))))[0]];
  }
}

/** @type {Record<string, (lesson: {id: string, title: string, hold: number}) => number | Promise<number>>} */
const WAYS = {
  step: () => instruments.press("]"),
  tap: ({ title, hold }) => instruments.tap(title, hold),
  jump: ({ id }) => instruments.paste(`#lesson=${id}`),
};

function allLessons() {
  const listing = execFileSync(BINARY, ["lessons"], { encoding: "utf8" }).matchAll(/^(\S+) +(.+)/gm);
  return [...listing].map(([, id, title]) => ({ id, title, hold: HOLD }));
}

/**
 * Each lesson as the first that a new tab is taken to. `specular` shows what one small shader costs.
 * @returns {AsyncGenerator<Row>}
 */
export async function* coldLessonWaits() {
  const chosen = ["specular", "bump-map", "microfacet", "toon", "reflection", "shadows"];
  for (const lesson of allLessons().filter(({ id }) => chosen.includes(id))) {
    const by = (/** @type {string} */ way) => () =>
      inApp("", async (page) => {
        await page.waitForEvent("worker");
        await page.waitForTimeout(PAUSE);
        return page.evaluate(WAYS[way], lesson);
      });
    const [tap, jump] = await interleave(7, by("tap"), by("jump"));
    yield [`cold tap to ${lesson.id}`, tap];
    yield [`cold jump to ${lesson.id}`, jump];
  }
}

/**
 * Goes through all the lessons in a new tab, so that each one's shaders and maps are made on the way: by the key for
 * the next lesson and by taps on the list, which let the app prepare it, and then by links, which do not.
 * @returns {AsyncGenerator<Row>}
 */
export async function* lessonWaits() {
  const [first, ...lessons] = allLessons();
  for (const [way, go] of Object.entries(WAYS)) {
    const tour = () =>
      inApp(`#lesson=${first.id}`, async (page) => {
        await page.waitForEvent("worker");
        const times = [];
        for (const lesson of lessons) {
          await page.waitForTimeout(PAUSE);
          times.push(await page.evaluate(go, lesson));
          await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).get("lesson") === lesson.id);
        }
        return times;
      });
    const tours = [await tour(), await tour(), await tour()];
    for (const [index, { id }] of lessons.entries()) {
      yield [`first ${way} to ${id}`, (await interleave(1, async () => tours.map((times) => times[index])))[0]];
    }
  }
}

/** @returns {AsyncGenerator<Row>} */
export async function* windowWaits() {
  for (const name of ["pixel", "obj"])
    yield [`a window with ${name}.toml`, (await interleave(5, () => windowOpening(name)))[0]];
}

const COMMANDS = [
  "render combined",
  "render combined --set material.diffuse_map=bricks",
  "render parallax",
  "render parallax --renderer cpu --size 1024x1024",
  "render combined --size 8192x8192",
  "render combined --size 8192x8192 --renderer cpu",
  "render springs --set springs.count=100000",
  "render springs --set springs.count=100000 --time 60",
  "render million.obj",
  "probe million.obj --at 256,256",
  "check",
];

/** @returns {AsyncGenerator<Row>} */
export async function* commandWaits() {
  for (const command of COMMANDS) {
    const words = [...command.split(" "), ...(command.startsWith("render") ? ["-o", "out.png"] : [])];
    const run = () => {
      const start = performance.now();
      const { status, stderr } = spawnSync(BINARY, words, { cwd: fixture("") });
      assert.equal(status, 0, `${command}: ${stderr}`);
      return performance.now() - start;
    };
    yield [command, (await interleave(3, run))[0]];
  }
}
