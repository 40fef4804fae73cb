// What Lightlab prints as GLSL ES 1.00 compiles and links in WebGL1.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const FIXTURES = join(REPOSITORY, "tests/fixtures/glsl");

const scratch = mkdtempSync(join(tmpdir(), "lightlab-"));
const browser = await launch();
const page = await browser.newPage();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

/** The fixture's pair, as `lightlab shader` writes it. @param {string} name */
function translate(name) {
  const vertex = [`${name}.vert`, "plain.vert"].map((file) => join(FIXTURES, file)).find(existsSync) ?? "";
  const words = ["shader", vertex, join(FIXTURES, `${name}.frag`), "-o", join(scratch, name)];
  execFileSync("cargo", ["run", "--quiet", "--locked", "--", ...words], { cwd: REPOSITORY, stdio: "pipe" });
  return ["vert", "frag"].map((stage) => readFileSync(join(scratch, name, `shader.${stage}`), "utf8"));
}

/** Runs in the page. Gives WebGL1's logs if the pair does not link. @param {string[]} pair */
function complaints(pair) {
  const gl = /** @type {WebGLRenderingContext} */ (document.createElement("canvas").getContext("webgl"));
  gl.getExtension("OES_standard_derivatives");
  const program = gl.createProgram();
  const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, stage) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, pair[stage]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? null : [...logs, gl.getProgramInfoLog(program)].join("");
}

for (const file of readdirSync(FIXTURES).filter((file) => file.endsWith(".frag"))) {
  test(`the translation of ${file} links`, async () => {
    assert.equal(await page.evaluate(complaints, translate(file.replace(".frag", ""))), null);
  });
}

test("a loop that is not translated is refused", async () => {
  const pair = ["void main() { while (gl_Position.x < 1.0) gl_Position.x++; }", "void main() {}"];
  assert.match((await page.evaluate(complaints, pair)) ?? "", /while/);
});
