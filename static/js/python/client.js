// Asks a Python worker. For what is on screen, a late reply is dropped, and a long solve gives way.
/** @import { Board, Choices, Upload } from "../types" */
import { pause } from "../dom.js";
import { startWorker } from "./runtime.js";

const PATIENCE_MS = 800; // about what a new worker costs

/** Bad input, as Python explains it. */
export class Problem extends Error {
  line = 0;
  column = 0;
  /** @type {{label: string, choices: Choices}[]} */
  options = [];
  /** @type {Board | null} */
  preview = null;
}

/** The request is no longer wanted. Nobody needs to be told. */
export class Superseded extends Error {}

/** Whoever is waiting sets this. */
export const progress = { searched: (/** @type {number} */ _steps) => {} };

async function connect() {
  const { worker, ready } = await startWorker();
  worker.addEventListener("message", ({ data }) => {
    if (typeof data === "number") progress.searched(data);
  });
  await ready;
  return worker;
}

/** One worker, started when it is first needed. */
export class Python {
  /** @type {ReturnType<typeof connect> | undefined} */
  #connection;
  /** @type {Set<(error: Error) => void>} */
  #pending = new Set();

  connected() {
    this.#connection ??= connect().catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }

  /** @param {Error} reason */
  restart(reason) {
    this.#connection?.then((worker) => worker.terminate());
    this.#connection = undefined;
    for (const reject of this.#pending) reject(reason);
  }

  /**
   * @param {string} name of a module and function in py/mazetrace/page
   * @param {object} [args]
   * @param {Upload[]} [uploads]
   * @returns {Promise<any>}
   */
  async ask(name, args = {}, uploads = undefined) {
    const worker = await this.connected();
    const [json, ...buffers] = await new Promise((resolve, reject) => {
      this.#pending.add(reject);
      worker.sync
        .call(name, JSON.stringify(args), uploads)
        .then(resolve, (/** @type {unknown} */ error) => {
          // After a crash, such as running out of memory, the interpreter cannot be trusted.
          const cause = String(error).trim().split("\n").at(-1);
          this.restart(new Error(`Python stopped unexpectedly (${cause}). Try again.`));
        })
        .finally(() => this.#pending.delete(reject));
    });
    const { value, problem } = JSON.parse(json, (_, each) =>
      typeof each?.buffer === "number" ? buffers[each.buffer] : each,
    );
    if (problem) throw Object.assign(new Problem(), problem);
    return value;
  }
}

const viewer = new Python();
/** @type {{since: number, done: Promise<unknown>} | undefined} */
let running;
let newest = 0;

export const connected = () => viewer.connected();

/** @type {Python["ask"]} */
export const ask = (name, args, uploads) => viewer.ask(name, args, uploads);

/** Whatever askLatest is waiting for will be dropped. */
export const supersede = () => ++newest;

/** Returns a check that throws if anything newer has been asked for since. */
export function watchForNewer() {
  const ticket = newest;
  return () => {
    if (ticket !== newest) throw new Superseded();
  };
}

/** @type {typeof ask} */
export async function askLatest(name, args, uploads) {
  supersede();
  const stillWanted = watchForNewer();
  if (running) {
    const patience = Math.max(0, running.since + PATIENCE_MS - performance.now());
    await Promise.race([running.done, pause(patience)]);
  }
  stillWanted();
  if (running) viewer.restart(new Superseded());
  await connected();
  stillWanted();
  const reply = ask(name, args, uploads);
  const finish = () => {
    if (running === mine) running = undefined;
  };
  const mine = { since: performance.now(), done: reply.then(finish, finish) };
  running = mine;
  await mine.done;
  stillWanted();
  return reply;
}
