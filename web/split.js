// Optimises the compiled app, and cuts it in two: the code for file formats and for GLSL, and the rest.
// Only the rest is loaded for the controls. src/formats.js loads the other part before it is needed.

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { binaryen } from "./binaryen.js";
import { takeLateData } from "./late-data.js";
import { customSection, tableNames, withoutRelocations } from "./wasm.js";

/** The mangled name of `features::with_tools`, the one way into the later module. */
const GATE = "_ZN8lightlab8features10with_tools17h";
const isGate = (/** @type {string} */ name) => name.startsWith(GATE);

/**
 * The functions that nothing reaches but through a gate.
 * @param {string} graph The call graph, in Graphviz's language.
 * @param {string[]} pointedAt Those that can be called through a pointer before a gate is passed.
 */
function behindGates(graph, pointedAt) {
  const named = (/** @type {RegExp} */ line) => [...graph.matchAll(line)].map(([, name]) => name);
  const all = named(/^ {2}"(.+)" \[style="filled", fillcolor="(?:white|gray)"/gm);
  if (!all.some(isGate)) throw new Error(`the app has no function ${GATE}`);
  /** @type {Map<string, string[]>} */
  const callees = new Map(all.map((name) => [name, []]));
  for (const [, caller, callee] of graph.matchAll(/^ {2}"(.+)" -> "(.+)";/gm)) callees.get(caller)?.push(callee);

  const exported = named(/^ {2}"(.+)" \[style="filled", fillcolor="gray"/gm);
  // A set's loop also visits what is added on the way.
  const reached = new Set([...exported, ...pointedAt]);
  for (const caller of reached) {
    callees.get(caller)?.forEach((callee) => isGate(callee) || reached.add(callee));
  }
  return all.filter((name) => !reached.has(name));
}

const [compiled, folder] = process.argv.slice(2);
const [whole, list, later] = [`${folder}/whole.wasm`, `${folder}/formats.txt`, `${folder}/formats.wasm`];
const linked = readFileSync(compiled);
const { lateData, earlySlots } = takeLateData(linked, isGate);
writeFileSync(whole, withoutRelocations(linked));
// Functions with like names have like code, and gzip finds it if they lie together. Inlining would part them.
const shrink = ["-Os", "--gufa", "-Os", "--one-caller-inline-max-function-size=0", "--reorder-functions-by-name"];
const assumptions = ["--low-memory-unused", "--zero-filled-memory"];
binaryen("wasm-opt", whole, "-g", `--no-inline=${GATE}*`, ...shrink, ...assumptions, "-o", whole);
// Optimising merges functions that are alike, but keeps each slot of the table.
const pointedAt = [...tableNames(readFileSync(whole))].filter(([slot]) => earlySlots.has(slot)).map(([, name]) => name);
writeFileSync(list, behindGates(binaryen("wasm-opt", whole, "--print-call-graph"), pointedAt).join("\n"));
binaryen("wasm-split", whole, `--split-funcs=@${list}`, "-o1", `${folder}/app.wasm`, "-o2", later);
appendFileSync(later, customSection("constants", lateData));
