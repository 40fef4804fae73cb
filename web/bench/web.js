// The web build beside three.js. Each contest gives our figure, and then theirs.

import assert from "node:assert/strict";
import { interleave } from "./figures.js";
import { SCENES, SETTLING, settings } from "./scenes.js";
import { assertAlike, look, open, visit } from "./sides.js";

/** @typedef {import("./sides.js").Page} Page */
/** @typedef {import("./sides.js").Network} Network */

/**
 * Lightlab starts on a mesh of its own, since a new mesh is the sign that a scene has opened. Naming a shader makes it
 * start with its tools, as the peer starts with its loaders.
 */
const PAGES = ["?embed#object.segments=8&shader.vertex=none", "files.html"];
/** Milliseconds of frames in one turn. */
const TURN = 400;
const PAIRS = 4;

/** @param {Page} page */
export const frames = (page, movesLamp = false) =>
  page.evaluate(({ duration, movesLamp }) => instruments.frames(duration, movesLamp), { duration: TURN, movesLamp });

/**
 * By chance, a page of either side may be half as slow again for all its life. So each side's quickest page counts.
 * @param {string} name
 */
export async function frameTimes(name, rounds = 3) {
  const pairs = [];
  while (pairs.length < PAIRS) pairs.push(await framesOfOnePair(name, rounds));
  return pairs.reduce((best, pair) =>
    best.map((figure, side) => (pair[side].median < figure.median ? pair[side] : figure)),
  );
}

/**
 * @param {string} name
 * @param {number} rounds
 */
function framesOfOnePair(name, rounds) {
  const movesLamp = name === "shadows";
  return visit(movesLamp ? PAGES[0].replace("embed", "embed=handles") : PAGES[0], (ours) =>
    visit(PAGES[1], async (theirs) => {
      const looks = [];
      for (const page of [ours, theirs]) {
        await open(page, name);
        if (page === ours && SCENES[name].springs.count) await page.waitForTimeout(1000 * SETTLING);
        looks.push(await look(page));
      }
      assertAlike(name, looks);
      return interleave(rounds, ...[ours, theirs].map((page) => () => frames(page, movesLamp)));
    }),
  );
}

/**
 * @param {string} address
 * @param {Network} [network]
 */
export function firstFrame(address, network) {
  const time = async (/** @type {Page} */ page) => {
    const { time, isLit } = await page.evaluate(() => instruments.firstFrame);
    assert.ok(isLit, `the first frame of ${address} is not lit`);
    return time;
  };
  return visit(address, time, network);
}

/** The default page. @param {Network} network */
export const distantFirstFrames = (network) =>
  interleave(7, ...["", "first.html"].map((page) => () => firstFrame(page, network)));

/** @param {string} address What stands in for Lightlab, if anything. */
export function firstFrames(address = `?embed#${new URLSearchParams(settings(SCENES.pixel))}`) {
  return interleave(11, ...[address, "first.html"].map((page) => () => firstFrame(page)));
}

/** @param {string} name */
export async function openingTimes(name) {
  /** @type {Awaited<ReturnType<typeof look>>[]} */
  const looks = [];
  const opening = (/** @type {string} */ address, /** @type {number} */ side) => () =>
    visit(address, async (page) => {
      const time = await open(page, name);
      looks[side] ??= await look(page);
      return time;
    });
  const figures = await interleave(5, ...PAGES.map(opening));
  assertAlike(name, looks);
  return figures;
}
