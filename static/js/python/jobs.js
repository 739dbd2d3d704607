// The owner of work that outlasts a view. It has its own worker, so nothing on screen can stop it.
/** @import { Upload } from "../types" */
import { Python, Superseded } from "./client.js";

export const helper = new Python();

/** @type {Map<string, Job>} */
const jobs = new Map();

/** Whether a reload would throw away results. */
export const holdsWork = () => jobs.size > 0;

/** @param {string} kind */
export const endJob = (kind) => jobs.delete(kind);

export class Job {
  /**
   * Only a newer job of the same kind ends this one.
   * @param {string} kind
   * @param {unknown[]} inputs what its results depend on
   */
  constructor(kind, inputs) {
    this.kind = kind;
    this.inputs = inputs;
    jobs.set(kind, this);
  }

  get isCurrent() {
    return jobs.get(this.kind) === this;
  }

  /** @param {unknown[]} inputs */
  isFor(inputs) {
    return this.isCurrent && inputs.every((each, at) => each === this.inputs[at]);
  }

  /**
   * @param {string} name
   * @param {object} [args]
   * @param {Upload[]} [uploads]
   */
  ask(name, args, uploads) {
    return helper.ask(name, args, uploads).finally(() => {
      if (!this.isCurrent) throw new Superseded();
    });
  }
}
