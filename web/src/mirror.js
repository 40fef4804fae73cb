// The controls are drawn on the canvas, where a screen reader finds nothing. So each has an invisible element too.

import { app, hasCrashed, lentBytes, lentText } from "./app.js";
import { keyDown, press } from "./input.js";
import { canvas, find } from "./page.js";
import { draw, isHeld } from "./screen.js";

/** Milliseconds by which the elements may lag behind the frames, and for which news must stand before it is read. */
const PAUSE = 200;

/** @typedef {{id: bigint, text: string, attributes: Record<string, string>, hasFocus: boolean}} Part */

const [mirror, newsBox] = [find("#mirror"), find("#news")];
/** @type {Part[]} */
let parts = [];
/** @type {Map<string, HTMLElement>} */
let elements = new Map();
/** @type {WeakMap<EventTarget, Part>} */
const shown = new WeakMap();
/** What there is to announce, what there was a pause ago, and what has been announced. */
let [news, lastNews, oldNews] = /** @type {string[][]} */ ([[], [], []]);
let timer = 0;
/** Not until the app has taken over from the viewer. */
let isWatching = false;

/**
 * See src/shell/web/reader.rs.
 * @type {(id: bigint, role: bigint, name: bigint, detail: bigint, state: bigint, isOn: number, hasFocus: number,
 *   numbers: bigint) => void}
 */
export function showPart(id, lentRole, lentName, lentDetail, lentState, isOn, hasFocus, numbers) {
  const [role, name, detail, state] = [lentRole, lentName, lentDetail, lentState].map(lentText);
  if (role === "status") return void news.push(name);
  const [left, top, width, height, ...range] = new Float32Array(lentBytes(numbers).slice().buffer);
  /** @type {Record<string, string>} */
  const attributes = { role, style: `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px` };
  const isRange = role === "slider" || role === "progressbar";
  if (id) attributes.tabindex = "-1";
  if (state) attributes[state] = String(Boolean(isOn));
  if (detail) attributes[isRange ? "aria-valuetext" : "aria-description"] = detail;
  if (isRange) {
    attributes["aria-label"] = name;
    ["min", "now", "max"].forEach((end, at) => (attributes[`aria-value${end}`] = `${+range[at].toPrecision(6)}`));
  }
  parts.push({ id, text: isRange ? "" : name, attributes, hasFocus: Boolean(hasFocus) });
}

/**
 * Touches only what has changed, since a reader hears of every write.
 * @param {HTMLElement} element
 * @param {Part} part
 */
function fill(element, part) {
  const old = shown.get(element)?.attributes ?? {};
  for (const name in old) if (!(name in part.attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(part.attributes))
    if (old[name] !== value) element.setAttribute(name, value);
  if (element.textContent !== part.text) element.textContent = part.text;
  shown.set(element, part);
}

/** A control keeps its element for as long as it shows, and so does each text that follows it. */
function update() {
  if (isHeld) return noteFrame();
  [parts, news] = [[], []];
  app.outline();
  const hadFocus = mirror.contains(document.activeElement);
  const kept = new Map();
  let key = "";
  for (const part of parts) {
    key = part.id && !kept.has(`${part.id}`) ? `${part.id}` : `${key}+`;
    kept.set(key, elements.get(key) ?? document.createElement("div"));
    fill(kept.get(key), part);
  }
  elements.forEach((element, key) => kept.has(key) || element.remove());
  elements = kept;
  const inOrder = [...elements.values()];
  inOrder.forEach(
    (element, at) => mirror.children[at] === element || mirror.insertBefore(element, mirror.children[at]),
  );
  const [focused, { activeElement }] = [inOrder[parts.findIndex((part) => part.hasFocus)] ?? canvas, document];
  if ((hadFocus || activeElement === canvas) && activeElement !== focused) focused.focus({ preventScroll: true });
}

/** News that is still changing, as a probe's is while the lamp circles, waits until it stands still. */
function catchUp() {
  timer = 0;
  update();
  const standing = news.filter((text) => lastNews.includes(text));
  const fresh = standing.filter((text) => !oldNews.includes(text));
  if (fresh.length > 0) newsBox.replaceChildren(fresh.join("\n"));
  [lastNews, oldNews] = [news, standing];
  if (standing.length < news.length) noteFrame();
}

/** A frame costs no more than this. Nothing runs at rest. */
export function noteFrame() {
  if (isWatching && !hasCrashed) timer ||= window.setTimeout(catchUp, PAUSE);
}

/**
 * Gives the app's own focus to the control that a reader has reached.
 * @param {Event} event
 */
function follow({ target }) {
  const part = target && shown.get(target);
  if (!part?.id) return false;
  if (part.hasFocus) return true;
  app.focus_part(part.id);
  // A slider claims the arrow keys in the frame after it gets the focus.
  draw();
  draw();
  return true;
}

export function watchMirror() {
  isWatching = true;
  noteFrame();
  mirror.addEventListener(
    "focusin",
    (event) => shown.get(event.target ?? mirror)?.hasFocus || (follow(event) && update()),
  );
  mirror.addEventListener("click", (event) => {
    if (!follow(event)) return;
    press("Enter");
    draw();
    update();
  });
  // A phone's reader moves a slider by sending it arrow keys, without giving it the focus.
  mirror.addEventListener("keydown", follow);
  for (const element of [canvas, mirror]) {
    element.addEventListener("keydown", (event) => {
      keyDown(event);
      if (event.defaultPrevented && (event.key === "Tab" || element === mirror)) update();
    });
  }
}
