import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Tab } from "./tab.js";

const CODE = `precision mediump float;
varying vec3 vNormal;
void main() {
  vec3 normal = normalize(vNormal);
  float lit = 0.25;
  if (normal.z < 0.0)
    lit = 1.0;
  gl_FragColor = vec4(lit, 0.0, 0.0, 1.0);
}
`;

test("on a phone a tap on the object gives each line its value, and a tap on a variable paints with it", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  await tab.page.keyboard.press("e");
  await tab.press("Fragment");
  const code = tab.page.getByLabel("Shader code");
  await code.fill(CODE);
  await code.blur();
  await tab.rest();
  await tab.tap({ x: 170, y: 140 });
  await tab.control(/^Inside: Tap a variable/);
  const line = (/** @type {number} */ number) => tab.page.locator(`#lines > :nth-child(${number})`);
  assert.match((await line(4).getAttribute("data-note")) ?? "", /^\(−0\.\d\d, 0\.\d\d, 0\.\d\d\) = N, world space$/);
  assert.deepEqual(await Promise.all([5, 6, 7].map((at) => line(at).getAttribute("data-note"))), [
    "0.250",
    "false",
    "",
  ]);
  assert.equal(await code.getAttribute("inputmode"), "none");

  const { x = NaN, y = NaN, width = NaN, height = NaN } = (await line(5).getByText("lit").boundingBox()) ?? {};
  await tab.tap({ x: x + width * 0.4, y: y + height / 2 });
  await tab.control("Painted: lit from 0 to 1");
  assert.deepEqual((await tab.picture()).at(240, 190), [64, 64, 64, 255]);

  await tab.press("Edit");
  assert.equal(await code.getAttribute("inputmode"), "text");
  await tab.page.keyboard.type(" lit *= 2.0;");
  await tab.rest();
  assert.equal(await line(5).getAttribute("data-note"), "0.500");
  assert.deepEqual((await tab.picture()).at(240, 190), [128, 0, 0, 255]);
});
