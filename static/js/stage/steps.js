// The owner of where the user is in a search. It outlives the stage, which other tabs also use.
/** @import { Run } from "../types" */
/** @typedef {"solve" | "compare"} View */
import { onChange, settings } from "../settings.js";
import { withholdsAnswers } from "./answer.js";
import { stage } from "./stage.js";

/** With no entry, a view shows its last step. @type {Partial<Record<View, number>>} */
let steps = {};
/** The view on the stage, while its run is still that of the settings. @type {View | undefined} */
let shown;
let search = "";
let text = "";

/** @param {string | undefined} tab */
const viewOf = (tab) => (tab === "compare" ? "compare" : "solve");

/** @param {string | undefined} tab */
export const stepIn = (tab) => steps[viewOf(tab)];

/**
 * @param {View} view
 * @param {Run[]} runs
 */
export function showAtStep(view, runs) {
  stage.show(runs, steps[view] ?? (withholdsAnswers() ? 0 : undefined));
  shown = view;
  steps[view] = stage.step;
}

export function wireSteps() {
  onChange((place) => {
    const { choices, algorithm, order, diagonal, heuristic, weight } = settings;
    const now = JSON.stringify([choices, algorithm, order, diagonal, heuristic, weight]);
    if (now !== search || settings.text !== text) steps = {};
    if ("entrants" in place) steps.compare = undefined;
    if ("step" in place)
      steps[viewOf(place.tab ?? document.documentElement.dataset.tab)] = place.step;
    [search, text, shown] = [now, settings.text, undefined];
  });
  stage.addEventListener("show", () => {
    shown = undefined;
  });
  stage.addEventListener("step", () => {
    if (shown) steps[shown] = stage.step;
  });
}
