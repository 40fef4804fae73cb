// Starts the app.

import { watchAddress } from "./address.js";
import { adopt, app, hasCrashed } from "./app.js";
import { watchEditor } from "./editor.js";
import { watchFiles } from "./files.js";
import { inspect, pageImports } from "./host.js";
import { watchInput } from "./input.js";
import { hideCover, isEmbedded, showCover } from "./page.js";
import { draw, fitCanvas, requestFrame, watchContext, watchScreen } from "./screen.js";
import { connectGl, createContext, gl, miniquadImports } from "./webgl.js";

const nothing = () => {};
/** gl.js would make the context and take the input itself. */
const takenOver = {
  init_webgl: nothing,
  setup_canvas_size: nothing,
  run_animation_loop: nothing,
  sapp_schedule_update: requestFrame,
};

async function instantiate() {
  const imports = { env: { ...miniquadImports, ...takenOver }, page: pageImports };
  const response = await fetch(WASM_FILE);
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  // Compiling during the download needs the right media type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.instantiateStreaming(response, imports)
    : WebAssembly.instantiate(await response.arrayBuffer(), imports);
}

async function start() {
  // The context is made while the preloaded module is on its way.
  fitCanvas();
  watchContext();
  if (!createContext()) {
    const advice =
      "It is switched off or missing here. Allow hardware acceleration in the settings, or try another browser.";
    return showCover("Lightlab needs WebGL", advice);
  }
  const { exports } = (await instantiate()).instance;
  adopt(exports);
  connectGl(exports);
  app.main();
  if (gl.isContextLost()) app.context_lost();
  watchAddress();
  draw();
  performance.mark("first frame");
  if (!hasCrashed && !gl.isContextLost()) hideCover();

  [watchScreen, watchInput, watchFiles, watchEditor].forEach((watch) => watch());
  globalThis.lightlab = Object.freeze({ inspect, draw });
  if (!isEmbedded) setTimeout(workOffline, 1000);
}

function workOffline() {
  // Plain http and private windows may have no service workers. The app then just needs the network.
  navigator.serviceWorker?.register("worker.js").catch(nothing);
}

start().catch((error) => {
  const advice = "Check the connection and reload. It needs a browser with WebAssembly, from 2023 or later.";
  showCover("Lightlab could not be loaded", advice, String(error));
});
