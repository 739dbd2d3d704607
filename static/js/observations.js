// Gathers what a worker reports of a student's program, whatever its language.

export class Observations {
  /** @type {string[]} */
  #batches = [];
  #finish = () => {};
  /** Whether the program ended by itself, so that its worker is free. */
  isWhole = false;

  /**
   * @param {Worker} worker
   * @param {number} seconds
   */
  constructor(worker, seconds) {
    const receive = (/** @type {MessageEvent} */ { data }) => {
      if (typeof data !== "string" || !data.startsWith("[")) return;
      this.#batches.push(data);
      this.isWhole = data.endsWith("}]");
      if (this.isWhole) this.#finish();
    };
    const timer = setTimeout(() => this.end("timeout"), seconds * 1000);
    worker.addEventListener("message", receive);
    /** Lists in JSON. The last always has an ending. @type {Promise<string[]>} */
    this.batches = new Promise((resolve) => {
      this.#finish = () => {
        clearTimeout(timer);
        worker.removeEventListener("message", receive);
        resolve([...this.#batches]);
      };
    });
  }

  /** @param {string} kind of ending, if it has none yet */
  end(kind) {
    this.#batches.push(JSON.stringify([{ kind }]));
    this.#finish();
  }
}
