// Which of the student's programs this tab is on, and when a change to it begins a new version.
/** @import { Files, Version } from "./versions.js" */
import { digest, keep, kept, randomName } from "../keeping.js";
import { languageOf } from "../languages.js";
import { allVersions, keepVersion } from "./versions.js";

const LONGEST_VERSION_MS = 30 * 60_000;

const digestOf = (/** @type {Files} */ { main, code, others }) => digest([main, code, others]);

/** @param {string} language */
export const newestIn = (language) =>
  allVersions().find(({ files }) => languageOf(files.main) === language);

/** Returns the version that this tab was on before a reload, or else the newest of all. */
export function lastOpened() {
  /** @type {{program?: string, language?: string}} */
  const { program, language } = kept("session", "program") ?? {};
  const own = allVersions().find((version) => version.program === program);
  return { version: own ?? (language ? newestIn(language) : allVersions()[0]), language };
}

export class Draft {
  /** The version that this tab's typing goes into. @type {(Version & {began: number}) | undefined} */
  #typing;
  #lastTime = 0;

  /**
   * @param {Files} files
   * @param {string} [program] nothing for a new one, which is listed once it has been changed
   */
  constructor(files, program) {
    this.files = files;
    this.program = program;
    this.#remember();
  }

  /** @param {Version} version */
  static of(version) {
    const draft = new Draft(version.files, version.program);
    draft.#lastTime = version.time;
    return draft;
  }

  /** Says whether a file of the student's holds the program as it is now. */
  get isSavedAsFile() {
    return kept("local", `saved ${this.program}`) === digestOf(this.files);
  }

  noteSavedAsFile() {
    if (this.program) keep("local", `saved ${this.program}`, digestOf(this.files));
  }

  /**
   * Keeps the files as a version of their own, which nothing will change.
   * @param {Files} files
   * @param {string} how
   */
  replace(files, how) {
    this.#typing = undefined;
    this.#keep({ key: randomName(), how }, files);
  }

  /**
   * Keeps an edit, in the version that this tab is typing or else in a new one.
   * @param {Files} files
   * @param {boolean} losesMuch says that it takes out a lot, and so must begin a new version
   */
  type(files, losesMuch) {
    let typing = this.#typing;
    if (losesMuch || (typing && Date.now() - typing.began > LONGEST_VERSION_MS)) typing = undefined;
    const version = this.#keep(typing ?? { key: randomName(), how: "Typed" }, files);
    this.#typing = { ...version, began: typing?.began ?? Date.now() };
  }

  /**
   * @param {{key: string, how: string}} version
   * @param {Files} files
   */
  #keep({ key, how }, files) {
    this.files = files;
    this.program ??= randomName();
    // The order of versions must hold even if the computer's clock is put back.
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const version = { key, program: this.program, time: this.#lastTime, how, files };
    keepVersion(version);
    this.#remember();
    return version;
  }

  #remember() {
    keep("session", "program", { program: this.program, language: languageOf(this.files.main) });
  }
}
