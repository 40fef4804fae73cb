// The content of opened files, in IndexedDB by hash, so that a reload, Back and a kept shader find it again.

import { app, parcel } from "./app.js";
import { breathe, piecesOf } from "./blocks.js";
import { enqueue, read } from "./files.js";

/** @typedef {{id: string, name: string, blob: Blob, used: number}} Content */

const NAME = "lightlab files";

/** @type {{id: string, name: string, address: number, length: number}[]} */
const offered = [];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Runs one transaction to its end.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => Promise<T>} act
 */
async function transact(mode, act) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME, { keyPath: "id" });
  const database = await answer(opening);
  const transaction = database.transaction(NAME, mode);
  // It closes once the transaction is over.
  database.close();
  const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  return (await Promise.all([act(transaction.objectStore(NAME)), ended]))[0];
}

/** @param {Content[]} contents */
const sizeOf = (contents) => contents.reduce((sum, { blob }) => sum + blob.size, 0);

/**
 * Drops what was unused for longest, but only if that makes enough room. Gives whether it is stored.
 * @param {IDBObjectStore} files
 * @param {Content} content
 * @param {string[]} kept
 * @param {number} limit
 */
async function put(files, content, kept, limit) {
  /** @type {Content[]} */
  const all = await answer(files.getAll());
  const others = all.filter(({ id }) => id !== content.id);
  const spare = others.filter(({ id }) => !kept.includes(id)).sort((a, b) => a.used - b.used);
  let excess = sizeOf([...others, content]) - limit;
  if (excess > sizeOf(spare)) return false;
  for (const { id, blob } of spare) {
    if (excess > 0) files.delete(id);
    excess -= blob.size;
  }
  files.put({ ...content, blob: (all.find(({ id }) => id === content.id) ?? content).blob });
  return true;
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export const offerContent = (id, name, { byteOffset, length }) =>
  offered.push({ id, name, address: byteOffset, length });

/**
 * @param {(typeof offered)[0]} offer
 * @returns {Promise<Content>}
 */
async function take({ id, name, address, length }) {
  const parts = [];
  try {
    for (const piece of piecesOf(app.memory, address, length)) {
      parts.push(new Blob([piece]));
      await breathe();
    }
  } finally {
    app.content_taken();
  }
  return { id, name, blob: new Blob(parts), used: Date.now() };
}

/**
 * @param {string[]} kept What must not be dropped.
 * @param {number} limit In bytes.
 */
export function storeOffered(kept, limit) {
  const offers = offered.splice(0);
  kept.push(...offers.map(({ id }) => id));
  const store = async () => {
    const unstored = [];
    for (const offer of offers) {
      const storing = take(offer).then((content) => transact("readwrite", (files) => put(files, content, kept, limit)));
      if (!(await storing.catch(() => false))) unstored.push(offer.name);
    }
    if (unstored.length > 0) app.not_stored(parcel(unstored.join(", ")));
  };
  enqueue(store, false);
}

/** @param {string} id */
export function recallContent(id) {
  enqueue(async () => {
    let address = 0;
    try {
      const content = await transact("readonly", (files) => answer(files.get(id)));
      address = await read(content.blob, content.name);
    } catch {
      // Whatever the cause, the app names the file as missing.
    }
    app.content_recalled(parcel(id), address, address !== 0);
  });
}
