// The page starts on a build without the tools for files and GLSL. The whole app is fetched later, and takes over.

import { adopt, app, hasCrashed, lentText, parcel } from "./app.js";
import { breathe, nextTask } from "./blocks.js";
import { isPointerDown } from "./input.js";
import { drawnAt, dueFrame, tellSize, withoutFrames } from "./screen.js";
import { connectGl, gl, resetAttributes } from "./webgl.js";

/** Milliseconds without a frame, after which the user is unlikely to notice a short wait. */
const QUIET = 1500;

/** @type {WebAssembly.Imports} */
let imports;
/** @type {Promise<WebAssembly.Module> | undefined} */
let fetching;
/** @type {Promise<void> | undefined} */
let taking;
let hasFailed = false;

/** @param {Promise<Response>} request */
export async function compile(request) {
  const response = await request;
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  // Compiling during the download needs the right media type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** @param {WebAssembly.Exports} exports */
function run(exports) {
  adopt(exports);
  connectGl(exports);
  app.main();
}

/**
 * @param {WebAssembly.Module} module Either build.
 * @param {WebAssembly.Instance} instance
 * @param {WebAssembly.Imports} given
 */
export function startApp(module, { exports }, given) {
  imports = given;
  if (exports.take_over) [fetching, taking] = [Promise.resolve(module), Promise.resolve()];
  run(exports);
  if (gl.isContextLost()) app.context_lost();
}

export function wholeModule() {
  return (fetching ??= compile(fetch(WHOLE_FILE)).catch(() => {
    fetching = undefined;
    const part = "The part of Lightlab that handles files and shaders";
    throw new Error(`${part} could not be loaded. Check the connection, or reload.`);
  }));
}

/** The canvas keeps the last frame meanwhile, and input waits for the next. */
async function takeOver() {
  const { exports } = await WebAssembly.instantiate(await wholeModule(), imports);
  while (isPointerDown()) await nextTask(50);
  if (hasCrashed) return;
  await withoutFrames(async (forgetRequests) => {
    const handover = lentText(app.hand_over());
    resetAttributes();
    run(exports);
    app.take_over(parcel(handover), hasFailed);
    if (gl.isContextLost()) app.context_lost();
    tellSize();
    forgetRequests();
    for (let step = 0; step < 2; step++) {
      await breathe();
      app.warm_up();
    }
  });
}

export function takeTools() {
  return (taking ??= takeOver().catch((error) => {
    [taking, hasFailed] = [undefined, true];
    throw error;
  }));
}

/** So that nobody waits for them later. A host keeps only its newest build, so by then this one's may be gone too. */
export async function takeToolsUnasked() {
  await wholeModule();
  const stillToWait = () => (dueFrame || isPointerDown() ? QUIET : drawnAt + QUIET - performance.now());
  while (!taking && stillToWait() > 0) await nextTask(stillToWait());
  if (!taking && !app.has_springs()) await takeTools();
}
