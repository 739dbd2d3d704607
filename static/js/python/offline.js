// Keeps a built site for use with no network, and moves to a new version when there is one.
import { pause } from "../dom.js";
import { banner, toast } from "../messages.js";
import { holdsWork } from "./jobs.js";

const QUIET_MS = 700; // longer than any pause in the page's own loading
const TAKEOVER_MS = 5000;

/** Resolves once the page has stopped fetching. */
function quiet() {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, QUIET_MS);
    new PerformanceObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(resolve, QUIET_MS);
    }).observe({ type: "resource" });
  });
}

/** A version that has been waiting takes over at the next load, before anything of the old is used. */
export async function adoptWaitingVersion() {
  if (!navigator.serviceWorker?.controller) return;
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  // In Chromium a request made during the takeover wakes the old worker, which then stays on.
  await quiet();
  waiting.postMessage("take over");
  await pause(TAKEOVER_MS);
}

function moveOn() {
  if (!holdsWork()) location.reload();
  else banner("This site has been updated. Download what you need from this tab, then reload.");
}

export async function keepOffline() {
  if (!document.documentElement.hasAttribute("data-built") || !navigator.serviceWorker) return;
  const options = /** @type {const} */ ({ updateViaCache: "none" });
  const registration = await navigator.serviceWorker.register("service-worker.js", options);
  const announce = () => {
    if (registration.waiting && registration.active)
      toast("This site has been updated. Reload to use it.");
  };
  const watch = () => registration.installing?.addEventListener("statechange", announce);
  registration.onupdatefound = watch;
  watch();
  announce(); // the browser's own check for an update may have finished first
  // Another tab may adopt a new version, and this page's files would then be of two.
  if (navigator.serviceWorker.controller) navigator.serviceWorker.oncontrollerchange = moveOn;
  await registration.update();
}
