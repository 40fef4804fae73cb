// GLSL as numbered, coloured lines. The app finds the colours and the marks.

import { app, parcel } from "./app.js";

/** Characters. Longer code would take too long to list again after every key. */
const LONGEST = 100_000;

/** @typedef {[text: string, ink: number, underline: number]} Run */

let numbers = new Uint32Array();
/** What each line shows, as JSON. A key changes few lines, and the others need no new elements. */
const shown = /** @type {WeakMap<Element, string>} */ (new WeakMap());

/** @param {Uint32Array<ArrayBuffer>} found See `Browser::runs` in src/shell/web/host.rs. */
export const takeRuns = (found) => void (numbers = found);

/** @param {string} code */
function runsByLine(code) {
  app.find_runs(parcel(code));
  const lines = /** @type {Run[][]} */ ([[]]);
  for (let index = 0, start = 0; index < numbers.length; index += 3) {
    const parts = code.slice(start, (start += numbers[index])).split("\n");
    for (const [place, text] of parts.entries()) {
      if (place > 0) lines.push([]);
      if (text) lines[lines.length - 1].push([text, numbers[index + 1], numbers[index + 2]]);
    }
  }
  return lines;
}

/** @param {number | string} rgb */
const color = (rgb) => `#${Number(rgb).toString(16).padStart(6, "0")}`;

/** @param {Run} run */
function element([text, ink, underline]) {
  const run = Object.assign(document.createElement(underline ? "u" : "span"), { textContent: text });
  Object.assign(run.style, { color: color(ink), textDecorationColor: underline ? color(underline) : "" });
  return run;
}

/**
 * @param {HTMLElement} line
 * @param {string[]} marks Its number, its tint, and its note's ink and text.
 */
function mark(line, [, tint = "0", ink = "0", note = ""] = []) {
  line.className = tint === "0" ? "" : "faulty";
  line.style.cssText = `--tint: ${color(tint)}; --wash: ${color(tint)}33; --note: ${color(ink)}`;
  line.dataset.note = note;
}

/**
 * Gives `listing` an element for each line, or none if the code is too long.
 * @param {Element} listing
 * @param {string} code
 * @param {string} lineMarks See `line_marks` in src/shell/web/host.rs.
 */
export function showListing(listing, code, lineMarks) {
  const lines = code.length > LONGEST ? [] : runsByLine(code);
  const marks = new Map(lineMarks.split("\n").map((row) => [parseInt(row) - 1, row.split("\t")]));
  const old = /** @type {HTMLElement[]} */ ([...listing.children]);
  old.slice(lines.length).forEach((line) => line.remove());
  for (const [index, runs] of lines.entries()) {
    const line = old[index] ?? listing.appendChild(document.createElement("div"));
    const looks = JSON.stringify([runs, marks.get(index)]);
    if (shown.get(line) === looks) continue;
    shown.set(line, looks);
    line.replaceChildren();
    runs.forEach((run) => line.append(element(run)));
    mark(line, marks.get(index));
  }
}
