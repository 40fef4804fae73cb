// Opens a scene as Lightlab does, through a file picker. The scene's name is that of its TOML file.

import { Color, Mesh, MeshStandardMaterial, NoColorSpace, RepeatWrapping, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { SCENES } from "../scenes.js";
import { showShadows } from "./shadows.js";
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
  if (scene === SCENES.obj || scene === SCENES.shadows) {
    const [mesh] = /** @type {Mesh[]} */ (new OBJLoader().parse(await files[0].text()).children);
    mesh.scale.setScalar(scene.object.radius);
    return (scene.props ? showShadows : show)(
      scene,
      Object.assign(mesh, { material: phong(scene), frustumCulled: false }),
    );
  }
  if (scene === SCENES.glb) {
    const [model] = (await new GLTFLoader().parseAsync(await files[0].arrayBuffer(), "")).scene.children;
    // Lightlab lights the stored colours, unless `gamma` is on.
    Object.assign(/** @type {Mesh<any, MeshStandardMaterial>} */ (model).material.map ?? {}, {
      colorSpace: NoColorSpace,
    });
    model.scale.setScalar(scene.object.radius);
    return show(scene, Object.assign(model, { frustumCulled: false }));
  }
  if (scene === SCENES.ggx) {
    const { color, roughness } = scene.material;
    return show(
      scene,
      new Mesh(sphere(scene), new MeshStandardMaterial({ color: new Color().fromArray(color), roughness })),
    );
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
