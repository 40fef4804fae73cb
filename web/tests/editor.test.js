import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Tab } from "./tab.js";

/** A point on the sphere while the editor is open. */
const BALL = /** @type {const} */ ([250, 350]);
const BLUE = "// 蓝色 🔵\nvoid main() {\n  gl_FragColor = vec4(0.0, 0.0, 1.0, 0.0);\n}\n";

/** @param {Tab} tab */
async function openEditor(tab) {
  await tab.page.keyboard.press("e");
  await tab.press("Fragment");
  return tab.page.getByLabel("Shader code");
}

test("typing changes the picture, and a fault marks its line while the last good shader draws", async (t) => {
  const tab = await Tab.open(t);
  const code = await openEditor(tab);
  assert.match(await code.inputValue(), /gl_FragColor/);
  await code.fill(BLUE);
  assert.deepEqual((await tab.picture()).at(...BALL), [0, 0, 255, 255]);

  await code.press("Control+Home");
  for (const key of ["ArrowDown", "ArrowDown", "End", "Enter"]) await code.press(key);
  await code.pressSequentially("r1 = 2;");
  await tab.control(/^Status: .*line 4.*r1/i);
  assert.equal(await code.inputValue(), BLUE.replace(";\n", ";\n  r1 = 2;\n"));
  assert.deepEqual((await tab.picture()).at(...BALL), [0, 0, 255, 255]);
  const [box, mark] = [await code.boundingBox(), await tab.page.locator("#fault").boundingBox()];
  assert.equal(Math.floor((Number(mark?.y) - Number(box?.y)) / Number(mark?.height)) + 1, 4);
  assert.equal((await tab.settings()).lesson, "combined", "keys in the editor are no shortcuts");

  await code.fill("x");
  await tab.rest();
  assert.equal(await code.inputValue(), "x");
  await code.press("Escape");
  await tab.page.keyboard.press("Escape");
  await code.waitFor({ state: "hidden" });
});

test("an edited shader outlasts the page", async (t) => {
  const tab = await Tab.open(t);
  await (await openEditor(tab)).fill(BLUE);
  await tab.go("index.html");
  const code = await openEditor(tab);
  await tab.press("Kept (1)");
  await tab.press("Reopen");
  await tab.press("Fragment");
  assert.equal(await code.inputValue(), BLUE);
});

test("with no storage, leaving the page asks first", async (t) => {
  const tab = await Tab.blank(t);
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await tab.go("");
  await (await openEditor(tab)).fill(BLUE);
  await tab.control(/^Message: Your shader could not be kept/);
  await tab.reload();
  assert.deepEqual(tab.problems.splice(0), ["dialog: beforeunload"]);
});

test("the box keeps the focus and stays in sight when a phone's keyboard takes the room", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  const code = await openEditor(tab);
  await code.tap();
  for (const size of [
    { width: 390, height: 480 },
    { width: 844, height: 150 },
  ]) {
    await tab.page.setViewportSize(size);
    await tab.page.waitForFunction((height) => document.querySelector("canvas")?.height === height, size.height);
    const { y = NaN, height = NaN } = (await code.boundingBox()) ?? {};
    assert.ok(height >= 60 && y + height <= size.height, `${height} high at ${y}`);
    assert.equal(await tab.page.evaluate(() => document.activeElement?.tagName), "TEXTAREA");
  }
});
