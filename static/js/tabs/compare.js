// The Compare tab: two to four searches on one maze and one clock.
/** @import { Run } from "../types" */
import { button, byId, field, make } from "../dom.js";
import { askAboutMaze } from "../maze/reading.js";
import { algorithmOptions, orderOptions } from "../maze/search-options.js";
import { say } from "../messages.js";
import { catalogue, change, settings } from "../settings.js";
import { showAtStep } from "../stage/steps.js";

const USUAL = ["backtrack", "bfs", "astar", "greedy"];
const FIGURES = ["visited", "peak", "length", "cost", "steps"];

export async function refresh() {
  if (settings.entrants.length < 2)
    settings.entrants = USUAL.slice(0, 2).map((name) => [name, settings.order]);
  const { entrants, diagonal } = settings;
  const cells = listEntrants();
  field("add-entrant").disabled = entrants.length >= USUAL.length;
  field("race-diagonal").checked = diagonal;
  /** @type {{runs: (Run & {row: Record<string, string>, excuse?: string})[]}} */
  const { runs } = await askAboutMaze("racing.race", { entrants, diagonal });
  const varied = new Set(entrants.map(([, order]) => order)).size > 1;
  for (const [index, run] of runs.entries()) {
    const [name, order] = entrants[index];
    run.caption = catalogue.algorithms[name].title + (varied ? `, ${order}` : "");
    if (run.excuse) run.caption += ` ${run.excuse}`;
    for (const [at, figure] of FIGURES.entries())
      cells[index][at].textContent = run.row[figure] ?? "–";
  }
  showAtStep("compare", runs);
  say("Press Play to race them. Each takes one step a tick.");
}

/** Returns the table's cells for the figures. */
function listEntrants() {
  const { entrants } = settings;
  const focused = document.activeElement?.closest("#entrants select")?.ariaLabel;
  const cells = entrants.map(() => FIGURES.map(() => make("td", { className: "number" })));
  const rows = entrants.map((entrant, index) => {
    const selects = [algorithmOptions(), orderOptions()].map((options, at) => {
      const select = make(
        "select",
        { ariaLabel: `${["Search", "Directions"][at]} ${index + 1}` },
        ...options,
      );
      select.value = entrant[at];
      select.onchange = () =>
        change({ entrants: entrants.with(index, entrant.with(at, select.value)) });
      if (select.ariaLabel === focused) queueMicrotask(() => select.focus());
      return make("td", {}, select);
    });
    const remove = button("Remove", () => change({ entrants: entrants.toSpliced(index, 1) }));
    Object.assign(remove, { className: "quiet", hidden: entrants.length <= 2 });
    return make("tr", {}, ...selects, ...cells[index], make("td", { className: "number" }, remove));
  });
  byId("entrants").replaceChildren(...rows);
  return cells;
}

byId("add-entrant").onclick = () => {
  const unused = USUAL.find((name) => settings.entrants.every(([each]) => each !== name));
  change({ entrants: [...settings.entrants, [unused ?? USUAL[0], settings.order]] });
};
field("race-diagonal").onchange = () => {
  const diagonal = field("race-diagonal").checked;
  const able = !diagonal || catalogue.algorithms[settings.algorithm].diagonal;
  change({ diagonal, algorithm: able ? settings.algorithm : USUAL[0] });
};
