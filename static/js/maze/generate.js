// The Generate control.
import { field, isCalm } from "../dom.js";
import { say, sayBusy, toast } from "../messages.js";
import { askLatest } from "../python/client.js";
import { change } from "../settings.js";
import { stage } from "../stage/stage.js";

/** @param {boolean} watch whether to show the carving instead of the solution */
export async function generate(watch) {
  const [rows, cols, loops] = ["rows", "cols", "loops"].map((name) =>
    Math.trunc(field(`generate-${name}`).valueAsNumber || 0),
  );
  const options = { algorithm: field("generator").value, seed: field("generate-seed").value };
  if (rows * cols > 100_000) sayBusy("Generating…");
  const args = { rows, cols, loops, watch, ...options };
  const made = await askLatest("generating.generate", args).catch(async (error) => {
    if (error.message) await change({});
    throw error;
  });
  await change({ text: made.text, choices: {} });
  if (!watch) return toast(`Generated with seed ${made.seed}.`);
  stage.setPointer({});
  stage.show([made.run], 0);
  say(`Carving with seed ${made.seed}.`, { action: ["Solve it", () => change({})] });
  if (!isCalm()) stage.play();
}
