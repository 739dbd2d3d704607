// The first screen.
/** @import { Place } from "../types" */
import { askAboutMaze } from "../maze/reading.js";
import { say } from "../messages.js";
import { settings } from "../settings.js";
import { showAtStep } from "../stage/steps.js";

export function solveNow() {
  const { algorithm, order, diagonal } = settings;
  return askAboutMaze("solving.solve", { algorithm, order, diagonal });
}

/** @param {Place} place */
export async function refresh({ predict }) {
  const run = await solveNow();
  if (predict) return (await import("./predict.js")).begin(run);
  showAtStep("solve", [run]);
  say(run.answer, { verdict: run.verdict });
}
