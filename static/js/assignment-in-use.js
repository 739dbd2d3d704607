// The owner of the assignment in use: the site's, or one that the user has set up in this browser.
/** @import { OwnAssignment } from "./assignment/types" */

import { keep, kept } from "./keeping.js";
import { catalogue } from "./settings.js";

/** @type {OwnAssignment | undefined} */
export let own = kept("local", "assignment");
export const changes = new EventTarget();

/** Nothing for the handout's. */
export const assignment = () => own?.table ?? catalogue.course?.assignment ?? undefined;

/** The mazes that the site adds and removes belong to its own assignment. */
export const rubric = () =>
  own
    ? { ...catalogue.course.rubric, add_mazes: [], remove_mazes: [], ...own.rubric }
    : catalogue.course.rubric;

export const answerName = () =>
  (assignment()?.answer_file ?? "solvedMaze.txt").replace(/.*[\\/]/, "") || "answer.txt";

/**
 * Returns whether it will outlast a reload.
 * @param {OwnAssignment | undefined} next
 */
export function useOwn(next) {
  own = next;
  const isKept = keep("local", "assignment", next ?? null);
  changes.dispatchEvent(new Event("change"));
  return isKept;
}
