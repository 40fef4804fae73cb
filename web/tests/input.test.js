import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, Tab, middle } from "./tab.js";

/** A point on the sphere, at 390×844. */
const BALL = { x: 200, y: 260 };

/** @param {string} text */
const vector = (text) => text.split(",").map(Number);

test("a finger switches demos, and drags a slider, the lamp and the view", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  await tab.press("Ambient");
  assert.equal((await tab.settings()).terms, "ambient");
  await tab.press("Combined");

  const before = await tab.inspect();
  const slider = await tab.control("Ambient slider");
  await tab.swipe([[middle(slider), { x: 389, y: middle(slider).y }]]);
  assert.equal((await tab.settings())["lights.0.ambient"], "1,1,1");
  const after = await tab.inspect();
  assert.deepEqual([after.programsBuilt, after.meshBuffersFilled], [before.programsBuilt, before.meshBuffersFilled]);

  const goal = { x: 300, y: 150 };
  await tab.swipe([[middle(await tab.control("Lamp 1")), goal]]);
  const moved = await tab.settings();
  const lamp = middle(await tab.control("Lamp 1"));
  assert.ok(Math.hypot(lamp.x - goal.x, lamp.y - goal.y) < 3, JSON.stringify(lamp));
  assert.ok(vector(moved["lights.0.position"])[0] > 0);
  assert.equal(moved["camera.position"], undefined);

  await tab.swipe([[BALL, { ...BALL, x: 280 }]]);
  const eye = vector((await tab.settings())["camera.position"]);
  assert.ok(eye[0] < -0.5 && Math.abs(Math.hypot(...eye) - 3) < 0.01, String(eye));
});

test("a pinch zooms the scene and not the page", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  const finger = (/** @type {number} */ offset) => ({ ...BALL, x: BALL.x + offset });
  await tab.swipe([
    [finger(-40), finger(-60)],
    [finger(40), finger(60)],
  ]);
  const distance = Math.hypot(...vector((await tab.settings())["camera.position"]));
  assert.ok(Math.abs(distance - 3 / 1.5) < 0.1, String(distance));
  assert.equal(await tab.page.evaluate(() => visualViewport?.scale), 1);
});

test("a tap probes the point under the finger, at any density, and a cancelled touch does not", async (t) => {
  const tab = await Tab.open(t, "", { ...PHONE, deviceScaleFactor: 2 });
  const plain = await tab.picture();
  await tab.swipe([[BALL, BALL]], { steps: 1, cancel: true });
  assert.equal((await tab.picture()).differences(plain), 0);

  await tab.tap(BALL);
  const { label } = await tab.control(/^Probe: This GPU agrees/);
  assert.match(
    label,
    new RegExp(
      plain
        .at(2 * BALL.x, 2 * BALL.y)
        .slice(0, 3)
        .join("\\D+"),
    ),
  );
});

test("the controls keep clear of a notch and a home bar", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  await tab.go("");
  for (const control of (await tab.inspect()).controls) {
    assert.ok(control.y >= 47 && middle(control).y <= 844 - 34, control.label);
  }
});

test("nothing is drawn at rest, and Play draws until it is pressed again", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  const framesInASecond = async () => {
    const { frames } = await tab.inspect();
    await tab.page.waitForTimeout(1000);
    return (await tab.inspect()).frames - frames;
  };
  assert.equal(await framesInASecond(), 0);
  const { frames } = await tab.inspect();
  await tab.tap(middle(await tab.control("Play")));
  await tab.page.waitForFunction((frames) => lightlab.inspect().frames > frames + 10, frames);
  await tab.press("Play");
  assert.equal(await framesInASecond(), 0);
});

test("the cursor turns into a hand over a lesson, in the one frame that lights its row", async (t) => {
  const tab = await Tab.open(t);
  const cursor = () => tab.page.evaluate(() => getComputedStyle(document.querySelector("canvas")).cursor);
  const { x, y } = middle(await tab.control("Shadows"));
  assert.notEqual(await cursor(), "pointer");
  const { frames } = await tab.inspect();
  await tab.page.mouse.move(x, y);
  await tab.rest();
  assert.equal(await cursor(), "pointer");
  assert.equal((await tab.inspect()).frames, frames + 1);
});

test("the wheel zooms, Shift pans, and a release outside the window ends a drag", async (t) => {
  const tab = await Tab.open(t);
  const { mouse, keyboard } = tab.page;
  await mouse.move(500, 400);
  await mouse.wheel(0, 200);
  assert.ok(vector((await tab.settings())["camera.position"])[2] > 3.5);

  await keyboard.down("Shift");
  await mouse.down();
  await mouse.move(500, -30, { steps: 3 });
  await mouse.up();
  await keyboard.up("Shift");
  const released = await tab.settings();
  assert.ok(vector(released["camera.target"])[1] < -0.5);
  await mouse.move(400, 300, { steps: 3 });
  assert.deepEqual(await tab.settings(), released);
});

test("keys work, and the browser keeps its own", async (t) => {
  const tab = await Tab.open(t);
  await tab.page.keyboard.press("2");
  assert.equal((await tab.settings()).lesson, "diffuse");
  const taken = await tab.page.evaluate(() =>
    [
      { key: "F5" },
      { key: "r", ctrlKey: true },
      { key: "1", metaKey: true },
      { key: "ArrowLeft", altKey: true },
    ].filter(
      (press) => !document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { ...press, cancelable: true })),
    ),
  );
  assert.deepEqual(taken, []);
  const { lesson, "camera.position": eye } = await tab.settings();
  assert.deepEqual([lesson, eye], ["diffuse", undefined]);
});

test("Tab visits the controls, and then leaves the canvas at either end", async (t) => {
  const tab = await Tab.open(t, "#lesson=ambient", { viewport: { width: 320, height: 568 } });
  const { page } = tab;
  await page.evaluate(() => {
    const button = (/** @type {string} */ id) => Object.assign(document.createElement("button"), { id });
    document.body.prepend(button("before"));
    document.body.append(button("after"));
  });
  const focused = () => page.evaluate(() => document.activeElement?.closest("[id]")?.id);
  await page.keyboard.press("Shift+Tab");
  assert.equal(await focused(), "before");

  let stops = -1;
  do {
    await page.keyboard.press("Tab");
    stops += 1;
  } while (["glcanvas", "mirror"].includes(String(await focused())) && stops < 40);
  assert.equal(await focused(), "after");
  assert.ok(stops > 10, `${stops} stops`);
});

test("Ctrl+Z takes back a change", async (t) => {
  const tab = await Tab.open(t);
  await tab.page.keyboard.press("ArrowLeft");
  assert.ok((await tab.settings())["camera.position"]);
  await tab.page.keyboard.press("Control+z");
  assert.equal((await tab.settings())["camera.position"], undefined);
});

test("Caps Lock does not break a shortcut", async (t) => {
  const tab = await Tab.open(t);
  await tab.page.keyboard.press("ArrowLeft");
  assert.ok((await tab.settings())["camera.position"]);
  await tab.page.locator("canvas").dispatchEvent("keydown", { key: "Z", ctrlKey: true, modifierCapsLock: true });
  assert.equal((await tab.settings())["camera.position"], undefined);
});

test("on a phone the copied frame fits, and a swipe on it scrolls the page unless it drags a lamp", async (t) => {
  const tab = await Tab.open(t, "", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await tab.press("Share");
  await tab.press("Copy HTML");
  const html = await tab.page.evaluate(() => navigator.clipboard.readText());
  tab.site.pages["lecture.html"] = `<link rel="icon" href="icon.svg"><meta name="viewport" content="width=device-width">
    <body style="margin: 0">${html}<p style="height: 3000px">`;
  await tab.page.goto(`${tab.site.url}lecture.html`);
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 390);
  const frame = tab.page.frames()[1];
  const lamp = async () => {
    await frame.waitForFunction(() => globalThis.lightlab?.inspect().atRest);
    return middle(await frame.evaluate(() => lightlab.inspect().controls[0]));
  };

  const start = await lamp();
  await tab.swipe([[start, { ...start, y: start.y - 40 }]], { steps: 8 });
  const dragged = await lamp();
  assert.ok(Math.abs(dragged.y - (start.y - 40)) < 3, JSON.stringify([start, dragged]));
  const from = { x: 300, y: 330 };
  await tab.swipe([[from, { ...from, x: 220 }]], { steps: 8 });
  assert.notDeepEqual(await lamp(), dragged, "a swipe across turns the view");
  assert.equal(await tab.page.evaluate(() => scrollY), 0);

  await tab.swipe([[from, { ...from, y: 130 }]], { steps: 8 });
  await tab.page.waitForFunction(() => scrollY > 100);
});

test("the HTML from Share embeds the scene, with a lamp that can be dragged", async (t) => {
  const tab = await Tab.open(t, "#lesson=per-pixel", {
    ...DESKTOP,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await tab.press("Share");
  await tab.press("Copy HTML");
  const html = await tab.page.evaluate(() => navigator.clipboard.readText());
  tab.site.pages["lecture.html"] = `<link rel="icon" href="icon.svg"><body style="margin: 0">${html}`;
  await tab.page.goto(`${tab.site.url}lecture.html`);
  const frame = tab.page.frames()[1];
  const controls = async () => {
    await frame.waitForFunction(() => globalThis.lightlab?.inspect().atRest);
    return frame.evaluate(() => lightlab.inspect().controls.filter(({ label }) => !label.startsWith("Side: ")));
  };
  const [divider, lamp, ...others] = await controls();
  assert.deepEqual([divider.label, lamp.label, others], ["Divider", "Lamp 1", []]);
  await tab.page.mouse.move(middle(lamp).x, middle(lamp).y);
  await tab.page.mouse.down();
  await tab.page.mouse.move(340, 140, { steps: 3 });
  await tab.page.mouse.up();
  const { x, y } = middle((await controls())[1]);
  assert.ok(Math.hypot(x - 340, y - 140) < 3, `${x}, ${y}`);
});
