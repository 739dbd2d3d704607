// Runs in the worker, where PyScript takes it for pyodide.mjs. Pyodide reports neither progress
// nor a missing file, so this watches what it fetches.
const indexURL = new URL(import.meta.url).searchParams.get("from");
const pyodide = await import(`${indexURL}pyodide.mjs`);
const plainFetch = fetch;
const REPORT_EVERY = 500_000; // bytes
let [loaded, reported] = [0, 0];

export const { version } = pyodide;

/** @param {object} options */
export function loadPyodide(options) {
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url, init) => {
      const response = await plainFetch(url, init).catch(() => undefined);
      const failure = new Error(`${url} could not be loaded`);
      if (!response?.ok) {
        reject(failure);
        throw failure;
      }
      count(response.clone()).catch(() => reject(failure));
      return response;
    };
    pyodide.loadPyodide({ ...options, indexURL }).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = plainFetch;
  });
}

/** @param {Response} response */
async function count(response) {
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    loaded += part.value.length;
    if (loaded - reported < REPORT_EVERY) continue;
    reported = loaded;
    postMessage({ loaded });
  }
}
