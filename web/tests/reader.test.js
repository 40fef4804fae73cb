import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Tab, fileAt } from "./tab.js";

/**
 * Chromium's accessibility tree, once the page has caught up with the app: what a screen reader is given.
 * @param {Tab} tab
 */
async function tree(tab) {
  await tab.settings();
  const session = await tab.page.context().newCDPSession(tab.page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  await session.detach();
  const describe = (/** @type {(typeof nodes)[0]} */ { role, name, value, properties = [] }) => ({
    ...Object.fromEntries(properties.map(({ name, value }) => [name, value.value])),
    role: role?.value,
    name: name?.value,
    value: value?.value,
  });
  return /** @type {Record<string, any>[]} */ (nodes.filter(({ ignored }) => !ignored).map(describe));
}

/** @type {(tab: Tab, role: string, name: string | RegExp) => Promise<Record<string, any>>} */
async function heard(tab, role, name) {
  const nodes = await tree(tab);
  const found = nodes.filter(
    (it) => it.role === role && (name instanceof RegExp ? name.test(it.name) : it.name === name),
  );
  assert.equal(found.length, 1, `${role} ${name} among: ${nodes.map((it) => `${it.role} ${it.name}`).join("; ")}`);
  return found[0];
}

/** @type {(tab: Tab, role: "button" | "switch" | "slider", name: string) => import("playwright-core").Locator} */
const part = (tab, role, name) => tab.page.getByRole(role, { name, exact: true });

/** A reader's press is a click with no pointer. @type {(...which: Parameters<typeof part>) => Promise<void>} */
const activate = (...which) => part(...which).dispatchEvent("click");

/** @type {(tab: Tab, text: RegExp) => Promise<void>} */
const announced = (tab, text) =>
  tab.page.locator("[aria-live=polite]", { hasText: text }).waitFor({ state: "attached" });

test("every control has a role and a name, and the lesson is read once", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  await announced(tab, /Combined\. Three kinds of light add up/);
  assert.equal((await heard(tab, "button", "Combined")).pressed, "true");
  assert.equal((await heard(tab, "button", "Scattered")).pressed, "false");
  const { value, valuemin, valuemax } = await heard(tab, "slider", "Shininess");
  assert.ok(valuemin < value && value === 50 && value < valuemax);
  await heard(tab, "StaticText", /^Three kinds of light add up/);
  await heard(tab, "StaticText", "Formula: light = a + d (N·L) + s (N·H)^50");

  for (const key of ["l", "a", "?"]) {
    await tab.page.keyboard.press(key);
    const named = (await tree(tab)).filter((it) => /^(button|slider|switch)$/.test(it.role)).map((it) => it.name);
    const drawn = (await tab.labels()).filter((label) => !/^(Lamp \d|Formula:)/.test(label));
    assert.ok(drawn.length > 5);
    for (const label of drawn) assert.ok(named.includes(label.replace(/ slider$/, "")), `${label} among ${named}`);
  }
});

test("a reader can press, switch and slide, even what is scrolled out of sight", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  assert.ok(!(await tab.labels()).includes("Next lesson"));
  await part(tab, "slider", "Ambient").dispatchEvent("keydown", { key: "ArrowRight" });
  assert.equal((await tab.settings())["lights.0.ambient"], "0.16,0.16,0.16");
  assert.equal((await heard(tab, "slider", "Ambient")).value.toFixed(2), "0.16");
  await activate(tab, "button", "Next lesson");
  assert.equal((await tab.settings()).lesson, "per-pixel");
  await announced(tab, /^Per/);

  await tab.go("?#lesson=gamma");
  await tree(tab);
  await tab.page.keyboard.press("a");
  await tree(tab);
  for (const closed of await tab.page
    .getByRole("button", { expanded: false })
    .and(tab.page.locator("[aria-expanded]"))
    .elementHandles()) {
    await closed.dispatchEvent("click");
  }
  assert.equal((await heard(tab, "switch", "Wireframe")).checked, "false");
  await activate(tab, "switch", "Wireframe");
  assert.equal((await heard(tab, "switch", "Wireframe")).checked, "true");
  assert.equal((await tab.settings())["view.wireframe"], "true");
});

test("the page's focus follows Tab, a key presses once, and nothing changes at rest", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  await tab.page.keyboard.press("Tab");
  assert.equal((await heard(tab, "button", "Lessons")).focused, true);
  await tab.page.keyboard.press("Space");
  assert.equal((await heard(tab, "button", "Lessons")).pressed, "true");
  await heard(tab, "heading", "Lessons");
  await tab.page.keyboard.press("Escape");
  assert.equal((await heard(tab, "application", /^Lightlab/)).focused, true);

  await tab.page.waitForTimeout(1500);
  const timers = await tab.page.evaluate(async () => {
    const original = window.setTimeout;
    let count = 0;
    Object.assign(window, { setTimeout: () => (count += 1) });
    await new Promise((resolve) => original(resolve, 600));
    return count;
  });
  assert.equal(timers, 0);
});

test("the probe, a message, a finding and a line's values are read out", async (t) => {
  const tab = await Tab.open(t);
  await tab.page.keyboard.press("p");
  await announced(tab, /By the formula: \d+, \d+, \d+/);
  assert.ok((await tree(tab)).some(({ name }) => /^Working: .*\^50/.test(name)));
  await tab.page.evaluate(() => (location.hash = "lesson=difuse"));
  await announced(tab, /did you mean/);

  const [vertex, fragment] = ["vert", "frag"].map((stage) => fileAt(`tests/fixtures/pairs/world.${stage}`));
  fragment.buffer = Buffer.from(String(fragment.buffer).replace("lamp.position - point", "point - lamp.position"));
  await tab.drop(vertex, fragment);
  await tab.rest();
  if (await tab.page.locator("#editor").isHidden()) await tab.press("Shader");
  await announced(tab, /Fault in the fragment shader, line \d+\. \S/);
  await activate(tab, "button", "Fragment");
  await tab.tap({ x: 280, y: 370 });
  assert.ok((await tree(tab)).some(({ name }) => /^Line 18: \(.*\d\.\d.* = −L/.test(name)));
});

test("with reduced motion, springs wait for Play", async (t) => {
  const tab = await Tab.open(t, "#lesson=springs", { ...PHONE, reducedMotion: "reduce" });
  assert.equal((await heard(tab, "button", "Play")).pressed, "false");
  await tab.go("?embed#lesson=springs");
  assert.equal((await heard(tab, "button", "Play")).pressed, "false");
  await activate(tab, "button", "Play");
  const { frames } = await tab.inspect();
  await tab.page.waitForFunction((frames) => lightlab.inspect().frames > frames + 5, frames);
});
