// The names under which a class's rows and rulings are kept.
/** @import { Entry, Paper } from "./types" */
import { assignment, own, rubric as rubricInUse } from "../assignment/current.js";
import { digest } from "../sharing/keeping.js";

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
 * @param {Entry} entry
 */
export const rulingName = (whose, { files }) => `${whose} ${digest(Object.values(files))}`;

/** @type {(entry: Entry, paper: Paper) => string} */
export const rowName = (entry, paper) =>
  `row ${entry.student} ${digestOnce(entry)} ${digestOnce(paper)}`;

/** Returns the settings that affect a score. Newer ones are left out at their defaults, so that
 * rows which an earlier release stored keep their rubric's name. */
export function rubricToName() {
  const { require, ...amounts } = rubricInUse();
  const { other_mark, ...rest } = amounts;
  if (assignment() || require.length < 2) return [rubricInUse(), assignment(), own?.supplied];
  return other_mark ? amounts : rest;
}

export const rubricName = () => digest(rubricToName());
