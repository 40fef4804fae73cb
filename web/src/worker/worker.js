// The service worker. It keeps one whole build for use offline, and prefers the host's page to its own.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Milliseconds to wait for a bad network. */
const PATIENCE = 3000;

const home = worker.registration.scope;
/** Caches belong to the origin, where other folders may hold other copies of the app. */
const family = `lightlab ${home} `;
const cacheName = family + BUILD;

async function keepBuild() {
  const cache = await caches.open(cacheName);
  await cache.addAll([home, ...FILES].map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName, ignoreVary: true });

/** @param {Request} request */
async function newestPage(request) {
  const fetched = fetch(request, { cache: "no-cache" });
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  const answer = await Promise.race([fetched, tooLate]).catch(() => undefined);
  return answer && answer.status < 500 ? answer : ((await kept(home)) ?? fetched);
}

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.slice(home.length).replace(/[?#].*/, "");
  if (!request.url.startsWith(home) || request.method !== "GET") return;
  if (file === "" || file === "index.html") event.respondWith(newestPage(request));
  else if (FILES.includes(file)) event.respondWith(kept(request).then((answer) => answer ?? fetch(request)));
});
