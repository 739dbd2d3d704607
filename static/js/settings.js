// The maze and how to search it. Every tab shows these.
/** @import { Catalogue, Place, Settings } from "./types" */

/** @type {Settings} */
export const settings = {
  text: "",
  choices: {},
  algorithm: "",
  order: "",
  diagonal: false,
  entrants: [],
};

/** Filled once Python has started. */
export const catalogue = /** @type {Catalogue} */ ({});

/** @type {((place: Place) => unknown)[]} */
const listeners = [];

/** @param {(place: Place) => unknown} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * Resolves when the change is on screen.
 * @param {Place} place
 */
export async function change(place) {
  const { tab: _tab, step: _step, predict: _predict, ...changed } = place;
  Object.assign(settings, changed);
  await Promise.all(listeners.map((listener) => listener(place)));
}

export const mazeArguments = () => ({ text: settings.text, choices: settings.choices });
