// The shader's text box. It is the browser's own, which brings a phone's keyboard, undo and paste.
// Its own letters are invisible: a listing that wraps in the same places shows through it.

import { app, parcel } from "./app.js";
import { showListing } from "./listing.js";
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
let lineMarks = "";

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
 * A text box cannot part some of its lines only, so notes make every row higher.
 * @param {string} rows See `line_marks` in src/shell/web/host.rs.
 * @param {number} hasRoomForNotes
 * @param {number} hidesKeyboard
 * @param {number} isProse
 */
export function markLines(rows, hasRoomForNotes, hidesKeyboard, isProse) {
  code.setAttribute("aria-label", isProse ? "Words" : "Shader code");
  lineMarks = rows;
  code.inputMode = hidesKeyboard ? "none" : "text";
  if (editor.classList.contains("spaced") === Boolean(hasRoomForNotes)) return;
  const scrolled = editor.scrollTop / editor.scrollHeight;
  editor.classList.toggle("spaced");
  editor.scrollTo(0, scrolled * editor.scrollHeight);
}

/**
 * @param {string} text
 * @param {number} revealedLine One to scroll to. Line 0 is none.
 */
export function fillEditor(text, revealedLine) {
  // Setting the value loses the caret and the undo history. The app ends a lone line with a line break.
  const plain = text.replace(/\r\n?/g, "\n");
  if (plain !== code.value && plain !== `${code.value}\n`) {
    code.value = plain;
    code.setSelectionRange(0, 0);
    editor.scrollTo(0, 0);
  }
  list();
  const revealed = lines.children[revealedLine - 1];
  if (revealed instanceof HTMLElement) editor.scrollTo(0, revealed.offsetTop - editor.clientHeight / 8);
}

/**
 * @param {number} line From 1. Line 0 selects the whole text.
 * @param {number} column In characters, from 1.
 */
export function putCaret(line, column) {
  const upTo = code.value.split("\n", line);
  // A column far past the end of the line arrives as a negative number.
  const last = [...(upTo.pop() ?? "")].slice(0, (column >>> 0) - 1).join("");
  const at = [...upTo, last].join("\n").length;
  code.setSelectionRange(at, line ? at : code.value.length);
  code.focus({ preventScroll: true });
}

function list() {
  showListing(lines, code.value, lineMarks);
  code.setAttribute("aria-invalid", String(lines.querySelector(".faulty") !== null));
}

/** @param {InputEvent} event */
function keepIndent(event) {
  if (event.inputType !== "insertLineBreak") return;
  const before = beforeCaret();
  const [indent] = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]+/) ?? [];
  // The one way to insert text that undo knows of.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

/** @param {boolean} isTap */
function tellCaret(isTap) {
  const upTo = beforeCaret().split("\n");
  app.move_caret(upTo.length, [...upTo[upTo.length - 1]].length + 1, isTap);
}

export function watchEditor() {
  code.addEventListener("click", () => tellCaret(true));
  code.addEventListener("keyup", () => tellCaret(false));
  code.addEventListener("input", () => {
    list();
    app.type_shader(parcel(code.value));
  });
  code.addEventListener("beforeinput", keepIndent);
  code.addEventListener("blur", layOut);
  code.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && canvas.focus());
}
