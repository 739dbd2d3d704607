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
  const options = { rows, cols, loops, algorithm: field("generator").value };
  if (rows * cols > 100_000) sayBusy("Generating…");
  const args = { ...options, seed: field("generate-seed").value, watch: false };
  const { text, seed } = await askLatest("generating.generate", args).catch(async (error) => {
    if (error.message) await change({});
    throw error;
  });
  const carving = watch ? { carve: JSON.stringify({ ...options, seed }), step: 0 } : {};
  await change({ text, choices: {}, ...carving });
  if (!watch) toast(`Generated with seed ${seed}.`);
  else if (stage.player?.run.carve && !isCalm()) stage.play();
}

/**
 * @param {string} carve the generator's options, as a link keeps them
 * @param {number} [step]
 */
export async function showCarving(carve, step) {
  const { rows, cols, loops, algorithm, seed } = JSON.parse(carve);
  const size = {
    rows: Math.trunc(rows) || 0,
    cols: Math.trunc(cols) || 0,
    loops: Math.trunc(loops) || 0,
  };
  const args = { ...size, algorithm: String(algorithm), seed: String(seed), watch: true };
  const { run } = await askLatest("generating.generate", args);
  stage.setPointer({});
  stage.show([{ ...run, carve }], step);
  say(`Carving with seed ${seed}.`, { action: ["Solve it", () => change({})] });
}
