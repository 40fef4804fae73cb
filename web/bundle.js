// usage: node bundle.js FOLDER    The last step of ./build: writes dist, with the modules that are in FOLDER.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [PAGE_BUDGET_KB, BUDGET_KB] = [60, 670];

/** @param {(string | Buffer)[]} contents */
function digest(...contents) {
  const hash = createHash("sha256");
  contents.forEach((content) => hash.update(content));
  return hash.digest("hex").slice(0, 12);
}

/** The gl.js of the miniquad that was compiled in, as the module that src/miniquad.d.ts describes. */
function miniquadModule() {
  const query = "metadata --locked --format-version 1 --no-default-features --filter-platform wasm32-unknown-unknown";
  /** @type {{packages: {name: string, manifest_path: string}[]}} */
  const { packages } = JSON.parse(execFileSync("cargo", query.split(" "), { encoding: "utf8", maxBuffer: Infinity }));
  const [crate] = packages.filter(({ name }) => name === "miniquad");
  const module = new WebAssembly.Module(readFileSync(`${process.argv[2]}/whole.wasm`));
  // main.js replaces the animation loop, which holds all of gl.js's input handling.
  const used = WebAssembly.Module.imports(module).filter(({ name }) => name !== "run_animation_loop");
  // The imports are the members of one object, so the minifier cannot leave out the unused ones.
  const source = readFileSync(join(dirname(crate.manifest_path), "js/gl.js"), "utf8").replace(
    /^ {8}(\w+): function[^]*?^ {8}\},/gm,
    (member, name) => (used.some((wanted) => wanted.name === name) ? member : ""),
  );
  // Taking the focus would lay the page out before the start has begun.
  return `${source.replace(/^canvas\.focus\(\);$/m, "")}
    export { importObject, GL };
    export function connect(context, exports) { gl = context; wasm_exports = exports; wasm_memory = exports.memory; }`;
}

/** The scenes that the viewer can show. The app itself composes their shaders. */
function viewerScenes() {
  const module = new WebAssembly.Module(readFileSync(`${process.argv[2]}/whole.wasm`));
  const refuse = (/** @type {object} */ _, /** @type {string} */ name) => () => assert.fail(`the app called ${name}`);
  const absent = new Proxy({}, { get: refuse });
  const { exports } = new WebAssembly.Instance(module, { env: absent, page: absent });
  const loan = /** @type {() => bigint} */ (exports.prepare_viewer)();
  const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
  return JSON.parse(Buffer.from(buffer, Number(loan & 0xffffffffn), Number(loan >> 32n)).toString());
}

/** @type {import("esbuild").Plugin} */
const miniquad = {
  name: "miniquad",
  setup(builder) {
    builder.onResolve({ filter: /^miniquad$/ }, ({ path }) => ({ path, namespace: path }));
    builder.onLoad({ filter: /./, namespace: "miniquad" }, () => ({ contents: miniquadModule() }));
  },
};

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
async function minified(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { bundle: true, minify: true, target: "es2022", define, plugins: [miniquad] };
  const { outputFiles } = await build({ entryPoints: [entry], write: false, ...options });
  return outputFiles[0].text.trim();
}

rmSync("dist", { recursive: true, force: true });
cpSync("static", "dist", { recursive: true });
const [APP_FILE, WHOLE_FILE] = ["app", "whole"].map((part) => {
  const wasm = readFileSync(`${process.argv[2]}/${part}.wasm`);
  const name = `${part}-${digest(wasm)}.wasm`;
  writeFileSync(`dist/${name}`, wasm);
  return name;
});
writeFileSync("dist/runner.js", await minified("src/worker/runner.js"));
const FILES = readdirSync("dist");

// The style, the script and the viewer go into the page, so that the first frame waits for one request only.
const viewer = gzipSync(readFileSync(`${process.argv[2]}/viewer.wasm`), { level: 9 }).toString("base64");
const cut = Math.round(0.65 * viewer.length);
const VIEWER_END = viewer.slice(cut);
/** @type {Record<string, string>} */
const parts = {
  "/* viewer */": viewer.slice(0, cut),
  "/* style.css */": await minified("src/style.css"),
  "/* main.js */": await minified("src/main.js", { WHOLE_FILE, VIEWER_END, VIEWER_SCENES: viewerScenes() }),
  "app.wasm": APP_FILE,
  "whole.wasm": WHOLE_FILE,
};
const template = readFileSync("src/index.html", "utf8");
writeFileSync(
  "dist/index.html",
  template.replace(/\/\* [\w.]+ \*\/|\w+\.wasm/g, (name) => parts[name]),
);

const content = (/** @type {string} */ name) => readFileSync(`dist/${name}`);
const BUILD = digest(...readdirSync("dist").map(content));
writeFileSync("dist/worker.js", await minified("src/worker/worker.js", { BUILD, FILES }));

const kilobytes = (/** @type {string[]} */ names) =>
  Math.ceil(names.reduce((sum, name) => sum + gzipSync(content(name)).length, 0) / 1000);
const later = [WHOLE_FILE, "runner.js", "icon.png"];
const controls = kilobytes(readdirSync("dist").filter((name) => !later.includes(name)));
console.log(`The page, with the viewer: ${kilobytes(["index.html"])} kB gzipped, of a budget of ${PAGE_BUDGET_KB} kB.`);
console.log(`With the controls: ${controls} kB gzipped, of a budget of ${BUDGET_KB} kB.`);
console.log(`Loaded later, for files, shaders and installing: ${kilobytes(later)} kB gzipped.`);
console.log(resolve("dist"));
