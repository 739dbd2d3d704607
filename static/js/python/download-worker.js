// Fetches Python's large files. On the page's own thread, taking them in would freeze a phone.
// It imports nothing, so that the download waits for one request only.

const COUNT_AFTER_MS = 500; // on a quick link, counting would only hold up the start
let loaded = 0;
let hasArrived = false;

/**
 * It is a copy that is counted, as a browser keeps compiled code only for the response itself.
 * @param {string} url
 */
async function counted(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} could not be loaded`);
  const copy = response.clone().body;
  const write = (/** @type {Uint8Array} */ chunk) => {
    loaded += chunk.length;
    postMessage({ loaded });
  };
  const count = () => (hasArrived ? copy?.cancel() : copy?.pipeTo(new WritableStream({ write })));
  setTimeout(() => count()?.catch(() => {}), COUNT_AFTER_MS); // the response itself fails too
  return response;
}

/** @param {string} url */
async function compiled(url) {
  const response = await counted(url);
  // Compiling needs this type, which not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(
    isTyped ? response : new Response(response.body, { headers }),
  );
}

/** @param {string} url of a zip, which is gzipped too if its name ends in .bin */
async function archive(url) {
  const response = await counted(url);
  if (!url.endsWith(".bin")) return response.arrayBuffer();
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

self.onmessage = async ({ data: urls }) => {
  try {
    const parts = [compiled(urls.module), archive(urls.library), urls.ours && archive(urls.ours)];
    const [module, library, ours] = await Promise.all(parts);
    hasArrived = true;
    postMessage({ files: { module, library, ours } });
  } catch (error) {
    postMessage({ failure: /** @type {Error} */ (error).message });
  }
};
