// A worker. It is sent the app's module at the start of each job, and then errands, which it answers in order.

import { buffersOf, listedBlocks, piecesOf, receiveBlocks } from "../blocks.js";

/** Milliseconds between two reports, each of which costs the page a frame. */
const PAUSE = 200;

/** @type {Runner} */
let runner;
let lastReport = 0;
let queue = Promise.resolve();
let panic = "";

/** @param {bigint} loan */
const lent = (loan) => new Uint8Array(runner.memory.buffer, Number(loan & 0xffffffffn), Number(loan >> 32n));
/** @param {bigint} loan */
const lentText = (loan) => new TextDecoder().decode(lent(loan));

/** @type {Record<string, (...values: any[]) => unknown>} */
const offered = {
  now: () => Date.now() / 1000,
  panicked: (message) => (panic = lentText(message)),
  tell_progress(share) {
    if (performance.now() - lastReport < PAUSE) return;
    lastReport = performance.now();
    postMessage({ share });
  },
  answer(text, listing) {
    const blocks = listedBlocks(lent(listing));
    blocks.forEach((block) => (block.pieces = [...piecesOf(runner.memory, block.key, block.length)]));
    const memoryBytes = runner.memory.buffer.byteLength;
    postMessage({ answer: { text: lentText(text), blocks }, memoryBytes }, { transfer: buffersOf(blocks) });
  },
};
/** The rest are for a window. */
const imports = new Proxy(offered, { get: (_, name) => offered[String(name)] ?? (() => 0) });

/** @param {{module?: WebAssembly.Module, service: number, question: import("../blocks.js").Message}} order */
async function obey({ module, service, question }) {
  if (module) {
    const start = () => new WebAssembly.Instance(module, { env: imports, page: imports }).exports;
    runner ??= /** @type {Runner} */ (/** @type {unknown} */ (start()));
    lastReport = performance.now();
    return runner.start_job();
  }
  const addBlocks = await receiveBlocks(runner, question.blocks, () => {});
  const bytes = new TextEncoder().encode(question.text);
  const text = runner.reserve(bytes.length);
  new Uint8Array(runner.memory.buffer, text).set(bytes);
  addBlocks();
  runner.run_errand(service, text);
}

/** @param {Error} error Running out of memory is a trap, with no panic. */
function describe(error) {
  if (panic) return `Lightlab failed on it, which is a bug in Lightlab: ${panic}`;
  return error instanceof WebAssembly.RuntimeError ? "there is not enough memory for it on this device" : error.message;
}

onmessage = ({ data }) => {
  queue = queue.then(() => obey(data)).catch((error) => postMessage({ failure: describe(error) }));
};
