// Grades programs one at a time: Python says which runs to make, and this makes them.
/** @import { Python } from "../python/client.js" */
/** @import { Runner } from "../types" */
/** @import { Entry, Row } from "./types" */
import { siteText } from "../python/runtime.js";
import { runnerFor } from "../runners.js";
import { catalogue } from "../settings.js";

// After these a Python worker is still busy, or dead.
const SPENT = /"kind": ?"(timeout|fatal|memory|recursion)"/;

export class Grader {
  /** @type {Runner | undefined} */
  #runner;
  stopped = false;

  /**
   * @param {string} job a name of its own
   * @param {Python["ask"]} ask
   * @param {(doing: string, fraction?: number) => void} report of getting a program ready
   */
  constructor(job, ask, report) {
    this.job = job;
    this.ask = ask;
    this.report = report;
  }

  /** @param {{seed: string | null, key_text: string}} paper with no seed, the public mazes */
  async setPaper(paper) {
    const { rubric } = catalogue.course;
    const load = async (/** @type {string} */ file) => [file, await siteText(file)];
    const added = Object.fromEntries(await Promise.all(rubric.add_mazes.map(load)));
    await this.ask("grading.set_paper", { job: this.job, rubric, added, ...paper });
  }

  /**
   * Gives nothing if it was stopped.
   * @param {Entry} entry
   * @returns {Promise<Row | undefined>}
   */
  async grade(entry) {
    const { job } = this;
    try {
      let reply = await this.ask("grading.begin", { job, entry });
      while (reply.program && !this.stopped) {
        const batches = await this.#observe(entry.files, reply.program);
        if (!this.stopped) reply = await this.ask("grading.go_on", { job, batches });
      }
      return reply.row;
    } finally {
      this.#closeRunner(); // no student's code meets what another's left behind
    }
  }

  stop() {
    this.stopped = true;
    this.#runner?.close();
  }

  /**
   * @param {Record<string, string>} files
   * @param {string} program
   */
  async #observe(files, program) {
    if (!this.#runner) {
      this.#runner = await runnerFor(files);
      if (this.stopped) return [];
      await this.#runner.prepare(files, this.report);
    }
    const batches = await this.#runner.observe(program, catalogue.course.rubric.seconds);
    if (SPENT.test(batches.at(-1) ?? "")) this.#closeRunner();
    return batches;
  }

  #closeRunner() {
    this.#runner?.close();
    this.#runner = undefined;
  }
}
