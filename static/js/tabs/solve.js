// The first screen.
/** @import { Place } from "../types" */
import { askAboutMaze } from "../maze/reading.js";
import { say } from "../messages.js";
import { settings } from "../settings.js";
import { stage } from "../stage/stage.js";

/** @param {Place} place */
export async function refresh({ step, predict }) {
  const { algorithm, order, diagonal } = settings;
  const run = await askAboutMaze("solving.solve", { algorithm, order, diagonal });
  if (predict) return (await import("./predict.js")).begin(run);
  stage.show([run], step);
  say(run.answer, { verdict: run.verdict });
}
