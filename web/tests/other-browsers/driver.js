// Firefox and WebKitGTK, through W3C WebDriver. Playwright drives only its own builds of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Picture } from "../picture.js";

/** Milliseconds. */
const PATIENCE = 240_000;

/** @typedef {{driver: string, capabilities: object}} Kind */

/** @type {Record<string, Kind>} */
export const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    // It distrusts Mesa's software driver.
    capabilities: { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } },
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: {} },
};

/**
 * Tries until it gives something.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} attempt
 */
export async function eventually(what, attempt) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(200)) {
    const found = await attempt();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export class Browser {
  #address = "";

  /**
   * @param {import("node:test").TestContext} test
   * @param {Kind} kind
   */
  static async start(test, { driver, capabilities }) {
    const browser = new Browser();
    const port = await freePort();
    const child = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    browser.#address = `http://127.0.0.1:${port}`;
    test.after(() => browser.#send("DELETE", "").finally(() => child.kill()));
    await eventually(driver, () => browser.#send("GET", "/status").catch(() => undefined));
    const { sessionId } = await browser.#send("POST", "/session", { capabilities: { alwaysMatch: capabilities } });
    browser.#address += `/session/${sessionId}`;
    await browser.#send("POST", "/timeouts", { script: PATIENCE });
    await browser.#send("POST", "/window/rect", { width: 1300, height: 950 });
    return browser;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async #send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.#address + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /** @param {string} url */
  go(url) {
    return this.#send("POST", "/url", { url });
  }

  /**
   * Runs a function in the page.
   * @template T
   * @param {(...values: any[]) => T} job
   * @param {unknown[]} args
   * @returns {Promise<T>}
   */
  evaluate(job, ...args) {
    return this.#send("POST", "/execute/sync", { script: `return (${job})(...arguments)`, args });
  }

  /**
   * Waits for it to show, with the app at rest.
   * @param {RegExp} label
   */
  control(label) {
    return eventually(String(label), async () => {
      const seen = await this.evaluate(() => globalThis.lightlab?.inspect());
      return seen?.atRest ? seen.controls.find((control) => label.test(control.label)) : undefined;
    });
  }

  /** @param {RegExp} label */
  async press(label) {
    const { x, y, width, height } = await this.control(label);
    const actions = [
      { type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2) },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.#send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /**
   * To the end of the list that is there.
   * @param {number} x
   * @param {number} y
   */
  async scrollDown(x, y) {
    const actions = [{ type: "scroll", x, y, deltaX: 0, deltaY: 2000 }];
    await this.#send("POST", "/actions", { actions: [{ type: "wheel", id: "wheel", actions }] });
    await this.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  }

  /**
   * Types into an element. For a file input, the text is a path.
   * @param {string} selector
   * @param {string} text
   */
  async type(selector, text) {
    const [id] = Object.values(await this.#send("POST", "/element", { using: "css selector", value: selector }));
    await this.#send("POST", `/element/${id}/value`, { text });
  }

  async picture() {
    return new Picture(Buffer.from(await this.#send("GET", "/screenshot"), "base64"));
  }
}
