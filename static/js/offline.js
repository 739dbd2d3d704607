// Keeps a built site for use with no network, and moves to a new version when there is one.
import { toast } from "./messages.js";

/** A version that has been waiting takes over at the next load, before anything of the old is used. */
export async function adoptWaitingVersion() {
  if (!navigator.serviceWorker?.controller) return;
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  waiting.postMessage("take over");
  await new Promise((resolve) => setTimeout(resolve, 5000));
}

export async function keepOffline() {
  if (!document.documentElement.hasAttribute("data-built") || !navigator.serviceWorker) return;
  const options = /** @type {const} */ ({ updateViaCache: "none" });
  const registration = await navigator.serviceWorker.register("service-worker.js", options);
  const watch = () => {
    registration.installing?.addEventListener("statechange", () => {
      if (registration.waiting && registration.active)
        toast("This site has been updated. Reload to use it.");
    });
  };
  registration.onupdatefound = watch;
  watch();
  // Another tab may adopt a new version, and this page's files would then be of two.
  if (navigator.serviceWorker.controller)
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
  await registration.update();
}
