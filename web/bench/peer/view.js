// A scene in three.js, set up for speed and to give Lightlab's picture: no colour management, no falloff.

import * as THREE from "three";
import { SIDE } from "../scenes.js";

/** @typedef {import("../scenes.js").Scene} Scene */

THREE.ColorManagement.enabled = false;

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
renderer.debug.checkShaderErrors = false;
renderer.setSize(SIDE, SIDE);
document.body.append(renderer.domElement);

/** @param {Scene} scene */
export function sphere({ object: { radius, segments } }) {
  return new THREE.SphereGeometry(radius, segments, segments / 2, -Math.PI / 2);
}

/** @param {Scene} scene */
export function phong({ material: { color, shininess }, lights: [light] }) {
  // three.js scales its highlight by (shininess / 2 + 1) / 4, and by the light's one intensity.
  const specular = light.specular[0] / light.diffuse[0] / ((shininess / 2 + 1) / 4);
  return new THREE.MeshPhongMaterial({
    color: new THREE.Color().fromArray(color),
    specular: new THREE.Color().setScalar(specular),
    shininess,
  });
}

/** @type {(light: Scene["lights"][0]) => THREE.Light} */
const pointLight = ({ diffuse }) => new THREE.PointLight(0xffffff, Math.PI * diffuse[0], 0, 0);

/**
 * Draws the first frame. `move` runs before each one.
 * @param {Scene} scene
 * @param {THREE.Object3D} object
 */
export function show(
  { camera: { position, fov }, lights: [light] },
  object,
  move = () => {},
  lamp = pointLight(light),
) {
  const camera = new THREE.PerspectiveCamera(fov, 1, 1, 10);
  camera.position.fromArray(position);
  camera.lookAt(0, 0, 0);
  lamp.position.fromArray(light.position);
  const world = new THREE.Scene().add(object, lamp, new THREE.AmbientLight(0xffffff, Math.PI * light.ambient[0]));
  renderer.domElement.onwheel = ({ deltaY }) => camera.position.multiplyScalar(Math.exp(deltaY / 500));
  const draw = () => {
    move();
    renderer.render(world, camera);
  };
  draw();
  globalThis.peer = { draw };
}
