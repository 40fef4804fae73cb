// Optimises the compiled app, and cuts it in two: the code for file formats and for GLSL, and the rest.
// Only the rest is loaded for the first view. src/formats.js loads the other part before it is needed.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

/** Only a local file, or saving a picture, leads to these. Each is `#[inline(never)]`. */
const GATES = [
  "lab::dropping::load_chosen",
  "assets::files::content_id",
  "assets::packing::pack",
  "import::model",
  "import::pixels::map",
  "geometry::facing::is_solid",
  "geometry::tangents::with_tangents",
  "export::write_png",
];
/** Only a shader of the user's leads into these modules, so every function in them is a gate. */
const GATED_MODULES = ["glsl::reader", "glsl::preprocessor", "glsl::print", "glsl::run", "glsl::link"];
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

/**
 * The functions that nothing reaches but through a gate. Any other function in the table counts as reached.
 * @param {string} graph The call graph, in Graphviz's language.
 */
function behindGates(graph) {
  const named = (/** @type {RegExp} */ line) => [...graph.matchAll(line)].map(([, name]) => name);
  /** @type {Map<string, string[]>} */
  const callees = new Map(
    named(/^ {2}"(.+)" \[style="filled", fillcolor="(?:white|gray)"/gm).map((name) => [name, []]),
  );
  for (const [, caller, callee] of graph.matchAll(/^ {2}"(.+)" -> "(.+)";/gm)) callees.get(caller)?.push(callee);

  /** @param {string} start */
  const startingWith = (start) => {
    const found = [...callees.keys()].filter((name) => name.startsWith(start));
    if (found.length === 0) throw new Error(`the app has no function ${start}`);
    return found;
  };
  const mangled = (/** @type {string} */ path) =>
    `_ZN8lightlab${path.replace(/(\w+)(::)?/g, (_, word) => word.length + word)}`;
  const starts = [...GATES.map((gate) => `${mangled(gate)}17h`), ...GATED_MODULES.map(mangled)];
  const gates = new Set(starts.flatMap(startingWith));
  // A set's loop also visits what is added on the way.
  const reached = new Set(named(/^ {2}"(.+)" \[style="filled(?:, rounded"|", fillcolor="gray")/gm));
  gates.forEach((gate) => reached.delete(gate));
  for (const caller of reached) {
    callees.get(caller)?.forEach((callee) => gates.has(callee) || reached.add(callee));
  }
  return [...callees.keys()].filter((name) => !reached.has(name));
}

const [compiled, folder] = process.argv.slice(2);
const [whole, list] = [`${folder}/whole.wasm`, `${folder}/formats.txt`];
// Functions with like names have like code, and gzip finds it if they lie together. Inlining would part them.
const shrink = ["-Os", "--gufa", "-Os", "--one-caller-inline-max-function-size=0", "--reorder-functions-by-name"];
binaryen("wasm-opt", compiled, "-g", ...shrink, "--low-memory-unused", "--zero-filled-memory", "-o", whole);
writeFileSync(list, behindGates(binaryen("wasm-opt", whole, "--print-call-graph")).join("\n"));
binaryen("wasm-split", whole, `--split-funcs=@${list}`, "-o1", `${folder}/app.wasm`, "-o2", `${folder}/formats.wasm`);
