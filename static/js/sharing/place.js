// Where the user is: kept for each entry of the browser's history, and put in links.
/** @import { Origin, Place } from "../types" */
import { make } from "../dom.js";
import { keep, kept } from "../keeping.js";
import { isOpeningMaze } from "../maze/history.js";
import { banner, copy, offerToCopy } from "../messages.js";
import { visit } from "../python/start.js";
import { catalogue, change, changesMaze, onChange, settings } from "../settings.js";
import { stage } from "../stage/stage.js";
import { stepIn } from "../stage/steps.js";
import { fromFragment, toFragment } from "./link.js";

const MOST_ENTRIES = 20;
const LARGEST_KEPT = 100_000; // characters, for an entry that is not the current one
const root = document.documentElement;
const embedded = new URLSearchParams(location.search).has("embed");
/** What was on screen at each entry. @type {Map<string, Place>} */
const places = new Map(embedded ? [] : kept("session", "places"));
let entry = "";
let fragment = location.hash;

/** @returns {Place} */
function here() {
  const { tab } = root.dataset;
  const carve = stage.player?.run.carve;
  if (carve) return { ...settings, tab, carve, step: stage.step };
  const line = stage.note ? stage.note.index + 1 : 0;
  return { ...settings, tab, line, step: stage.locked ? undefined : stepIn(tab) };
}

/** Leaves out what only came from course.toml, so that a newer one can replace it. */
function ownPlace() {
  const { text, choices, algorithm, order, ...place } = here();
  return {
    ...place,
    ...(isOpeningMaze() ? {} : { text, choices }),
    ...(algorithm === catalogue.course?.algorithm ? {} : { algorithm }),
    ...(order === catalogue.course?.order ? {} : { order }),
  };
}

/** Names the browser's current entry, and returns what was last on screen there. */
function enter() {
  entry = history.state?.entry ?? String(Math.random());
  setFragment(location.hash);
  return places.get(entry);
}

/** @param {string} next */
function setFragment(next) {
  fragment = next;
  history.replaceState({ entry }, "", location.href.split("#")[0] + next);
}

function openLink() {
  banner("", "link");
  return fromFragment(location.hash).catch((error) => void banner(error.message, "link"));
}

/** @returns {Promise<[Place | undefined, Origin]>} */
export async function openingPlace() {
  root.toggleAttribute("data-embed", embedded);
  const last = embedded ? undefined : kept("session", "place");
  const earlier = enter();
  if (earlier && last?.entry !== entry) return [earlier, "address"];
  const resumes = !fragment || (last?.fragment === fragment && visit?.type !== "navigate");
  return resumes ? [last?.place, "reload"] : [await openLink(), "address"];
}

/** @param {() => Promise<Place>} openingMaze for an entry at which the user had none of their own */
export function keepPlace(openingMaze) {
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  // A maze too large for storage must not be lost without a word.
  addEventListener("beforeunload", (event) => {
    if (settings.text.length >= 1e6 && !save()) event.preventDefault();
  });
  addEventListener("popstate", async () => {
    places.set(entry, ownPlace());
    const earlier = enter();
    const { algorithm, order } = catalogue.course ?? settings;
    const place = earlier ? { algorithm, order, ...earlier } : await openLink();
    if (place?.text !== undefined) change({ tab: "solve", ...place }, "address");
    else if (place) change({ ...(await openingMaze()), ...place }, "opening");
  });
  onChange((place, origin) => {
    // The address must not go on naming a maze that is no longer the one shown.
    if (!changesMaze(place) || ["address", "opening", "reload"].includes(origin)) return;
    banner("", "link");
    if (location.hash) setFragment("");
  });
}

/** Returns false if there was no room. */
function save() {
  if (embedded || !entry) return true;
  places.delete(entry);
  places.set(entry, ownPlace());
  const small = [...places].filter(([, { text = "" }]) => text.length <= LARGEST_KEPT);
  keep("session", "places", small.slice(-MOST_ENTRIES));
  return keep("session", "place", { place: ownPlace(), fragment, entry });
}

export async function copyLink() {
  const language = settings.language || catalogue.course.language;
  setFragment(await toFragment({ ...here(), language }));
  await copy("Link", location.href);
}

export async function offerEmbedding() {
  const address = `${location.origin}${location.pathname}?embed${await toFragment({ ...here(), tab: "solve", tree: false })}`;
  const frame = make("iframe", { src: address, title: "A maze, solved step by step" });
  Object.assign(frame, { width: "100%", height: "620", allow: "fullscreen" });
  frame.style.maxWidth = "720px";
  offerToCopy("Paste this into your course page’s HTML", frame.outerHTML);
}
