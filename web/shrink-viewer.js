// usage: node shrink-viewer.js COMPILED FOLDER    Writes viewer.wasm, without what only miniquad's exports or a panic need.

import { readFileSync, writeFileSync } from "node:fs";
import { binaryen } from "./binaryen.js";
import { takeLateData } from "./late-data.js";
import { references, withoutRelocations } from "./wasm.js";

/** The viewer writes no text, so this is the wording of panics: a third of its code. A call to it throws instead. */
const WORDING = /^_ZN.*(4core3fmt|core\.\.fmt|flt2dec|6bignum|9panicking|slice_error_fail|7unicode9printable)/;
const isUsed = (/** @type {string} */ name) => /^(viewer_.*|reserve|memory)$/.test(name);

const [compiled, folder] = process.argv.slice(2);
const [list, viewer, unused] = ["viewer.txt", "viewer.wasm", "wording.wasm"].map((name) => `${folder}/${name}`);
const linked = readFileSync(compiled);
const { symbols, exported } = references(linked);
takeLateData(linked, (name) => WORDING.test(name), isUsed);
writeFileSync(viewer, withoutRelocations(linked));

writeFileSync(list, symbols.flatMap(({ name }) => (WORDING.test(name) ? [name] : [])).join("\n"));
binaryen("wasm-split", viewer, "--quiet", `--split-funcs=@${list}`, "-o1", viewer, "-o2", unused);
writeFileSync(list, JSON.stringify(exported.filter(isUsed).map((name) => ({ name, export: name, root: true }))));
binaryen("wasm-metadce", viewer, `--graph-file=${list}`, "-o", viewer);
const assumptions = ["--low-memory-unused", "--zero-filled-memory"];
binaryen("wasm-opt", viewer, "-Oz", "--gufa", "-Oz", ...assumptions, "--strip-producers", "-o", viewer);
