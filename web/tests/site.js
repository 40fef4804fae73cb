// A static host for the built app, under a sub-path.

import { readFileSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const FOLDER = "/course/week-3/";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export class Site {
  url = "";
  folder = DIST;
  types = TYPES;
  /** Whether every connection is dropped. */
  isDown = false;
  /**
   * Pages beside the build, by name.
   * @type {Record<string, string>}
   */
  pages = {};
  /**
   * Files that are sent compressed, by name.
   * @type {Map<string, Buffer>}
   */
  gzipped = new Map();

  #server = createServer(async (request, response) => {
    if (this.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url ?? "", this.url);
    const name = pathname.slice(FOLDER.length) || "index.html";
    const body = this.pages[name] ?? (await readFile(join(this.folder, name)).catch(() => undefined));
    if (!pathname.startsWith(FOLDER) || !body) return response.writeHead(404).end();
    if (this.gzipped.has(name)) response.setHeader("Content-Encoding", "gzip");
    response.setHeader("Content-Type", this.types[extname(name)] ?? "application/octet-stream");
    response.end(this.gzipped.get(name) ?? body);
  });

  /** Compresses everything beforehand, as a host's cache would have. */
  compress() {
    for (const name of readdirSync(this.folder))
      this.gzipped.set(name, gzipSync(readFileSync(join(this.folder, name))));
    for (const [name, page] of Object.entries(this.pages)) this.gzipped.set(name, gzipSync(page));
  }

  static async start() {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (site.#server.address());
    site.url = `http://127.0.0.1:${port}${FOLDER}`;
    return site;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
