// The owner of the maze and of how to search it. Every tab shows these.
/** @import { Catalogue, Change, Origin, Place, Settings } from "./types" */

/** @type {Settings} */
export const settings = {
  text: "",
  choices: {},
  algorithm: "",
  order: "",
  diagonal: false,
  heuristic: "",
  weight: 1,
  entrants: [],
  language: "",
  overlay: "",
  tree: false,
  predict: false,
  lesson: "",
  stop: 0,
};

/** Filled once Python has started. */
export const catalogue = /** @type {Catalogue} */ ({});

/** @type {((place: Place, origin: Origin) => unknown)[]} */
const listeners = [];

/** @param {(place: Place, origin: Origin) => unknown} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * Resolves when the change is on screen.
 * @param {Change} place
 * @param {Origin} origin
 */
export async function change(place, origin = "user") {
  const { tab: _tab, step: _step, line: _line, carve: _carve, solved: _run, ...changed } = place;
  Object.assign(settings, changed);
  await Promise.all(listeners.map((listener) => listener(place, origin)));
}

export const mazeArguments = () => ({ text: settings.text, choices: settings.choices });

/** Everything but the maze's text that decides what a search does. */
export function searchOptions() {
  const { choices, algorithm, order, diagonal, heuristic, weight } = settings;
  return JSON.stringify([choices, algorithm, order, diagonal, heuristic, weight]);
}

/** @param {Place} place */
export const changesMaze = (place) => "text" in place || "choices" in place;
