// miniquad's gl.js has the GL functions. These are the ones that it lacks, or that leak, misread or raise an alert there.

import { GL, connect, importObject } from "miniquad";
import { app, bytesAt, parcel } from "./app.js";
import { canvas } from "./page.js";

const GL_EXTENSIONS = 0x1f03;
const SHADER_EXTENSIONS = ["OES_standard_derivatives", "EXT_shader_texture_lod"];

/** @type {WebGLRenderingContext} */
export let gl;
/**
 * For each program, the ids of the uniforms that were asked for.
 * @type {Map<number, Map<string, number>>}
 */
const uniformIds = new Map();

/** Gives whether the browser has WebGL. */
export function createContext() {
  const context = canvas.getContext("webgl", { alpha: false, antialias: true, depth: true, stencil: false });
  if (!context) return false;
  gl = context;
  return true;
}

// Each extension is switched on where it is used: doing so waits for another process, and a restored context has none.
const instancing = () => gl.getExtension("ANGLE_instanced_arrays");

/** @param {WebAssembly.Exports} exports */
export const connectGl = (exports) => connect(gl, exports);

/** Each build takes it that none is switched on when it starts. */
export function resetAttributes() {
  for (let location = gl.getParameter(gl.MAX_VERTEX_ATTRIBS); location--;) gl.disableVertexAttribArray(location);
}

/** @param {number} name */
function describe(name) {
  if (name === GL_EXTENSIONS) return gl.getSupportedExtensions()?.join(" ");
  const text = gl.getParameter(name);
  // Firefox names the renderer at once, and warns of the extension.
  const names = text === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : text;
}

/** @param {number} address */
function cString(address) {
  const rest = new Uint8Array(app.memory.buffer, address);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/**
 * @param {number} address
 * @param {number} value
 */
function putInteger(address, value) {
  new Int32Array(app.memory.buffer, address, 1)[0] = value;
}

/**
 * @param {string | null} log
 * @param {number} address
 * @param {number} room
 */
function putLog(log, address, room) {
  new TextEncoder().encodeInto(`${log ?? ""}\0`, bytesAt(address, room));
}

/** @type {(address: number, count: number, format: number) => Uint8Array} */
const texels = (address, count, format) =>
  bytesAt(address, count * (format === gl.LUMINANCE ? 1 : format === gl.RGB ? 3 : 4));

/** @type {typeof importObject.env} */
const mended = {
  glGetError: () => gl.getError(),
  glGetString: (name) => parcel(`${describe(name) ?? ""}\0`),
  glGetIntegerv: (name, into) => putInteger(into, gl.getParameter(name)),
  glGetShaderPrecisionFormat: (stage, kind, _, into) =>
    putInteger(into, gl.getShaderPrecisionFormat(stage, kind)?.precision ?? 0),
  glShaderSource(id, _, addresses) {
    const source = cString(new Uint32Array(app.memory.buffer, addresses, 1)[0]);
    SHADER_EXTENSIONS.filter((name) => source.includes(name)).forEach((name) => gl.getExtension(name));
    gl.shaderSource(GL.shaders[id], source);
  },
  glTexImage2D(target, level, inner, width, height, border, format, type, address) {
    const bytes = address ? texels(address, width * height, format) : null;
    gl.texImage2D(target, level, inner, width, height, border, format, type, bytes);
  },
  glTexSubImage2D(target, level, x, y, width, height, format, type, address) {
    gl.texSubImage2D(target, level, x, y, width, height, format, type, texels(address, width * height, format));
  },
  glPolygonOffset: (factor, units) => gl.polygonOffset(factor, units),
  glRenderbufferStorage: (target, format, width, height) => gl.renderbufferStorage(target, format, width, height),
  glUniformMatrix2fv: (id, count, _, values) =>
    gl.uniformMatrix2fv(GL.uniforms[id], false, new Float32Array(app.memory.buffer, values, 4 * count)),
  glUniformMatrix3fv: (id, count, _, values) =>
    gl.uniformMatrix3fv(GL.uniforms[id], false, new Float32Array(app.memory.buffer, values, 9 * count)),
  glVertexAttribDivisor: (index, divisor) => instancing()?.vertexAttribDivisorANGLE(index, divisor),
  glDrawElementsInstanced: (mode, count, type, first, instances) =>
    instancing()?.drawElementsInstancedANGLE(mode, count, type, first, instances),
  glLinkProgram: (id) => gl.linkProgram(GL.programs[id]),
  glGetProgramiv: (id, name, into) => putInteger(into, gl.getProgramParameter(GL.programs[id], name)),
  glGetProgramInfoLog: (id, room, _, into) => putLog(gl.getProgramInfoLog(GL.programs[id]), into, room),
  glGetShaderInfoLog: (id, room, _, into) => putLog(gl.getShaderInfoLog(GL.shaders[id]), into, room),
  glGetUniformLocation(program, address) {
    const [ids, name] = [uniformIds.get(program) ?? new Map(), cString(address)];
    uniformIds.set(program, ids);
    if (!ids.has(name)) {
      const location = gl.getUniformLocation(GL.programs[program], name);
      ids.set(name, location ? GL.getNewId() : -1);
      if (location) GL.uniforms[ids.get(name)] = location;
    }
    return ids.get(name);
  },
  glDeleteProgram(program) {
    gl.deleteProgram(GL.programs[program]);
    delete GL.programs[program];
    uniformIds.get(program)?.forEach((id) => delete GL.uniforms[id]);
    uniformIds.delete(program);
  },
};

// gl.js pads a table up to every new id, and logs an error for each object of a lost context.
GL.getNewId = () => GL.counter++;
GL.validateGLObjectID = () => {};

/**
 * A context can go in the middle of a frame. A call that then throws would unwind through Rust and wedge it.
 * @param {(...values: number[]) => unknown} call
 */
function survivingLoss(call) {
  return (/** @type {number[]} */ ...values) => {
    try {
      return call(...values);
    } catch (error) {
      if (!gl.isContextLost()) throw error;
      return 0;
    }
  };
}

export const miniquadImports = Object.fromEntries(
  Object.entries({ ...importObject.env, ...mended }).map(([name, call]) => [name, survivingLoss(call)]),
);
