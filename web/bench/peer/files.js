// Opens a scene as Lightlab does, through a file picker. The scene's name is that of its TOML file.

import { Mesh, RepeatWrapping, Texture } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { SCENES } from "../scenes.js";
import { showSwarm } from "./swarm.js";
import { phong, show, sphere } from "./view.js";

/** @param {File} file */
async function texture(file) {
  const map = new Texture(await createImageBitmap(file, { imageOrientation: "flipY" }));
  return Object.assign(map, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true });
}

/** @param {File[]} files The scene's file, and then those of `filesOf`. */
async function open([{ name }, ...files]) {
  const scene = SCENES[name.replace(".toml", "")];
  if (scene.springs.count) return showSwarm(scene);
  if (scene === SCENES.obj) {
    const [mesh] = /** @type {Mesh[]} */ (new OBJLoader().parse(await files[0].text()).children);
    mesh.scale.setScalar(scene.object.radius);
    return show(scene, Object.assign(mesh, { material: phong(scene), frustumCulled: false }));
  }
  const mesh = new Mesh(sphere(scene), phong(scene));
  if (scene.material.normal_map) {
    const [map, specularMap, normalMap] = await Promise.all(files.map(texture));
    mesh.material.setValues({ map, specularMap, normalMap });
    mesh.geometry.computeTangents();
  }
  show(scene, mesh);
}

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
picker.onchange = () => open([...(picker.files ?? [])]);
document.body.append(picker);
