// `lightlab mark` on a class that is made from the tests' pairs. No two submissions have the same text.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { BINARY } from "./desktop.js";
import { interleave } from "./figures.js";
import { fixture } from "./fixtures.js";

const STUDENTS = 200;
/** @param {string} name */
const text = (name) => readFileSync(new URL(`../../tests/fixtures/class/${name}`, import.meta.url), "utf8");
/** A pair, and what is replaced in its fragment shader. Four of the ten are right, and one does not compile. */
const KINDS = [
  ...["world", "world", "eye", "eye"].map((pair) => [pair, "", ""]),
  ["world", "normalize(viewPos - point)", "viewPos - point"],
  ["world", "max(dot(n, l), 0.0)", "dot(n, l)"],
  ["world", "lightPos - point", "vec3(-2.0, 1.5, 3.0) - point"],
  ["eye", "s - normalize(p)", "s + normalize(p)"],
  ["eye", "normalize(q)", "q"],
  ["eye", "vec3 sum", "vec2 sum"],
];

/** Each file's name and text. */
export const classFiles = () =>
  Array.from({ length: STUDENTS }).flatMap((_, student) => {
    const [pair, right, wrong] = KINDS[student % KINDS.length];
    return [
      [`${student}.vert`, `${text(`${pair}.vert`)}// ${student}\n`],
      [`${student}.frag`, `${text(`${pair}.frag`).replace(right, wrong)}// ${student}\n`],
    ];
  });

/** @returns {AsyncGenerator<import("./waits.js").Row>} */
export async function* markingWaits() {
  mkdirSync(fixture("class"));
  for (const [name, text] of classFiles()) writeFileSync(fixture(`class/${name}`), text);
  for (const outputs of [[], ["--csv", "marks.csv", "--html", "marks.html"]]) {
    const run = () => {
      const start = performance.now();
      const words = ["mark", "combined", "class", "--set", "shading=pixel", ...outputs];
      const { stdout } = spawnSync(BINARY, words, { cwd: fixture(""), encoding: "utf8" });
      assert.match(stdout, /200 submissions: 20 not compiling, 100 wrong, 80 correct/);
      return performance.now() - start;
    };
    yield [`mark ${STUDENTS} pairs${outputs.length > 0 ? ", with CSV and HTML" : ""}`, (await interleave(3, run))[0]];
  }
}
