import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { Picture } from "./picture.js";
import { DESKTOP, PHONE, Tab, middle } from "./tab.js";

/**
 * A visit on which the app does not arrive until it is let in.
 * @param {import("node:test").TestContext} t
 */
async function withoutApp(t, address = "", device = DESKTOP) {
  const tab = await Tab.blank(t, device);
  const door = new EventEmitter();
  const opened = once(door, "open");
  await tab.page.route("**/app-*.wasm", (route) => opened.then(() => route.continue()));
  await tab.page.goto(tab.site.url + address, { waitUntil: "domcontentloaded" });
  return { tab, letIn: () => (door.emit("open"), tab.rest()) };
}

/** The canvas alone. @param {Tab} tab */
async function drawn(tab) {
  await tab.page.waitForFunction(() => globalThis.lightlab);
  const url = await tab.page.evaluate(() => (lightlab.draw(), document.querySelector("canvas")?.toDataURL() ?? ""));
  return new Picture(Buffer.from(url.split(",")[1], "base64"));
}

/**
 * Fails unless the app shows the viewer's object, pixel for pixel, but for where a lamp's marker glows over it.
 * @param {Tab} tab
 * @param {Picture} viewer
 */
async function assertSameObject(tab, viewer) {
  const lamp = (await tab.inspect()).controls.find(({ label }) => label === "Lamp 1");
  const isOnObject = (/** @type {number} */ level, /** @type {number} */ pixel) => {
    const [x, y] = [pixel % viewer.width, pixel / viewer.width];
    return level > 0 && !(lamp && Math.hypot(x - middle(lamp).x, y - middle(lamp).y) < lamp.width);
  };
  const app = await drawn(tab);
  let [lit, differences] = [0, 0];
  for (let at = 0; at < viewer.data.length; at += 4) {
    if (!isOnObject(viewer.data[at], at / 4)) continue;
    lit += 1;
    if (viewer.data.readUInt32LE(at) !== app.data.readUInt32LE(at)) differences += 1;
  }
  assert.ok(lit > 1000 && differences === 0, `${differences} of ${lit} pixels differ`);
}

test("the viewer draws what the app then draws, in the same place", async (t) => {
  for (const [address, device] of /** @type {const} */ ([
    ["#lesson=ambient", PHONE],
    ["#v=1&lesson=combined&end", { viewport: { width: 1500, height: 900 } }],
    ["?embed#lesson=specular", DESKTOP],
    ["?embed#v=1&lesson=diffuse&terms=diffuse&end", { ...PHONE, deviceScaleFactor: 1.5 }],
  ])) {
    const { tab, letIn } = await withoutApp(t, address, device);
    const first = await drawn(tab);
    assert.deepEqual([(await tab.inspect()).atRest, await tab.labels()], [false, []]);
    await letIn();
    await assertSameObject(tab, first);
  }
});

test("a drag goes on while the app takes over, presses nothing, and ends where the app's own would", async (t) => {
  const { tab, letIn } = await withoutApp(t);
  const { mouse } = tab.page;
  const still = await drawn(tab);
  await tab.page.getByText("Loading the controls…").waitFor();
  await mouse.move(500, 400);
  await mouse.wheel(0, 100);
  await mouse.down();
  await mouse.move(560, 420);
  const turned = await drawn(tab);
  assert.ok(turned.differences(still) > 10_000);
  await letIn();
  await assertSameObject(tab, turned);
  const next = await tab.control("Next lesson");
  await mouse.move(next.x + 9, 450);
  await mouse.up();
  const settings = await tab.settings();

  const own = await Tab.open(t);
  await own.page.mouse.move(500, 400);
  await own.page.mouse.wheel(0, 100);
  await own.rest();
  await own.page.mouse.down();
  await own.page.mouse.move(next.x + 9, 450);
  await own.page.mouse.up();
  const expected = await own.settings();
  assert.deepEqual(Object.keys(settings), Object.keys(expected));
  const [ours, theirs] = [settings, expected].map((keys) => keys["camera.position"].split(",").map(Number));
  assert.ok(Math.hypot(...ours.map((number, axis) => number - theirs[axis])) < 1e-3, `${ours} and ${theirs}`);

  await tab.press("Next lesson");
  assert.equal((await tab.settings()).lesson, "per-pixel");
});

test("two fingers pinch the viewer, which also outlives a lost context and a new size", async (t) => {
  const { tab, letIn } = await withoutApp(t, "?embed", PHONE);
  await drawn(tab);
  const at = (/** @type {number} */ x) => ({ x, y: 400 });
  await tab.swipe([
    [at(100), at(150)],
    [at(300), at(250)],
  ]);
  await tab.loseAndRestoreContext();
  await tab.page.setViewportSize({ width: 500, height: 300 });
  const last = await drawn(tab);
  // Twice as far off, at 6: the ball's radius of 0.8 is 150 × tan(asin(0.8 / 6)) / tan 20° = 55.4 pixels.
  assert.deepEqual([last.at(250 - 53, 150)[0] > 0, last.at(250 - 58, 150)[0] > 0], [true, false]);
  await letIn();
  await assertSameObject(tab, last);
});

test("a link with settings waits for the app, and shows no other scene first", async (t) => {
  const { tab, letIn } = await withoutApp(t, "#lesson=diffuse&object.shape=cube");
  await tab.page.getByText("Loading…").waitFor();
  assert.equal(await tab.page.evaluate(() => performance.getEntriesByName("first frame").length), 0);
  await letIn();
  assert.equal((await tab.settings())["object.shape"], "cube");
});

test("a link that is followed while the viewer shows is opened as it is", async (t) => {
  const { tab, letIn } = await withoutApp(t, "", PHONE);
  await drawn(tab);
  await tab.swipe([
    [
      { x: 100, y: 200 },
      { x: 200, y: 200 },
    ],
  ]);
  await tab.page.evaluate(() => (location.hash = "lesson=ambient"));
  await letIn();
  assert.deepEqual(await tab.settings(), { v: "1", lesson: "ambient", terms: "ambient", end: "" });
});
