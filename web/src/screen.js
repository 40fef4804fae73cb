// The canvas's size, and frames: one is drawn only when something asks for it.

import { app, hasCrashed } from "./app.js";
import { noteFrame } from "./mirror.js";
import { canvas, hideCover, showCover } from "./page.js";
import { gl } from "./webgl.js";

/** Milliseconds. */
const SLOW_FRAME = 20;

/** The number of the animation frame that is due, or 0. */
export let dueFrame = 0;
export let drawnAt = 0;
export let pixelsPerPoint = 1;
let hasResized = true;
/** No frame is drawn for now. */
export let isHeld = false;
let isWanted = false;

export function requestFrame() {
  if (isHeld) isWanted = true;
  else dueFrame ||= requestAnimationFrame(draw);
}

/**
 * A frame that is asked for meanwhile comes afterwards.
 * @param {(forgetRequests: () => void) => Promise<void>} work
 */
export async function withoutFrames(work) {
  const wasDue = dueFrame !== 0;
  isHeld = true;
  await work(() => (isWanted = wasDue)).finally(() => (isHeld = false));
  if (isWanted) requestFrame();
}

/** Input calls this directly where the app may answer with something that needs the user's gesture, such as copying. */
export function draw() {
  cancelAnimationFrame(dueFrame);
  dueFrame = 0;
  if (isHeld) return requestFrame();
  if (gl.isContextLost()) return;
  if (fitCanvas() || hasResized) {
    hasResized = false;
    tellSize();
    // miniquad asks for a frame, which is this one.
    return draw();
  }
  const start = performance.now();
  app.frame();
  drawnAt = performance.now();
  // A browser puts frames before timers and messages, so a run of slow ones would starve those.
  if (dueFrame && drawnAt - start > SLOW_FRAME) {
    cancelAnimationFrame(dueFrame);
    const cancelled = dueFrame;
    setTimeout(() => dueFrame === cancelled && (dueFrame = requestAnimationFrame(draw)));
  }
  noteFrame();
}

/** Gives whether the size changed. */
export function fitCanvas() {
  const box = canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
  const changed = canvas.width !== width || canvas.height !== height;
  if (changed) Object.assign(canvas, { width, height });
  return changed;
}

export function tellSize() {
  // A browser may give a smaller buffer than was asked for, and stretch it. It never gives an empty one.
  const [width, height] = canvas.width && canvas.height ? [gl.drawingBufferWidth, gl.drawingBufferHeight] : [0, 0];
  pixelsPerPoint = devicePixelRatio * (width / canvas.width || 1);
  const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(document.body);
  const [left, right, top, bottom] = [paddingLeft, paddingRight, paddingTop, paddingBottom].map((inset) =>
    Math.min(Math.ceil(parseFloat(inset)) || 0, 127),
  );
  app.set_screen(pixelsPerPoint, left, right, top, bottom);
  app.resize(width, height);
}

export function noteResize() {
  hasResized = true;
  requestFrame();
}

/** Moving to another monitor changes the density and nothing else. */
function watchDensity() {
  const changed = () => {
    noteResize();
    watchDensity();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

/** iOS lays its keyboard over the page, where other systems shrink the page. */
function avoidKeyboard() {
  if (!visualViewport) return;
  const { height, offsetTop, scale } = visualViewport;
  const isCovered = scale === 1 && height < innerHeight - 1;
  document.body.style.cssText = isCovered ? `top: ${offsetTop}px; height: ${height}px; padding-bottom: 0` : "";
  noteResize();
}

export function watchScreen() {
  addEventListener("resize", noteResize);
  screen.orientation?.addEventListener("change", noteResize);
  visualViewport?.addEventListener("resize", avoidKeyboard);
  visualViewport?.addEventListener("scroll", avoidKeyboard);
  watchDensity();
  canvas.addEventListener("webglcontextrestored", () => {
    if (hasCrashed) return;
    hideCover();
    app.context_restored();
    noteResize();
  });
}

/** From before the app starts, since a context that is lost unheard never comes back. */
export function watchContext() {
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    if (hasCrashed) return;
    app.context_lost?.();
    showCover(
      "The graphics were reset",
      "Your scene comes back when the browser restores them. If it does not, reload.",
    );
  });
}
