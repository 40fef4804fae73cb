// Random use. MONKEY_EVENTS and MONKEY_SEED ask for a longer run, or another one.

import assert from "node:assert/strict";
import { test } from "node:test";
import seedrandom from "seedrandom";
import { zipSync } from "three/addons/libs/fflate.module.js";
import { paint } from "./picture.js";
import { PHONE, Tab, fileAt, middle } from "./tab.js";

const EVENTS = Number(process.env.MONKEY_EVENTS ?? 200);
const SEED = process.env.MONKEY_SEED ?? "1";

const SIZES = [
  { width: 320, height: 480 },
  { width: 560, height: 300 },
  { width: 280, height: 400 },
  { width: 40, height: 30 },
];
const KEYS = [..."1234[]]]]+-rpcela", "Space", "Escape", "Escape", "Tab", "Enter", "ArrowLeft", "Shift+ArrowUp"];
const SHADERS = [
  "void main() { gl_FragColor = vec4(0.5); }",
  "void main() { gl_Position = vec4(0.5); }",
  "uniform float uUnknown;\nvoid main() { gl_FragColor = vec4(uUnknown) }",
  "varying vec3 vAbsent;\nvoid main() { gl_FragColor = vAbsent.xyzz; }",
  "varying vec3 vNormal, vPosition;\nuniform vec3 uLightLocation;\nvoid main() { gl_FragColor = vec4(dot(vNormal, vPosition - uLightLocation)); }",
  "#version 300 es\n€\\",
  "",
];
const LINKS = [
  "#lesson=parallax",
  "#lesson=springs",
  "#lesson=mistakes",
  "#lesson=nothing",
  "#lesson=shadows&shadows.resolution=128",
  "#lesson=reflection&highlight=ggx&props.0.shape=torus",
  "#lesson=toon",
  "#camera.fov=nan",
  "#%",
];
const image = paint(37, 21, (x, y) => [6 * x, 12 * y, 255]);
const FILES = [
  { name: "wall_normal.png", buffer: image },
  { name: "wall.png", buffer: image },
  { name: "cut.png", buffer: image.subarray(0, 80) },
  { name: "triangle.obj", buffer: Buffer.from("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n") },
  {
    name: "class.zip",
    buffer: Buffer.from(
      zipSync(Object.fromEntries([..."abcdef"].map((name) => [`${name}.frag`, Buffer.from(SHADERS[0])]))),
    ),
  },
  { name: "noise.glb", buffer: image },
  fileAt("tests/fixtures/tutorial.frag"),
  fileAt("tests/reference/floor-phong.toml"),
];

/**
 * What the monkey can do. One that is listed more often is done more often.
 * @param {Tab} tab
 * @param {() => number} random
 * @returns {(() => Promise<unknown>)[]}
 */
function deeds(tab, random) {
  const { page } = tab;
  /** @type {<Item>(items: Item[]) => Item} */
  const pick = (items) => items[Math.floor(random() * items.length)];
  const anywhere = () => {
    const { width, height } = page.viewportSize() ?? SIZES[0];
    return { x: random() * width, y: random() * height };
  };
  const onControl = async () => {
    const control = pick((await tab.inspect()).controls);
    return control ? middle(control) : { x: 0, y: 0 };
  };
  const often = [
    async () => tab.tap(await onControl()),
    async () => tab.tap(await onControl()),
    () => tab.tap(anywhere()),
    async () => tab.swipe([[await onControl(), anywhere()]], { steps: 2 }),
    () => tab.swipe([[anywhere(), anywhere()]], { steps: 2, cancel: random() < 0.2 }),
    () => page.keyboard.press(pick(KEYS)),
    () => page.keyboard.press(pick(KEYS)),
  ];
  const typeShader = async () => {
    const [code, text] = [page.locator("textarea"), pick(SHADERS)];
    if (!(await code.isVisible())) await page.keyboard.press("e");
    // Without waiting for it to show: a small screen has no room for it.
    await code.evaluate((box) => box instanceof HTMLTextAreaElement && (box.focus(), box.select()));
    await page.keyboard.insertText(text);
    await page.locator("canvas").focus();
  };
  const seldom = [
    () =>
      tab.swipe(
        [0, 1].map(() => [anywhere(), anywhere()]),
        { steps: 2 },
      ),
    () => page.setViewportSize(pick(SIZES)),
    () => tab.drop(pick(FILES), ...(random() < 0.3 ? [pick(FILES)] : [])),
    () => page.evaluate((link) => (location.hash = link), pick(LINKS)),
    typeShader,
  ];
  return [...often, ...often, ...often, ...seldom, ...seldom, () => tab.loseAndRestoreContext()];
}

/**
 * Ends as it begins, so that what is left over can be counted.
 * @param {Tab} tab
 */
async function round(tab) {
  const random = seedrandom(SEED);
  for (let count = 0; count < EVENTS / 2; count++) {
    // Each event has its own numbers, so that one which goes differently does not change the rest.
    const all = deeds(tab, seedrandom(`${SEED} ${count}`));
    await all[Math.floor(random() * all.length)]();
    assert.deepEqual(tab.problems, [], `event ${count} with seed ${SEED}`);
  }
  await tab.page.setViewportSize(SIZES[0]);
  await tab.page.locator("canvas").focus();
  for (let presses = 0; presses < 5; presses++) await tab.page.keyboard.press("Escape");
  await tab.go("#lesson=combined");
  return tab.inspect();
}

test(`${EVENTS} random events leave no error, and their second half takes no more memory`, async (t) => {
  const tab = await Tab.blank(t, { ...PHONE, viewport: SIZES[0], permissions: ["clipboard-write"] });
  tab.page.on("filechooser", (chooser) => chooser.setFiles([]));
  await tab.go("");
  const [first, second] = [await round(tab), await round(tab)];
  const figures = [first, second].map(({ memoryBytes, glObjects }) => `${memoryBytes >> 20} MB, ${glObjects} objects`);
  t.diagnostic(`${figures.join(", then ")}, in ${second.frames} frames`);
  assert.equal(await tab.page.evaluate(() => document.querySelector("canvas")?.getContext("webgl")?.getError()), 0);
  // The two halves are the same events, but not at the same moments, so the caches may differ a little.
  assert.ok(second.memoryBytes <= 1.25 * first.memoryBytes + 2 ** 23, String(figures));
  assert.ok(second.glObjects <= first.glObjects + 12, String(figures));
});
