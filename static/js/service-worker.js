// `mazetrace build` puts RELEASE before this and writes it to the root of the site.
/** @type {{version: string, files: string[]}} */
// @ts-expect-error it is defined by the build
const { version, files } = RELEASE;
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const FAMILY = `mazetrace ${scope} `;
const CACHE = FAMILY + version;
const PATIENCE_MS = 300; // for the host to say that the site is gone, before the cache answers

/** @param {string} file */
const addressOf = (file) => scope + file.replace(/[%#?]/g, encodeURIComponent);

async function install() {
  const cache = await caches.open(CACHE);
  const store = async (/** @type {string} */ address) => {
    // Without no-cache, a host's max-age could put the old version's files in the new cache.
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${address} could not be loaded`);
    // A browser refuses to open a page from a response that remembers a redirect.
    await cache.put(address, new Response(response.body, response));
  };
  await Promise.all(files.map(addressOf).map(store));
}

/** @param {string} [kept] */
async function dropCaches(kept) {
  const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== kept);
  await Promise.all(stale.map((name) => caches.delete(name)));
}

/** With no network, or a host that is only failing, the site stays. */
async function letGoIfGone() {
  const response = await fetch(worker.location.href, { cache: "no-cache" }).catch(() => undefined);
  const isReplaced = response?.ok && !(await response.text()).startsWith("const RELEASE");
  if (!isReplaced && response?.status !== 404 && response?.status !== 410) return;
  // The page keeps the compiler and a snapshot of Python, under names that end with the scope.
  const others = (await caches.keys()).filter((name) => name.endsWith(` ${scope}`));
  await Promise.all([
    worker.registration.unregister(),
    dropCaches(),
    ...others.map((name) => caches.delete(name)),
  ]);
}

/** @param {any} event */
async function respond(event) {
  const { request } = event;
  if (request.mode === "navigate") {
    const checked = letGoIfGone();
    event.waitUntil(checked);
    await Promise.race([checked, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  const address = request.url.split(/[?#]/)[0];
  const file = decodeURIComponent(address.slice(scope.length)) || "index.html";
  return (await caches.match(addressOf(file), { cacheName: CACHE })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(dropCaches(CACHE).then(() => worker.clients.claim()));
worker.onmessage = () => worker.skipWaiting();
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(respond(event));
};
