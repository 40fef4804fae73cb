// The whole app taking over from the first build, and the work that it gives to a worker.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { zipSync } from "three/addons/libs/fflate.module.js";
import { paint } from "./picture.js";
import { PHONE, Tab, fileAt, middle } from "./tab.js";

const OBJECT = { x: 195, y: 260 };
const UNLIT = "#terms=ambient&lights.0.ambient=1,1,1";
const GREEN = [0, 200, 0, 255];

/** A wall of 180,000 triangles with a map: too large for the page to unzip, hash or upload in one go. */
function wall(side = 301) {
  const lines = ["mtllib wall.mtl", "usemtl wall", "vt 0.5 0.5", "vn 0 0 1"];
  for (let at = 0; at < side * side; at++) lines.push(`v ${at % side} ${Math.floor(at / side)} 0`);
  for (let at = 1; at <= side * side - side; at++) {
    if (at % side) lines.push(`f ${[at, at + 1, at + side + 1, at + side].map((index) => `${index}/1/1`).join(" ")}`);
  }
  const files = {
    "wall.obj": Buffer.from(lines.join("\n")),
    "wall.mtl": Buffer.from("newmtl wall\nmap_Kd wall.png"),
    "wall.png": paint(4096, 2048, (_, y) => (Math.abs(y - 1024) < 300 ? GREEN.slice(0, 3) : [200, 0, 0])),
  };
  return { name: "wall.zip", buffer: Buffer.from(zipSync(files)) };
}
const WALL = wall();

/** A visit on which one file does not arrive until it is let in. */
async function without(t, file, address = "") {
  const tab = await Tab.blank(t, { ...PHONE, serviceWorkers: "block" });
  const door = new EventEmitter();
  const opened = once(door, "open");
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "serviceWorker", { value: undefined }));
  await tab.page.route(file, (route) => opened.then(() => route.continue()).catch(() => {}));
  await tab.go(address);
  return { tab, letIn: () => door.emit("open") };
}

test("the whole app takes over without drawing, only after a drag, and with all that was done", async (t) => {
  const { tab, letIn } = await without(t, "**/whole-*", "#lesson=shadows");
  await tab.press("Kind: Directional");
  const changed = await tab.settings();
  await tab.tap(OBJECT);
  await tab.page.mouse.move(OBJECT.x, OBJECT.y + 60);
  await tab.page.mouse.down();
  const hasTakenOver = tab.page.waitForEvent("worker");
  letIn();
  await tab.page.waitForTimeout(3000);
  await tab.page.mouse.move(OBJECT.x + 40, OBJECT.y + 60);
  assert.equal(tab.page.workers().length, 0);
  await tab.page.mouse.up();
  const [before, { frames }] = [await tab.picture(), await tab.inspect()];
  await hasTakenOver;
  await tab.rest();
  assert.equal((await tab.inspect()).frames, frames);
  await tab.page.evaluate(() => lightlab.draw());
  assert.equal((await tab.picture()).differences(before), 0);
  assert.notDeepEqual(await tab.settings(), changed);
  await tab.page.keyboard.press("Control+z");
  assert.deepEqual(await tab.settings(), changed);
});

test("the first drag after the whole app has taken over is drawn before it ends", async (t) => {
  const { tab, letIn } = await without(t, "**/whole-*", "#lesson=shadows");
  const hasTakenOver = tab.page.waitForEvent("worker");
  letIn();
  await hasTakenOver;
  await tab.rest();
  const { frames } = await tab.inspect();
  await tab.page.mouse.move(OBJECT.x, OBJECT.y + 60);
  await tab.page.mouse.down();
  await tab.page.mouse.move(OBJECT.x + 40, OBJECT.y + 60);
  await tab.page.waitForFunction((before) => lightlab.inspect().frames > before, frames);
});

test("the cursor stays a hand while the whole app takes over", async (t) => {
  const { tab, letIn } = await without(t, "**/whole-*", "#lesson=shadows");
  const { x, y } = await tab.control("Reset");
  await tab.page.mouse.move(x + 20, y + 20);
  await tab.rest();
  const hasTakenOver = tab.page.waitForEvent("worker");
  letIn();
  await hasTakenOver;
  await tab.rest();
  assert.equal(await tab.page.evaluate(() => document.querySelector("canvas").style.cursor), "pointer");
});

test("the editor and a pasted link that wait for the whole app go on once it is here", async (t) => {
  const { tab, letIn } = await without(t, "**/whole-*", UNLIT);
  await tab.page.evaluate(() => (location.hash = "shader.fragment=void main() { gl_FragColor = vec4(0, 1, 0, 1); }"));
  await tab.control("Message: Loading…");
  await tab.page.keyboard.press("e");
  letIn();
  await tab.rest();
  assert.match(await tab.page.locator("textarea").inputValue(), /vec4\(0, 1, 0, 1\)/);
});

test("while a model loads the scene can be turned, Cancel leaves it, and the next try works", async (t) => {
  const { tab, letIn } = await without(t, "**/runner.js", UNLIT);
  await tab.drop(WALL);
  await tab.control("Message: Loading…");
  await tab.swipe([[OBJECT, { ...OBJECT, x: 215 }]]);
  await tab.tap(middle(await tab.control("Cancel")));
  await tab.control("Message: Loading was cancelled.");
  assert.ok("camera.position" in (await tab.settings()));
  assert.notDeepEqual((await tab.picture()).at(OBJECT.x, OBJECT.y), GREEN);

  letIn();
  await tab.drop(WALL);
  assert.deepEqual((await tab.picture()).at(OBJECT.x, OBJECT.y), GREEN);
  assert.equal((await tab.inspect()).triangles, 180_000);
  await tab.settings();
  await tab.page.evaluate(() => (location.hash += "&shading=flat"));
  await tab.settings();
  await tab.reload();
  assert.deepEqual((await tab.picture()).at(OBJECT.x, OBJECT.y), GREEN);
});

test("a worker that cannot start gives a message, and the next one is tried afresh", async (t) => {
  const { tab } = await without(t, "**/nothing", UNLIT);
  await tab.page.route("**/runner.js", (route) => route.fulfill({ status: 404 }));
  await tab.drop(WALL);
  await tab.control(/^Message: .*could not be loaded/);
  tab.problems = tab.problems.filter((problem) => !problem.includes("404"));
  await tab.page.unrouteAll();
  await tab.drop(WALL);
  assert.deepEqual((await tab.picture()).at(OBJECT.x, OBJECT.y), GREEN);
});

test("marking waits for the worker, and Escape cancels it", async (t) => {
  const { tab, letIn } = await without(t, "**/runner.js", "#shading=pixel");
  const pair = ["vert", "frag"].map((stage) => [stage, fileAt(`tests/fixtures/class/world.${stage}`).buffer]);
  const files = ["ann", "bob", "cy"].flatMap((name) => pair.map(([stage, bytes]) => [`${name}.${stage}`, bytes]));
  const handedIn = { name: "class.zip", buffer: Buffer.from(zipSync(Object.fromEntries(files))) };
  await tab.drop(handedIn);
  await tab.control("Message: Marking…");
  await tab.page.keyboard.press("Escape");
  await tab.control("Message: Marking was cancelled.");
  await tab.drop(handedIn);
  await tab.control("Message: Marking…");
  letIn();
  await tab.control("Status: 3 submissions: 3 correct");
});

test("a save and a file that wait for the whole app show it, and end when another scene is opened", async (t) => {
  const { tab, letIn } = await without(t, "**/whole-*", "#lesson=toon");
  const downloads = [];
  tab.page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await tab.page.keyboard.press("Control+s");
  await tab.control("Message: Saving…");
  await tab.drop(WALL);
  await tab.page.keyboard.press("]");
  await tab.control(/^Message: The last scene was left before/);
  for (let presses = 0; presses < 3; presses++) await tab.page.keyboard.press("Control+s");
  await Promise.all([tab.page.waitForEvent("download"), letIn()]);
  assert.equal((await tab.settings()).lesson, "reflection");
  assert.deepEqual(downloads, ["reflection.toml"]);
});

test("the address follows the scene while a worker is busy", async (t) => {
  const { tab } = await without(t, "**/runner.js");
  await tab.drop(WALL);
  await tab.control("Message: Loading…");
  await tab.page.keyboard.press("2");
  await tab.page.waitForURL(/lesson=diffuse/);
  assert.ok((await tab.labels()).includes("Cancel"));
});

test("a review that was left unfinished, or has failed, starts over when the editor opens again", async (t) => {
  const { tab } = await without(
    t,
    "**/runner.js",
    "#shading=pixel&shader.fragment=void main() { gl_FragColor = vec4(1); }",
  );
  // The spare worker is started by then, so it is the one that hangs.
  await tab.page.waitForTimeout(1500);
  await tab.page.keyboard.press("e");
  await tab.page.waitForTimeout(1000);
  await tab.press("Done");
  await tab.page.route("**/runner.js", (route) => route.fulfill({ status: 404 }));
  await tab.press("Shader");
  const hasFailed = async () => (await tab.page.locator("#mirror").textContent()).includes("could not be reviewed");
  await tab.page.locator("#mirror", { hasText: "could not be reviewed" }).waitFor({ state: "attached" });
  await tab.press("Done");
  await tab.page.unrouteAll({ behavior: "ignoreErrors" });
  await tab.press("Shader");
  await tab.page.waitForTimeout(500);
  assert.ok(!(await hasFailed()));
  tab.problems = tab.problems.filter((problem) => !problem.includes("404"));
});

test("a shared link starts with the whole app only if it has a shader", async (t) => {
  const long = "words ".repeat(10);
  for (const [keys, build] of [
    [`guide.text=${long}`, "app-"],
    [`shader.fragment=void main() { gl_FragColor = vec4(1); /* ${long} */ }`, "whole-"],
  ]) {
    const author = await Tab.open(t, `#${keys}`);
    assert.ok("packed" in (await author.settings()));
    const reader = await Tab.open(t, new URL(author.page.url()).hash);
    assert.ok((await reader.page.evaluate(async () => (await appResponse).url)).includes(build));
  }
});
