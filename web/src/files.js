// Files in, by picker or drop, and out, as downloads.

import { app, bytesAt, complain, parcel } from "./app.js";
import { breathe } from "./blocks.js";
import { prepareWorker } from "./errands.js";
import { find } from "./page.js";
import { draw } from "./screen.js";
import { takeTools } from "./tools.js";

/** Milliseconds for which a download's bytes are kept. */
const DOWNLOAD_TIME = 60_000;

/** @typedef {{path: string, file: File}} Chosen A file in a dropped folder has that folder in its path. */

/** @type {HTMLInputElement} */
const picker = find("input");
let queue = Promise.resolve();
export let jobsWaiting = 0;

/** A failure draws a frame, which must not start another try. Only what the user does next may. */
let mayFetchTools = true;

export function fetchTools() {
  if (!mayFetchTools) return;
  mayFetchTools = false;
  const allowAnother = () => {
    for (const type of ["pointerup", "keydown", "popstate", "online"]) {
      addEventListener(type, () => (mayFetchTools = true), { capture: true, once: true });
    }
  };
  enqueue(() => takeTools().finally(allowAnother));
}

/**
 * A job that the app shows from now on, and that the user can cancel.
 * @param {boolean} isToSave
 * @param {(isWanted: () => boolean) => Promise<void>} job It asks once, just before it tells the app.
 */
function enqueueShown(isToSave, job) {
  const ticket = app.begin_wait(isToSave);
  const isWanted = () => app.end_wait(ticket) !== 0;
  enqueue(() => job(isWanted).finally(isWanted));
}

export const pickFiles = () => picker.click();

/**
 * Jobs run one after another. What one throws is shown to the user.
 * @param {() => Promise<void>} job
 */
export function enqueue(job, needsFrame = true) {
  jobsWaiting += 1;
  queue = queue
    .then(job)
    .catch((error) => complain(error.message))
    .finally(() => {
      jobsWaiting -= 1;
      if (needsFrame) draw();
    });
}

/**
 * Streams a file into the app's memory, so that it is never held twice.
 * @param {Blob} file
 * @param {string} name
 */
export async function read(file, name) {
  const address = app.reserve(file.size);
  if (!address) throw new Error(`${name}: there is not enough memory for it`);
  try {
    const reader = file.stream().getReader();
    for (let filled = 0, chunk; (chunk = (await reader.read()).value); filled += chunk.length) {
      bytesAt(address, file.size).set(chunk, filled);
      await breathe();
    }
    return address;
  } catch {
    app.discard(address);
    throw new Error(`${name}: it cannot be read`);
  }
}

/**
 * All of them or none.
 * @param {Chosen[]} files
 * @param {() => boolean} isWanted
 */
async function open(files, isWanted) {
  let total = 0;
  const admits = (/** @type {Chosen} */ { path, file }) =>
    app.admits_file(parcel(path), file.size, (total += file.size));
  if (!files.every(admits)) return;
  prepareWorker();
  await takeTools();
  const reads = files.map(({ path, file }) => read(file, path));
  const outcomes = await Promise.allSettled(reads);
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (!isWanted() || failure) {
    reads.forEach((address) => address.then(app.discard, () => {}));
    if (failure) throw failure.reason;
    return;
  }
  (await Promise.all(reads)).forEach((address, index) => app.add_file(parcel(files[index].path), address));
  app.open_files();
}

/**
 * Adds the files in a folder and in those within it, but for hidden ones.
 * @param {FileSystemDirectoryEntry} folder
 * @param {Chosen[]} files
 */
async function addFolder(folder, files) {
  const reader = folder.createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries; (entries = await more()).length > 0;) {
    for (const entry of entries.filter(({ name }) => !name.startsWith(".") && name !== "__MACOSX")) {
      if (files.length > app.most_files()) return;
      if (entry.isDirectory) await addFolder(/** @type {FileSystemDirectoryEntry} */ (entry), files);
      else {
        const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
        files.push({ path: entry.fullPath.slice(1), file });
      }
    }
  }
}

/** @param {DataTransfer} drop It can be read only during its event. */
function receiveDrop(drop) {
  const items = [...drop.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  enqueueShown(false, async (isWanted) => {
    /** @type {Chosen[]} */
    const files = [];
    for (const { entry, file } of items) {
      if (entry?.isDirectory) await addFolder(/** @type {FileSystemDirectoryEntry} */ (entry), files);
      else if (file) files.push({ path: file.name, file });
    }
    if (files.length === 0) throw new Error("The folder is empty.");
    if (files.length > app.most_files()) throw new Error(`That is more than the limit of ${app.most_files()} files.`);
    // A drop is no answer to File…, and older browsers do not say when that is cancelled.
    app.open_files();
    await open(files, isWanted);
  });
}

/**
 * @param {number} saving
 * @param {string} name
 */
export function prepareDownload(saving, name) {
  const save = async (/** @type {() => boolean} */ isWanted) => {
    await takeTools();
    if (isWanted()) app.save_as(saving, parcel(name));
  };
  // Not at once, as the app is in the middle of its frame.
  queueMicrotask(() => enqueueShown(true, save));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

export function watchFiles() {
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
    enqueueShown(false, (isWanted) => open(files, isWanted));
    // So that the same file can be picked again.
    picker.value = "";
  });
  picker.addEventListener("cancel", () => app.open_files());
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") receiveDrop(event.dataTransfer);
    });
  }
}
