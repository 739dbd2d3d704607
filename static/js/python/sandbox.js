// A worker for one run of a student's code. It is thrown away afterwards, and a spare is kept.
/** @import { Runner } from "../types" */
import { Observations } from "../observations.js";
import { moreModules, restOfLibrary, startWorker, wheelsFor } from "./runtime.js";

/** @type {ReturnType<typeof prepare> | undefined} */
let spare;

async function prepare() {
  const [{ worker, ready }, more, library] = await Promise.all([
    startWorker(),
    moreModules(),
    restOfLibrary(),
  ]);
  await ready;
  if (more) await worker.sync.add_modules(more);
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

/** @implements {Runner} */
export class Sandbox {
  #worker = warmUp();
  #interrupt = () => {};
  stopped = false;

  constructor() {
    spare = undefined;
  }

  /** @type {Runner["prepare"]} */
  async prepare(files) {
    const code = Object.values(files).join("\n");
    const [worker, wheels] = await Promise.all([this.#worker, wheelsFor(code)]);
    const ended = new Promise((resolve) => {
      this.#interrupt = () => resolve(undefined);
    });
    for (const wheel of this.stopped ? [] : wheels)
      await Promise.race([worker.sync.install(wheel), ended]);
  }

  /** @type {Runner["observe"]} */
  async observe(program, seconds) {
    const worker = await this.#worker;
    const seen = new Observations(worker, seconds);
    this.#interrupt = () => seen.end("stopped");
    if (this.stopped) this.#interrupt();
    else worker.sync.observe(program).catch(() => seen.end("fatal"));
    return seen.batches;
  }

  close() {
    if (this.stopped) return;
    this.stopped = true;
    this.#interrupt();
    this.#worker.then((worker) => worker.terminate());
    warmUp();
  }
}
