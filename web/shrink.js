// usage: node shrink.js COMPILED OUTPUT    Makes a module small. It was linked with `--emit-relocs`.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { binaryen } from "./binaryen.js";
import { references, withoutRelocations } from "./wasm.js";

/** encoding_rs links in its Chinese, Japanese and Korean tables, but a page uses none of those encodings. */
const NEVER_READ = /^_ZN11encoding_rs4data\d+(?!\d|SINGLE_BYTE)/;
/** The viewer writes no text, so this is the wording of panics: a third of its code. A call to it throws instead. */
const WORDING = /^_ZN.*(4core3fmt|core\.\.fmt|flt2dec|6bignum|9panicking|slice_error_fail|7unicode9printable)/;
const VIEWER_EXPORTS = /^(viewer_.*|reserve|memory)$/;
const ASSUMPTIONS = ["--low-memory-unused", "--zero-filled-memory"];

const [compiled, output] = process.argv.slice(2);
const file = readFileSync(compiled);
const { symbols, relocations, exported } = references(file);
const scratch = `${output}.part`;

/** @param {(symbol: import("./wasm.js").LinkSymbol) => boolean} isUnread */
function blankConstants(isUnread) {
  for (const { range } of symbols.filter((symbol) => symbol.isConstant && isUnread(symbol))) {
    file.fill(0, range?.start, range?.end);
  }
  writeFileSync(scratch, withoutRelocations(file));
}

/** The code and data that the viewer's exports reach, other than through the wording of panics. */
function reachedByViewer() {
  const targets = new Map(relocations.map(({ at, symbol }) => [at, symbols[symbol]]));
  const reached = new Set(symbols.filter(({ name }) => exported.includes(name) && VIEWER_EXPORTS.test(name)));
  // A set's loop also visits what is added on the way.
  for (const { range: { start, end } = { start: 0, end: 0 } } of reached) {
    for (let at = start; at < end; at++) {
      const target = targets.get(at);
      if (target && !WORDING.test(target.name)) reached.add(target);
    }
  }
  return [...reached].flatMap(({ range }) => range ?? []);
}

function shrinkViewer() {
  const [reached, list] = [reachedByViewer(), `${output}.txt`];
  // Constants may overlap, where one text ends like another.
  blankConstants(({ range }) => !reached.some(({ start, end }) => range && start < range.end && range.start < end));
  writeFileSync(list, symbols.flatMap(({ name }) => (WORDING.test(name) ? [name] : [])).join("\n"));
  binaryen("wasm-split", scratch, "--quiet", `--split-funcs=@${list}`, "-o1", scratch, "-o2", `${output}.unused`);
  const roots = exported.filter((name) => VIEWER_EXPORTS.test(name));
  writeFileSync(list, JSON.stringify(roots.map((name) => ({ name, export: name, root: true }))));
  binaryen("wasm-metadce", scratch, `--graph-file=${list}`, "-o", scratch);
  binaryen("wasm-opt", scratch, "-Oz", "--gufa", "-Oz", ...ASSUMPTIONS, "--strip-producers", "-o", output);
}

function shrinkApp() {
  blankConstants(({ name }) => NEVER_READ.test(name));
  // Functions with like names have like code, and gzip finds it if they lie together. Inlining would part them.
  const passes = ["-Os", "--gufa", "-Os", "--one-caller-inline-max-function-size=0", "--reorder-functions-by-name"];
  // The module with its names is for profiling.
  binaryen("wasm-opt", scratch, "-g", ...passes, ...ASSUMPTIONS, "-o", `${output}.named`);
  binaryen("wasm-opt", `${output}.named`, "--strip-debug", "--strip-producers", "-o", output);
}

(basename(output) === "viewer.wasm" ? shrinkViewer : shrinkApp)();
