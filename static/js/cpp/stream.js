// Sends observations out while the program runs, as it may have to be stopped from outside.
/** @import { Ending } from "./types" */

const MOST_OBSERVATIONS = 200_000;
const MOST_PRINTED = 200_000;
const LARGEST_BATCH = 256;
const LAST_LOOKS = 1000; // steps before the limit, in which to see whether a loop changes anything

export class Stream {
  /** @type {unknown[]} */
  #batch = [];
  #printed = 0;
  count = 0;
  onFull = () => {};
  /** Ends the program, and does not return. @type {(ending: Ending) => void} */
  stop = () => {};

  /** @param {(batch: string) => void} send */
  constructor(send) {
    this.send = send;
  }

  get isFull() {
    return this.count >= MOST_OBSERVATIONS;
  }

  get isNearlyFull() {
    return this.count > MOST_OBSERVATIONS - LAST_LOOKS;
  }

  get isFlooded() {
    return this.#printed >= MOST_PRINTED;
  }

  /** @param {unknown} observation */
  emit(observation) {
    if (this.isFull) return;
    this.count++;
    this.#batch.push(observation);
    if (this.isFull || this.#batch.length > Math.min(this.count / 64, LARGEST_BATCH)) this.#flush();
    if (this.isFull) this.onFull();
  }

  /** @param {string} text */
  print(text) {
    if (!this.isFlooded) this.emit(["print", text.slice(0, MOST_PRINTED - this.#printed)]);
    this.#printed += text.length;
  }

  /** @param {Ending} ending */
  end(ending) {
    this.#batch.push({ ...ending, full: this.isFull, flooded: this.isFlooded });
    this.#flush();
  }

  #flush() {
    this.send(JSON.stringify(this.#batch));
    this.#batch = [];
  }
}
