// The algorithm and its directions.
import { byId, field, optionsOf } from "../dom.js";
import { catalogue, change, onChange, settings } from "../settings.js";

export const algorithmOptions = () =>
  Object.entries(catalogue.algorithms)
    .filter(([name, { isMistake }]) => !isMistake || isChosen(name))
    .map(([name, { title }]) => new Option(title, name));

export const heuristicOptions = () => optionsOf({ "": "Usual", ...catalogue.heuristics });

/** @param {string} name */
const isChosen = (name) =>
  name === settings.algorithm || settings.entrants.some(([each]) => each === name);

/** @param {HTMLInputElement} input */
export const weightIn = (input) => (input.value ? input.valueAsNumber : 1);

export const orderOptions = () => optionsOf(catalogue.orders);

export function wireSearchOptions() {
  byId("heuristic").append(...heuristicOptions());
  field("heuristic").onchange = () => change({ heuristic: field("heuristic").value });
  field("weight").onchange = () => change({ weight: weightIn(field("weight")) });
  byId("order").append(...orderOptions());
  field("algorithm").onchange = () => {
    const algorithm = field("algorithm").value;
    change({ algorithm, diagonal: settings.diagonal && catalogue.algorithms[algorithm].diagonal });
  };
  field("order").onchange = () => change({ order: field("order").value });
  field("diagonal").onchange = () => change({ diagonal: field("diagonal").checked });
  onChange(() => {
    const method = catalogue.algorithms[settings.algorithm];
    const options = algorithmOptions();
    if (options.length !== byId("algorithm").children.length)
      byId("algorithm").replaceChildren(...options);
    field("algorithm").value = settings.algorithm;
    field("heuristic").value = settings.heuristic;
    Object.assign(field("weight"), { value: String(settings.weight), disabled: !method?.weighted });
    byId("guidance").hidden = !method?.guided;
    field("order").value = settings.order;
    Object.assign(field("diagonal"), { checked: settings.diagonal, disabled: !method?.diagonal });
    byId("promise").textContent = method?.promise;
  });
}
