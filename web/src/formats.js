// The part of the app that reads models, images and GLSL, and writes pictures. split.js says how it is cut off.

/** @type {WebAssembly.Exports} */
let primary;
/** @type {Promise<unknown> | undefined} */
let loading;
export let areFormatsLoaded = false;

/** What stands in for that part's functions until it is loaded. */
export const placeholder = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error("a file format or GLSL was read before the code for it was loaded");
    },
  },
);

/** @param {WebAssembly.Exports} exports */
export function connectFormats(exports) {
  primary = exports;
}

/**
 * @param {Promise<Response>} request
 * @param {WebAssembly.Imports} imports
 */
export async function instantiate(request, imports) {
  const response = await request;
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  // Compiling during the download needs the right media type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.instantiateStreaming(response, imports)
    : WebAssembly.instantiate(await response.arrayBuffer(), imports);
}

/**
 * The first module has zeros where that part's constants belong. See late-data.js.
 * @param {WebAssembly.Module} module
 */
function addConstants(module) {
  const [section] = WebAssembly.Module.customSections(module, "constants");
  const { buffer } = /** @type {WebAssembly.Memory} */ (primary.memory);
  const memory = new Uint8Array(buffer, new DataView(section).getUint32(0, true));
  const constants = new Uint8Array(section, 4);
  for (let at = 0; at < constants.length; at++) memory[at] |= constants[at];
}

export function loadFormats() {
  return (loading ??= instantiate(fetch(FORMATS_FILE), { primary }).then(
    ({ module }) => {
      addConstants(module);
      areFormatsLoaded = true;
    },
    () => {
      loading = undefined;
      const part = "The part of Lightlab that handles files and shaders";
      throw new Error(`${part} could not be loaded. Check the connection, or reload.`);
    },
  ));
}
