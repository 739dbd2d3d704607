// Switches between the tabs. Each one's code is loaded when it is first opened.
/** @import { Place, Tab } from "../types" */
import { all } from "../dom.js";
import { Superseded, supersede } from "../python/client.js";
import { catalogue, change } from "../settings.js";
import { stage } from "../stage/stage.js";

const root = document.documentElement;
const buttons = all("[role=tab]");
/** @type {Tab | undefined} */
export let active;
let turn = 0;

export function wireTabs() {
  for (const button of buttons) {
    button.onclick = () => button.value === root.dataset.tab || change({ tab: button.value });
    button.onkeydown = ({ key }) => {
      const shown = buttons.filter(({ hidden }) => !hidden);
      const way = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      const next = shown.at((shown.indexOf(button) + way) % shown.length);
      if (!way) return;
      next?.focus();
      next?.click();
    };
  }
}

/** @param {string | undefined} wanted */
export function showTab(wanted) {
  const { tabs, downloads } = catalogue.course ?? { tabs: buttons.map(({ value }) => value) };
  const tab = wanted && tabs.includes(wanted) ? wanted : tabs[0];
  root.dataset.tab = root.hasAttribute("data-embed") && tab !== "compare" ? "solve" : tab;
  for (const button of buttons) {
    const selected = button.value === tab;
    Object.assign(button, { ariaSelected: String(selected), tabIndex: selected ? 0 : -1 });
    button.hidden = !tabs.includes(button.value);
  }
  for (const element of all("[data-tabs], [data-download]")) {
    const { tabs: own, download } = element.dataset;
    const withheld = download && downloads && !downloads.includes(download);
    element.hidden = Boolean(withheld || (own && !own.split(" ").includes(root.dataset.tab)));
  }
}

/** @param {Place} place */
export async function refreshTab(place) {
  const mine = ++turn;
  supersede();
  if (stage.playing) stage.seek(stage.step);
  /** @type {Tab} */
  const tab = await import(`./${root.dataset.tab}.js`);
  if (mine !== turn) return;
  if (tab !== active) active?.leave?.();
  active = tab;
  stage.setPointer({});
  await tab.refresh(place).catch((error) => {
    if (!(error instanceof Superseded)) throw error;
  });
}
