// A model on a floor, under a spot that follows the pointer. The floor takes shadows and casts none.

import { BasicShadowMap, Group, MathUtils, Mesh, PlaneGeometry, SpotLight } from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { SHADOW_MAP, SPOT } from "../scenes.js";
import { phong, renderer, show } from "./view.js";

/**
 * @param {import("../scenes.js").Scene} scene
 * @param {Mesh} model
 */
export function showShadows(scene, model) {
  const [{ radius, position, material }] = scene.props ?? [];
  const plane = new PlaneGeometry(2 * radius, 2 * radius).rotateX(-Math.PI / 2);
  const floor = Object.assign(new Mesh(plane, phong({ ...scene, material })), { receiveShadow: true });
  floor.position.fromArray(position);
  // OBJLoader gives each triangle corners of its own, which is slower to draw.
  Object.assign(model, { geometry: mergeVertices(model.geometry), castShadow: true, receiveShadow: true });

  const [angle, penumbra] = [MathUtils.degToRad(SPOT.outer_cone), 1 - SPOT.inner_cone / SPOT.outer_cone];
  const spot = new SpotLight(0xffffff, Math.PI * SPOT.diffuse[0], 0, angle, penumbra, 0);
  spot.castShadow = true;
  spot.shadow.mapSize.setScalar(SHADOW_MAP.resolution);
  spot.shadow.normalBias = 0.01;
  Object.assign(renderer.shadowMap, { enabled: true, type: BasicShadowMap });
  renderer.domElement.onpointermove = ({ clientX }) => (spot.position.x = SPOT.position[0] + clientX / 1000);
  show(scene, new Group().add(model, floor), undefined, spot);
}
