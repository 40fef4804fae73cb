// From a pair's text to GLSL ES 1.00, and to its review, by two examples that are built with the flags of each app.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launch } from "../tests/browser.js";
import { interleave } from "./figures.js";

/** @param {string} path */
const built = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));
const ROUNDS = 25;
const PAGES = 5;

/**
 * Runs in a page, and gives the milliseconds of each round.
 * @param {{base64: string, size: number, rounds: number}} job
 */
async function timeInPage({ base64, size, rounds }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const refuse = () => {
    throw new Error("the example called the page");
  };
  const { instance } = await WebAssembly.instantiate(bytes, { env: new Proxy({}, { get: () => refuse }) });
  const work = /** @type {(size: number) => number} */ (instance.exports.work);
  return Array.from({ length: rounds }, () => {
    const start = performance.now();
    work(size);
    return performance.now() - start;
  });
}

/**
 * Each run has a browser of its own, so that its first round finds nothing compiled.
 * @param {string} example
 * @param {number} size
 */
async function runsInBrowser(example, size) {
  const base64 = readFileSync(built(`cross/wasm32-unknown-unknown/web/examples/${example}.wasm`), "base64");
  const runs = [];
  while (runs.length < PAGES) {
    const browser = await launch();
    const page = await browser.newPage();
    runs.push(await page.evaluate(timeInPage, { base64, size, rounds: ROUNDS }).finally(() => browser.close()));
  }
  return runs;
}

/** @param {number[]} times */
const figureOf = async (times) => (await interleave(1, async () => times))[0];

/**
 * @param {string} example It prints a line for each round: the milliseconds, " for ", and what was done.
 * @param {number[]} sizes
 * @returns {AsyncGenerator<import("./waits.js").Row>}
 */
async function* exampleWaits(example, sizes) {
  for (const size of sizes) {
    const words = [size, ROUNDS].map(String);
    const rounds = execFileSync(built(`release/examples/${example}`), words, { encoding: "utf8" }).trim().split("\n");
    assert.equal(rounds.length, ROUNDS);
    const label = rounds[0].split(" for ")[1];
    yield [`${label}, natively`, await figureOf(rounds.map(parseFloat))];
    const runs = await runsInBrowser(example, size);
    yield [`${label}, in the browser`, await figureOf(runs.flatMap((times) => times.slice(1)))];
    yield [`${label}, in the browser for the first time`, await figureOf(runs.map((times) => times[0]))];
  }
}

export const translationWaits = () => exampleWaits("translation", [1, 10]);
export const reviewWaits = () => exampleWaits("review", [0, 1, 3]);
