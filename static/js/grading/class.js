// The owner of the class: its students, what each has handed in, and the instructor's rulings.
// Every browser tab shares it. Nothing here is known by its position.
/** @import { Graded, Marking, MazeSource, StoredClass, Row, Ruling, Student } from "./types" */

import { askToKeep, randomName } from "../keeping.js";
import { banner } from "../messages.js";
import { rowName } from "./names.js";
import { upgrade } from "./released.js";
import { Store } from "./store.js";

const NOT_KEPT =
  "This browser will not keep the class. Download its marks before you close the tab.";
const UNCONFIRMED = "The score has yet to be confirmed.";

class Class extends EventTarget {
  #store = new Store();
  /** The passphrase that the class gets, if it has none when it is first stored. */
  #spareSeed = randomName();

  async open() {
    this.#store.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    this.#store.addEventListener("full", () => banner(NOT_KEPT, "grading"));
    this.#store.addEventListener("clear", () => {
      this.#spareSeed = randomName();
      this.dispatchEvent(new Event("forget"));
    });
    await this.#store.read();
    await upgrade(this.#store);
  }

  /** @returns {StoredClass} */
  #orEmpty(/** @type {StoredClass | undefined} */ kept) {
    if (kept?.students) return kept;
    const mazeSource = { seed: this.#spareSeed, key_text: "" };
    return { format: 2, students: [], skipped: { program: [], answer: [] }, mazeSource };
  }

  get stored() {
    return this.#orEmpty(this.#store.get("class"));
  }

  get isSaved() {
    return this.#store.isSaved;
  }

  get isStored() {
    return Boolean(this.#store.get("class"));
  }

  /** @param {"program" | "answer"} kind */
  whoHandedIn(kind) {
    return this.stored.students.filter((student) => student[kind]);
  }

  /** @param {string | undefined} id */
  student(id) {
    return this.stored.students.find((student) => student.id === id);
  }

  /** @param {(stored: StoredClass) => Partial<StoredClass>} changes to the class as it is stored */
  change(changes) {
    askToKeep();
    return this.#store.update("class", (kept) => {
      const stored = this.#orEmpty(kept);
      return { ...stored, ...changes(stored) };
    });
  }

  /** @param {Partial<MazeSource>} changes */
  changeMazeSource(changes) {
    return this.change(({ mazeSource }) => ({ mazeSource: { ...mazeSource, ...changes } }));
  }

  /** The maze that answers are marked on, if there is no class set. @returns {Marking | undefined} */
  get marking() {
    return this.#store.get("maze");
  }

  /** @param {Marking} maze */
  markOn(maze) {
    return this.#store.update("maze", () => maze);
  }

  forget() {
    return this.#store.clear();
  }

  /** Returns the name under which the student's present program has its row. */
  rowNameOf(/** @type {Student} */ { program }) {
    return program ? rowName(program, this.stored.mazeSource) : "";
  }

  /** @returns {Graded | undefined} as the rubric gave it */
  graded(/** @type {Student} */ student) {
    return this.#store.get(this.rowNameOf(student));
  }

  /**
   * @param {string} name
   * @param {Graded | undefined} graded
   */
  keepRow(name, graded) {
    return this.#store.update(name, () => graded);
  }

  /** The programs that have been graded, with the instructor's rulings. */
  get rows() {
    return this.whoHandedIn("program").flatMap((student) => this.rowOf(student) ?? []);
  }

  /** @returns {Row | undefined} */
  rowOf(/** @type {Student} */ student) {
    const graded = this.graded(student);
    if (!graded) return undefined;
    const { doubted, ...ruling } = this.rulingOn(student);
    // A match to the gradebook that was made for an earlier program still holds.
    const students = this.#rulingsOn(student).findLast((each) => each.students)?.students ?? [];
    const row = { ...graded.row, ...ruling, students, id: student.id, isRuled: "score" in ruling };
    return doubted === undefined ? row : { ...row, score: null, set_apart: UNCONFIRMED };
  }

  /** @returns {Ruling[]} one for each of their programs in turn */
  #rulingsOn(/** @type {Student} */ { rulings = [] }) {
    return rulings.map((name) => this.#store.get("rulings")?.[name] ?? {});
  }

  /** Returns the ruling on the student's present program. */
  rulingOn(/** @type {Student} */ student) {
    return this.#rulingsOn(student).at(-1) ?? {};
  }

  /** Returns the scores and comments that were given to programs which have been replaced. */
  earlierRulingsOn(/** @type {Student} */ student) {
    const earlier = this.#rulingsOn(student).slice(0, -1);
    return earlier.filter((each) => each.comment || (each.score ?? each.doubted) !== undefined);
  }

  /**
   * @param {Student} student
   * @param {Ruling} changes of which any that is undefined is taken back
   */
  rule({ rulings = [] }, changes) {
    const name = rulings.at(-1) ?? "";
    return this.#store.update("rulings", (kept = {}) => {
      const parts = Object.entries({ ...kept[name], ...changes });
      const ruling = Object.fromEntries(parts.filter(([, value]) => value !== undefined));
      return { ...kept, [name]: ruling };
    });
  }

  /** For each student's id, who the instructor says they are in the class set. @returns {Record<string, string>} */
  get told() {
    return this.#store.get("told") ?? {};
  }

  /**
   * @param {string} id
   * @param {string} name in the class set, or "" to take it back
   */
  tell(id, name) {
    return this.#store.update("told", (kept) => ({ ...kept, [id]: name }));
  }
}

export const theClass = new Class();
await theClass.open();
// A write that has not finished is lost with the page, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if (!theClass.isSaved) event.preventDefault();
});
