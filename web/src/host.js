// What the app asks of the page. src/shell/web/page.rs declares these functions.

import { record, sceneChanged } from "./address.js";
import { app, complain, crash, lentBytes, lentText, parcel } from "./app.js";
import { forgetsWork, keepDraft, listDrafts } from "./drafts.js";
import { fillEditor, markLines, placeEditor, putCaret } from "./editor.js";
import { askWorker, hasErrands, releaseWorker } from "./errands.js";
import { download, fetchTools, jobsWaiting, pickFiles, prepareDownload } from "./files.js";
import { takeRuns } from "./listing.js";
import { showPart } from "./mirror.js";
import { canvas, embedsHandles, isEmbedded } from "./page.js";
import { dueFrame, isHeld } from "./screen.js";
import { offerContent, recallContent, storeOffered } from "./store.js";
import { isViewing } from "./viewer.js";

/** The app fills it in while `inspect` runs. */
let inspection = /** @type {Inspection} */ ({});

export function inspect() {
  const atRest = !dueFrame && !isHeld && !jobsWaiting && !hasErrands() && !isViewing;
  inspection = { ...inspection, controls: [], memoryBytes: app.memory.buffer.byteLength, atRest };
  app.inspect();
  return inspection;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no navigator.clipboard over plain http, which is how a phone reaches a laptop's server.
    const supply = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    // Safari copies only while something is selected.
    const selected = document.body.appendChild(document.createElement("span"));
    selected.textContent = text;
    getSelection()?.selectAllChildren(selected);
    addEventListener("copy", supply);
    const isCopied = document.execCommand("copy");
    selected.remove();
    removeEventListener("copy", supply);
    // Not at once, as the app is in the middle of its frame.
    if (!isCopied) setTimeout(complain, 0, "The browser refused to copy. The address bar holds the scene's link.");
  }
}

/**
 * Text and bytes arrive as a bigint, and the rest as numbers.
 * @type {Record<string, (...values: any[]) => unknown>}
 */
export const pageImports = {
  is_embedded: () => isEmbedded,
  embeds_handles: () => embedsHandles,
  forgets_work: () => forgetsWork,
  address: () => parcel(location.origin + location.pathname),
  scene_changed: sceneChanged,
  record: (fragment, withFiles) => record(lentText(fragment), lentText(withFiles)),
  copy: (text) => void copy(lentText(text)),
  pick_files: pickFiles,
  prepare_download: (saving, name) => prepareDownload(saving, lentText(name)),
  download: (name, bytes) => download(lentText(name), lentBytes(bytes)),
  offer_content: (id, name, bytes) => offerContent(lentText(id), lentText(name), lentBytes(bytes)),
  store_offered: (kept, limit) => storeOffered(lentText(kept).split(" "), limit),
  recall_content: (id) => recallContent(lentText(id)),
  drafts: () => parcel(listDrafts()),
  keep_draft: (name, toml) => keepDraft(lentText(name), lentText(toml)),
  fetch_tools: fetchTools,
  ask_worker: askWorker,
  release_worker: releaseWorker,
  // Only a worker calls these.
  answer() {},
  tell_progress() {},
  fill_editor: (text, revealed) => fillEditor(lentText(text), revealed),
  mark_lines: (rows, room, hidesKeyboard, isProse) => markLines(lentText(rows), room, hidesKeyboard, isProse),
  put_caret: putCaret,
  take_runs: (numbers) => takeRuns(new Uint32Array(lentBytes(numbers).slice().buffer)),
  place_editor: placeEditor,
  hide_editor: placeEditor,
  show_cursor: (name) => (canvas.style.cursor = lentText(name)),
  prefers_stillness: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
  show_part: showPart,
  show_control: (label, x, y, width, height) =>
    inspection.controls.push({ label: lentText(label), x, y, width, height }),
  show_counts: (frames, glObjects, programsBuilt, meshBuffersFilled, triangles) =>
    Object.assign(inspection, { frames, glObjects, programsBuilt, meshBuffersFilled, triangles }),
  panicked: (message) => crash(lentText(message)),
};
