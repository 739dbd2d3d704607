// The call stack or the queue at this step.
/** @import { Run } from "../types" */
/** @import { Player } from "./player.js" */
import { byId } from "../dom.js";
import { ENQUEUE, FRONTIER, FRONTIER_BACK, PATH, POP } from "./player.js";
import { Rows, row } from "./rows.js";
import { labelOf } from "./viewport.js";

const rows = new Rows(byId("memory"));

/** @param {Run} run */
export const keepsQueue = (run) => /queue/i.test(run.memory ?? "");

/** @param {Player | undefined} player */
export function showMemory(player) {
  byId("memory-title").textContent = player?.run.memory ?? "Call stack";
  if (!player?.run.memory) {
    byId("memory-size").textContent = "";
    rows.set(0, () => row("", ""));
  } else if (keepsQueue(player.run)) showQueue(player);
  else showStack(player);
}

/** @param {Player} player */
function showStack(player) {
  const { depth, stack, step, run } = player;
  const recursive = run.memory === "Call stack";
  const name = (/** @type {number} */ index) =>
    run.labels?.[index] ??
    `${recursive ? "explore" : ""}${labelOf(run.board, player.cellOf(index))}`;
  // The call that has just returned stays for one step, to show its result.
  const returned = Number(recursive && player.verbOf(step - 1) === POP);
  const found = player.paints[player.kindOf(step - 1)] === PATH;
  const result = run.labels ? "" : ` → ${found ? "path found" : "no path"}`;
  byId("memory-size").textContent = `depth ${depth}`;
  rows.set(depth + returned, (at) => {
    const level = depth + returned - at;
    if (level > depth) return row("", "returned", name(step - 1) + result);
    return row(level, level === depth ? "lit" : "", name(stack[level - 1]));
  });
}

/** @param {Player} player */
function showQueue(player) {
  const { paint, run } = player;
  let size = 0;
  for (const waits of [FRONTIER, FRONTIER_BACK]) {
    for (let at = paint.indexOf(waits); at >= 0; at = paint.indexOf(waits, at + 1)) size++;
  }
  const { scores = new Float32Array() } = run;
  // Scores come one set for each entry, so an entry's are found by counting.
  let entries = 0;
  for (let index = 0; scores.length && index < player.step; index++) {
    entries += Number(player.verbOf(index) === ENQUEUE);
  }
  /** @type {Map<number, Float32Array>} */
  const waiting = new Map();
  for (let index = player.step - 1; index >= 0 && waiting.size < size; index--) {
    if (player.verbOf(index) !== ENQUEUE) continue;
    entries--;
    const cell = player.cellOf(index);
    if (paint[cell] === player.paints[player.kindOf(index)] && !waiting.has(cell)) {
      waiting.set(cell, scores.subarray(3 * entries, 3 * entries + 3));
    }
  }
  const queue = [...waiting].reverse();
  if (scores.length) queue.sort(([, a], [, b]) => a[2] - b[2] || a[1] - b[1]);
  byId("memory-size").textContent = `${size} waiting`;
  rows.set(queue.length, (at) => {
    const [cell, own] = queue[at];
    const figures = [...own].map((value, index) =>
      `${"ghf"[index]} ${+value.toFixed(2)}`.padEnd(8),
    );
    const side = paint[cell] === FRONTIER_BACK ? "from the finish" : "";
    return row(at + 1, at ? "" : "lit", labelOf(run.board, cell).padEnd(10), ...figures, side);
  });
}
