// The user's shader on the CPU, by examples/running.

import { figureOf, runNatively, runsInBrowser } from "./examples.js";

/** The first round also makes the scene. @param {string} name @param {number} argument */
const inBrowser = async (name, argument) =>
  figureOf((await runsInBrowser("running", name, argument)).flatMap((times) => times.slice(1)));

/** @returns {AsyncGenerator<import("./waits.js").Row>} */
export async function* runningWaits() {
  const rows = runNatively("running").map((line) => line.split("\t"));
  const all = (/** @type {string} */ name) => rows.filter((row) => row[0] === name).map((row) => Number(row[1]));
  const [rust, glsl] = [all("rust"), all("glsl")];
  yield ["512×512 per-pixel Blinn on the CPU, in Rust", await figureOf(rust)];
  yield ["the same as the user's GLSL", await figureOf(glsl)];
  yield ["their ratio, of which the goal is 3 at most", await figureOf(glsl.map((time, round) => time / rust[round]))];
  for (const [isUsers, label] of ["in the browser, in Rust", "in the browser, as the user's GLSL"].entries()) {
    yield [label, await inBrowser("draw", isUsers)];
  }
  for (const side of [512, 4096]) {
    yield [`megabytes beyond the picture at ${side}×${side}`, await figureOf(all(`memory_${side}`))];
  }
  yield ["the longest step of a whole-picture run", await figureOf(all("step"))];
  for (const [isTap, name] of ["follow", "tap"].entries()) {
    const label = isTap ? "one trace after a tap" : "one trace as the lamp moves";
    yield [`${label}, natively`, await figureOf(all(name))];
    yield [`${label}, in the browser (goal: 2)`, await inBrowser("trace", isTap)];
  }
}
