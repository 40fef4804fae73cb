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
  assert.deepEqual(await tab.page.locator(".faulty").allTextContents(), ["  r1 = 2;"]);
  assert.equal((await tab.settings()).lesson, "combined", "keys in the editor are no shortcuts");

  await code.fill("x");
  await tab.rest();
  assert.equal(await code.inputValue(), "x");
  await code.press("Escape");
  await tab.page.keyboard.press("Escape");
  await code.waitFor({ state: "hidden" });
});

test("on a phone the code wraps, and a tap puts the caret in the line that shows there", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  const code = await openEditor(tab);
  const text = `${"// <b>a remark</b> that is much too long for one row of a phone's screen\n\n".repeat(30)}${BLUE}`;
  await code.fill(text);
  await tab.rest();
  const lines = tab.page.locator("#lines > div");
  assert.deepEqual(await lines.allTextContents(), text.split("\n"));
  assert.deepEqual(await tab.page.locator('[style*="140, 180, 255"]').allTextContents(), ["void", "vec4"]);
  assert.ok(await code.evaluate((box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight));

  const main = lines.filter({ hasText: "void main" });
  await main.scrollIntoViewIfNeeded();
  const { x = NaN, y = NaN, width = NaN, height = NaN } = (await main.boundingBox()) ?? {};
  await tab.tap({ x: x + width - 20, y: y + height / 2 });
  await tab.page.keyboard.type(" // here");
  assert.equal(await code.inputValue(), text.replace("main() {", "main() { // here"));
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
  await tab.page.locator("#editor").tap();
  const caretLine = await code.evaluate(
    (/** @type {HTMLTextAreaElement} */ box) => box.value.slice(0, box.selectionStart).split("\n").length,
  );
  for (const size of [
    { width: 390, height: 480 },
    { width: 844, height: 150 },
  ]) {
    await tab.page.setViewportSize(size);
    await tab.page.waitForFunction((height) => document.querySelector("canvas")?.height === height, size.height);
    const { y = NaN, height = NaN } = (await tab.page.locator("#editor").boundingBox()) ?? {};
    assert.ok(height >= 60 && y + height <= size.height, `${height} high at ${y}`);
    const line = await tab.page.locator(`#lines > :nth-child(${caretLine})`).boundingBox();
    assert.ok(line && line.y >= y - 1 && line.y < y + height, `line ${caretLine} is at ${line?.y}`);
    assert.equal(await tab.page.evaluate(() => document.activeElement?.tagName), "TEXTAREA");
  }
});

test("Go to finds a fault in the other stage, in an editor that is magnified for a projector", async (t) => {
  const tab = await Tab.open(t, "", { viewport: { width: 1920, height: 1080 } });
  await (await openEditor(tab)).fill(`${"\n".repeat(80)}oops\n${BLUE}${"\n".repeat(80)}`);
  await tab.press("Vertex");
  await tab.press("Go to");
  const [box, fault] = await Promise.all(["#editor", ".faulty"].map((name) => tab.page.locator(name).boundingBox()));
  assert.ok(box && fault && fault.y >= box.y && fault.y < box.y + box.height / 2, JSON.stringify([box, fault]));
  assert.ok(fault.height > 24);
  const done = await tab.control("Done");
  assert.ok(Math.abs(box.x + box.width - (done.x + done.width)) < 1);
});

test("after Exercise and Go to, typing goes into the code", async (t) => {
  const tab = await Tab.open(t, "#lesson=diffuse");
  await tab.page.keyboard.press("e");
  await tab.press("Exercise");
  await tab.rest();
  await tab.page.keyboard.type(" 1oops");
  const code = tab.page.getByLabel("Shader code");
  assert.match(await code.inputValue(), /return 0.0; 1oops\n/);

  await code.press("Control+Home");
  await tab.press("Go to");
  await tab.rest();
  await tab.page.keyboard.type("2");
  assert.match(await code.inputValue(), /1oops2\n/);
});
