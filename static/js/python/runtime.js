// Finds and loads PyScript and Pyodide: from static/vendor if it is filled, else from jsDelivr.

import { readText } from "../dom.js";
import { wheelsImportedBy } from "./wheels.js";

/** Uncompressed bytes of the runtime, near enough for a progress bar. */
const RUNTIME_SIZE = 11e6;
const IMPORTED = / from '([@\w/-]+)';$/gm;

/** @param {string} path from the root of the site */
export const siteUrl = (path) => new URL(`./${path}`, location.href).href;

/** In a built site, the part of our package that the first screen needs. */
const OURS = siteUrl("py/mazetrace.bin");
const DOWNLOADER = siteUrl("static/js/python/download-worker.js");

/** @param {string} url */
export async function fetched(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} could not be loaded`);
  return response;
}

/** @param {string} file as course.toml names it */
export async function siteText(file) {
  const response = await fetched(siteUrl(file.split("/").map(encodeURIComponent).join("/")));
  return readText(await response.blob());
}

/** @param {string[]} files */
export const siteTexts = async (files) =>
  Object.fromEntries(await Promise.all(files.map(async (file) => [file, await siteText(file)])));

/**
 * @param {ReadableStream | null} stream
 * @param {(bytes: number) => void} count is told the size of each chunk as it passes
 */
export function counting(stream, count) {
  /** @type {TransformerTransformCallback<Uint8Array, Uint8Array>} */
  const transform = (chunk, controller) => {
    count(chunk.length);
    controller.enqueue(chunk);
  };
  return stream?.pipeThrough(new TransformStream({ transform }));
}

/** It says what static/vendor holds. A built site has it in the page. */
async function manifest() {
  const inPage = document.getElementById("manifest")?.textContent;
  if (inPage) return JSON.parse(inPage);
  return (await fetched(siteUrl("static/vendor/manifest.json"))).json();
}

/** @type {Promise<{base: string, dependencies: Record<string, string>, editor: Record<string, string>, own?: boolean, lock?: object, wheels?: unknown, compiler?: [string, number][]}>} */
const source = manifest()
  .then((found) => ({ ...found, base: siteUrl("static/vendor/"), own: true }))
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

/**
 * CodeMirror's packages, by name. They import each other by name too, and the security policy
 * allows no import map, so each name is replaced by an address.
 * @returns {Promise<Record<string, any>>}
 */
export async function importEditorPackages() {
  const { editor } = await source;
  const arriving = Object.entries(editor).map(async ([name, file]) => {
    return [name, await (await fetched(await vendorUrl(name, file))).text()];
  });
  /** @type {Record<string, string>} */
  const texts = Object.fromEntries(await Promise.all(arriving));
  /** @type {Record<string, string>} */
  const urls = {};
  /** @type {Record<string, any>} */
  const packages = {};
  // One at a time, as all at once would freeze a phone.
  const load = async (/** @type {string} */ name) => {
    if (name in packages) return;
    for (const [, needed] of texts[name].matchAll(IMPORTED)) await load(needed);
    const linked = texts[name].replace(IMPORTED, (_, needed) => ` from '${urls[needed]}';`);
    urls[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    packages[name] = await import(urls[name]);
  };
  for (const name in texts) await load(name);
  return packages;
}

/** Names what a built site's Python holds when it has started. A checkout has none. */
export const pythonVersion = document.documentElement.dataset.python;

/** A built site starts with what its first screen needs. This is what its other tabs do. */
export const moreModules = async () =>
  pythonVersion ? (await fetched(siteUrl("py/more.zip"))).arrayBuffer() : undefined;

/** A built site starts on part of the standard library. Students' code needs all of it. */
export async function restOfLibrary() {
  if (!(await source).own) return undefined;
  return (await fetched(await vendorUrl("pyodide", "python_stdlib.zip"))).arrayBuffer();
}

/**
 * The packages on this site that some code imports.
 * @param {string} code
 */
export async function wheelsFor(code) {
  const { base, own, wheels } = await source;
  const files = own && Array.isArray(wheels) ? wheels : [];
  const load = async (/** @type {string} */ file) =>
    (await fetched(`${base}wheels/${file}`)).arrayBuffer();
  return Promise.all(wheelsImportedBy(code, files).map(load));
}

/** None, unless this site was built. */
export async function compilerParts() {
  const { base, compiler = [] } = await source;
  return compiler.map(([name, size]) => ({ url: `${base}clang/${name}`, size }));
}

/** @returns {Promise<any>} */
const pyscript = async () => import(await vendorUrl("@pyscript/core", "dist/core.js"));

/** @type {Promise<import("./pyodide.js").Files> | undefined} */
let runtime;

/** @type {((fraction: number) => void) | undefined} */
let reportProgress;

/**
 * The worker is left running, as the browser goes on keeping compiled code through it.
 * @param {Record<string, string | undefined>} urls
 * @returns {Promise<import("./pyodide.js").Files>}
 */
function downloaded(urls) {
  const worker = new Worker(DOWNLOADER);
  worker.postMessage(urls);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error(`${DOWNLOADER} could not be loaded`));
    worker.onmessage = ({ data: { loaded, files, failure } }) => {
      if (files) resolve(files);
      else if (failure) reject(new Error(failure));
      else reportProgress?.(Math.min(1, loaded / RUNTIME_SIZE));
    };
  });
}

async function runtimeFiles() {
  const { own, lock } = await source;
  const module = await vendorUrl("pyodide", "pyodide.asm.wasm");
  const library = await vendorUrl("pyodide", own ? "python_core.bin" : "python_stdlib.zip");
  const ours = pythonVersion && OURS;
  const [files, snapshot] = await Promise.all([
    downloaded({ module, library, ours }),
    storedSnapshot(),
  ]);
  return { ...files, snapshot, lock };
}

/**
 * Pyodide itself reports neither progress nor a missing file.
 * @param {(fraction: number) => void} [report]
 */
export function download(report) {
  reportProgress = report ?? reportProgress;
  runtime ??= runtimeFiles();
  return runtime;
}

const snapshots = async () => caches.open(`mazetrace snapshot ${siteUrl("")}`);
const snapshotUrl = siteUrl(`snapshot-${pythonVersion}`);

async function storedSnapshot() {
  if (!pythonVersion || !globalThis.caches) return undefined;
  const found = await caches.match(snapshotUrl).catch(() => undefined);
  return found?.blob().catch(() => undefined);
}

/** Has a worker of its own start Python and copy its memory, so that later workers start from that. */
export async function keepSnapshot() {
  const files = await download();
  if (!pythonVersion || files.snapshot) return;
  const cache = await snapshots();
  const worker = new Worker(siteUrl("static/js/python/snapshot-worker.js"), { type: "module" });
  worker.postMessage({ ...files, indexURL: await vendorUrl("pyodide", "") });
  const { data } = await new Promise((resolve, reject) =>
    Object.assign(worker, { onmessage: resolve, onerror: reject }),
  ).finally(() => worker.terminate());
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(snapshotUrl, new Response(data));
  files.snapshot = await storedSnapshot();
}

/** @type {((worker: Worker) => void)[]} */
const awaitingWorker = [];

/**
 * @param {unknown} _interpreter
 * @param {Worker} worker
 */
function handOver(_interpreter, worker) {
  worker.addEventListener("message", async ({ data }) => {
    const port = data?.wantsRuntime;
    if (!port) return;
    const files = await download().catch(() => {}); // whoever began it reports a failure
    if (files) port.postMessage(files);
  });
  awaitingWorker.shift()?.(worker);
}

/**
 * A worker that can be ended at any time, even while it starts.
 * @returns {Promise<{worker: Worker & {sync: any}, ready: Promise<unknown>}>}
 */
export async function startWorker() {
  const core = await pyscript();
  const from = new URLSearchParams({ from: await vendorUrl("pyodide", "") });
  const version = siteUrl(`static/js/python/loader.js?${from}`);
  // A worker made before PyScript has defined its element gets none of its hooks.
  await customElements.whenDefined("py-script");
  core.hooks.main.onWorker.add(handOver);
  const worker = new Promise((resolve) => awaitingWorker.push(resolve));
  const config = pythonVersion ? { files: { [OURS]: "mazetrace.zip" } } : siteUrl("pyscript.toml");
  const ready = core.PyWorker(siteUrl("py/worker.py"), { config, version });
  return { worker: await worker, ready };
}
