// Files in, by picker or drop, and out, as downloads.

import { app, bytesAt, complain, parcel } from "./app.js";
import { areFormatsLoaded, loadFormats } from "./formats.js";
import { find } from "./page.js";
import { draw } from "./screen.js";

/** Milliseconds for which a download's bytes are kept. */
const DOWNLOAD_TIME = 60_000;
/** Milliseconds. */
const RETRY_PAUSE = 2000;

/** @type {HTMLInputElement} */
const picker = find("input");
let queue = Promise.resolve();
export let jobsWaiting = 0;

/** When the app may next have the tools fetched. A failure draws a frame, which must not start another try. */
let nextTry = 0;

export function hasTools() {
  if (!areFormatsLoaded && performance.now() >= nextTry) {
    nextTry = Infinity;
    enqueue(async () => void (await loadFormats().finally(() => (nextTry = performance.now() + RETRY_PAUSE))));
  }
  return areFormatsLoaded;
}

export const pickFiles = () => picker.click();

/**
 * Jobs run one after another. What one throws is shown to the user.
 * @param {() => Promise<void>} job
 */
function enqueue(job) {
  jobsWaiting += 1;
  queue = queue
    .then(job)
    .catch((error) => complain(error.message))
    .finally(() => {
      jobsWaiting -= 1;
      draw();
    });
}

/**
 * Streams a file into the app's memory, so that it is never held twice.
 * @param {File} file
 */
async function read(file) {
  const address = app.reserve(file.size);
  if (!address) throw new Error(`${file.name}: there is not enough memory for it`);
  try {
    const reader = file.stream().getReader();
    for (let filled = 0, chunk; (chunk = (await reader.read()).value); filled += chunk.length) {
      bytesAt(address, file.size).set(chunk, filled);
    }
    return address;
  } catch {
    app.discard(address);
    throw new Error(`${file.name}: it cannot be read. If it is a folder, drop the files that are in it`);
  }
}

/**
 * All of them or none.
 * @param {File[]} files
 */
async function open(files) {
  if (!files.every((file) => app.admits_file(parcel(file.name), file.size))) return;
  const formats = loadFormats();
  const reads = files.map(read);
  const outcomes = await Promise.allSettled([formats, ...reads]);
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) {
    reads.forEach((address) => address.then(app.discard, () => {}));
    throw failure.reason;
  }
  (await Promise.all(reads)).forEach((address, index) => app.add_file(parcel(files[index].name), address));
  app.open_files();
}

/** @param {FileList | null | undefined} list */
function receive(list) {
  const files = [...(list ?? [])];
  if (files.length > 0) enqueue(() => open(files));
}

/**
 * @param {number} isPicture
 * @param {string} name
 */
export function prepareDownload(isPicture, name) {
  enqueue(async () => {
    if (isPicture) await loadFormats();
    app.save_as(isPicture, parcel(name));
  });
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
    receive(picker.files);
    // So that the same file can be picked again.
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") receive(event.dataTransfer.files);
    });
  }
}
