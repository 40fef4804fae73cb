import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Site } from "../site.js";
import { BROWSERS, Browser, eventually } from "./driver.js";

/** @param {string} color */
const shader = (color) => `void main() { gl_FragColor = vec4(${color}, 1.0); }`;

/**
 * Waits until the object, which is left of the middle of the window, has this colour.
 * @param {Browser} browser
 * @param {number[]} color
 */
function seeObject(browser, color) {
  return eventually(`the colour ${color}`, async () => {
    const picture = await browser.picture();
    return String(picture.at(0.3 * picture.width, 0.5 * picture.height)) === String([...color, 255]);
  });
}

for (const [name, kind] of Object.entries(BROWSERS)) {
  test(`${name} passes the device check, switches lessons, edits a shader, copies a link and opens a file`, async (t) => {
    const site = await Site.start();
    const folder = mkdtempSync(join(tmpdir(), "lightlab-"));
    t.after(() => (site.stop(), rmSync(folder, { recursive: true })));
    const browser = await Browser.start(t, kind);
    await browser.go(site.url);

    await browser.press(/^Specular/);
    await eventually("the address", () => browser.evaluate(() => location.hash.includes("lesson=specular")));
    const requests = await browser.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.equal(requests.filter((url) => /\/app-\w+\.wasm$/.test(url)).length, 1, "the app is fetched once");

    await browser.scrollDown(100, 400);
    await browser.press(/^Check this device/);
    assert.match((await browser.control(/^Status: .*cases/)).label, /All \d+ cases pass/);

    await browser.press(/^Shader$/);
    await browser.press(/^Fragment$/);
    await browser.control(/^Status: /);
    await browser.evaluate(() => {
      const code = document.querySelector("textarea");
      code?.focus();
      code?.select();
    });
    await browser.type("#editor textarea", shader("0.0, 0.0, 1.0"));
    await seeObject(browser, [0, 0, 255]);

    await browser.press(/^Restore$/);
    await browser.press(/^Kept/);
    await browser.control(/^Reopen$/);
    const { controls } = await browser.evaluate(() => lightlab.inspect());
    assert.equal(
      controls.some(({ label }) => label.includes("seven days")),
      name === "WebKit",
      "only Safari's engine is warned that it forgets",
    );

    // As over plain http.
    await browser.evaluate(() => {
      Object.defineProperty(navigator, "clipboard", { value: undefined });
      addEventListener("copy", () => (document.title = "Copied"));
    });
    await browser.press(/^Share$/);
    await browser.press(/^Copy link$/);
    await eventually("the copy", () => browser.evaluate(() => document.title === "Copied"));

    writeFileSync(join(folder, "green.frag"), shader("0.0, 1.0, 0.0"));
    await browser.type("input[type=file]", join(folder, "green.frag"));
    await seeObject(browser, [0, 255, 0]);
  });
}
