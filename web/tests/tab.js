// One visitor's tab, and what they can do and see in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after, before } from "node:test";
import { launch } from "./browser.js";
import { Picture } from "./picture.js";
import { Site } from "./site.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{name: string, buffer: Buffer}} LocalFile */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */

/** @type {Device} */
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** @type {Device} */
export const DESKTOP = { viewport: { width: 1100, height: 700 } };

/** Chromium's own remark on reading pixels. */
const HARMLESS = /GPU stall due to ReadPixels/;

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** @param {string} path From the top of the repository. */
export const fileAt = (path) => ({
  name: basename(path),
  buffer: readFileSync(new URL(`../../${path}`, import.meta.url)),
});

/** @param {Control} control */
export const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export class Tab {
  /**
   * Errors and warnings, dialogs, and requests that leave the site. The test fails if any is left at its end.
   * @type {string[]}
   */
  problems = [];
  /** @type {import("playwright-core").CDPSession | undefined} */
  #session;
  /** @type {Point | undefined} */
  #pressed;

  /**
   * @param {import("playwright-core").Page} page
   * @param {Site} site
   * @param {Device} device
   */
  constructor(page, site, device) {
    this.page = page;
    this.site = site;
    this.device = device;
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("dialog", (dialog) => this.problems.push(`dialog: ${dialog.type()}`) && dialog.accept());
    page.on("console", (message) => {
      const isProblem = ["error", "warning"].includes(message.type()) && !HARMLESS.test(message.text());
      if (isProblem) this.problems.push(message.text());
    });
    page.context().on("request", (request) => {
      if (!request.url().startsWith(site.url)) this.problems.push(`request: ${request.url()}`);
    });
  }

  /**
   * A tab that has not gone anywhere yet, with a profile and a site of its own.
   * @param {import("node:test").TestContext} test
   */
  static async blank(test, device = DESKTOP) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(60_000);
    const tab = new Tab(await context.newPage(), await Site.start(), device);
    test.after(async () => {
      await context.close();
      tab.site.stop();
      assert.deepEqual(tab.problems, []);
    });
    return tab;
  }

  /** @param {import("node:test").TestContext} test */
  static async open(test, address = "", device = DESKTOP) {
    const tab = await Tab.blank(test, device);
    await tab.go(address);
    return tab;
  }

  /** @param {string} address Relative to the app. */
  async go(address) {
    await this.page.goto(new URL(address, this.site.url).href);
    await this.rest();
  }

  async reload() {
    await this.page.reload();
    await this.rest();
  }

  async rest() {
    await this.page.waitForFunction(() => globalThis.lightlab?.inspect().atRest, null, { polling: 20 });
  }

  inspect() {
    return this.page.evaluate(() => lightlab.inspect());
  }

  /**
   * Waits for it to show.
   * @param {string | RegExp} label
   */
  async control(label) {
    const found = (/** @type {string | RegExp} */ wanted) =>
      lightlab
        .inspect()
        .controls.find(({ label }) => (typeof wanted === "string" ? label === wanted : wanted.test(label)));
    const handle = await this.page.waitForFunction(found, label, { polling: 20 }).catch(async () => {
      assert.fail(`no ${label} among: ${(await this.labels()).join(", ")}`);
    });
    return /** @type {Control} */ (await handle.jsonValue());
  }

  async labels() {
    return (await this.inspect()).controls.map(({ label }) => label);
  }

  /** @param {Point} point */
  async tap({ x, y }) {
    await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** @param {string | RegExp} label */
  async press(label) {
    const [at, last] = [middle(await this.control(label)), this.#pressed];
    // Or the app would take it for a double tap on the control that was there.
    if (last && Math.hypot(at.x - last.x, at.y - last.y) < 40) await this.page.waitForTimeout(400);
    await this.tap((this.#pressed = at));
    await this.rest();
  }

  /**
   * Moves fingers, each from its first point to its second.
   * @param {[Point, Point][]} strokes
   */
  async swipe(strokes, { steps = 4, cancel = false } = {}) {
    const session = (this.#session ??= await this.page.context().newCDPSession(this.page));
    for (let step = 0; step <= steps; step++) {
      const touchPoints = strokes.map(([from, to], id) => ({
        id,
        x: from.x + ((to.x - from.x) * step) / steps,
        y: from.y + ((to.y - from.y) * step) / steps,
      }));
      await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: cancel ? "touchCancel" : "touchEnd", touchPoints: [] });
  }

  /** @param {LocalFile[]} files */
  async drop(...files) {
    const encoded = files.map(({ name, buffer }) => [name, buffer.toString("base64")]);
    await this.page.evaluate((encoded) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of encoded) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  /** What is on the screen, DOM and all. */
  async picture() {
    await this.rest();
    return new Picture(await this.page.screenshot());
  }

  /** The settings in the address, which omits defaults, once it has caught up with the scene. */
  async settings() {
    await this.rest();
    // The page's own timer, which is shorter, was set before this one.
    const hash = await this.page.evaluate(
      () => new Promise((resolve) => setTimeout(() => resolve(location.hash), 400)),
    );
    return Object.fromEntries(new URLSearchParams(hash.slice(1)));
  }

  /** @returns {Promise<import("playwright-core").JSHandle<WEBGL_lose_context>>} */
  contextSwitch() {
    return this.page.evaluateHandle(() => {
      const gl = document.querySelector("canvas")?.getContext("webgl");
      return /** @type {WEBGL_lose_context} */ (gl?.getExtension("WEBGL_lose_context"));
    });
  }

  /** @param {() => Promise<unknown>} [meanwhile] */
  async loseAndRestoreContext(meanwhile) {
    const extension = await this.contextSwitch();
    await extension.evaluate((extension) => extension.loseContext());
    const cover = this.page.locator("#cover", { hasText: "The graphics were reset" });
    await cover.waitFor();
    await meanwhile?.();
    await extension.evaluate((extension) => extension.restoreContext());
    await cover.waitFor({ state: "hidden" });
    this.problems = this.problems.filter((problem) => !problem.includes("CONTEXT_LOST_WEBGL: loseContext"));
  }
}
