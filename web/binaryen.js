// Runs binaryen's tools on modules that use what web/build lets the compiler use.

import { execFileSync } from "node:child_process";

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
export function binaryen(tool, ...options) {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  return execFileSync(tool, [...features, ...options], { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
}
