// GLSL as numbered, coloured lines. The app finds the colours and the faults.

import { app, parcel } from "./app.js";

/** Characters. Longer code would take too long to list again after every key. */
const LONGEST = 100_000;

/** @typedef {[text: string, ink: number, hasFault: number]} Run */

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

/** @param {Run} run */
function element([text, ink, hasFault]) {
  const run = Object.assign(document.createElement(hasFault ? "u" : "span"), { textContent: text });
  run.style.color = `#${ink.toString(16).padStart(6, "0")}`;
  return run;
}

/**
 * Gives `listing` an element for each line, or none if the code is too long.
 * @param {Element} listing
 * @param {string} code
 */
export function showListing(listing, code) {
  const lines = code.length > LONGEST ? [] : runsByLine(code);
  const old = [...listing.children];
  old.slice(lines.length).forEach((line) => line.remove());
  for (const [index, runs] of lines.entries()) {
    const [line, looks] = [old[index] ?? listing.appendChild(document.createElement("div")), JSON.stringify(runs)];
    if (shown.get(line) === looks) continue;
    shown.set(line, looks);
    line.replaceChildren();
    runs.forEach((run) => line.append(element(run)));
    line.className = runs.some(([, , hasFault]) => hasFault) ? "faulty" : "";
  }
}
