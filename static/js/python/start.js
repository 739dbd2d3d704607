// Starts Python, and has it read course.toml.
import { readText } from "../dom.js";
import { sayBusy } from "../messages.js";
import { adoptWaitingVersion } from "../offline.js";
import { ask, connected } from "./client.js";
import { download, siteUrl } from "./runtime.js";

let failed = false;

async function courseText() {
  const response = await fetch(siteUrl("course.toml"), { cache: "no-cache" });
  return response.ok ? readText(await response.blob()) : "";
}

/** @returns {Promise<import("../types").Catalogue>} */
async function start() {
  await adoptWaitingVersion().catch(() => {}); // where storage is denied, even asking fails
  const downloaded = download((fraction) => failed || sayBusy("Loading Python…", 0.9 * fraction));
  const [text] = await Promise.all([courseText(), downloaded, connected()]);
  return ask("solving.start", { course_text: text });
}

export const pythonStarted = start();
pythonStarted.catch(() => {
  failed = true; // main.js says why, and progress must not talk over it
});
