// The Draw tab. Python makes each edit; this turns strokes into requests and keeps the history.
/** @import { Point, Settings, Tool } from "../types" */
import { all, byId, field } from "../dom.js";
import { toast } from "../messages.js";
import { ask } from "../python/client.js";
import { change, mazeArguments, onChange, settings } from "../settings.js";
import { stage } from "../stage/stage.js";
import { cellOf } from "../stage/viewport.js";
import * as solve from "./solve.js";

/** @typedef {Pick<Settings, "text" | "choices">} Version */
/** @typedef {{name: string, args: Record<string, unknown>, points?: Point[], fresh: boolean}} Edit */

const [WALL, FLOOR] = [0, 1];
const MOST_VERSIONS = 200;
/** @type {{undo: Version[], redo: Version[]}} */
const history = { undo: [], redo: [] };
/** @type {Edit[]} */
const waiting = [];
/** @type {Edit | undefined} */
let stroke;
let current = mazeArguments();
let busy = false;

/** @type {Tool} */
const brush = {
  down(at) {
    const board = stage.player?.run.board;
    if (!board) return;
    const cell = cellOf(board, at);
    const chosen = all("#brushes :checked")[0].value;
    const held = (cell === board.start && "start") || (board.finishes.includes(cell) && "finish");
    const end = held || (["start", "finish"].includes(chosen) && chosen);
    const source = held ? cell : end === "start" ? board.start : (board.finishes[0] ?? 0);
    const erases = chosen === "floor" || (chosen === "wall" && !board.grid[cell]);
    const tile = erases ? FLOOR : chosen === "wall" ? WALL : field("cost").valueAsNumber;
    const edit = end
      ? { name: "move_end", args: { end, source } }
      : { name: "paint", args: { tile } };
    stroke = { ...edit, points: [at], fresh: true };
    request(stroke);
  },
  move(at) {
    const last = stroke?.points?.at(-1);
    if (!stroke || String(last) === String(at)) return;
    stroke.points?.push(at);
    if (!waiting.includes(stroke)) request(stroke);
  },
  up() {
    stroke = undefined;
  },
};

/** @param {import("../types").Place} place */
export async function refresh(place) {
  takeBrush();
  await solve.refresh({ step: place.step });
  const { rows, cols } = stage.player?.run.board ?? {};
  field("resize-rows").value = String(rows);
  field("resize-cols").value = String(cols);
}

function takeBrush() {
  stage.setPointer(all("#brushes :checked")[0].value === "pan" ? {} : { tool: brush });
}

/**
 * Edits go one at a time, each on the result of the last. Points that come meanwhile go together.
 * @param {Edit} edit
 */
async function request(edit) {
  waiting.push(edit);
  if (busy) return;
  busy = true;
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    await apply(next).catch((error) => error.message && toast(error.message));
  }
  busy = false;
}

/** @param {Edit} edit */
async function apply(edit) {
  if (edit.name === "undo" || edit.name === "redo") {
    const version = history[edit.name].pop();
    if (version) history[edit.name === "undo" ? "redo" : "undo"].push(current);
    return version && show(version);
  }
  const points = edit.points?.splice(0, edit.points.length, ...edit.points.slice(-1));
  const { text, choices, cell } = await ask(`drawing.${edit.name}`, {
    ...current,
    ...edit.args,
    points,
  });
  if (cell) edit.args.source = cell;
  if (text === settings.text) return;
  if (edit.fresh) remember();
  edit.fresh = false;
  return show({ text, choices });
}

function remember() {
  history.undo = [...history.undo.slice(-MOST_VERSIONS), current];
  history.redo = [];
}

/** @param {Version} version */
function show(version) {
  current = version;
  return change(version);
}

function showHistory() {
  field("undo").disabled = !history.undo.length;
  field("redo").disabled = !history.redo.length;
}

/** @param {boolean} clear */
function resize(clear) {
  const [rows, cols] = ["rows", "cols"].map((name) => field(`resize-${name}`).valueAsNumber || 15);
  request({ name: "resize", args: { rows, cols, clear }, fresh: true });
}

// A maze that was typed, pasted or generated is a version too.
onChange(() => {
  if (settings.text !== current.text) remember();
  current = mazeArguments();
  showHistory();
});
showHistory();
for (const name of ["undo", "redo"])
  byId(name).onclick = () => request({ name, args: {}, fresh: false });
byId("brushes").onchange = takeBrush;
byId("clear").onclick = () => resize(true);
byId("resize").onsubmit = (event) => {
  event.preventDefault();
  resize(!stage.player);
};
field("cost").oninput = () => {
  byId("cost-shown").textContent = field("cost").value;
  all("#brushes [value=terrain]")[0].click();
};
document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const typing = /** @type {Element} */ (event.target).matches("textarea, input:not([type=radio])");
  if (byId("draw").hidden || typing || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
