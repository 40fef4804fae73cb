// The part of the app that reads models and images, and writes pictures. split.js says how it is cut off.

/** @type {WebAssembly.Exports} */
let primary;
/** @type {Promise<unknown> | undefined} */
let loading;

/** What stands in for that part's functions until it is loaded. */
export const placeholder = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error("a file format was used before it was loaded");
    },
  },
);

/** @param {WebAssembly.Exports} exports */
export function connectFormats(exports) {
  primary = exports;
}

/**
 * @param {string} file
 * @param {WebAssembly.Imports} imports
 */
export async function instantiate(file, imports) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  // Compiling during the download needs the right media type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.instantiateStreaming(response, imports)
    : WebAssembly.instantiate(await response.arrayBuffer(), imports);
}

export function loadFormats() {
  return (loading ??= instantiate(FORMATS_FILE, { primary }).catch(() => {
    loading = undefined;
    throw new Error("The part of Lightlab that handles files could not be loaded. Check the connection, or reload.");
  }));
}
