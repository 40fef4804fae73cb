// The desktop build beside glmark2-es2, each in its own window on one X server. Mesa counts the frames of both.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Picture } from "../tests/picture.js";
import { interleave } from "./figures.js";
import { fixture, sphereObj } from "./fixtures.js";
import { SCENES, SIDE } from "./scenes.js";

export const BINARY = fileURLToPath(new URL("../../target/release/lightlab", import.meta.url));

/** Milliseconds. */
const [WARM_UP, TURN] = [1000, 1500];
const COUNTING = {
  GALLIUM_HUD: "fps",
  GALLIUM_HUD_VISIBLE: "false",
  GALLIUM_HUD_PERIOD: "0.25",
  GALLIUM_HUD_DUMP_DIR: fixture(""),
};

/** glmark2's per-pixel scene is a blue model under one point light, with Phong's highlight. */
const GLMARK2 = `glmark2-es2 --size ${SIDE}x${SIDE} --visual-config samples=4 --swap-mode immediate --data-path data
  --benchmark shading:shading=phong:model=sphere:duration=60`;
/** The field of view makes the sphere as large as glmark2's. */
const LIGHTLAB = `pixel.toml --embed --set highlight=phong --set material.color=[0,0,1] --set camera.fov=50.3`;

/** @param {string} words */
const xdotool = (words) => execFileSync("xdotool", words.split(" "), { encoding: "utf8", timeout: 30_000 }).trim();

/** The share of a window that the blue sphere covers. @param {string} window */
function blueShare(window) {
  const { data } = new Picture(execFileSync("import", ["-window", window, "png:-"]));
  const isBlue = (/** @type {number} */ _, /** @type {number} */ at) => at % 4 === 2 && data[at] > 2 * data[at - 2] + 4;
  return data.filter(isBlue).length / SIDE ** 2;
}

/**
 * Runs a program for one turn.
 * @param {string} program
 * @param {string} words
 * @param {typeof drag} [move] Starts another process, which keeps it in motion.
 */
async function turn(program, words, move) {
  const env = { ...process.env, ...COUNTING };
  const child = spawn(program, words.split(/\s+/), { env, cwd: fixture(""), stdio: "ignore" });
  const rates = () => readFileSync(fixture("fps"), "utf8").split("\n").slice(0, -1).map(Number);
  let mover;
  try {
    const window = xdotool("search --sync --onlyvisible --name Lightlab|glmark2");
    await sleep(WARM_UP);
    mover = move?.(window);
    await sleep(WARM_UP);
    const skipped = rates().length;
    await sleep(TURN);
    const times = rates()
      .slice(skipped)
      .map((rate) => 1000 / rate);
    assert.ok(times.length > 0, `${program} drew no frames`);
    return { times, coverage: blueShare(window) };
  } finally {
    mover?.kill();
    xdotool("mouseup 1");
    child.kill();
    await once(child, "exit");
  }
}

/** Drags to and fro, since Lightlab draws only when something changes. @param {string} window */
function drag(window) {
  xdotool(`windowsize --sync ${window} ${SIDE} ${SIDE} mousemove --window ${window} 100 100 mousedown 1`);
  const moves = Array.from({ length: 2000 }, (_, step) => `mousemove ${200 + (step % 100)} 200 sleep 0.004`);
  return spawn("xdotool", moves.join(" ").split(" "));
}

/** Our figure, and then glmark2's. */
export async function desktopFrameTimes() {
  cpSync("/usr/share/glmark2/shaders", fixture("data/shaders"), { recursive: true });
  mkdirSync(fixture("data/models"));
  writeFileSync(fixture("data/models/sphere.obj"), sphereObj(SCENES.pixel.object.segments));
  const coverages = [0, 0];
  const runs = [() => turn(BINARY, LIGHTLAB, drag), () => turn("glmark2-es2", GLMARK2)];
  const measures = runs.map((run, side) => async () => {
    const { times, coverage } = await run();
    coverages[side] = coverage;
    return times;
  });
  const figures = await interleave(3, ...measures);
  const isAlike = coverages[0] > 0.1 && Math.abs(coverages[0] / coverages[1] - 1) < 0.05;
  assert.ok(isAlike, `the two spheres cover ${coverages.join(" and ")} of their windows`);
  return figures;
}

/**
 * Milliseconds from starting the app to a scene's object being on the screen, which is looked at every 20 or so.
 * @param {string} name
 */
export async function windowOpening(name) {
  const start = performance.now();
  const child = spawn(BINARY, [`${name}.toml`, "--set", "material.color=[0,0,1]"], {
    cwd: fixture(""),
    stdio: "ignore",
  });
  try {
    for (;;) {
      const [red, , blue] = execFileSync("import", "-silent -window root -crop 1x1+640+400 -depth 8 rgb:-".split(" "));
      if (blue > 2 * red + 50) return performance.now() - start;
      assert.ok(performance.now() - start < 60_000, `${name} did not open`);
      await sleep(10);
    }
  } finally {
    child.kill();
    await once(child, "exit");
  }
}
