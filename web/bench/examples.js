// Runs the programs in examples/, which are built with the flags of each app.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launch } from "../tests/browser.js";
import { interleave } from "./figures.js";

/** @param {string} path */
const built = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));
export const ROUNDS = 25;
const PAGES = 5;

/** The lines that it prints. @param {string} example @param {string[]} words */
export const runNatively = (example, ...words) =>
  execFileSync(built(`release/examples/${example}`), words, { encoding: "utf8" })
    .trim()
    .split("\n");

/**
 * Runs in a page, and gives the milliseconds of each round.
 * @param {{base64: string, name: string, argument: number, rounds: number}} job
 */
async function timeInPage({ base64, name, argument, rounds }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const refuse = () => {
    throw new Error(`${name} called the page`);
  };
  const anyModule = new Proxy({}, { get: () => refuse });
  const { instance } = await WebAssembly.instantiate(bytes, new Proxy({}, { get: () => anyModule }));
  const work = /** @type {(argument: number) => number} */ (instance.exports[name]);
  return Array.from({ length: rounds }, () => {
    const start = performance.now();
    work(argument);
    return performance.now() - start;
  });
}

/**
 * Each run has a browser of its own, so that its first round finds nothing compiled.
 * @param {string} example
 * @param {string} name Of the function that it exports.
 * @param {number} argument
 */
export async function runsInBrowser(example, name, argument) {
  const base64 = readFileSync(built(`cross/wasm32-unknown-unknown/web/examples/${example}.wasm`), "base64");
  const runs = [];
  while (runs.length < PAGES) {
    const browser = await launch();
    const page = await browser.newPage();
    const job = { base64, name, argument, rounds: ROUNDS };
    runs.push(await page.evaluate(timeInPage, job).finally(() => browser.close()));
  }
  return runs;
}

/** @param {number[]} times */
export const figureOf = async (times) => (await interleave(1, async () => times))[0];
