import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Picture, paint } from "./picture.js";
import { PHONE, Tab } from "./tab.js";

/** Its middle, at 390×844. */
const OBJECT = /** @type {const} */ ([195, 260]);
/** Ambient light of 1 alone shows a surface's own colour. */
const UNLIT = "#lesson=combined&terms=ambient&lights.0.ambient=1,1,1";

const QUAD = `mtllib 墙 é.mtl\r\nusemtl wall\r
v -1 -1 0\r\nv 1 -1 0\r\nv 1 1 0\r\nv -1 1 0\r\nvt 0.5 0.5\r\nf 1/1 2/1 3/1 4/1\r\n`;
const WALL = [
  { name: "Wänd 🧱.OBJ", buffer: Buffer.from(QUAD) },
  { name: "墙 é.mtl", buffer: Buffer.from("newmtl wall\nKd 1 1 1\nmap_Kd textures\\Grün.png\n") },
  { name: "Grün.png", buffer: paint(3, 3, () => [0, 200, 0]) },
];

/** @param {Tab} tab */
async function showsWall(tab) {
  const [red, green, blue] = (await tab.picture()).at(...OBJECT);
  return green > 100 && green > red + 80 && green > blue + 80;
}

/**
 * @param {Tab} tab
 * @param {string} label
 */
async function save(tab, label) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press(label)]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

test("a dropped model finds its material and texture, and comes back with Back and after a reload", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  await tab.drop(...WALL);
  assert.ok(await showsWall(tab));
  await tab.settings();
  await tab.press("Ambient");
  await tab.settings();
  assert.ok(!(await showsWall(tab)));
  await tab.page.goBack();
  assert.ok(await showsWall(tab));
  await tab.reload();
  assert.ok(await showsWall(tab));

  await tab.page.evaluate(() => indexedDB.deleteDatabase("lightlab files"));
  await tab.reload();
  await tab.control(/^Message: .*without Grün.png, Wänd 🧱\.OBJ, 墙 é.mtl/u);
  await tab.drop(...WALL);
  assert.ok(await showsWall(tab));
});

test("a model outlasts a value edited in the address, and travels in a saved zip", async (t) => {
  const tab = await Tab.open(t, "", PHONE);
  await tab.drop(...WALL);
  await tab.settings();
  await tab.page.evaluate(() => (location.hash = location.hash.replace("&end", "&material.shininess=7&end")));
  assert.equal((await tab.settings())["material.shininess"], "7");
  assert.ok(await showsWall(tab));
  await tab.press("Share");
  const zip = await save(tab, "Save scene");
  assert.equal(zip.name, "combined.zip");
  const other = await Tab.open(t, "", PHONE);
  await other.drop(zip);
  assert.ok(await showsWall(other));
  assert.deepEqual(await other.settings(), await tab.settings());
});

test("a dropped folder opens, with the folders within it", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "lightlab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "textures"));
  for (const { name, buffer } of WALL)
    writeFileSync(join(folder, name.endsWith("png") ? "textures" : "", name), buffer);
  writeFileSync(
    join(folder, "Grün.png"),
    paint(1, 1, () => [200, 0, 0]),
  );
  const tab = await Tab.open(t, "", PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  }
  await tab.settings();
  assert.ok(await showsWall(tab));
});

test("a file that the browser cannot store is shown all the same, and named", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  await tab.page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await tab.go("");
  await tab.drop(...WALL);
  await tab.control(/^Message: .*Grün.png could not be stored/);
  assert.ok(await showsWall(tab));
});

test("Reset after a reload gives the start of the lesson", async (t) => {
  const tab = await Tab.open(t, "#lesson=specular", PHONE);
  const start = await tab.settings();
  await tab.swipe([
    [
      { x: 195, y: 260 },
      { x: 260, y: 260 },
    ],
  ]);
  assert.notDeepEqual(await tab.settings(), start);
  await tab.reload();
  await tab.press("Reset");
  assert.deepEqual(await tab.settings(), start);
});

test("a tab that was left open while the host got a new build still opens files", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "serviceWorker", { value: undefined }));
  const fetched = tab.page.waitForEvent("requestfinished", (request) => request.url().includes("whole-"));
  await tab.go("");
  await fetched;
  await tab.page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await tab.drop(...WALL);
  assert.ok(await showsWall(tab));
});

test("a picked image becomes a map, and a damaged one leaves the scene as it was", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  // Playwright takes a moment to start catching pickers, and a key could overtake it.
  const opening = tab.page.waitForEvent("filechooser");
  await tab.go(UNLIT);
  await tab.page.keyboard.press("Control+o");
  const chooser = await opening;
  const buffer = paint(8, 8, () => [10, 120, 240]);
  await chooser.setFiles({ name: "paint.png", mimeType: "image/png", buffer });
  await tab.control(/^Message: paint.png is the/);
  assert.deepEqual((await tab.picture()).at(...OBJECT), [10, 120, 240, 255]);

  await tab.drop({ name: "half.png", buffer: buffer.subarray(0, 50) });
  await tab.control(/^Message: .*half.png: .*damaged/);
  assert.deepEqual((await tab.picture()).at(...OBJECT), [10, 120, 240, 255]);
  await tab.drop({ name: "empty.obj", buffer: Buffer.alloc(0) });
  await tab.control(/^Message: .*empty.obj: .*empty/);
});

test("a file past the limit is refused before its memory is taken", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "lightlab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const huge = join(folder, "huge.obj");
  writeFileSync(huge, "");
  truncateSync(huge, 513 * 2 ** 20);
  const tab = await Tab.open(t, "", PHONE);
  await tab.page.setInputFiles("input", huge);
  await tab.control(/^Message: huge.obj: .*512 MB/);
  assert.ok((await tab.inspect()).memoryBytes < 32 * 2 ** 20);
});

test("a saved picture and a saved scene each open again as the scene", async (t) => {
  const tab = await Tab.open(t, `${UNLIT}&material.pattern=plain&material.color=1,0.6,0.2`, PHONE);
  const settings = await tab.settings();
  await tab.press("Share");
  const saved = [await save(tab, "Save picture"), await save(tab, "Save scene")];
  assert.deepEqual(
    saved.map(({ name }) => name),
    ["combined.png", "combined.toml"],
  );
  const picture = new Picture(saved[0].buffer);
  assert.deepEqual(picture.at(picture.width / 2, picture.height / 2), [255, 153, 51, 255]);
  for (const file of saved) {
    await tab.go("#lesson=specular");
    await tab.drop(file);
    assert.deepEqual(await tab.settings(), settings);
  }
});

test("the code for file formats can be fetched again after a failure", async (t) => {
  const tab = await Tab.blank(t, PHONE);
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "serviceWorker", { value: undefined }));
  await tab.page.route("**/whole-*", (route) => route.abort());
  await tab.go("");
  await tab.drop(...WALL);
  await tab.control(/^Message: .*could not be loaded/);
  assert.match(String(tab.problems.splice(0)), /^Failed to load resource/);
  await tab.page.unrouteAll();
  await tab.drop(...WALL);
  assert.ok(await showsWall(tab));
});
