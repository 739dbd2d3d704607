// Keeps the sentence, the source and the stack in step with the picture.
import { byId } from "../dom.js";
import { ask } from "../python/client.js";
import { stage } from "../stage/stage.js";
import { light } from "./listing.js";
import { showMemory, wireMemory } from "./memory.js";
import { awaitsLine } from "./stepping.js";

const READABLE_MS = 120; // while playing, panels change no faster than this
let lastShown = 0;
let asking = false;

export function wireCommentary() {
  stage.addEventListener("show", () => {
    tell("");
    if (!stage.player) light("");
  });
  stage.addEventListener("step", () => {
    if (awaitsLine()) return;
    if (stage.playing && performance.now() - lastShown < READABLE_MS) return;
    lastShown = performance.now();
    // A screen reader could not keep up with Play.
    byId("sentence").ariaLive = stage.playing ? "off" : "polite";
    if (!byId("memory-card").hidden) showMemory(stage.player);
    if (stage.note) comment(stage.note.sentence, stage.note.marker);
    else fetchSentence();
  });
  stage.addEventListener("listing", () => awaitsLine() || showMemory(stage.player));
  wireMemory();
}

/**
 * @param {string} text
 * @param {string} marker of the line to light
 */
function comment(text, marker) {
  if (!stage.locked) tell(text);
  // In Predict, the loop has yet to choose the neighbour to call for.
  if (!byId("source-card").hidden) light(stage.locked && marker === "call" ? "next" : marker);
}

/** @param {string} text */
export function tell(text) {
  byId("sentence").textContent = text;
}

/** One request at a time, so that playing never waits for Python or piles work on it. */
async function fetchSentence() {
  const { player, step } = stage;
  if (!player?.run.slot || stage.note || awaitsLine()) return;
  if (step === player.length && player.run.ending) return comment(...player.run.ending);
  if (asking) return;
  asking = true;
  const reply = ask("shown.sentence", { slot: player.run.slot, step });
  const [text = "", marker = ""] = await reply.catch(() => []);
  asking = false;
  const current = player === stage.player && (step === stage.step || stage.playing);
  if (!current) fetchSentence();
  else if (!stage.note && !awaitsLine()) comment(text, marker);
}
