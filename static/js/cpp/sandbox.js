// Compiles and runs C and C++ in two workers. A program can call nothing of the browser's, so its
// worker is only thrown away when it will not stop.
/** @import { Runner } from "../types" */
/** @import { Built, Ending } from "./types" */
import { Observations } from "../observations.js";
import { downloadCompiler } from "./download.js";

const COMPILE_MS = 120_000;
/** Workers that are warm and free. @type {{compiling: Worker[], running: Worker[]}} */
const idle = { compiling: [], running: [] };
/** @type {{key: string, built: Built | Ending} | undefined} */
let latest;

const start = () => new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @implements {Runner} */
export class CppSandbox {
  /** @type {Built | Ending} */
  #built = { kind: "stopped" };
  /** @type {Worker | undefined} */
  #runner;
  #interrupt = () => {};
  stopped = false;

  /** @type {Runner["prepare"]} */
  async prepare(files, report) {
    const key = JSON.stringify(files);
    const stopped = new Promise((resolve) => {
      this.#interrupt = () => resolve(undefined);
    });
    if (latest?.key === key) {
      this.#built = latest.built;
      return;
    }
    const downloaded = downloadCompiler((...progress) => this.stopped || report(...progress));
    const compiler = await Promise.race([downloaded, stopped]);
    if (!compiler) return;
    report(idle.compiling.length ? "Compiling…" : "Starting the compiler, and compiling…");
    if (!idle.running.length) idle.running.push(start());
    this.#built = await this.#compile(compiler, files);
    if ("bytes" in this.#built || this.#built.kind === "compile")
      latest = { key, built: this.#built };
  }

  /**
   * @param {Blob} compiler
   * @param {Record<string, string>} files
   * @returns {Promise<Built | Ending>}
   */
  #compile(compiler, files) {
    const worker = idle.compiling.pop() ?? start();
    return new Promise((resolve) => {
      const finish = (/** @type {Built | Ending} */ result) => {
        clearTimeout(timer);
        this.#interrupt = () => {};
        if ("bytes" in result || result.kind === "compile") idle.compiling.push(worker);
        else worker.terminate();
        resolve(result);
      };
      const giveUp = (/** @type {string} */ message) => finish({ kind: "unbuilt", message });
      const timer = setTimeout(() => giveUp("it ran out of time."), COMPILE_MS);
      this.#interrupt = () => finish({ kind: "stopped" });
      worker.onmessage = ({ data }) => finish(data);
      worker.onerror = () => giveUp("its worker could not be started.");
      worker.postMessage({ compiler, files });
    });
  }

  /** @type {Runner["observe"]} */
  async observe(program, seconds) {
    if (this.stopped) return [JSON.stringify([{ kind: "stopped" }])];
    if (!("bytes" in this.#built)) return [JSON.stringify([this.#built])];
    const built = this.#runner ? undefined : this.#built;
    this.#runner ??= idle.running.pop() ?? start();
    const [worker, seen] = [this.#runner, new Observations(this.#runner, seconds)];
    this.#runner = undefined;
    this.#interrupt = () => seen.end("stopped");
    worker.onerror = () => seen.end("memory");
    worker.postMessage({ built, program: JSON.parse(program) });
    const batches = await seen.batches;
    if (seen.isWhole) this.#runner = worker;
    else worker.terminate();
    return batches;
  }

  close() {
    this.stopped = true;
    this.#interrupt();
    if (this.#runner) idle.running.push(this.#runner);
    this.#runner = undefined;
  }
}
