// Starts the viewer, and then the app.

import { watchAddress } from "./address.js";
import { hasCrashed } from "./app.js";
import { watchEditor } from "./editor.js";
import { watchFiles } from "./files.js";
import { prepareWorker } from "./errands.js";
import { inspect, pageImports } from "./host.js";
import { claimGestures, watchInput } from "./input.js";
import { watchMirror } from "./mirror.js";
import { canvas, hideCover, isEmbedded, setCoverAside, showCover } from "./page.js";
import { draw, fitCanvas, noteResize, requestFrame, watchContext, watchScreen } from "./screen.js";
import { compile, startApp, takeToolsUnasked } from "./tools.js";
import { handOverCamera, startViewer, stopViewer } from "./viewer.js";
import { createContext, gl, miniquadImports } from "./webgl.js";

const nothing = () => {};
/** gl.js would make the context and take the input itself. */
const takenOver = {
  init_webgl: nothing,
  setup_canvas_size: nothing,
  run_animation_loop: nothing,
  sapp_schedule_update: requestFrame,
};

async function start() {
  const imports = { env: { ...miniquadImports, ...takenOver }, page: pageImports };
  const loading = compile(appResponse);
  fitCanvas();
  watchContext();
  if (!createContext()) {
    const advice =
      "It is switched off or missing here. Allow hardware acceleration in the settings, or try another browser.";
    return showCover("Lightlab needs WebGL", advice);
  }
  startViewer(imports).then((isViewing) => {
    if (!isViewing) return;
    showFirstFrame();
    setCoverAside();
  }, console.warn);

  const module = await loading;
  const instance = await WebAssembly.instantiate(module, imports);
  const wasViewing = stopViewer();
  startApp(module, instance, imports);
  watchAddress();
  if (wasViewing) {
    handOverCamera();
    noteResize();
    // The app's first frame is the scene alone, which is on the screen already.
    draw();
    draw();
  } else {
    showFirstFrame();
  }
  if (!hasCrashed && !gl.isContextLost()) hideCover();
  [watchInput, watchMirror, watchFiles, watchEditor].forEach((watch) => watch());
  if (!isEmbedded) setTimeout(workOffline, 1000);
}

function showFirstFrame() {
  draw();
  canvas.className = "";
  performance.mark("first frame");
  watchScreen();
  claimGestures();
  globalThis.lightlab = Object.freeze({ inspect, draw });
}

async function workOffline() {
  takeToolsUnasked().then(prepareWorker, nothing);
  try {
    await navigator.serviceWorker.register("worker.js");
  } catch {
    // Plain http, private windows and sandboxed frames may have no service workers. The app then needs the network.
  }
}

start().catch((error) => {
  stopViewer();
  const advice = "Check the connection and reload. It needs a browser with WebAssembly, from 2023 or later.";
  showCover("Lightlab could not be loaded", advice, String(error));
});
