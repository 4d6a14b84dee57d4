// Keeps one whole release of the site in the browser, and answers from that.
//
// A release puts the constant RELEASE before this text, with the names of its files and a hash of their contents.
// So each release changes this script, and a browser that sees the change installs it. The stored release is
// replaced only once all of the new one has arrived.

/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = worker.registration.scope;
// Sites in other folders of the same host share the storage.
const cachePrefix = `tilestar ${folder} `;
const cacheName = cachePrefix + RELEASE.hash;

/**
 * @param {Cache} cache
 * @param {string} file
 */
async function store(cache, file) {
  // The browser's own cache may hold the file of an earlier release, so the host has to be asked.
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // Some hosts redirect index.html. A copy forgets that, and a browser would refuse a page that remembered it.
  await cache.put(file, new Response(response.body, response));
}

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(RELEASE.files.map((file) => store(cache, file)));
  await worker.skipWaiting();
}

async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname === folder ? "index.html" : origin + pathname;
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
