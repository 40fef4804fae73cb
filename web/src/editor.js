// The shader's text box. It is the browser's own, which brings a phone's keyboard, undo and paste.

import { app, parcel } from "./app.js";
import { canvas, find } from "./page.js";

/** Points. A lower box cannot be typed in. */
const LEAST_HEIGHT = 60;

const editor = find("#editor");
/** @type {HTMLTextAreaElement} */
const code = find("textarea");

const isTyping = () => document.activeElement === code;
/** Where the app wants it. */
let place = /** @type {number[] | undefined} */ (undefined);

function layOut() {
  // A keyboard can leave the app no room for the box. It then takes the whole page until the typing ends.
  const fillsPage = isTyping() && (place?.[3] ?? 0) < LEAST_HEIGHT;
  const [left, top, width, height] = fillsPage
    ? ["0", "0", "100%", "100%"]
    : (place ?? []).map((points) => `${points}px`);
  editor.hidden = !fillsPage && !place;
  Object.assign(editor.style, { left, top, width, height });
}

/** @param {number[]} box Left, top, width and height, or nothing to hide it. */
export function placeEditor(...box) {
  place = box.length > 0 ? box : undefined;
  layOut();
}

/**
 * @param {string} text
 * @param {number} faultyLine
 * @param {number} revealLine One to scroll to. Line 0 is none.
 */
export function fillEditor(text, faultyLine, revealLine) {
  // Setting the value loses the caret and the undo history. The app ends a lone line with a line break.
  if (text !== code.value && text !== `${code.value}\n`) {
    code.value = text;
    code.setSelectionRange(0, 0);
    code.scrollTo(0, 0);
  }
  if (revealLine) code.scrollTo(0, revealLine * parseFloat(getComputedStyle(code).lineHeight) - code.clientHeight / 2);
  numberLines();
  find("#fault").hidden = faultyLine === 0;
  editor.style.setProperty("--faulty-line", String(faultyLine));
  code.setAttribute("aria-invalid", String(faultyLine > 0));
}

function numberLines() {
  const numbers = code.value.split("\n").map((_, index) => index + 1);
  find("#numbers").textContent = numbers.join("\n");
  followScroll();
}

function followScroll() {
  editor.style.setProperty("--scrolled", `${code.scrollTop}px`);
}

/** @param {InputEvent} event */
function keepIndent(event) {
  if (event.inputType !== "insertLineBreak") return;
  const before = code.value.slice(0, code.selectionStart);
  const [indent] = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]+/) ?? [];
  // The one way to insert text that undo knows of.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

export function watchEditor() {
  code.addEventListener("input", () => {
    numberLines();
    app.type_shader(parcel(code.value));
  });
  code.addEventListener("beforeinput", keepIndent);
  code.addEventListener("scroll", followScroll);
  code.addEventListener("blur", layOut);
  code.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && canvas.focus());
}
