// Which part of the maze a canvas shows, in CSS pixels.
/** @import { Board, Point } from "../types" */

const LARGEST_CELL = 120;
export const SMALL_TYPE = 11;
const MARGIN = 6; // for an end drawn larger than its cell

export class Viewport {
  width = 0;
  height = 0;
  ratio = 1;
  rows = 1;
  cols = 1;
  numbered = true;
  /** The size of the row and column numbers. Nothing on a cell is written much smaller. */
  type = SMALL_TYPE;
  /** Under a caption the maze keeps to the top. */
  captioned = false;
  #zoom = 1;
  /** The point of the maze in the middle of the view, in cells. */
  #centre = { x: 0.5, y: 0.5 };

  /** @param {Board} board */
  adopt({ rows, cols }) {
    if (rows === this.rows && cols === this.cols) return;
    Object.assign(this, { rows, cols });
    this.fit();
  }

  fit() {
    this.#zoom = 1;
    this.#centre = { x: this.cols / 2, y: this.rows / 2 };
  }

  /** @param {number} size the view grows or shrinks until it holds the maze at this size */
  holdCellsOf(size) {
    const { left, top } = this.frame;
    this.width = left + Math.ceil(this.cols * size) + MARGIN;
    this.height = top + Math.ceil(this.rows * size) + MARGIN;
    return this;
  }

  get zoomed() {
    return this.#zoom > 1;
  }

  /** @param {number} number of a row or a column */
  widthOf(number) {
    return Math.round(this.type * (0.55 + 0.64 * String(number).length));
  }

  /** The maze is drawn between `left`, `top` and the far edges. Its corner is at `x`, `y`. */
  get frame() {
    const left = this.numbered ? this.widthOf(this.rows - 1) + 2 : 0;
    const top = this.numbered ? Math.ceil(this.type * 1.5) : 0;
    const margin = this.numbered ? MARGIN : 0;
    const across = Math.max(1, this.width - left - margin);
    const down = Math.max(1, this.height - top - margin);
    const exact = Math.min(across / this.cols, down / this.rows, LARGEST_CELL) * this.#zoom;
    // Whole device pixels keep every cell the same size.
    const snap = (/** @type {number} */ length) => Math.floor(length * this.ratio) / this.ratio;
    const size = exact * this.ratio >= 6 ? snap(exact) : exact;
    /** @type {(room: number, cells: number, at: number) => number} */
    const offset = (room, cells, at) =>
      cells * size <= room
        ? (room - cells * size) / 2
        : Math.min(0, Math.max(room - cells * size, room / 2 - at * size));
    const x = snap(left + offset(across, this.cols, this.#centre.x));
    const lowest = this.captioned ? 0 : down;
    const y = snap(top + Math.min(offset(down, this.rows, this.#centre.y), lowest));
    return { x, y, size, left, top };
  }

  /** The rows and columns in view; the ends are exclusive. */
  get visible() {
    const { left, top } = this.frame;
    const [row, col] = this.cellAt(left, top);
    const [lastRow, lastCol] = this.cellAt(this.width, this.height);
    const [rowEnd, colEnd] = [Math.min(this.rows, lastRow + 1), Math.min(this.cols, lastCol + 1)];
    return { row: Math.max(0, row), col: Math.max(0, col), rowEnd, colEnd };
  }

  /**
   * @param {number} px
   * @param {number} py
   * @returns {Point}
   */
  cellAt(px, py) {
    const { x, y, size } = this.frame;
    return [Math.floor((py - y) / size), Math.floor((px - x) / size)];
  }

  /** @param {Point} at */
  contains([row, col]) {
    return row >= 0 && col >= 0 && row < this.rows && col < this.cols;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { x, y, size, left, top } = this.frame;
    const middle = { x: (left + this.width) / 2, y: (top + this.height) / 2 };
    this.#centre = { x: (middle.x - x - dx) / size, y: (middle.y - y - dy) / size };
  }

  /**
   * Keeps the given point still.
   * @param {number} factor
   */
  zoom(factor, px = this.width / 2, py = this.height / 2) {
    const before = this.frame;
    const most = Math.max(1, LARGEST_CELL / before.size);
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, most));
    const after = this.frame;
    const growth = after.size / before.size;
    this.pan(px - (px - before.x) * growth - after.x, py - (py - before.y) * growth - after.y);
  }

  /** @param {Point} at */
  reveal([row, col]) {
    const seen = this.visible;
    const inView =
      row > seen.row && row < seen.rowEnd - 1 && col > seen.col && col < seen.colEnd - 1;
    if (!inView) this.#centre = { x: col + 0.5, y: row + 0.5 };
  }
}

/**
 * @param {Board} board
 * @param {Point} at
 */
export const cellOf = (board, [row, col]) => (row + 1) * (board.cols + 2) + col + 1;

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {Point}
 */
export const pointOf = (board, cell) => [
  Math.floor(cell / (board.cols + 2)) - 1,
  (cell % (board.cols + 2)) - 1,
];

/**
 * @param {Board} board
 * @param {number} cell
 */
export const labelOf = (board, cell) => `(${pointOf(board, cell).join(", ")})`;
