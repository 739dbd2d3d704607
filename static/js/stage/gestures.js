// Mouse, touch and keyboard on a canvas: pan, zoom, pick a cell, or use the stage's tool.
/** @import { Point } from "../types" */
/** @import { Pane } from "./pane.js" */
/** @import { Stage } from "./stage.js" */
import { toast } from "../messages.js";
import { TRAIL } from "./player.js";
import { cellOf, labelOf, pointOf } from "./viewport.js";

const CLICK_SLOP = 5;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * @param {Stage} stage
 * @param {Pane} pane
 */
export function attachGestures(stage, pane) {
  const { canvas, view } = pane;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let travelled = 0;
  let usingTool = false;

  const placeOf = (/** @type {MouseEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const dropTool = () => {
    if (usingTool) stage.tool?.up();
    usingTool = false;
  };
  const release = (/** @type {PointerEvent} */ event) => {
    pointers.delete(event.pointerId);
    dropTool();
  };

  canvas.onpointerdown = (event) => {
    if (event.button > 1) return;
    const place = placeOf(event);
    const at = view.cellAt(place.x, place.y);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place);
    travelled = pointers.size > 1 ? Number.POSITIVE_INFINITY : 0;
    stage.cursor = 0;
    dropTool();
    usingTool = Boolean(stage.tool && !event.button && pointers.size === 1 && view.contains(at));
    if (usingTool) stage.tool?.down(at);
  };

  canvas.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    // No button down means that the release happened where the page could not see it.
    if (!from || !event.buttons) {
      const { x, y } = placeOf(event);
      pointAt(stage, pane, view.cellAt(x, y));
      return release(event);
    }
    const to = placeOf(event);
    const other = [...pointers.values()].find((place) => place !== from);
    const share = 1 / pointers.size;
    pointers.set(event.pointerId, to);
    travelled += Math.hypot(to.x - from.x, to.y - from.y);
    if (usingTool) return stage.tool?.move(view.cellAt(to.x, to.y));
    stage.moveView((each) => {
      each.pan((to.x - from.x) * share, (to.y - from.y) * share);
      if (!other) return;
      const [before, after] = [from, to].map(
        ({ x, y }) => Math.hypot(x - other.x, y - other.y) + 1,
      );
      each.zoom(after / before, (to.x + other.x) / 2, (to.y + other.y) / 2);
    });
  };

  canvas.onpointerup = (event) => {
    const { x, y } = placeOf(event);
    const clicked = pointers.has(event.pointerId) && !usingTool && travelled < CLICK_SLOP;
    release(event);
    if (clicked && view.contains(view.cellAt(x, y))) pick(stage, pane, view.cellAt(x, y));
  };
  canvas.onpointercancel = release;
  canvas.onpointerleave = () => stage.point(0);

  canvas.onwheel = (event) => {
    // Where there is a page to scroll, the wheel is left to do that.
    const scrolls = document.documentElement.scrollHeight > innerHeight || top !== self;
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    const { x, y } = placeOf(event);
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    stage.moveView((each) => each.zoom(Math.exp(-pixels / (event.ctrlKey ? 120 : 400)), x, y));
  };

  canvas.onkeydown = (event) => onKey(stage, pane, event);
  canvas.onblur = () => {
    stage.cursor = 0;
    stage.draw();
  };
}

/**
 * @param {Stage} stage
 * @param {Pane} pane
 * @param {KeyboardEvent} event
 */
function onKey(stage, pane, event) {
  const board = pane.scene?.board;
  const arrow = ARROWS[event.key];
  const chooses = event.key === "Enter" || event.key === " ";
  const aiming = stage.cursor || stage.tool || stage.picker || event.key === "Enter";
  if (!board || !aiming || !(arrow || chooses || event.key === "Escape")) return;
  event.preventDefault();
  const head = stage.tool ? 0 : pane.scene?.player.head;
  const from = pointOf(board, stage.cursor || head || board.start || cellOf(board, [0, 0]));
  /** @type {Point} */
  const to = arrow ? [from[0] + arrow[0], from[1] + arrow[1]] : from;
  const at = pane.view.contains(to) ? to : from;
  if (stage.tool && (chooses || (arrow && event.shiftKey))) {
    stage.tool.down(from);
    stage.tool.move(at);
    stage.tool.up();
  } else if (chooses && stage.cursor) pick(stage, pane, at);
  stage.cursor = event.key === "Escape" ? 0 : cellOf(board, at);
  if (arrow)
    toast(`${labelOf(board, stage.cursor)} ${board.grid[stage.cursor] ? "floor" : "wall"}`);
  pointAt(stage, pane, at);
  stage.moveView((view) => view.reveal(at));
}

/**
 * Only a cell with a frame on the stack is pointed out.
 * @param {Stage} stage
 * @param {Pane} pane
 * @param {Point} at
 */
function pointAt(stage, { scene, view }, at) {
  const cell = scene && view.contains(at) && stage.panes.length === 1 ? cellOf(scene.board, at) : 0;
  stage.point(scene?.player.paint[cell] === TRAIL && !stage.tool ? cell : 0);
}

/**
 * @param {Stage} stage
 * @param {Pane} pane
 * @param {Point} at
 */
function pick(stage, pane, at) {
  const player = pane.scene?.player;
  if (stage.picker) return stage.picker(at);
  if (!player?.length || stage.locked) return;
  const cell = cellOf(player.run.board, at);
  const step = player.visitTo(cell);
  if (step) stage.seek(step);
  else toast(`${labelOf(player.run.board, cell)} was never visited.`);
}
