// The colour of every cell, one pixel each. Only the cells that changed are painted again.
/** @import { Palette } from "./palette.js" */
import { make } from "../dom.js";
import { mix } from "./palette.js";
import { CELL_MASK, PAINTS } from "./player.js";

const TILES = 10;
/** They are kept, as each takes some milliseconds to mix. @type {WeakMap<Palette, Uint32Array[]>} */
const colourTables = new WeakMap();

export class Tiles {
  /** @type {Uint32Array | undefined} */
  #colours;
  #step = 0;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    const { rows, cols } = player.run.board;
    this.player = player;
    this.image = new ImageData(cols + 2, rows + 2);
    this.canvas = make("canvas", { width: cols + 2, height: rows + 2 });
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  /**
   * @param {Palette} palette
   * @param {boolean} vivid for cells too small to carry a shape
   * @param {boolean} withWalls
   */
  update(palette, vivid, withWalls) {
    const { events, paint, step, run } = this.player;
    const { grid } = run.board;
    const { width, height, data } = this.image;
    const pixels = new Uint32Array(data.buffer);
    const colours = keptColourTable(palette, vivid, withWalls);
    const [from, to] = [Math.min(step, this.#step), Math.max(step, this.#step)];
    let [first, last] = [grid.length, 0];
    if (colours !== this.#colours || to - from > grid.length / 2) {
      [first, last] = [0, grid.length - 1];
      for (let cell = 0; cell <= last; cell++)
        pixels[cell] = colours[paint[cell] * TILES + grid[cell]];
    } else {
      for (let index = from; index < to; index++) {
        const cell = events[index] & CELL_MASK;
        pixels[cell] = colours[paint[cell] * TILES + grid[cell]];
        if (cell < first) first = cell;
        if (cell > last) last = cell;
      }
    }
    const top = Math.floor(first / width);
    const count = Math.min(height, Math.floor(last / width) + 1) - top;
    if (count > 0) this.context.putImageData(this.image, 0, 0, 0, top, width, count);
    this.#colours = colours;
    this.#step = step;
    return this.canvas;
  }
}

/**
 * @param {Palette} palette
 * @param {boolean} vivid
 * @param {boolean} withWalls
 */
function keptColourTable(palette, vivid, withWalls) {
  const tables = colourTables.get(palette) ?? [];
  const look = 2 * Number(vivid) + Number(withWalls);
  tables[look] ??= colourTable(palette, vivid, withWalls);
  colourTables.set(palette, tables);
  return tables[look];
}

/**
 * A pixel for each paint on each tile.
 * @param {Palette} palette
 * @param {boolean} vivid
 * @param {boolean} withWalls
 */
function colourTable(palette, vivid, withWalls) {
  // Tiny walls are paler, so that the search stands out from them.
  const wall = mix(palette.floor, palette.wall, withWalls ? (vivid ? 0.5 : 1) : 0);
  /** @type {Record<string, [string, number, number]>} a colour, and its share when calm and vivid */
  const tints = {
    trail: [palette.thread, 0.14, 1],
    dead: [palette.dead, 0.14, 0.4],
    path: [palette.path, 0.17, 1],
    frontier: [palette.frontier, 0.05, 1],
    visited: [palette.frontier, 0.19, 0.35],
    "frontier-back": [palette["frontier-back"], 0.05, 1],
    "visited-back": [palette["frontier-back"], 0.19, 0.35],
    carved: [palette.floor, 1, 1],
    built: [wall, 1, 1],
  };
  const bytes = PAINTS.flatMap((name) =>
    Array.from({ length: TILES }, (_, tile) => {
      const ground = tile ? mix(palette.floor, palette.terrain, (tile - 1) * 0.075) : wall;
      const [tint, ...shares] = tints[name] ?? [ground, 0, 0];
      const hex = mix(ground, tint, shares[Number(vivid)]);
      return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).concat(255);
    }).flat(),
  );
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}
