// Reads and writes the few parts of a WebAssembly file that shrink.js needs. The formats are those of the core specification
// and of the tool conventions' Linking.md.

/** @typedef {{start: number, end: number}} Range Bytes of the file. */
/** @typedef {{name: string, range?: Range, isConstant?: boolean}} LinkSymbol A function's code or a piece of data. */
/** @typedef {{at: number, symbol: number}} Relocation A place that refers to a symbol. */

const [CODE, DATA] = [10, 11];
const SYMBOL_TABLE = 8;
const [FUNCTION_SYMBOL, DATA_SYMBOL, SECTION_SYMBOL] = [0, 1, 3];
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
const TYPE_INDEX = 6;
const WITH_ADDEND = [3, 4, 5, 8, 9];

/**
 * @param {Buffer} file
 * @param {Range} range
 */
function reader(file, { start, end }) {
  let at = start;
  const number = () => {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) value += ((byte = file[at++]) % 128) * scale;
    return value;
  };
  /** @returns {Range} */
  const block = (length = number()) => ({ start: at, end: (at += length) });
  const text = (range = block()) => file.toString("utf8", range.start, range.end);
  /** @type {<T>(item: () => T) => T[]} */
  const list = (item) => Array.from({ length: number() }, item);
  /** A constant address: `i32.const N`, then `end`. */
  const address = () => [number(), number(), number()][1];
  /** Sections and subsections, by their number or, if they are custom ones, their name. */
  const parts = () => {
    /** @type {Map<number | string, Range>} */
    const found = new Map();
    while (at < end) {
      const [id, range] = [number(), block()];
      const custom = id === 0 && start === 8 ? reader(file, range) : undefined;
      found.set(custom ? custom.text() : id, custom ? custom.rest() : range);
    }
    return (/** @type {number | string} */ id) => {
      const range = found.get(id);
      if (!range) throw new Error(`the module has no section ${id}`);
      return range;
    };
  };
  return { number, block, text, list, address, parts, rest: () => ({ start: at, end }) };
}

const sectionsOf = (/** @type {Buffer} */ file) => reader(file, { start: 8, end: file.length }).parts();

/**
 * Where each segment of the initial memory lies, in the file and in memory.
 * @param {Buffer} file
 */
function dataSegments(file) {
  const { list, number, address, block } = reader(file, sectionsOf(file)(DATA));
  return list(() => (number(), { address: address(), ...block() }));
}

/**
 * What refers to what, in a module that was linked with `--emit-relocs`.
 * @param {Buffer<ArrayBuffer>} file
 */
export function references(file) {
  const [section, segments, module] = [sectionsOf(file), dataSegments(file), new WebAssembly.Module(file)];
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === "function").length;
  const code = reader(file, section(CODE));
  const bodies = code.list(() => code.block());

  const linking = reader(file, section("linking"));
  linking.number();
  const { list, number, text } = reader(file, linking.parts()(SYMBOL_TABLE));
  /** @type {LinkSymbol[]} */
  const symbols = list(() => {
    const [kind, flags] = [number(), number()];
    if (kind === DATA_SYMBOL) {
      const name = text();
      if (flags & UNDEFINED) return { name };
      const [segment, offset, size] = [segments[number()], number(), number()];
      const range = segment && { start: segment.start + offset, end: segment.start + offset + size };
      // The first segment is the read-only one.
      return { name, range, isConstant: segment === segments[0] };
    }
    const index = number();
    const name = kind === SECTION_SYMBOL || (flags & (UNDEFINED | EXPLICIT_NAME)) === UNDEFINED ? "" : text();
    return { name, range: kind === FUNCTION_SYMBOL ? bodies[index - imported] : undefined };
  });

  /** @type {Relocation[]} */
  const relocations = Object.entries({ CODE, DATA }).flatMap(([name, id]) => {
    const { list, number } = reader(file, section(`reloc.${name}`));
    number();
    return list(() => {
      const [type, at, symbol] = [number(), section(id).start + number(), number()];
      if (WITH_ADDEND.includes(type)) number();
      return type === TYPE_INDEX ? [] : [{ at, symbol }];
    }).flat();
  });
  return { symbols, relocations, exported: WebAssembly.Module.exports(module).map(({ name }) => name) };
}

/** @param {Buffer} file */
export function withoutRelocations(file) {
  const { number, block, rest } = reader(file, { start: 8, end: file.length });
  const kept = [file.subarray(0, 8)];
  for (let start; (start = rest().start) < file.length;) {
    const [id, range] = [number(), block()];
    const isForLinker = id === 0 && /^(linking$|reloc\.)/.test(reader(file, range).text());
    if (!isForLinker) kept.push(file.subarray(start, range.end));
  }
  return Buffer.concat(kept);
}
