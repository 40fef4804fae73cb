import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { paint } from "./picture.js";
import { DIST } from "./site.js";
import { PHONE, Tab } from "./tab.js";

const [PAGE_BUDGET, BUDGET] = [60_000, 670_000];

/** @param {Tab} tab */
const keptForOffline = (tab) => tab.page.waitForFunction(() => navigator.serviceWorker.controller);

/** @param {Tab} tab */
const moduleInUse = (tab) => tab.page.evaluate(async () => (await appResponse).url.split("/").pop());

test("the viewer and the controls are within their budgets, whatever media type the host gives the module", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  tab.site.types = { ...tab.site.types, ".wasm": "application/octet-stream" };
  /** @type {string[]} */
  const files = [];
  // The later module never arrives, so the controls cannot have needed it.
  await tab.page.route("**/*", (route) => {
    const name = route.request().url().slice(tab.site.url.length) || "index.html";
    return name.startsWith("whole-") || (files.push(name) && route.continue());
  });
  await tab.go("");
  await tab.control("Play");
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file))).length, 0);
  assert.equal(files.filter((file) => file.endsWith(".wasm")).length, 1);
  assert.ok(size <= BUDGET, `${size} bytes in ${files}`);
  assert.ok(gzipSync(readFileSync(join(DIST, "index.html"))).length <= PAGE_BUDGET);
});

test("after one visit it can be installed and works offline, and a new build takes over at the next", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await keptForOffline(tab);
  const oldModule = String(await moduleInUse(tab));
  const oldCaches = await tab.page.evaluate(() => caches.keys());

  tab.site.isDown = true;
  await tab.go("index.html#lesson=maps");
  await tab.drop({ name: "offline.png", buffer: paint(2, 2, () => [9, 9, 9]) });
  await tab.control(/^Message: offline.png is the/);
  await tab.rest();

  const folder = mkdtempSync(join(tmpdir(), "lightlab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(DIST, folder, { recursive: true });
  renameSync(join(folder, oldModule), join(folder, "app-next.wasm"));
  for (const file of readdirSync(folder).filter((name) => /\.(html|js)$/.test(name))) {
    const text = readFileSync(join(folder, file), "utf8");
    const digest = String(oldCaches[0].split(" ").at(-1));
    writeFileSync(join(folder, file), text.replaceAll(oldModule, "app-next.wasm").replace(digest, "next"));
  }
  Object.assign(tab.site, { folder, isDown: false });
  await tab.go("");
  assert.equal(await moduleInUse(tab), "app-next.wasm");
  while (await tab.page.evaluate((name) => caches.has(name), oldCaches[0])) await tab.page.waitForTimeout(100);

  tab.site.isDown = true;
  await tab.reload();
  assert.equal(await moduleInUse(tab), "app-next.wasm");
});

test("a lost context comes back as the same picture, even if it goes in the middle of a frame", async (t) => {
  const tab = await Tab.open(t, "#lesson=normal-map&material.shininess=9", PHONE);
  const [picture, settings, { glObjects }] = [await tab.picture(), await tab.settings(), await tab.inspect()];
  await tab.loseAndRestoreContext(() => tab.page.evaluate(() => lightlab.draw()));
  assert.equal((await tab.picture()).differences(picture), 0);
  assert.deepEqual(await tab.settings(), settings);
  assert.ok((await tab.inspect()).glObjects <= glObjects);

  const extension = await tab.contextSwitch();
  await extension.evaluate((extension) => {
    const { prototype } = WebGLRenderingContext;
    const { createShader } = prototype;
    prototype.createShader = function (kind) {
      prototype.createShader = createShader;
      extension.loseContext();
      return this.createShader(kind);
    };
  });
  await tab.page.keyboard.press("1");
  await tab.page.getByText("The graphics were reset").waitFor();
  await extension.evaluate((extension) => extension.restoreContext());
  await tab.control("Play");
  await tab.page.keyboard.press("2");
  assert.equal((await tab.settings()).lesson, "diffuse");
  tab.problems = tab.problems.filter((problem) => !problem.includes("CONTEXT_LOST_WEBGL"));
});

test("without WebGL the page says so", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  await tab.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.goto(tab.site.url);
  assert.match(await tab.page.getByRole("status").innerText(), /needs WebGL/);
});

test("a slow download shows a sign of life, and a failed one its cause", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  const shown = tab.page.getByText("Loading…").waitFor();
  await tab.page.route("**/*.wasm", (route) => shown.then(() => route.fulfill({ status: 404 })));
  await tab.page.goto(`${tab.site.url}#lesson=gamma`, { waitUntil: "commit" });
  await tab.page.getByText("HTTP 404").waitFor();
  assert.match(String(tab.problems.splice(0)), /404/);
});

test("a panic gives a readable page, and Reload brings the scene back", async (t) => {
  const tab = await Tab.open(t, "#lesson=gamma", PHONE);
  await tab.page.evaluate(() => {
    // Rust panics when the app is entered in the middle of its own frame.
    WebGLRenderingContext.prototype.clear = lightlab.inspect;
    lightlab.draw();
  });
  assert.match(await tab.page.getByRole("status").innerText(), /has stopped[^]*panicked at[^]*borrow/i);
  assert.equal(tab.problems.splice(0).length, 1);
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name: "Reload" }).tap()]);
  assert.equal((await tab.settings()).lesson, "gamma");
});
