// Large arrays into and out of a module's memory, a piece at a time, so that the page is never held up.

/** Bytes. */
const PIECE = 4 << 20;
/** Milliseconds. */
const LONGEST_TASK = 15;

/** @typedef {{key: number, length: number, isWords: boolean, pieces: Uint8Array<ArrayBuffer>[]}} Block */
/** @typedef {{text: string, blocks: Block[]}} Message See src/errand/wire.rs. */

let lastBreath = 0;

export const nextTask = (delay = 0) => new Promise((resolve) => setTimeout(resolve, delay));

/** Lets the page do other things, if it has not for a while. A timer would crawl in a hidden tab. */
export async function breathe() {
  if (performance.now() - lastBreath < LONGEST_TASK) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => Object.assign(port1, { onmessage: resolve }) && port2.postMessage(0));
  port1.close();
  lastBreath = performance.now();
}

/**
 * Copies of some bytes.
 * @param {WebAssembly.Memory} memory
 * @param {number} address
 * @param {number} length
 */
export function* piecesOf(memory, address, length) {
  for (let at = 0; at < length; at += PIECE) {
    yield new Uint8Array(memory.buffer, address + at, Math.min(PIECE, length - at)).slice();
  }
}

/**
 * Each block, with its pieces yet to be copied.
 * @param {Uint8Array} listing For each: its address, its length and its alignment.
 * @returns {Block[]}
 */
export function listedBlocks(listing) {
  const numbers = new Uint32Array(listing.slice().buffer);
  return Array.from({ length: numbers.length / 3 }, (_, block) => {
    const [key, length, alignment] = numbers.subarray(3 * block);
    return { key, length, isWords: alignment > 1, pieces: [] };
  });
}

/** @param {Block[]} blocks */
export const buffersOf = (blocks) => blocks.flatMap(({ pieces }) => pieces.map(({ buffer }) => buffer));

/**
 * Copies the blocks of a message into a module. Gives what to call just before the module reads that message.
 * @param {Receiver} module
 * @param {Block[]} blocks
 * @param {() => unknown} pause
 */
export async function receiveBlocks(module, blocks, pause) {
  const addresses = blocks.map(({ length, isWords }) => (isWords ? module.reserve_words : module.reserve)(length));
  if (addresses.includes(0)) {
    addresses.forEach((address) => module.discard(address));
    throw new Error("there is not enough memory for it on this device");
  }
  for (const [index, { pieces }] of blocks.entries()) {
    for (let at = addresses[index], piece; (piece = pieces.shift()); at += piece.length) {
      new Uint8Array(module.memory.buffer, at).set(piece);
      await pause();
    }
  }
  return () => blocks.forEach(({ key }, index) => module.add_block(key, addresses[index]));
}
