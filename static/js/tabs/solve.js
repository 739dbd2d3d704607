// The first screen.
/** @import { Place, Run } from "../types" */

import { byId } from "../dom.js";
import { askAboutMaze } from "../maze/reading.js";
import { toast } from "../messages.js";
import { ifStillWanted } from "../python/client.js";
import { settings } from "../settings.js";
import { announce } from "../stage/answer.js";
import { showAtStep } from "../stage/steps.js";

const OVERESTIMATES = "This estimate can be too high, so the path is not guaranteed shortest.";
const NO_SCORES = "Only a search with a priority queue has g, h and f.";

export function howToSolve() {
  const { algorithm, order, diagonal, heuristic, weight, overlay } = settings;
  return { algorithm, order, diagonal, heuristic, weight, overlay };
}

/** @param {Run} [solved] */
export async function solveNow(solved) {
  const run = await askAboutMaze("solving.solve", howToSolve(), solved);
  if (run.mayOverestimate) byId("promise").textContent = OVERESTIMATES;
  if ("ghf".includes(settings.overlay || "none") && !run.scores.length) toast(NO_SCORES);
  if (run.board.reading.notices.length) run.answer += ", if the maze was read rightly";
  return run;
}

/** @param {Place} place */
export async function refresh({ carve, step }) {
  const run = await solveNow();
  if (carve) return (await ifStillWanted(import("../maze/generate.js"))).showCarving(carve, step);
  if (settings.predict) return (await ifStillWanted(import("./predict.js"))).begin(run);
  showAtStep("solve", [run]);
  announce(run);
}
