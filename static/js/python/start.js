// Starts Python, and has it read course.toml. A built site has that answer recorded.
import { byId, pause, readText } from "../dom.js";
import { sayBusy, toast } from "../messages.js";
import { ask, connected, starting } from "./client.js";
import { adoptWaitingVersion } from "./offline.js";
import { recording } from "./recorded.js";
import { download, keepSnapshot, pythonVersion, siteUrl } from "./runtime.js";

const QUICK_LINK_MS = 100; // for the page itself to arrive
const LONGEST_WAIT_MS = 10_000;
const QUIET_MS = 3000;
let failed = false;
const shown = Promise.withResolvers();

export const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** Then the recorded first screen comes first. From the offline copy, nothing is slow. */
const isSlowLink =
  Boolean(pythonVersion) &&
  !visit?.workerStart &&
  visit?.responseEnd - visit?.requestStart > QUICK_LINK_MS;

/** On a slow link, Python's megabytes wait for this. */
export const firstScreenIsShown = () => shown.resolve(true);

async function courseText() {
  const response = await fetch(siteUrl("course.toml"), { cache: "no-cache" });
  return response.ok ? readText(await response.blob()) : "";
}

/** @param {number} fraction */
function showProgress(fraction) {
  if (!starting.waiting || failed) return;
  // An answer that is on screen stays there.
  if (byId("progress").hidden) toast(`Loading Python… ${Math.round(90 * fraction)}%`);
  else sayBusy("Loading Python…", 0.9 * fraction);
}

async function startPython() {
  await upToDate;
  if (isSlowLink) await Promise.race([shown.promise, pause(LONGEST_WAIT_MS)]);
  await Promise.all([download(showProgress), connected()]);
  pause(QUIET_MS)
    .then(keepSnapshot)
    .catch(() => {}); // where storage is denied, there is none
}

const upToDate = adoptWaitingVersion().catch(() => {}); // where storage is denied, even asking fails
upToDate.then(() => recording("opening"));
export const pythonStarted = startPython();
pythonStarted.catch(() => {
  failed = true; // main.js says why, and progress must not talk over it
});

/** @type {Promise<import("../types").Catalogue>} */
export const catalogued = upToDate
  .then(courseText)
  .then((course_text) => ask("starting.catalogue", { course_text }));
catalogued.catch(() => {});
