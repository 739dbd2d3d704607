// The algorithm and its directions.
import { byId, field } from "../dom.js";
import { catalogue, change, onChange, settings } from "../settings.js";

export const algorithmOptions = () =>
  Object.entries(catalogue.algorithms).map(([name, { title }]) => new Option(title, name));

export const orderOptions = () =>
  Object.entries(catalogue.orders).map(([order, words]) => new Option(words, order));

export function wireSearchOptions() {
  byId("algorithm").append(...algorithmOptions());
  byId("order").append(...orderOptions());
  field("algorithm").onchange = () => {
    const algorithm = field("algorithm").value;
    change({ algorithm, diagonal: settings.diagonal && catalogue.algorithms[algorithm].diagonal });
  };
  field("order").onchange = () => change({ order: field("order").value });
  field("diagonal").onchange = () => change({ diagonal: field("diagonal").checked });
  onChange(() => {
    const method = catalogue.algorithms[settings.algorithm];
    field("algorithm").value = settings.algorithm;
    field("order").value = settings.order;
    Object.assign(field("diagonal"), { checked: settings.diagonal, disabled: !method?.diagonal });
    byId("promise").textContent = method?.promise;
  });
}
