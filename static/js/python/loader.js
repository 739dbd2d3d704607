// Runs in the worker, where PyScript takes it for pyodide.mjs. It gives Pyodide the two large
// files from the page, which downloads and compiles them once for all its workers.
const { port1, port2 } = new MessageChannel();
/** @returns {Promise<any>} */
const nextMessage = () =>
  new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
postMessage({ wantsRuntime: port2 }, { transfer: [port2] });
/** @type {string} */
const indexURL = await nextMessage();
/** @type {Promise<{module: WebAssembly.Module, library: ArrayBuffer}>} */
const runtime = nextMessage();
const [pyodide] = await Promise.all([
  import(`${indexURL}pyodide.mjs`),
  import(`${indexURL}pyodide.asm.mjs`),
]);

// PyScript opens a database for packages, of which we have none, and stops if storage is denied.
/** @param {unknown} result */
function succeeding(result) {
  const request = { onsuccess: (/** @type {object} */ _event) => {} };
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}
const emptyStore = { getAllKeys: () => succeeding([]), clear: () => succeeding(undefined) };
const database = { transaction: () => ({ objectStore: () => emptyStore }), close() {} };
const value = { open: () => succeeding(database) };
Object.defineProperty(globalThis, "indexedDB", { configurable: true, value });

export const { version } = pyodide;

/** @param {object} options */
export async function loadPyodide(options) {
  const plainFetch = fetch;
  globalThis.fetch = async (url, init) => {
    if (String(url).endsWith(".wasm")) return new Response();
    if (String(url).endsWith("stdlib.zip")) return new Response((await runtime).library);
    return plainFetch(url, init);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const { module } = await runtime;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const interpreter = await pyodide.loadPyodide({ ...options, indexURL });
  globalThis.fetch = plainFetch;
  return interpreter;
}
