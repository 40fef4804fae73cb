// Fingers, the mouse and the keyboard. gl.js's own handlers lose a release outside the canvas, trap Tab and F5,
// and take every paste, the editor's too.

import { app, parcel } from "./app.js";
import { canvas, isEmbedded } from "./page.js";
import { draw, pixelsPerPoint } from "./screen.js";

// miniquad's numbers.
const TOUCH_PHASES = { pointerdown: 10, pointermove: 11, pointerup: 12, pointercancel: 13 };
/** The DOM counts left, middle, right. */
const BUTTONS = [0, 2, 1];
const SHIFT = 340;

/** Points for a wheel's pixel, line and page. */
const WHEEL_UNITS = [1, 16, 400];
/** A trackpad's pinch arrives as a slow wheel with Ctrl held. */
const PINCH_GAIN = 5;
/** With Ctrl or Cmd. Every other such key is the browser's. */
const SHORTCUTS = ["o", "s", "z"];
/** In a frame, these would also scroll the page around it. */
const SCROLLING_KEYS = /^(Arrow.*| |Home|End|Page.*)$/;

/** @type {number | undefined} */
let heldButton;
/** @type {number[]} */
let captured = [];

export const isPointerDown = () => captured.some((id) => canvas.hasPointerCapture(id));

/** @param {MouseEvent} event */
function position(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * pixelsPerPoint, (event.clientY - top) * pixelsPerPoint];
}

/** @param {PointerEvent} event */
function mouse(event) {
  const [x, y] = position(event);
  app.mouse_move(x, y);
  if (event.type === "pointerdown") {
    heldButton = BUTTONS[event.button];
    if (event.shiftKey) app.key_down(SHIFT, 0, false);
    else app.key_up(SHIFT, 0);
    if (heldButton !== undefined) app.mouse_down(x, y, heldButton);
  } else if (event.type !== "pointermove" && heldButton !== undefined) {
    app.mouse_up(x, y, heldButton);
    heldButton = undefined;
  }
}

/** @param {PointerEvent} event */
export function capture(event) {
  canvas.focus({ preventScroll: true });
  captured = captured.filter((id) => canvas.hasPointerCapture(id)).concat(event.pointerId);
  canvas.setPointerCapture(event.pointerId);
}

/**
 * @param {PointerEvent} event
 * @param {number} phase
 */
function pointer(event, phase) {
  if (event.type === "pointerdown") capture(event);
  if (event.pointerType === "touch") {
    const [x, y] = position(event);
    app.touch(phase, event.pointerId, x, y);
  } else {
    mouse(event);
  }
  if (event.type === "pointerup") draw();
}

/**
 * How far the wheel has rolled, if it is meant for the scene. The page then does not scroll.
 * @param {WheelEvent} event
 */
export function wheelPoints(event) {
  // A reader who scrolls past an embedded scene has not asked to zoom it.
  if (isEmbedded && !canvas.matches(":focus") && !event.ctrlKey) return;
  event.preventDefault();
  const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
  const unit = WHEEL_UNITS[event.deltaMode] * (isPinch ? PINCH_GAIN : 1);
  return [Math.round(-event.deltaX * unit), Math.round(-event.deltaY * unit)];
}

/** @param {WheelEvent} event */
function wheel(event) {
  const [points, [x, y]] = [wheelPoints(event), position(event)];
  if (!points) return;
  app.mouse_move(x, y);
  app.mouse_wheel(points[0], points[1]);
}

/** @param {KeyboardEvent} event */
export function keyDown(event) {
  const { key, shiftKey } = event;
  // AltGr, which types [ and ] on many keyboards, is Ctrl and Alt together on Windows.
  const command = (event.ctrlKey && !event.altKey) || event.metaKey;
  const isCharacter = [...key].length === 1;
  if (command ? shiftKey || isEmbedded || !SHORTCUTS.includes(key.toLowerCase()) : event.altKey && !isCharacter) return;
  if (key === "Tab" && (isEmbedded || app.tab_leaves(shiftKey))) return;
  if (command || key === "Tab" || (!isEmbedded && SCROLLING_KEYS.test(key))) event.preventDefault();
  press(key, shiftKey, command);
  if (!event.repeat || key === "Tab") draw();
}

/**
 * A release goes astray when a dialog opens or Cmd is held, and the app needs none that is late.
 * @param {string} key
 */
export function press(key, shift = false, command = false) {
  app.key(parcel(key), true, shift, command);
  if ([...key].length === 1 && !command) app.key_press(key.codePointAt(0) ?? 0);
  app.key(parcel(key), false, shift, command);
}

/**
 * In a frame, a swipe up or down scrolls the page around it, unless it pinches or starts on a handle.
 * @param {TouchEvent} event
 */
function claimTouch(event) {
  const { left, top } = canvas.getBoundingClientRect();
  const { clientX, clientY } = event.touches[0];
  const isOurs = event.touches.length > 1 || app.has_control_at(clientX - left, clientY - top);
  if (isOurs && event.cancelable) event.preventDefault();
}

/** Keeps the browser from acting on the gestures that turn the scene. */
export function claimGestures() {
  canvas.tabIndex = 0;
  // A frame that took the focus would scroll its page.
  if (!isEmbedded) canvas.focus({ preventScroll: true });
  if (isEmbedded) {
    canvas.style.touchAction = "pan-y";
    canvas.addEventListener("touchstart", claimTouch, { passive: false });
  }
  // The right button drags. A tap's late click would land on an editor that the tap has just opened.
  for (const type of ["contextmenu", "touchend"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  }
}

export function watchInput() {
  for (const [type, phase] of Object.entries(TOUCH_PHASES)) {
    canvas.addEventListener(type, (event) => pointer(/** @type {PointerEvent} */ (event), phase));
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && app.mouse_gone());
  canvas.addEventListener("wheel", wheel, { passive: false });
  addEventListener("paste", (event) => {
    if (!(event.target instanceof HTMLTextAreaElement)) app.paste(parcel(event.clipboardData?.getData("text") ?? ""));
  });
}
