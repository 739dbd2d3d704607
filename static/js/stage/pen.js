// Draws shapes on cells. Lengths are in cells, with a floor in pixels where they must stay visible.
/** @import { Viewport } from "./viewport.js" */
/** @import { Palette } from "./palette.js" */
import { SMALL_TYPE } from "./viewport.js";

export class Pen {
  #letterSize = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Viewport} view
   * @param {Palette} palette
   */
  constructor(context, view, palette) {
    const { x, y, size } = view.frame;
    this.context = context;
    this.palette = palette;
    this.size = size;
    /** On a projector, type is as large as this wherever the cell has room for it. */
    this.leastType = view.type > SMALL_TYPE ? Math.min(view.type, size * 0.62) : 0;
    this.width = view.cols + 2;
    this.originX = x - size / 2;
    this.originY = y - size / 2;
    this.visible = view.visible;
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** @param {number} cell */
  x(cell) {
    return this.originX + (cell % this.width) * this.size;
  }

  /** @param {number} cell */
  y(cell) {
    return this.originY + Math.floor(cell / this.width) * this.size;
  }

  /** @param {number} cell in view, or just beyond it */
  shows(cell) {
    const { row, rowEnd, col, colEnd } = this.visible;
    const [r, c] = [Math.floor(cell / this.width), cell % this.width];
    return cell > 0 && r >= row && r <= rowEnd + 1 && c >= col && c <= colEnd + 1;
  }

  /** @param {(cell: number) => void} visit */
  eachVisible(visit) {
    const { row: top, col: left, rowEnd, colEnd } = this.visible;
    for (let row = top + 1; row <= rowEnd; row++) {
      for (let col = left + 1; col <= colEnd; col++) visit(row * this.width + col);
    }
  }

  /**
   * @param {string} colour
   * @param {number} weight
   */
  stroke(colour, weight, least = 1) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = Math.max(least, weight * this.size);
    this.context.stroke();
    this.context.beginPath();
  }

  /** @param {string} colour */
  fill(colour) {
    this.context.fillStyle = colour;
    this.context.fill();
    this.context.beginPath();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  circle(x, y, radius, least = 0) {
    const pixels = Math.max(least, radius * this.size);
    this.context.moveTo(x + pixels, y);
    this.context.arc(x, y, pixels, 0, 2 * Math.PI);
  }

  /**
   * @param {number} cell
   * @param {number[]} corners x and y by turns, from the cell's centre
   */
  outline(cell, corners) {
    for (let at = 0; at < corners.length; at += 2) {
      const point = /** @type {const} */ ([
        this.x(cell) + corners[at] * this.size,
        this.y(cell) + corners[at + 1] * this.size,
      ]);
      if (at) this.context.lineTo(...point);
      else this.context.moveTo(...point);
    }
  }

  /**
   * One line through cells, with a corner only where it turns. 0 breaks the line.
   * @param {number} count
   * @param {(index: number) => number} cellAt
   */
  through(count, cellAt) {
    let previous = 0;
    for (let index = 0; index < count; index++) {
      const cell = cellAt(index);
      const following = index + 1 < count ? cellAt(index + 1) : 0;
      if (!this.shows(cell)) previous = 0;
      else {
        if (!previous) this.context.moveTo(this.x(cell), this.y(cell));
        if (cell - previous !== following - cell || !this.shows(following)) {
          this.context.lineTo(this.x(cell), this.y(cell));
        }
        previous = cell;
      }
    }
  }

  /**
   * @param {number} cell
   * @param {string} text
   * @param {string} colour
   * @param {number} height
   */
  letter(cell, text, colour, height, least = 0) {
    const pixels = Math.max(least, height * this.size, this.leastType);
    // Setting a font is slow, even the same one.
    if (pixels !== this.#letterSize) this.context.font = `700 ${pixels}px ${this.palette.font}`;
    this.#letterSize = pixels;
    this.context.fillStyle = colour;
    this.context.fillText(text, this.x(cell), this.y(cell) + pixels * 0.05);
  }
}
