// Finds the constants, and the functions called through a pointer, that only the later module needs.

import { dataSegments, references } from "./wasm.js";

/** encoding_rs links in its Chinese, Japanese and Korean tables, but a page uses none of those encodings. */
const NEVER_READ = /^_ZN11encoding_rs4data\d+(?!\d|SINGLE_BYTE)/;

/**
 * Blanks in `file` whatever data is reached only through a gate.
 * @param {Buffer<ArrayBuffer>} file A module that was linked with `--emit-relocs`.
 * @param {(name: string) => boolean} isGate
 * @param {(name: string) => boolean} isUsed Whether an export is ever called.
 * @returns {{lateData: Buffer, earlySlots: Set<number>}} The blanked bytes, as four bytes of address and then an image
 *   of the memory from there; and the slots of the table that can be called before a gate is passed.
 */
export function takeLateData(file, isGate, isUsed = () => true) {
  const { symbols, relocations, exported } = references(file);
  const byPlace = new Map(relocations.map((relocation) => [relocation.at, relocation]));
  const early = new Set(symbols.filter(({ name }) => exported.includes(name) && isUsed(name)));
  const [earlySlots, isEarly] = [new Set(), new Uint8Array(file.length)];
  // A set's loop also visits what is added on the way.
  for (const { range: { start, end } = { start: 0, end: 0 } } of early) {
    isEarly.fill(1, start, end);
    for (let at = start; at < end; at++) {
      const relocation = byPlace.get(at);
      if (!relocation || isGate(symbols[relocation.symbol].name)) continue;
      early.add(symbols[relocation.symbol]);
      earlySlots.add(relocation.tableSlot);
    }
  }

  // The first segment is the read-only one.
  const [constants] = dataSegments(file);
  const lateData = Buffer.alloc(4 + constants.end - constants.start);
  lateData.writeUInt32LE(constants.address);
  for (const { name, range } of symbols) {
    if (!range || range.start < constants.start || range.end > constants.end) continue;
    for (let at = range.start; at < range.end; at++) {
      if (isEarly[at]) continue;
      if (!NEVER_READ.test(name)) lateData[4 + at - constants.start] |= file[at];
      file[at] = 0;
    }
  }
  return { lateData, earlySlots };
}
