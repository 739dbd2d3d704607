// The names under which a class's rows and rulings are kept.
/** @import { StudentProgram, MazeSource } from "./types" */
import { assignment, own, rubric as rubricInUse } from "../assignment-in-use.js";
import { digest } from "../keeping.js";

/** @type {WeakMap<object, string>} */
const digests = new WeakMap();

/**
 * @param {object} data which never changes
 */
function digestOnce(data) {
  if (!digests.has(data)) digests.set(data, digest(data));
  return digests.get(data);
}

/**
 * A ruling is about one student's one program, wherever the files were.
 * @param {string} whose the student's ID on the platform, or else their label
 * @param {StudentProgram} entry
 */
export const rulingName = (whose, { files }) => `${whose} ${digest(Object.values(files))}`;

/** @type {(entry: StudentProgram, mazeSource: MazeSource) => string} */
export const rowName = (entry, mazeSource) =>
  `row ${entry.student} ${digestOnce(entry)} ${digestOnce(mazeSource)}`;

const KEYS_OF_FORMAT_1 =
  `passing no_struct_or_recursion wrong_file_name stated_length always_shortest
  no_name_header no_screen_output seconds loops remove_mazes add_mazes other_mark require`.split(
    /\s+/,
  );

/**
 * Returns the settings that affect a score. Newer ones are left out at their defaults, so that
 * rows which an earlier release stored keep their rubric's name.
 */
export function rubricToName() {
  const settings = Object.entries(rubricInUse());
  const rubric = Object.fromEntries(
    settings.filter(([key, value]) => value || KEYS_OF_FORMAT_1.includes(key)),
  );
  const { require, ...amounts } = rubric;
  if (assignment() || rubricInUse().require.length < 2)
    return [rubric, assignment(), own?.supplied];
  const { other_mark, ...rest } = amounts;
  return other_mark ? amounts : rest;
}

export const rubricName = () => digest(rubricToName());
