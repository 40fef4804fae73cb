// The WebAssembly module, and the bytes that pass to and from it.

import { showCover } from "./page.js";

/** Empty until `adopt`. After a crash, its functions do nothing. */
export const app = /** @type {App} */ ({});
export let hasCrashed = false;

/** @param {WebAssembly.Exports} exports */
export function adopt(exports) {
  // Or an earlier build would never be freed.
  Object.keys(app).forEach((name) => Reflect.deleteProperty(app, name));
  for (const [name, value] of Object.entries(exports)) {
    Reflect.set(app, name, typeof value === "function" ? guarded(value) : value);
  }
}

/** @param {Function} call */
function guarded(call) {
  return (/** @type {unknown[]} */ ...values) => {
    try {
      return hasCrashed ? 0 : call(...values);
    } catch (error) {
      // A panic has told its message by now. Running out of memory has none.
      crash(error instanceof WebAssembly.RuntimeError ? `${error}. It may have run out of memory.` : String(error));
      return 0;
    }
  };
}

/** @param {string} cause */
export function crash(cause) {
  if (hasCrashed) return;
  hasCrashed = true;
  console.error(cause);
  const advice = "Reload to go on. The address holds your scene, and edited shaders are under Shader, then Kept.";
  showCover("Lightlab has stopped", advice, cause);
}

/**
 * A view that lasts until the next call into the app, which may move its memory.
 * @param {number} address
 * @param {number} length
 */
export const bytesAt = (address, length) => new Uint8Array(app.memory.buffer, address, length);

/** @param {bigint} loan See `Loan` in src/shell/web/page.rs. */
export const lentBytes = (loan) => bytesAt(Number(loan & 0xffffffffn), Number(loan >> 32n));

/** @param {bigint} loan */
export const lentText = (loan) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(lentBytes(loan));

/**
 * Text as an argument for the app.
 * @param {string} text
 */
export function parcel(text) {
  const bytes = new TextEncoder().encode(text);
  const address = app.reserve(bytes.length);
  if (address) bytesAt(address, bytes.length).set(bytes);
  return address;
}

/** @param {string} message */
export const complain = (message) => app.complain(parcel(message));
