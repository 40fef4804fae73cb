import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Picture, paint } from "./picture.js";
import { DESKTOP, Tab, fileAt } from "./tab.js";

const TOLERANCE = 3;
const STRAY_PIXELS = 20;
const SQUARE = { viewport: { width: 256, height: 256 } };
/** A white sphere that shows its base colour alone. */
const UNLIT = "lesson=ambient&material.pattern=plain&lights.0.ambient=1,1,1";

/** The sphere's radius in the picture, as a share of half the shorter side: it is 0.8, seen from 3 with 40°. */
const OUTLINE = Math.tan(Math.asin(0.8 / 3)) / Math.tan((20 * Math.PI) / 180);

/**
 * The pixels that are not white inside the sphere's outline, or not black outside it.
 * @param {Picture} picture
 */
function faultsInDisc(picture) {
  const { width, height } = picture;
  const radius = (OUTLINE * Math.min(width, height)) / 2;
  let faults = 0;
  for (let index = 0; index < width * height; index++) {
    const outside =
      Math.hypot((index % width) + 0.5 - width / 2, Math.floor(index / width) + 0.5 - height / 2) - radius;
    if (Math.abs(outside) > 1.5 && picture.data[4 * index] !== (outside > 0 ? 0 : 255)) faults += 1;
  }
  return faults;
}

test("every reference picture is matched", async (t) => {
  const tab = await Tab.open(t, "?embed");
  const listed = readdirSync(new URL("../../tests/reference", import.meta.url), { recursive: true, encoding: "utf8" });
  const file = (/** @type {string} */ name) => fileAt(`tests/reference/${name}`);
  const maps = listed.filter((name) => /^maps.+png$/.test(name)).map(file);
  const scenes = listed.filter((name) => name.endsWith(".toml"));
  assert.equal(scenes.length, 11);
  for (const scene of scenes) {
    await t.test(scene, async () => {
      const [expected, mask] = ["png", "mask.png"].map((end) => new Picture(file(scene.replace("toml", end)).buffer));
      await tab.page.setViewportSize({ width: expected.width, height: expected.height });
      await tab.drop(file(scene), ...maps);
      const wrong = (await tab.picture()).differences(expected, TOLERANCE, mask);
      assert.ok(wrong <= STRAY_PIXELS, `${wrong} pixels are off`);
    });
  }
});

test("a sphere with more vertices than 16 bits can count is whole", async (t) => {
  const tab = await Tab.open(t, `?embed#${UNLIT}&object.segments=512`, SQUARE);
  assert.equal(faultsInDisc(await tab.picture()), 0);
});

test("a map whose sides are no powers of two shows", async (t) => {
  const tab = await Tab.open(t, "?embed", SQUARE);
  const scene = `lesson = "ambient"
    lights = [{ ambient = [1, 1, 1] }]
    material = { pattern = "plain", diffuse_map = "odd.png" }`;
  const [north, south] = [
    [200, 100, 50],
    [20, 90, 220],
  ];
  await tab.drop(
    { name: "scene.toml", buffer: Buffer.from(scene) },
    { name: "odd.png", buffer: paint(211, 211, (_, y) => (y < 105 ? north : south)) },
  );
  const picture = await tab.picture();
  assert.deepEqual(
    [picture.at(128, 90), picture.at(128, 166)],
    [
      [...north, 255],
      [...south, 255],
    ],
  );
});

test("a white page does not show through an embedded scene, or lose its focus and history to it", async (t) => {
  const tab = await Tab.blank(t, SQUARE);
  tab.site.pages["lecture.html"] = `<link rel="icon" href="icon.svg"><body style="margin: 0; background: white">
    <iframe src="./?embed#lesson=ambient" width="256" height="256" style="border: 0; display: block"></iframe>
    <p style="height: 2000px">`;
  await tab.page.goto(`${tab.site.url}lecture.html`);
  const frame = tab.page.frames()[1];
  await frame.waitForFunction(() => globalThis.lightlab?.inspect().atRest);
  const picture = new Picture(await tab.page.screenshot());
  const cells = [picture.at(118, 118), picture.at(138, 118)].sort();
  assert.deepEqual(cells, [
    [26, 9, 5, 255],
    [38, 38, 38, 255],
  ]);
  assert.deepEqual(await frame.evaluate(() => lightlab.inspect().controls), []);
  assert.equal(await tab.page.evaluate(() => document.activeElement?.tagName), "BODY");

  await tab.page.mouse.move(128, 128);
  await tab.page.mouse.wheel(0, 50);
  await tab.page.waitForFunction(() => scrollY > 0);
  assert.ok(frame.url().endsWith("#lesson=ambient"));
});

test("the picture follows the size and the density, through a size of nothing", async (t) => {
  const tab = await Tab.open(t, `?embed#${UNLIT}&object.segments=128`, { viewport: { width: 801, height: 600 } });
  const session = await tab.page.context().newCDPSession(tab.page);
  for (const [width, height, density] of [
    [801, 600, 2],
    [300, 402, 1.5],
    [801, 600, 1],
  ]) {
    await tab.page.evaluate(async () => {
      const { style } = /** @type {HTMLElement} */ (document.querySelector("canvas"));
      style.width = style.height = "0";
      lightlab.draw();
      style.cssText = "";
    });
    await session.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: density,
      mobile: false,
    });
    // An emulated change of density, unlike a real one, comes with no event.
    await tab.page.mouse.move(density, density);
    await tab.page.waitForFunction((pixels) => document.querySelector("canvas")?.width === pixels, width * density);
    const { data } = await session.send("Page.captureScreenshot");
    const picture = new Picture(Buffer.from(data, "base64"));
    assert.deepEqual([picture.width, picture.height], [width * density, height * density]);
    assert.equal(faultsInDisc(picture), 0);
  }
});

test("springs and the checker look the same with no extension at all", async (t) => {
  const [full, bare] = [await Tab.blank(t, SQUARE), await Tab.blank(t, SQUARE)];
  await bare.page.addInitScript(() => {
    WebGLRenderingContext.prototype.getExtension = () => null;
    WebGLRenderingContext.prototype.getSupportedExtensions = () => [];
  });
  for (const tab of [full, bare]) {
    // The springs stand still while the clock does.
    await tab.page.addInitScript(() => (Date.now = () => 0));
    await tab.go("?embed");
  }
  // Without derivatives, edges are not smoothed.
  const edges = 0.06 * 256 * 256;
  const sphere = await bare.picture();
  assert.ok(sphere.differences(await full.picture(), TOLERANCE) < edges);

  /** @type {Picture[]} */
  const springs = [];
  for (const { page, site } of [full, bare]) {
    await page.goto(`${site.url}?embed#lesson=springs&springs.count=30`);
    await page.waitForFunction(() => !lightlab.inspect().atRest);
    springs.push(new Picture(await page.screenshot()));
  }
  const apart = springs[0].differences(springs[1], TOLERANCE);
  const drawn = springs[1].differences(new Picture(paint(256, 256, () => springs[1].at(0, 0).slice(0, 3))), TOLERANCE);
  assert.ok(drawn > 1000 && apart < drawn / 4, `${apart} of ${drawn} pixels differ`);
});

test("instanced spheres are the same as those drawn in batches", async (t) => {
  const [batched, instanced] = [await Tab.blank(t, SQUARE), await Tab.blank(t, SQUARE)];
  await instanced.page.addInitScript(() => {
    // SwiftShader gets batches, so it goes by another name here.
    const { getParameter, drawElements } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.getParameter = function (name) {
      return name === this.RENDERER ? "A GPU" : getParameter.call(this, name);
    };
    WebGLRenderingContext.prototype.drawElements = function (...values) {
      console.error("a batch was drawn");
      drawElements.apply(this, values);
    };
  });
  const pictures = [];
  for (const { page, site } of [batched, instanced]) {
    await page.addInitScript(() => (Date.now = () => 0));
    await page.goto(`${site.url}?embed#lesson=springs&springs.count=30`);
    await page.waitForFunction(() => globalThis.lightlab?.inspect().frames > 2);
    pictures.push(new Picture(await page.screenshot()));
  }
  assert.ok(pictures[0].differences(new Picture(paint(256, 256, () => [0, 0, 0])), TOLERANCE) > 1000);
  assert.equal(pictures[0].differences(pictures[1], TOLERANCE), 0);
});

test("a shader gets the extensions that it names, also once the context is restored", async (t) => {
  const fragment = `#extension GL_EXT_shader_texture_lod : require
    #extension GL_OES_standard_derivatives : require
    precision mediump float;
    uniform sampler2D uDiffuseMap;
    void main() { gl_FragColor = vec4(0.0, dFdx(gl_FragCoord.x), texture2DLodEXT(uDiffuseMap, vec2(0.5), 0.0).ba); }`;
  const tab = await Tab.open(t, "?embed#material.pattern=plain", { viewport: { width: 400, height: 600 } });
  await tab.page.setInputFiles("input", { name: "a.frag", mimeType: "text/plain", buffer: Buffer.from(fragment) });
  await tab.control(/^Message: a.frag is the fragment shader/);
  assert.deepEqual((await tab.picture()).at(200, 300), [0, 255, 255, 255]);
  await tab.press("Close");
  await tab.loseAndRestoreContext();
  await tab.press("Run it");
  assert.deepEqual((await tab.picture()).at(200, 300), [0, 255, 255, 255]);
});

test("Check this device passes", async (t) => {
  const tab = await Tab.open(t, "", { ...DESKTOP, viewport: { width: 1280, height: 800 } });
  await tab.press("Check this device");
  assert.match((await tab.control(/^Status: /)).label, /All \d+ cases pass/);
});
