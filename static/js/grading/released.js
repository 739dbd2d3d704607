// Opens a class that was stored in format 1, which was a list of programs.
/** @import { StudentProgram, MazeSource, StoredClass, Student } from "./types" */
/** @import { Store } from "./store.js" */
import { digest } from "../keeping.js";
import { rowName, rubricName, rubricToName, rulingName } from "./names.js";

/** @typedef {{entries: StudentProgram[], skipped: string[], paper: MazeSource}} FirstFormat */

/**
 * @param {FirstFormat} kept
 * @returns {StoredClass}
 */
function upgraded({ entries, skipped, paper }) {
  /** @type {Student[]} */
  const students = entries.map((program, at) => ({
    id: `released ${at}`,
    label: program.student,
    name: program.name ?? "",
    platform_id: program.platform_id ?? "",
    program,
    rulings: [rulingName(program.platform_id || program.student, program)],
  }));
  return { format: 2, students, skipped: { program: skipped, answer: [] }, mazeSource: paper };
}

/** @param {Store} store which has been read */
export async function upgrade(store) {
  /** @type {FirstFormat | undefined} */
  const kept = store.get("class");
  if (!kept?.entries) return;
  // A row may be kept under its place in the class, with a digest of all that it came from.
  for (const [at, entry] of kept.entries.entries()) {
    const { row, from } = store.get(`row ${at}`) ?? {};
    if (from !== digest([entry, kept.paper, rubricToName()])) continue;
    const graded = { row, rubric: rubricName() };
    await store.update(rowName(entry, kept.paper), (newer) => newer ?? graded);
  }
  await store.update("class", (now) => (now?.entries ? upgraded(now) : now));
}
