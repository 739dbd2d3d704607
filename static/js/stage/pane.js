// One canvas, showing one run.
/** @import { Run } from "../types" */
/** @import { Overlay } from "./scene.js" */
import { make } from "../dom.js";
import { playerFor } from "./player.js";
import { Scene } from "./scene.js";
import { Viewport } from "./viewport.js";

export class Pane {
  canvas = make("canvas", { tabIndex: 0, role: "img", ariaLabel: "Picture of the search" });
  caption = make("figcaption");
  figure = make("figure", {}, this.caption, make("div", {}, this.canvas));
  view = new Viewport();
  /** @type {Scene | undefined} */
  scene;

  /** @param {() => void} onResize */
  constructor(onResize) {
    new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      Object.assign(this.view, { width, height, ratio: devicePixelRatio });
      this.canvas.width = Math.round(width * devicePixelRatio);
      this.canvas.height = Math.round(height * devicePixelRatio);
      onResize();
    }).observe(this.canvas);
  }

  /** @param {Run | undefined} run */
  show(run) {
    this.scene = run && new Scene(playerFor(run));
    Object.assign(this.caption, { textContent: run?.caption, hidden: !run?.caption });
    if (!run) return;
    const { rows, cols } = run.board;
    this.view.adopt(run.board);
    this.view.captioned = Boolean(run.caption);
    this.canvas.ariaLabel = `Picture of the search, ${rows} rows by ${cols} columns`;
  }

  /**
   * @param {import("./palette.js").Palette} palette
   * @param {Overlay} overlay
   */
  draw(palette, overlay) {
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    if (this.scene) this.scene.draw(context, this.view, palette, overlay);
    else context.clearRect(0, 0, this.view.width + 1, this.view.height + 1);
  }
}
