// Finds and loads PyScript and Pyodide: from static/vendor if it is filled, else from jsDelivr.

/** Uncompressed bytes, near enough for a progress bar when there is no manifest. */
const USUAL_SIZES = { "pyodide.asm.wasm": 9.6e6, "python_stdlib.zip": 2.5e6 };

/** @param {string} path from the root of the site */
export const siteUrl = (path) => new URL(`../../../${path}`, import.meta.url).href;

/** @param {string} url */
export async function fetched(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} could not be loaded`);
  return response;
}

/** @type {Promise<{base: string, dependencies: Record<string, string>, sizes?: typeof USUAL_SIZES}>} */
const source = fetched(siteUrl("static/vendor/manifest.json"))
  .then(async (manifest) => ({ ...(await manifest.json()), base: siteUrl("static/vendor/") }))
  .catch(async (error) => {
    if (!document.querySelector("meta[content*='jsdelivr']")) throw error;
    const pins = await (await fetched(siteUrl("package.json"))).json();
    return { ...pins, base: "https://cdn.jsdelivr.net/npm/" };
  });

/**
 * @param {string} name of an npm package
 * @param {string} file
 */
export async function vendorUrl(name, file) {
  const { base, dependencies } = await source;
  return `${base}${name}@${dependencies[name]}/${file}`;
}

/** A built site starts on part of the standard library. Students' code needs all of it. */
export async function restOfLibrary() {
  if (!(await source).sizes) return undefined;
  return (await fetched(await vendorUrl("pyodide", "python_stdlib_whole.zip"))).arrayBuffer();
}

/** @returns {Promise<any>} */
export const pyscript = async () => import(await vendorUrl("@pyscript/core", "dist/core.js"));

/**
 * Pyodide reports neither progress nor a missing file, so its files are fetched into the cache.
 * @param {(fraction: number) => void} report
 */
export async function download(report) {
  const sizes = (await source).sizes ?? USUAL_SIZES;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const files = [...Object.keys(sizes), "pyodide.asm.mjs", "pyodide.mjs", "pyodide-lock.json"];
  const urls = await Promise.all(files.map((file) => vendorUrl("pyodide", file)));
  const streams = urls.map(async (url) => {
    const reader = (await fetched(url)).body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      loaded += part.value.length;
      report(Math.min(1, loaded / total));
    }
  });
  await Promise.all([pyscript(), ...streams]);
}

/**
 * A worker that can be ended at any time, even while it starts.
 * @returns {Promise<{worker: Worker & {sync: any}, ready: Promise<unknown>}>}
 */
export async function startWorker() {
  const [core, version] = await Promise.all([pyscript(), vendorUrl("pyodide", "pyodide.mjs")]);
  const previous = starting;
  starting = (async () => {
    await previous;
    return new Promise((resolve, reject) => {
      const options = { config: siteUrl("pyscript.toml"), version };
      const ready = core.PyWorker(siteUrl("py/worker.py"), options);
      ready.catch(reject);
      core.hooks.main.onWorker.clear();
      core.hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) =>
        resolve({ worker, ready }),
      );
    });
  })();
  return starting;
}

/** One at a time, as the hook that hands over a worker is shared. @type {Promise<any> | undefined} */
let starting;
