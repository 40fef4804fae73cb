// Optimises the compiled app, and cuts it in two: the code for file formats and for GLSL, and the rest.
// Only the rest is loaded for the first view. src/formats.js loads the other part before it is needed.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { takeLateData } from "./late-data.js";
import { customSection, tableNames, withoutRelocations } from "./wasm.js";

/** Only a local file, a shader of the user's or saving a picture leads to these. Each is `#[inline(never)]`. */
const GATES = [
  "lab::dropping::load_chosen",
  "assets::files::content_id",
  "assets::packing::pack",
  "import::model",
  "import::text::decode",
  "import::pixels::map",
  "geometry::facing::is_solid",
  "geometry::tangents::with_tangents",
  "lab::export::write_png",
  "glsl::read",
  "shader::inputs::study",
];
/** Only a local file or a shader of the user's leads into these modules, so every function in them is a gate. */
const GATED_MODULES = [
  "assets::names",
  "glsl::preprocessor",
  "glsl::print",
  "glsl::reader",
  "glsl::run",
  "judge::diagnose",
  "reference::custom",
];
const FEATURES = [
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "mutable-globals",
  "reference-types",
  "multivalue",
  "simd",
];

/**
 * @param {string} tool
 * @param {string[]} options
 */
function binaryen(tool, ...options) {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  return execFileSync(tool, [...features, ...options], { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
}

const mangled = (/** @type {string} */ path) =>
  `_ZN8lightlab${path.replace(/(\w+)(::)?/g, (_, word) => word.length + word)}`;
const GATE_NAMES = [...GATES.map((gate) => `${mangled(gate)}17h`), ...GATED_MODULES.map(mangled)];
const isGate = (/** @type {string} */ name) => GATE_NAMES.some((start) => name.startsWith(start));

/**
 * The functions that nothing reaches but through a gate.
 * @param {string} graph The call graph, in Graphviz's language.
 * @param {string[]} pointedAt Those that can be called through a pointer before a gate is passed.
 */
function behindGates(graph, pointedAt) {
  const named = (/** @type {RegExp} */ line) => [...graph.matchAll(line)].map(([, name]) => name);
  const all = named(/^ {2}"(.+)" \[style="filled", fillcolor="(?:white|gray)"/gm);
  const missing = GATE_NAMES.find((start) => !all.some((name) => name.startsWith(start)));
  if (missing) throw new Error(`the app has no function ${missing}`);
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
binaryen("wasm-opt", whole, "-g", ...shrink, "--low-memory-unused", "--zero-filled-memory", "-o", whole);
// Optimising merges functions that are alike, but keeps each slot of the table.
const pointedAt = [...tableNames(readFileSync(whole))].filter(([slot]) => earlySlots.has(slot)).map(([, name]) => name);
writeFileSync(list, behindGates(binaryen("wasm-opt", whole, "--print-call-graph"), pointedAt).join("\n"));
binaryen("wasm-split", whole, `--split-funcs=@${list}`, "-o1", `${folder}/app.wasm`, "-o2", later);
appendFileSync(later, customSection("constants", lateData));
