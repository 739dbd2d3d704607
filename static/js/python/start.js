// Starts Python, and has it read course.toml.
import { readText } from "../dom.js";
import { sayBusy } from "../messages.js";
import { adoptWaitingVersion } from "../offline.js";
import { ask, connected, progress } from "./client.js";
import { RUNTIME_SIZE, siteUrl } from "./runtime.js";

async function courseText() {
  const response = await fetch(siteUrl("course.toml"), { cache: "no-cache" });
  return response.ok ? readText(await response.blob()) : "";
}

/** @returns {Promise<import("../types").Catalogue>} */
async function start() {
  await adoptWaitingVersion();
  progress.loaded = (bytes) =>
    sayBusy("Loading Python…", Math.min(0.9, (0.9 * bytes) / RUNTIME_SIZE));
  const [text] = await Promise.all([courseText(), connected()]);
  progress.loaded = () => {};
  return ask("solving.start", { course_text: text });
}

export const pythonStarted = start();
pythonStarted.catch(() => {}); // main.js reports it
