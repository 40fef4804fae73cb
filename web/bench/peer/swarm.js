// Spheres on springs as one InstancedMesh, placed and moved by the rules in docs/lighting.md.

import { DynamicDrawUsage, InstancedMesh, MathUtils, Matrix4, Vector3 } from "three";
import { SETTLING } from "../scenes.js";
import { phong, show, sphere } from "./view.js";

/** One step a frame, however long that took, so that slow frames bring no extra work. */
const STEP = 1 / 60;

/** @param {import("../scenes.js").Scene} scene */
export function showSwarm(scene) {
  const { count, size, stiffness } = scene.springs;
  const mesh = new InstancedMesh(sphere(scene), phong(scene), count);
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  mesh.frustumCulled = false;
  const bobs = Array.from({ length: count }, (_, index) => {
    const [rest, girth] = [MathUtils.randFloat(0.5, 0.75), MathUtils.randFloat(0.8, 1.2)];
    const position = new Vector3().randomDirection().setLength(rest * MathUtils.randFloat(0.7, 1.3));
    const velocity = new Vector3().randomDirection().cross(position).setLength(MathUtils.randFloat(0.3, 0.55));
    const radius = (girth * size) / Math.cbrt(count);
    mesh.setMatrixAt(index, new Matrix4().makeScale(radius, radius, radius));
    return { position, velocity, rest, mass: girth ** 3 };
  });
  const move = () => {
    bobs.forEach(({ position, velocity, rest, mass }, index) => {
      velocity.addScaledVector(position, ((rest / position.length() - 1) * stiffness * STEP) / mass);
      position.addScaledVector(velocity, STEP).toArray(mesh.instanceMatrix.array, 16 * index + 12);
    });
    mesh.instanceMatrix.needsUpdate = true;
  };
  for (let time = 0; time < SETTLING; time += STEP) move();
  show(scene, mesh, move);
}
