// The shader's text box. It is the browser's own, which brings a phone's keyboard, undo and paste.
// Its own letters are invisible: a listing that wraps in the same places shows through it.

import { app, parcel } from "./app.js";
import { listing } from "./listing.js";
import { canvas, find } from "./page.js";

/** Points. A lower box cannot be typed in. */
const LEAST_HEIGHT = 60;
const FONT_SIZE = 13;

const editor = find("#editor");
const lines = find("#lines");
/** @type {HTMLTextAreaElement} */
const code = find("textarea");

const isTyping = () => document.activeElement === code;
const beforeCaret = () => code.value.slice(0, code.selectionStart);
/** Where the app wants it. */
let place = /** @type {number[] | undefined} */ (undefined);

function layOut() {
  // A keyboard can leave the app no room for the box. It then takes the whole page until the typing ends.
  const fillsPage = isTyping() && (place?.[3] ?? 0) < LEAST_HEIGHT;
  const [left, top, width, height] = fillsPage
    ? ["0", "0", "100%", "100%"]
    : (place ?? []).map((points) => `${points}px`);
  editor.hidden = !fillsPage && !place;
  const shrinks = isTyping() && parseFloat(height) < editor.clientHeight - 1;
  Object.assign(editor.style, { left, top, width, height });
  // A keyboard, or a longer status, must not hide the line that is being typed.
  if (shrinks) lines.children[beforeCaret().split("\n").length - 1]?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {number} magnification Of the app's controls.
 * @param {number[]} box Left, top, width and height, or nothing to hide it.
 */
export function placeEditor(magnification = 1, ...box) {
  place = box.length > 0 ? box : undefined;
  editor.style.fontSize = `${Math.round(FONT_SIZE * magnification)}px`;
  layOut();
}

/**
 * @param {string} text
 * @param {number} faultyLine
 * @param {number} revealLine One to scroll to. Line 0 is none.
 * @param {number} caretLine One at whose end the typing goes on.
 */
export function fillEditor(text, faultyLine, revealLine, caretLine) {
  // Setting the value loses the caret and the undo history. The app ends a lone line with a line break.
  if (text !== code.value && text !== `${code.value}\n`) {
    code.value = text;
    code.setSelectionRange(0, 0);
    editor.scrollTo(0, 0);
    list();
  }
  lines.querySelector(".faulty")?.classList.remove("faulty");
  lines.children[faultyLine - 1]?.classList.add("faulty");
  code.setAttribute("aria-invalid", String(faultyLine > 0));
  if (caretLine) {
    const end = code.value.split("\n", caretLine).join("\n").length;
    code.setSelectionRange(end, end);
    code.focus({ preventScroll: true });
  }
  const revealed = lines.children[revealLine - 1];
  if (revealed instanceof HTMLElement) editor.scrollTo(0, revealed.offsetTop - editor.clientHeight / 8);
}

function list() {
  lines.replaceChildren(listing(code.value));
}

/** @param {InputEvent} event */
function keepIndent(event) {
  if (event.inputType !== "insertLineBreak") return;
  const before = beforeCaret();
  const [indent] = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]+/) ?? [];
  // The one way to insert text that undo knows of.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

export function watchEditor() {
  code.addEventListener("input", () => {
    list();
    app.type_shader(parcel(code.value));
  });
  code.addEventListener("beforeinput", keepIndent);
  code.addEventListener("blur", layOut);
  code.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && canvas.focus());
}
