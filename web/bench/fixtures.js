// The files that both sides load, written to a folder that goes when the run ends.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SphereGeometry, TorusKnotGeometry, Vector3 } from "three";
import { paint } from "../tests/picture.js";
import { MAPS, SCENES, settings } from "./scenes.js";

const MAP_SIDE = 512;

const folder = mkdtempSync(join(tmpdir(), "lightlab-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string} name */
export const fixture = (name) => join(folder, name);

/** @param {number} segments */
export const sphereObj = (segments) => obj(new SphereGeometry(1, segments, segments / 2));

/** Centred, and of radius 1, as Lightlab makes every model. */
function knot() {
  const geometry = new TorusKnotGeometry(1, 0.36, 384, 32).center();
  geometry.computeBoundingSphere();
  const scale = 1 / (geometry.boundingSphere?.radius ?? 1);
  return geometry.scale(scale, scale, scale);
}

/**
 * With normals, as a modelling program would export it.
 * @param {import("three").BufferGeometry} geometry
 */
function obj(geometry) {
  const { position, normal } = geometry.attributes;
  const corners = geometry.index?.array ?? [];
  /** @type {(values: ArrayLike<number>, start: string, word: (value: number) => string) => string[]} */
  const lines = (values, start, word) =>
    Array.from({ length: values.length / 3 }, (_, line) =>
      [start, ...[0, 1, 2].map((part) => word(values[3 * line + part]))].join(" "),
    );
  const vertices = Object.entries({ v: position, vn: normal }).flatMap(([start, { array }]) =>
    lines(array, start, (value) => value.toFixed(6)),
  );
  return [...vertices, ...lines(corners, "f", (index) => `${index + 1}//${index + 1}`), ""].join("\n");
}

/** @type {Record<string, (across: number, down: number) => number[]>} Each takes two waves, from -1 to 1. */
const TEXELS = {
  [MAPS.diffuse_map]: (across, down) => [0.6 + 0.3 * across, 0.5, 0.5 + 0.3 * down],
  [MAPS.specular_map]: (across, down) => Array(3).fill(0.6 + 0.4 * across * down),
  [MAPS.normal_map]: (across, down) => new Vector3(across, down, 3).normalize().addScalar(1).divideScalar(2).toArray(),
};

/**
 * @param {(across: number, down: number) => number[]} texel
 * @param {number} side
 */
function png(texel, side) {
  const wave = (/** @type {number} */ texel) => Math.sin((16 * Math.PI * texel) / side);
  return paint(side, side, (x, y) => texel(wave(2 * x), wave(y)).map((part) => 255 * part));
}

/** A sphere of a million triangles with tangents, and maps for its colour, its roughness and its normals. */
function sphereGlb() {
  const geometry = new SphereGeometry(1, 1002, 501);
  geometry.computeTangents();
  // glTF counts v down the image.
  const { position, normal, uv, tangent } = geometry.attributes;
  for (let vertex = 0; vertex < uv.count; vertex++) uv.setY(vertex, 1 - uv.getY(vertex));
  const attributes = [position, normal, uv, tangent, geometry.index ?? position];
  const images = Object.values(TEXELS).map((texel) => png(texel, 2048));
  /** @type {(bytes: Buffer, filler: number) => Buffer} */
  const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
  const views = [...attributes.map(({ array }) => Buffer.from(array.buffer)), ...images].map((view) => padded(view, 0));
  const binary = Buffer.concat(views);
  let end = 0;
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2, TANGENT: 3 }, indices: 4, material: 0 }] },
    ],
    materials: [
      {
        pbrMetallicRoughness: {
          baseColorTexture: { index: 0 },
          metallicRoughnessTexture: { index: 1 },
          metallicFactor: 0,
        },
        normalTexture: { index: 2 },
      },
    ],
    textures: images.map((_, source) => ({ source })),
    images: images.map((_, index) => ({ bufferView: attributes.length + index, mimeType: "image/png" })),
    accessors: attributes.map(({ count, itemSize }, bufferView) => ({
      bufferView,
      count,
      ...(itemSize > 1 ? { componentType: 5126, type: `VEC${itemSize}` } : { componentType: 5125, type: "SCALAR" }),
      ...(bufferView === 0 && { min: [-1, -1, -1], max: [1, 1, 1] }),
    })),
    bufferViews: views.map(({ length }) => ({ buffer: 0, byteOffset: (end += length) - length, byteLength: length })),
    buffers: [{ byteLength: binary.length }],
  };
  const text = padded(Buffer.from(JSON.stringify(json)), 32);
  /** @param {number[]} numbers */
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const [magic, ofJson, ofBinary] = ["glTF", "JSON", "BIN\0"].map((tag) => Buffer.from(tag));
  const header = [magic, words(2, 28 + text.length + binary.length, text.length), ofJson];
  return Buffer.concat([...header, text, words(binary.length), ofBinary, binary]);
}

export function writeFixtures() {
  for (const [name, texel] of Object.entries(TEXELS)) writeFileSync(fixture(name), png(texel, MAP_SIDE));
  writeFileSync(fixture("knot.obj"), obj(knot()));
  writeFileSync(fixture("million.glb"), sphereGlb());
  writeFileSync(fixture("dense.obj"), sphereObj(362));
  writeFileSync(fixture("million.obj"), sphereObj(1002));
  for (const [name, scene] of Object.entries(SCENES)) {
    const lines = settings(scene).map((pair) => pair.join(" = "));
    writeFileSync(fixture(`${name}.toml`), lines.join("\n"));
  }
}
