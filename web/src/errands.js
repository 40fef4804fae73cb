// Workers, which do the app's slow work with the app's own module. See src/errand.

import { app, lentBytes, lentText, parcel } from "./app.js";
import { breathe, buffersOf, listedBlocks, piecesOf, receiveBlocks } from "./blocks.js";
import { draw, requestFrame } from "./screen.js";
import { wholeModule } from "./tools.js";

/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const SPARE_BYTES = 64 << 20;

/**
 * @typedef {object} Job
 * @property {Worker} worker
 * @property {number} open The errands without an answer.
 * @property {boolean} isLarge
 * @property {boolean} hasFailed
 * @property {Promise<unknown>} sending
 * @property {Promise<unknown>} receiving
 */

/** @type {Map<number, Job>} */
const jobs = new Map();
/** @type {Worker | undefined} */
let spare;

export const hasErrands = () => jobs.size > 0;

/** Has one ready, since it takes a moment to start. */
export function prepareWorker() {
  if (spare) return spare;
  const worker = new Worker("runner.js");
  worker.onerror = () => spare === worker && (spare = undefined);
  return (spare = worker);
}

/** @param {number} id */
function hire(id) {
  const worker = prepareWorker();
  spare = undefined;
  const sending = wholeModule().then((module) => worker.postMessage({ module }));
  /** @type {Job} */
  const job = { worker, open: 0, isLarge: false, hasFailed: false, sending, receiving: Promise.resolve() };
  /** @param {() => Promise<void>} step */
  const inTurn = (step) => (job.receiving = job.receiving.then(step).catch((error) => fail(id, error.message)));
  worker.onmessage = ({ data }) => inTurn(() => hear(id, data));
  worker.onerror = () => fail(id, "The part of Lightlab that works in the background could not be loaded");
  jobs.set(id, job);
  return job;
}

/**
 * @param {number} id
 * @param {string} cause
 */
function fail(id, cause) {
  const job = jobs.get(id);
  if (!job) return;
  job.hasFailed = true;
  job.worker.terminate();
  app.job_failed(id, parcel(cause));
  draw();
}

/**
 * @param {number} id
 * @param {{share?: number, failure?: string, answer?: import("./blocks.js").Message, memoryBytes: number}} news
 */
async function hear(id, { share, failure, answer, memoryBytes }) {
  const job = jobs.get(id);
  if (!job) return;
  if (failure) throw new Error(failure);
  if (!answer) {
    app.errand_progressed(id, share ?? 0);
    return requestFrame();
  }
  const addBlocks = await receiveBlocks(app, answer.blocks, breathe);
  addBlocks();
  app.errand_done(id, parcel(answer.text));
  job.isLarge ||= memoryBytes > SPARE_BYTES;
  // A task of its own, and not an animation frame, which a hidden tab would not get.
  if (--job.open === 0) setTimeout(draw);
}

/**
 * @param {number} id
 * @param {number} service
 * @param {bigint} lentQuestion
 * @param {bigint} listing
 */
export function askWorker(id, service, lentQuestion, listing) {
  const [job, text, blocks] = [jobs.get(id) ?? hire(id), lentText(lentQuestion), listedBlocks(lentBytes(listing))];
  const send = async () => {
    for (const { key, length, pieces } of blocks) {
      for (const piece of piecesOf(app.memory, key, length)) {
        pieces.push(piece);
        await breathe();
        if (!jobs.has(id)) return;
      }
    }
    if (jobs.has(id)) job.worker.postMessage({ service, question: { text, blocks } }, buffersOf(blocks));
  };
  if (job.hasFailed) return requestFrame();
  job.open += 1;
  job.sending = job.sending.then(send).catch((error) => fail(id, error.message));
}

/** @param {number} id */
export function releaseWorker(id) {
  const job = jobs.get(id);
  if (!job) return;
  jobs.delete(id);
  if (job.open > 0 || job.isLarge || job.hasFailed || spare) job.worker.terminate();
  else spare = job.worker;
}
