// A worker for one run of a student's code. It is thrown away afterwards, and a spare is kept.
import { restOfLibrary, startWorker, wheelsFor } from "./runtime.js";

/** @type {ReturnType<typeof prepare> | undefined} */
let spare;

async function prepare() {
  const [{ worker, ready }, library] = await Promise.all([startWorker(), restOfLibrary()]);
  await ready;
  await worker.sync.lock_down(library);
  // These are the page's own functions that PyScript lets a worker call, the DOM's among them.
  for (const name of Reflect.ownKeys(worker.sync)) delete worker.sync[name];
  return worker;
}

export function warmUp() {
  spare ??= prepare();
  spare.catch(() => {
    spare = undefined;
  });
  return spare;
}

export class Sandbox {
  #worker = warmUp();
  /** @type {(kind: string) => void} */
  #end = () => {};
  stopped = false;

  constructor() {
    spare = undefined;
  }

  /** @param {string} code whose packages to load */
  async provideFor(code) {
    const [worker, wheels] = await Promise.all([this.#worker, wheelsFor(code)]);
    const ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    for (const wheel of this.stopped ? [] : wheels)
      await Promise.race([worker.sync.install(wheel), ended]);
  }

  /**
   * The stream of observations, as lists in JSON. It always has an ending.
   * @param {string} program in JSON
   * @param {number} seconds
   * @returns {Promise<string[]>}
   */
  async observe(program, seconds) {
    const worker = await this.#worker;
    return new Promise((resolve) => {
      /** @type {string[]} */
      const batches = [];
      const finish = () => {
        clearTimeout(timer);
        worker.removeEventListener("message", receive);
        resolve([...batches]);
      };
      const receive = (/** @type {MessageEvent} */ { data }) => {
        if (typeof data !== "string" || !data.startsWith("[")) return;
        batches.push(data);
        if (data.endsWith("}]")) finish();
      };
      const end = (/** @type {string} */ kind) => {
        batches.push(JSON.stringify([{ kind }]));
        finish();
      };
      const timer = setTimeout(() => end("timeout"), seconds * 1000);
      this.#end = end;
      if (this.stopped) return end("stopped");
      worker.addEventListener("message", receive);
      worker.sync.observe(program).catch(() => end("fatal"));
    });
  }

  close() {
    if (this.stopped) return;
    this.stopped = true;
    this.#end("stopped");
    this.#worker.then((worker) => worker.terminate());
  }
}
