// The viewer: a small module inside the page, which shows the object and lets it be turned until the app is here.

import { app, parcel } from "./app.js";
import { capture, wheelPoints } from "./input.js";
import { canvas, isEmbedded } from "./page.js";
import { requestFrame } from "./screen.js";
import { connectGl } from "./webgl.js";

/** @type {Viewer} */
let viewer;
/** Whether the viewer has the canvas. */
export let isViewing = false;
let hasAppCome = false;
let hasMoved = false;
const link = location.hash;
/** @type {Map<number, PointerEvent>} The last event of each pointer that went down on the viewer. */
const held = new Map();

/** Stands in for the wording of panics, which shrink.js has cut out. */
const placeholder = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error("the viewer has panicked");
    },
  },
);

/** It is compressed before it is written as text, since a host's gzip would make little of base64. */
async function unpack() {
  const text = atob(viewerStart + VIEWER_END);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Gives whether the viewer now stands in for the app. It does not where the address needs the app to read it.
 * @param {WebAssembly.Imports} imports
 */
export async function startViewer(imports) {
  const scene = VIEWER_SCENES.find(({ links }) => links.includes(link));
  if (!scene || history.state !== null || !globalThis.DecompressionStream) return false;
  const { exports } = (await WebAssembly.instantiate(await unpack(), { ...imports, placeholder })).instance;
  if (hasAppCome) return false;
  viewer = /** @type {Viewer} */ (/** @type {unknown} */ (exports));
  const attach = () => viewer.viewer_attach(parcel(scene.shaders[0]), parcel(scene.shaders[1]));
  // All that the rest of the page calls before the app is here.
  Object.assign(app, {
    memory: exports.memory,
    reserve: exports.reserve,
    set_screen: exports.viewer_set_screen,
    resize: exports.viewer_resize,
    frame: exports.viewer_frame,
    context_lost: exports.viewer_detach,
    context_restored: attach,
    has_control_at: () => 0,
    inspect() {},
  });
  connectGl(exports);
  viewer.viewer_start(isEmbedded);
  if (!attach()) return false;
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, pointer);
  }
  canvas.addEventListener("wheel", wheel, { passive: false });
  return (isViewing = true);
}

/** Frees the context for the app. Gives whether the viewer had it. */
export function stopViewer() {
  const wasViewing = isViewing;
  [hasAppCome, isViewing] = [true, false];
  if (wasViewing) viewer.viewer_detach();
  canvas.removeEventListener("wheel", wheel);
  return wasViewing;
}

/** Gives the app the camera as it has been turned, unless the address has gone on to another scene. */
export function handOverCamera() {
  if (hasMoved && location.hash === link) tellCamera();
}

const tellCamera = () => app.set_camera(...[0, 1, 2, 3, 4, 5].map(viewer.viewer_camera));

function moved() {
  hasMoved = true;
  if (isViewing) requestFrame();
  else tellCamera();
}

/** How far apart the first two fingers are. */
function spread() {
  const [first, second] = held.values();
  return Math.max(Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY), 1);
}

/**
 * A gesture that began on the viewer stays with it to the end. The app would take it for a press of whichever
 * control has come under the finger.
 * @param {PointerEvent} event
 */
function pointer(event) {
  const last = held.get(event.pointerId);
  const isDown = event.type === "pointerdown";
  if (isDown ? !isViewing && held.size === 0 : !last) return;
  event.stopImmediatePropagation();
  if (isDown) capture(event);
  if (!isDown && event.type !== "pointermove") return void held.delete(event.pointerId);
  const before = held.size > 1 && spread();
  held.set(event.pointerId, event);
  if (!last || isDown) return;
  const pans = event.shiftKey || event.buttons > 1;
  if (before) viewer.viewer_zoom(spread() / before, 0);
  else viewer.viewer_drag(event.clientX - last.clientX, event.clientY - last.clientY, pans);
  moved();
}

/** @param {WheelEvent} event */
function wheel(event) {
  const points = wheelPoints(event);
  if (!points) return;
  viewer.viewer_zoom(1, points[1]);
  moved();
}
