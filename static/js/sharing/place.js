// Where the user is: kept across a reload, and put in links.
/** @import { Place } from "../types" */
import { copy, offerToCopy } from "../messages.js";
import { onChange, settings } from "../settings.js";
import { stage } from "../stage/stage.js";
import { keep, kept } from "./keeping.js";
import { fromFragment, toFragment } from "./link.js";

const root = document.documentElement;
const embedded = new URLSearchParams(location.search).has("embed");
let fragment = location.hash;

/** @returns {Place} */
function here() {
  const predict = root.hasAttribute("data-predicting");
  const ownRun = stage.player?.run.slot === "solve" || root.dataset.tab === "compare";
  return {
    ...settings,
    tab: root.dataset.tab,
    predict,
    step: ownRun && !predict ? stage.step : undefined,
  };
}

/** @returns {Promise<Place | undefined>} */
export async function openingPlace() {
  root.toggleAttribute("data-embed", embedded);
  const saved = embedded ? undefined : kept("session", "place");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const resumes =
    !location.hash || (saved?.fragment === location.hash && visit?.type !== "navigate");
  return resumes ? saved?.place : fromFragment(location.hash);
}

/** @param {() => boolean} isShown false while there is nothing of the user's to keep */
export function keepPlace(isShown) {
  const save = () =>
    embedded || !isShown() || keep("session", "place", { place: here(), fragment });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  // A maze too large for storage must not be lost without a word.
  addEventListener(
    "beforeunload",
    (event) => settings.text.length < 1e6 || save() || event.preventDefault(),
  );
  addEventListener("hashchange", () => {
    fragment = location.hash;
  });
  onChange((place) => {
    // The address must not go on naming a maze that is no longer the one shown.
    if (place.text !== undefined && !("predict" in place) && location.hash) setFragment("");
  });
}

/** @param {string} next */
function setFragment(next) {
  fragment = next;
  history.replaceState(null, "", location.pathname + location.search + next);
}

export async function copyLink() {
  setFragment(await toFragment(here()));
  await copy("Link", location.href);
}

export async function offerEmbedding() {
  const address = `${location.origin}${location.pathname}?embed${await toFragment({ ...here(), tab: "solve" })}`;
  const frame = Object.assign(document.createElement("iframe"), {
    src: address,
    title: "A maze, solved step by step",
    width: "720",
    height: "620",
    allow: "fullscreen",
  });
  offerToCopy("Paste this into your course page’s HTML", frame.outerHTML);
}
