// The sortable table of the class's solved mazes.
/** @typedef {{id: string, student: string, file: string, verdict: string, length: number | null, summary: string, notes: string[], submitted: string, passed_over: string[]}} Row */
import { all, button, byId, cell, make } from "../dom.js";

const collator = new Intl.Collator(undefined, { numeric: true });

export class Results {
  /** @type {Row[]} */
  rows = [];
  /** @type {HTMLElement[]} */
  #lines = [];
  /** The id of the student whose row is open. It outlasts the rows. @type {string | undefined} */
  selected;

  /** @param {(row: Row) => Promise<void>} show */
  constructor(show) {
    this.show = show;
    for (const control of all("#result-headings button")) {
      control.onclick = () => {
        const heading = /** @type {HTMLElement} */ (control.parentElement);
        const direction = heading.ariaSort === "ascending" ? "descending" : "ascending";
        for (const each of all("#result-headings th"))
          each.ariaSort = each === heading ? direction : null;
        this.sort();
      };
    }
  }

  clear() {
    this.rows = [];
    this.#lines = [];
    byId("result-rows").replaceChildren();
    byId("results").hidden = true;
  }

  /** @param {Row[]} rows */
  add(rows) {
    for (const row of rows) {
      this.rows.push(row);
      const line = make("tr", { onclick: () => this.select(row.id) });
      line.append(
        cell("", button(row.student || row.file)),
        cell(row.verdict, row.verdict),
        cell("number", String(row.length ?? "")),
        cell("", row.summary, make("span", { className: "hint" }, ["", ...row.notes].join(" "))),
      );
      this.#lines.push(line);
      byId("result-rows").append(line);
    }
    byId("results").hidden = false;
  }

  sort() {
    const [control] = all("#result-headings [aria-sort] button");
    if (!control) return;
    const column = /** @type {keyof Row} */ (control.value);
    const sign = control.parentElement?.ariaSort === "ascending" ? 1 : -1;
    const text = (/** @type {number} */ index) => String(this.rows[index][column] ?? "");
    const order = [...this.rows.keys()].sort((a, b) => sign * collator.compare(text(a), text(b)));
    byId("result-rows").append(...order.map((index) => this.#lines[index]));
  }

  /** @param {string | undefined} id */
  async select(id) {
    const row = this.rows.find((each) => each.id === id);
    if (!row) return;
    this.selected = id;
    for (const [at, line] of this.#lines.entries()) {
      line.ariaCurrent = this.rows[at] === row ? "true" : null;
    }
    return this.show(row);
  }

  tally() {
    const verdicts = this.rows.map(({ verdict }) => verdict).sort();
    const count = (/** @type {string} */ verdict) =>
      verdicts.filter((each) => each === verdict).length;
    return `Marked ${verdicts.length}: ${[...new Set(verdicts)].map((each) => `${count(each)} ${each}`).join(", ")}`;
  }
}
