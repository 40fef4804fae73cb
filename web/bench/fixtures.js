// The files that both sides load, written to a folder that goes when the run ends.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SphereGeometry, Vector3 } from "three";
import { paint } from "../tests/picture.js";
import { MAPS, SCENES, settings } from "./scenes.js";

const MAP_SIDE = 512;

const folder = mkdtempSync(join(tmpdir(), "lightlab-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string} name */
export const fixture = (name) => join(folder, name);

/**
 * A sphere with normals, as a modelling program would export it.
 * @param {number} segments
 */
export function sphereObj(segments) {
  const geometry = new SphereGeometry(1, segments, segments / 2);
  const [points, corners] = [geometry.attributes.position.array, geometry.index?.array ?? []];
  /** @type {(values: ArrayLike<number>, start: string, word: (value: number) => string) => string[]} */
  const lines = (values, start, word) =>
    Array.from({ length: values.length / 3 }, (_, line) =>
      [start, ...[0, 1, 2].map((part) => word(values[3 * line + part]))].join(" "),
    );
  const vertices = ["v", "vn"].flatMap((start) => lines(points, start, (value) => value.toFixed(6)));
  return [...vertices, ...lines(corners, "f", (index) => `${index + 1}//${index + 1}`), ""].join("\n");
}

/** @type {Record<string, (across: number, down: number) => number[]>} Each takes two waves, from -1 to 1. */
const TEXELS = {
  [MAPS.diffuse_map]: (across, down) => [0.6 + 0.3 * across, 0.5, 0.5 + 0.3 * down],
  [MAPS.specular_map]: (across, down) => Array(3).fill(0.6 + 0.4 * across * down),
  [MAPS.normal_map]: (across, down) => new Vector3(across, down, 3).normalize().addScalar(1).divideScalar(2).toArray(),
};

export function writeFixtures() {
  const wave = (/** @type {number} */ texel) => Math.sin((16 * Math.PI * texel) / MAP_SIDE);
  for (const [name, texel] of Object.entries(TEXELS)) {
    const png = paint(MAP_SIDE, MAP_SIDE, (x, y) => texel(wave(2 * x), wave(y)).map((part) => 255 * part));
    writeFileSync(fixture(name), png);
  }
  writeFileSync(fixture("dense.obj"), sphereObj(362));
  writeFileSync(fixture("million.obj"), sphereObj(1002));
  for (const [name, scene] of Object.entries(SCENES)) {
    const lines = settings(scene).map((pair) => pair.join(" = "));
    writeFileSync(fixture(`${name}.toml`), lines.join("\n"));
  }
}
