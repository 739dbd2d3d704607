// The owner of where the user is in a search. It outlives the stage, which other tabs also use.
/** @import { Run } from "../types" */
/** @typedef {"solve" | "draw" | "compare"} View */
import { onChange, searchOptions, settings } from "../settings.js";
import { withholdsAnswers } from "./answer.js";
import { stage } from "./stage.js";

/** With no entry, a view shows its last step. @type {Partial<Record<View, number>>} */
let steps = {};
/** The view on the stage, while its run is still that of the settings. @type {View | undefined} */
let shown;
let search = "";
let text = "";

/** @param {string | undefined} tab */
const viewOf = (tab) => (tab === "compare" || tab === "draw" ? tab : "solve");

/** @param {string | undefined} tab */
export const stepIn = (tab) => steps[viewOf(tab)];

/**
 * @param {View} view
 * @param {Run[]} runs
 */
export function showAtStep(view, runs) {
  stage.show(runs, steps[view] ?? (withholdsAnswers() && view !== "draw" ? 0 : undefined));
  shown = view;
  steps[view] = stage.step;
}

export function wireSteps() {
  onChange((place) => {
    const now = searchOptions();
    const isAnother = now !== search || settings.text !== text;
    // While only the look of it is changing, the user may go on stepping.
    if (isAnother || ["step", "tab", "entrants"].some((key) => key in place)) shown = undefined;
    if (isAnother) {
      steps = {};
      settings.predict = Boolean(place.predict);
    }
    if ("entrants" in place) steps.compare = undefined;
    if ("step" in place && !place.carve)
      steps[viewOf(place.tab ?? document.documentElement.dataset.tab)] = place.step;
    [search, text] = [now, settings.text];
  });
  stage.addEventListener("show", () => {
    shown = undefined;
  });
  stage.addEventListener("step", () => {
    if (shown) steps[shown] = stage.step;
  });
}
