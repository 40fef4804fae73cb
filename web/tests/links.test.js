import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Tab, fileAt, middle } from "./tab.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const GREEN = encodeURIComponent("void main() {\n  gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0);\n}\n");

test("the address holds the scene through a reload, Back and Forward", async (t) => {
  const tab = await Tab.open(t, "#lesson=specular&material.shininess=7");
  const entries = () => tab.page.evaluate(() => history.length);
  const atStart = await entries();
  await tab.page.keyboard.press("ArrowLeft");
  const first = await tab.settings();
  assert.deepEqual([first.v, first.lesson, first["material.shininess"]], ["1", "specular", "7"]);
  assert.ok(first["camera.position"]);
  assert.equal(await entries(), atStart);
  const picture = await tab.picture();
  await tab.reload();
  assert.equal((await tab.picture()).differences(picture), 0);

  await tab.press("Gamma");
  assert.equal((await tab.settings()).lesson, "gamma");
  await tab.page.goBack();
  assert.deepEqual(await tab.settings(), first);
  await tab.control("Shininess slider");
  await tab.page.goForward();
  assert.equal((await tab.settings()).lesson, "gamma");
  assert.equal(await entries(), atStart + 1);
});

test("the address changes at most three times a second", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  const times = await tab.page.evaluateHandle(() => {
    /** @type {number[]} */
    const times = [];
    const replace = history.replaceState.bind(history);
    history.replaceState = (...values) => times.push(performance.now()) && replace(...values);
    return times;
  });
  await tab.tap(middle(await tab.control("Play")));
  await tab.page.waitForFunction((times) => times.length >= 4, times);
  const [first, , , fourth] = await times.jsonValue();
  assert.ok(fourth - first >= 1000);
});

test("Share copies the link within the tap, with or without the clipboard API", async (t) => {
  const tab = await Tab.open(t, "#lesson=diffuse", { ...PHONE, ...CLIPBOARD });
  await tab.press("Share");
  const clipboard = await tab.page.evaluateHandle(() => navigator.clipboard);
  // Safari allows it only while the event is being handled.
  const during = await clipboard.evaluateHandle((clipboard) => {
    const seen = { event: "" };
    const write = clipboard.writeText.bind(clipboard);
    clipboard.writeText = (text) => ((seen.event = window.event?.type ?? ""), write(text));
    return seen;
  });
  for (const hasApi of [true, false]) {
    if (!hasApi) {
      await clipboard.evaluate(async (clipboard) => {
        await clipboard.writeText("");
        Object.defineProperty(navigator, "clipboard", { value: undefined });
      });
    }
    await tab.press("Copy link");
    await tab.settings();
    assert.equal(await clipboard.evaluate((clipboard) => clipboard.readText()), tab.page.url());
    if (hasApi) assert.deepEqual(await during.jsonValue(), { event: "pointerup" });
  }
});

test("a link that was saved by version 1 opens when it is pasted", async (t) => {
  const tab = await Tab.open(t, "", { ...PHONE, ...CLIPBOARD });
  const link = fileAt("tests/fixtures/version-1.link").buffer.toString().trim();
  await tab.page.evaluate((link) => navigator.clipboard.writeText(link), link);
  await tab.page.keyboard.press("Control+v");
  // Its springs never come to rest.
  await tab.page.waitForURL(/springs.seed=77/);
  const settings = Object.fromEntries(new URLSearchParams(new URL(tab.page.url()).hash.slice(1)));
  const original = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const { v, end, packed, ...values } = settings;
  assert.ok(v === "1" && end === "" && packed && Object.keys(values).length > 40);
  for (const [key, value] of Object.entries(values)) assert.equal(value, original.get(key), key);
});

test("a broken link gives a message and the default scene", async (t) => {
  const tab = await Tab.open(t, "#lesson=gamma&material.shinyness=9");
  await tab.control(/^Message: .*shinyness.*shininess/s);
  assert.equal((await tab.settings()).lesson, "combined");

  await tab.go("#v=1&lesson=gamma&material.shininess=2");
  await tab.control(/^Message: .*cut short/s);

  await tab.go("#object.model=secret.obj");
  await tab.control(/^Message: .*cannot open a local file/s);
  assert.equal((await tab.settings())["object.model"], undefined);
});

test("a link's shader runs at once, but waits for the user's word after a lost context", async (t) => {
  const tab = await Tab.open(t, `#lesson=combined&shader.fragment=${GREEN}`, PHONE);
  const isGreen = async () => String((await tab.picture()).at(200, 300)) === "0,255,0,255";
  await tab.control("Share");
  assert.equal(await isGreen(), true);
  await tab.loseAndRestoreContext();
  await tab.control(/^Message: The graphics were reset/);
  assert.equal(await isGreen(), false);
  await tab.press("Run it");
  assert.equal(await isGreen(), true);
});
