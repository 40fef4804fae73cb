// From a pair's text to GLSL ES 1.00, and to its review, by two examples that are built with the flags of each app.

import assert from "node:assert/strict";
import { figureOf, ROUNDS, runNatively, runsInBrowser } from "./examples.js";

/**
 * @param {string} example It prints a line for each round: the milliseconds, " for ", and what was done.
 * @param {number[]} sizes
 * @returns {AsyncGenerator<import("./waits.js").Row>}
 */
async function* exampleWaits(example, sizes) {
  for (const size of sizes) {
    const rounds = runNatively(example, String(size), String(ROUNDS));
    assert.equal(rounds.length, ROUNDS);
    const label = rounds[0].split(" for ")[1];
    yield [`${label}, natively`, await figureOf(rounds.map(parseFloat))];
    const runs = await runsInBrowser(example, "work", size);
    yield [`${label}, in the browser`, await figureOf(runs.flatMap((times) => times.slice(1)))];
    yield [`${label}, in the browser for the first time`, await figureOf(runs.map((times) => times[0]))];
  }
}

export const translationWaits = () => exampleWaits("translation", [1, 10]);
export const reviewWaits = () => exampleWaits("review", [0, 1, 3]);
