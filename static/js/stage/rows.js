// A scrolling list that puts only the rows in view into the DOM, so that a million still scroll.
import { make } from "../dom.js";

const WHOLE_BELOW = 150;
const TALLEST = 8_000_000; // pixels; browsers cap the height of an element

export class Rows {
  #count = 0;
  #rowHeight = 18;
  #spacer = make("div");
  #rows = make("div", { className: "rows" });
  /** @type {(index: number) => HTMLElement} */
  #render = () => make("div");

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    box.append(this.#rows, this.#spacer);
    box.onscroll = () => this.#count > WHOLE_BELOW && this.#fill();
    new ResizeObserver(() => {
      this.#rowHeight = Number.parseFloat(getComputedStyle(box).lineHeight) || this.#rowHeight;
      this.set(this.#count, this.#render);
    }).observe(box);
  }

  /**
   * @param {number} count
   * @param {(index: number) => HTMLElement} render
   * @param {number} [reveal] a row to scroll into view
   */
  set(count, render, reveal) {
    this.#count = count;
    this.#render = render;
    if (document.documentElement.hasAttribute("data-projector")) return this.#fillToFit();
    this.#spacer.style.height = `${Math.min(TALLEST, count * this.#rowHeight)}px`;
    this.#fill();
    if (reveal !== undefined && reveal >= 0) this.reveal(reveal);
  }

  /** @param {number} reveal the row to scroll into view */
  reveal(reveal) {
    const count = this.#count;
    const { scrollTop, clientHeight } = this.box;
    const whole = count <= WHOLE_BELOW && /** @type {HTMLElement} */ (this.#rows.children[reveal]);
    const y = whole ? whole.offsetTop : reveal * this.#rowHeight;
    const inView =
      y >= scrollTop + this.#rowHeight && y + this.#rowHeight <= scrollTop + clientHeight;
    if (!inView) this.box.scrollTop = y - clientHeight / 2;
  }

  /** Nobody scrolls in front of a class, so the last row that fits counts the rest. */
  #fillToFit() {
    const fitting = Math.max(2, Math.floor(this.box.clientHeight / this.#rowHeight));
    const shown = this.#count > fitting ? fitting - 1 : this.#count;
    const rows = Array.from({ length: shown }, (_, at) => this.#render(at));
    if (shown < this.#count) rows.push(row("", "returned", `and ${this.#count - shown} more`));
    this.#spacer.style.height = this.#rows.style.top = "0";
    this.#rows.replaceChildren(...rows);
  }

  #fill() {
    let [first, shown, top] = [0, this.#count, 0];
    if (this.#count > WHOLE_BELOW) {
      const { scrollTop, clientHeight } = this.box;
      const fitting = clientHeight / this.#rowHeight;
      const range = Math.min(TALLEST, this.#count * this.#rowHeight) - clientHeight;
      const exact = Math.min(1, scrollTop / range) * (this.#count - fitting);
      first = Math.floor(exact);
      shown = Math.min(this.#count - first, Math.ceil(fitting) + 1);
      top = scrollTop - (exact - first) * this.#rowHeight;
    }
    this.#rows.style.top = `${top}px`;
    const rows = Array.from({ length: shown }, (_, at) => this.#render(first + at));
    this.#rows.replaceChildren(...rows);
  }
}

/**
 * @param {number | string} number shown in the margin
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export function row(number, className, ...content) {
  const element = make("div", { className }, ...content);
  element.dataset.number = String(number);
  return element;
}
