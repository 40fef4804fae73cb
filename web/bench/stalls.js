// How long slow work takes in the whole page, and the longest that the page stands still meanwhile.

import { readFileSync, writeFileSync } from "node:fs";
import { zipSync } from "three/addons/libs/fflate.module.js";
import { paint } from "../tests/picture.js";
import { interleave } from "./figures.js";
import { fixture } from "./fixtures.js";
import { classFiles } from "./marking.js";
import { visit } from "./sides.js";

/** @typedef {import("./sides.js").Page} Page */
/** @typedef {(page: Page) => Promise<unknown>} Step */

/** Milliseconds after which the whole app has taken over. */
const SETTLING = 3000;
const LIGHTS = 24;

/** Each lamp has a line of its own, and each line a fault. */
const FAULTY = `precision highp float;
varying vec3 vPosition, vNormal;
uniform vec3 uLightLocation;
void main() {
  vec3 sum = vec3(0.0);
  ${Array.from({ length: LIGHTS }, (_, at) => `sum += 0.0${at} * max(dot(vNormal, uLightLocation - vPosition), 0.0);`).join("\n")}
  gl_FragColor = vec4(sum, 1.0);
}`;

/** @type {(name: string) => Step} */
const pick = (name) => (page) => page.setInputFiles("input", fixture(name));
/** @param {Page} page */
const rest = (page) => page.waitForFunction(() => lightlab.inspect().atRest, null, { polling: 20 });
/** @type {(label: string) => Step} */
const press = (label) => async (page) => {
  const control = await page.evaluate((label) => lightlab.inspect().controls.find((it) => it.label === label), label);
  if (!control) throw new Error(`there is no ${label}`);
  await page.mouse.click(control.x + control.width / 2, control.y + control.height / 2);
};

/** @type {Record<string, Step[]>} The last step is timed. */
const WORK = {
  "opening million.obj": [pick("million.obj")],
  "opening million.glb": [pick("million.glb")],
  "opening a zip of million.obj": [pick("million.zip")],
  "opening a panorama of 4096×2048": [
    (page) => page.setInputFiles("input", ["panorama.toml", "panorama.png"].map(fixture)),
  ],
  "saving the scene of million.obj": [pick("million.obj"), press("Share"), press("Save scene")],
  [`reviewing a shader with ${LIGHTS} faulty lines`]: [pick("faulty.frag"), press("Shader")],
  "marking 200 pairs": [pick("class.zip")],
  "saving their report": [pick("class.zip"), press("Save report")],
};

/**
 * @param {Page} page
 * @param {Step[]} steps
 */
async function timeAndStall(page, steps) {
  await page.waitForTimeout(SETTLING);
  for (const step of steps.slice(0, -1)) {
    await step(page);
    await rest(page);
    await page.waitForTimeout(SETTLING);
  }
  const [longestStall, start] = [await page.evaluateHandle(() => instruments.watchStalls()), performance.now()];
  await steps[steps.length - 1](page);
  await rest(page);
  return [performance.now() - start, await longestStall.evaluate((stop) => stop())];
}

/** @returns {AsyncGenerator<import("./waits.js").Row>} */
export async function* stallWaits() {
  const members = classFiles().map(([name, text]) => [name, Buffer.from(text)]);
  writeFileSync(fixture("class.zip"), zipSync(Object.fromEntries(members)));
  writeFileSync(fixture("million.zip"), zipSync({ "million.obj": readFileSync(fixture("million.obj")) }, { level: 1 }));
  writeFileSync(fixture("panorama.toml"), 'environment = "panorama.png"');
  writeFileSync(
    fixture("panorama.png"),
    paint(4096, 2048, (x, y) => [x / 16, y / 8, 128]),
  );
  writeFileSync(fixture("faulty.frag"), FAULTY);
  for (const [name, steps] of Object.entries(WORK)) {
    /** @type {number[]} */
    const stalls = [];
    const [whole] = await interleave(3, async () => {
      const [time, stall] = await visit("#shading=pixel", (page) => timeAndStall(page, steps));
      stalls.push(stall);
      return time;
    });
    yield [name, whole];
    yield ["  its longest stall", (await interleave(1, async () => stalls))[0]];
  }
}
