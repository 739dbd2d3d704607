// The owner of a class's programs, their rows and the instructor's rulings. All survive a reload.
/** @import { Entry, Row, Ruling } from "./types" */
import { banner } from "../messages.js";
import { Superseded } from "../python/client.js";
import { endJob, Job } from "../python/jobs.js";
import { courseRubric, Driver } from "../runners/driver.js";
import { catalogue } from "../settings.js";
import { forgetAll, store, stored } from "./store.js";

const NOT_KEPT = "This browser will not keep the grades. Download them before you close this tab.";
const RECENT = 10; // students, from whom the time left is worked out

/** A short name for some data. It only has to tell one program, or one paper, from another. */
function digest(/** @type {unknown} */ data) {
  const text = JSON.stringify(data);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return `${text.length} ${hash}`;
}

/** A ruling is about one student's one program, wherever the files were. */
const nameOf = (/** @type {Entry} */ { student, platform_id, files }) =>
  `${platform_id || student} ${digest(Object.values(files))}`;

export class Class extends EventTarget {
  /** @type {Entry[]} */
  entries = [];
  /** @type {string[]} */
  skipped = [];
  paper = { seed: "", key_text: "" };
  /** By the entry's index, as the rubric gave them. @type {Row[]} */
  #graded = [];
  /** @type {Record<string, Ruling>} */
  #rulings = {};
  /** @type {Driver | undefined} */
  #driver;
  /** @type {number[]} */
  #times = [];

  get isRunning() {
    return Boolean(this.#driver);
  }

  /** With the instructor's rulings. */
  get rows() {
    return this.#graded.map((row, at) => ({ ...row, ...this.rulingOn(at) }));
  }

  get secondsLeft() {
    const recent = this.#times.slice(1).slice(-RECENT); // the first waits for the compiler
    const each = recent.reduce((sum, time) => sum + time, 0) / recent.length;
    return (each * (this.entries.length - this.#graded.length)) / 1000;
  }

  async restore() {
    Object.assign(this, await stored("class"));
    this.#rulings = (await stored("rulings")) ?? {};
    await this.#findRows();
  }

  /** @param {Partial<Pick<Class, "entries" | "skipped" | "paper">>} changes */
  async change(changes) {
    this.stop();
    const { entries, skipped, paper } = Object.assign(this, changes);
    this.#graded = [];
    await this.#keep("class", { entries, skipped, paper });
    await this.#findRows();
  }

  async forget() {
    this.#rulings = {};
    await this.change({ entries: [], skipped: [] });
    await forgetAll();
  }

  /** @param {number} index */
  rulingOn(index) {
    return this.#rulings[nameOf(this.entries[index])] ?? {};
  }

  /**
   * @param {number} index
   * @param {Ruling} ruling
   */
  async rule(index, ruling) {
    this.#rulings[nameOf(this.entries[index])] = ruling;
    this.#changed();
    await this.#keep("rulings", this.#rulings);
  }

  /** @param {(doing: string, fraction?: number) => void} report */
  async gradeAgain(report) {
    this.stop();
    for (const at of this.entries.keys()) await store(`row ${at}`, undefined);
    this.#graded = [];
    return this.gradeRest(report);
  }

  /** @param {(doing: string, fraction?: number) => void} report */
  async gradeRest(report) {
    if (this.#driver) return;
    const job = new Job("grading", []);
    const driver = new Driver(job.ask.bind(job), report);
    [this.#driver, this.#times] = [driver, []];
    this.#changed();
    try {
      const exam = { ...(await courseRubric()), ...this.paper };
      while (this.#graded.length < this.entries.length && !driver.stopped)
        await this.#gradeNext((entry) => driver.drive("grading.begin", { entry, ...exam }));
    } catch (error) {
      if (!(error instanceof Superseded)) throw error;
    } finally {
      if (this.#driver === driver) this.stop();
    }
  }

  stop() {
    this.#driver?.abandon();
    this.#driver = undefined;
    endJob("grading");
    this.#changed();
  }

  /** @param {(entry: Entry) => Promise<Row>} grade */
  async #gradeNext(grade) {
    const [at, began] = [this.#graded.length, performance.now()];
    const entry = this.entries[at];
    const row = await grade(entry).catch((error) => {
      if (error instanceof Superseded || error.name === "Interrupted") throw error;
      // Whatever went wrong, it costs only this row.
      return grade({ ...entry, files: {}, doubt: `It could not be graded: ${error.message}` });
    });
    this.#graded.push(row);
    this.#times.push(performance.now() - began);
    await this.#keep(`row ${at}`, { row, from: this.#origin(entry) });
    this.#changed();
  }

  /** @param {Entry} entry */
  #origin(entry) {
    return digest([entry, this.paper, catalogue.course.rubric]);
  }

  async #findRows() {
    const rows = [];
    for (const [at, entry] of this.entries.entries()) {
      const kept = await stored(`row ${at}`);
      if (kept?.from !== this.#origin(entry)) break;
      rows.push(kept.row);
    }
    this.#graded = rows;
    this.#changed();
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  async #keep(name, value) {
    if (!(await store(name, value))) banner(NOT_KEPT, "grading");
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
