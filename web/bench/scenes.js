// The scenes, in Lightlab's own keys. The three.js page builds its scenes from the same objects.

/** Pixels, across and down. */
export const SIDE = 1080;
/** Seconds. A new swarm swells and shrinks as one, until its spheres drift out of step. */
export const SETTLING = 10;

/** @typedef {typeof PIXEL & {material: Maps & {roughness?: number}, object: {model?: string}, props?: Floor[]}} Scene */
/** @typedef {{diffuse_map?: string, specular_map?: string, normal_map?: string}} Maps */
/** @typedef {typeof FLOOR} Floor */

const PIXEL = {
  shading: "pixel",
  highlight: "blinn",
  background: [0, 0, 0],
  camera: { position: [0, 0, 3], fov: 40 },
  lights: [
    { position: [-2, 1.5, 3], ambient: [0.15, 0.15, 0.15], diffuse: [0.8, 0.8, 0.8], specular: [0.7, 0.7, 0.7] },
  ],
  object: { radius: 0.8, segments: 36 },
  material: { pattern: "plain", color: [0.85, 0.36, 0.2], tinted_highlight: false, shininess: 50 },
  springs: { count: 0, size: 0.36, stiffness: 6 },
};

/** A three.js light has one colour for both terms. */
const GGX = {
  ...PIXEL,
  highlight: "ggx",
  lights: [{ ...PIXEL.lights[0], specular: PIXEL.lights[0].diffuse }],
  material: { ...PIXEL.material, roughness: 0.4 },
};
const FLOOR = {
  shape: "plane",
  radius: 2.2,
  segments: 4,
  position: [0, -0.85, 0],
  material: { ...PIXEL.material, color: [0.7, 0.7, 0.7] },
};
export const SPOT = {
  ...PIXEL.lights[0],
  kind: "spot",
  position: [-1.5, 3, 1.5],
  direction: [1.5, -3, -1.5],
  inner_cone: 25,
  outer_cone: 35,
  shadow: true,
};
export const SHADOW_MAP = { resolution: 1024, soft: false };

export const MAPS = { diffuse_map: "diffuse.png", specular_map: "specular.png", normal_map: "normal.png" };

/** @param {number} count */
const swarm = (count) => ({
  ...PIXEL,
  object: { radius: 1, segments: 16 },
  springs: { ...PIXEL.springs, count },
});

/** @type {Record<string, Scene>} */
export const SCENES = {
  pixel: PIXEL,
  maps: { ...PIXEL, material: { ...PIXEL.material, color: [1, 1, 1], ...MAPS } },
  // 130,320 triangles.
  dense: { ...PIXEL, object: { ...PIXEL.object, segments: 362 } },
  // The same triangles from a file, which gets no level of detail. three.js keeps its own indexed sphere.
  dense_model: { ...PIXEL, object: { ...PIXEL.object, segments: 362, model: "dense.obj" } },
  swarm_2000: swarm(2000),
  swarm_20000: swarm(20_000),
  obj: { ...PIXEL, object: { ...PIXEL.object, model: "million.obj" } },
  // The file has its own three maps of 2048×2048.
  glb: {
    ...GGX,
    material: { ...PIXEL.material, color: [1, 1, 1] },
    object: { ...PIXEL.object, model: "million.glb" },
  },
  // A knot of 24,576 triangles. Each side takes one sample of its shadow map.
  shadows: {
    ...PIXEL,
    ...{ shadows: SHADOW_MAP },
    camera: { position: [0, 2, 3.4], fov: 40 },
    lights: [SPOT],
    object: { ...PIXEL.object, model: "knot.obj" },
    props: [FLOOR],
  },
  ggx: GGX,
};

/**
 * The scene's top-level keys, each with its value as TOML.
 * @param {Scene} scene
 */
export const settings = (scene) =>
  Object.entries(scene).map(([key, value]) => [key, JSON.stringify(value).replace(/"(\w+)":/g, "$1=")]);

/** @param {Scene} scene */
export const filesOf = ({ material, object }) =>
  [material.diffuse_map, material.specular_map, material.normal_map, object.model].filter((name) => name !== undefined);
