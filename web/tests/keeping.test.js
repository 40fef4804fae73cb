import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Tab, middle } from "./tab.js";

const BLUE = "void main() {\n  gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0);\n}\n";

/** @param {Tab} tab */
async function openEditor(tab) {
  await tab.press("Shader");
  await tab.press("Fragment");
  return tab.page.getByLabel("Shader code");
}

/**
 * The remark at the end of each stored shader.
 * @param {Tab} tab
 */
async function stored(tab) {
  const texts = await tab.page.evaluate(() => Object.values(localStorage));
  return texts.map((text) => text.match(/\/\/ (\w+)/)?.[1]).sort();
}

test("a reload straight after typing shows all of it, and adds no draft", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  let [code, remark] = [await openEditor(tab), "a"];
  await code.fill(`${BLUE}// a`);
  await tab.settings();
  for (const letters of ["bc", "de"]) {
    await code.press("Control+End");
    await code.pressSequentially(letters);
    remark += letters;
    await tab.reload();
    code = await openEditor(tab);
    assert.equal(await code.inputValue(), `${BLUE}// ${remark}`);
    assert.deepEqual(await stored(tab), [remark]);
  }
});

test("two tabs on one kept shader keep both versions", async (t) => {
  const first = await Tab.open(t, "", PHONE);
  const code = await openEditor(first);
  await code.fill(`${BLUE}// start`);
  const second = new Tab(await first.page.context().newPage(), first.site, PHONE);
  await second.go("");
  const other = await openEditor(second);
  for (const label of ["Kept (1)", "Reopen"]) await second.press(label);
  await other.fill(`${BLUE}// second`);
  await second.page.waitForFunction(() => Object.values(localStorage).join().includes("second"));
  await code.fill(`${BLUE}// first`);
  await first.page.waitForFunction(() => Object.values(localStorage).join().includes("second"));
  assert.deepEqual(await stored(first), ["first", "second"]);
});

test("a double tap on Exercise does not land on Restore", async (t) => {
  const tab = await Tab.open(t, "#lesson=diffuse", PHONE);
  await tab.press("Shader");
  const at = middle(await tab.control("Exercise"));
  await Promise.all([tab.tap(at), tab.tap(at)]);
  await tab.rest();
  assert.ok((await tab.labels()).includes("Restore"));
});
