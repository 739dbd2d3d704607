// `mazetrace build` puts RELEASE before this and writes it to the root of the site.
/** @type {{version: string, files: string[]}} */
// @ts-expect-error it is defined by the build
const { version, files } = RELEASE;
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const FAMILY = `mazetrace ${scope} `;
const CACHE = FAMILY + version;

/** @param {string} file */
const addressOf = (file) => scope + file.replace(/[%#?]/g, encodeURIComponent);

async function install() {
  const cache = await caches.open(CACHE);
  // Without no-cache, a host's max-age could put the old version's files in the new cache.
  await cache.addAll(files.map((file) => new Request(addressOf(file), { cache: "no-cache" })));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.split(/[?#]/)[0];
  const file = decodeURIComponent(address.slice(scope.length)) || "index.html";
  return (await caches.match(addressOf(file), { cacheName: CACHE })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = () => worker.skipWaiting();
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
};
