// The `pixel` scene in hand-written WebGL, with every number fixed: how soon any page could show it.
// With a query, it also waits for Lightlab's module to arrive, but runs none of it.

import { SCENES, SIDE } from "../scenes.js";

const { camera, lights, material, object } = SCENES.pixel;
const vec3 = (/** @type {number[]} */ values) => `vec3(${values})`;
const focal = 1 / Math.tan((camera.fov * Math.PI) / 360);

const VERTEX = `attribute vec3 aNormal;
varying vec3 vNormal;
void main() {
  vNormal = aNormal;
  vec3 seen = ${object.radius} * aNormal - ${vec3(camera.position)};
  gl_Position = vec4(${focal} * seen.xy, 0.0, -seen.z);
}`;
const FRAGMENT = `precision highp float;
varying vec3 vNormal;
void main() {
  vec3 N = normalize(vNormal), position = ${object.radius} * vNormal;
  vec3 L = normalize(${vec3(lights[0].position)} - position), V = normalize(${vec3(camera.position)} - position);
  float lobe = pow(max(dot(N, normalize(L + V)), 0.0), float(${material.shininess}));
  vec3 light = ${vec3(lights[0].ambient)} + ${vec3(lights[0].diffuse)} * max(dot(N, L), 0.0);
  gl_FragColor = vec4(${vec3(material.color)} * light + ${vec3(lights[0].specular)} * lobe, 1.0);
}`;

/** One strip that winds from pole to pole. */
function sphereStrip() {
  const step = (2 * Math.PI) / object.segments;
  const normals = [];
  for (let row = 0; row < object.segments / 2; row++) {
    for (let column = 0; column <= object.segments; column++) {
      for (const down of [row * step, (row + 1) * step]) {
        normals.push(
          Math.sin(down) * Math.sin(column * step),
          Math.cos(down),
          Math.sin(down) * Math.cos(column * step),
        );
      }
    }
  }
  return new Float32Array(normals);
}

const loading = location.search && WebAssembly.compileStreaming(fetch(APP_FILE));
const canvas = document.body.appendChild(
  Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }),
);
canvas.style.visibility = "hidden";
const gl = /** @type {WebGLRenderingContext} */ (canvas.getContext("webgl", { alpha: false }));
function show() {
  const program = gl.createProgram();
  for (const source of [VERTEX, FRAGMENT]) {
    const shader = /** @type {WebGLShader} */ (
      gl.createShader(source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
    );
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);

  const strip = sphereStrip();
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, strip, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  gl.enable(gl.CULL_FACE);
  const draw = () => gl.drawArrays(gl.TRIANGLE_STRIP, 0, strip.length / 3);
  draw();
  canvas.style.visibility = "";
  globalThis.peer = { draw };
}

if (loading) loading.then(show);
else show();
