// One frame of a recursive search: its arguments, its locals, and how far it is through its loop.
/** @import { Player } from "./player.js" */
import { make } from "../dom.js";
import { POP } from "./player.js";
import { stage } from "./stage.js";
import { pointOf } from "./viewport.js";

/**
 * @param {Player} player
 * @param {number} level from 1 at the bottom of the stack
 */
export function frameDetails(player, level) {
  const { directions = [], board } = player.run;
  const cell = player.cellOf(player.stack[level - 1]);
  const { neighbour, isDone } = progressOf(player, level);
  const isExhausted = level === player.depth && stage.note?.exhausted;
  const at = isExhausted
    ? directions.length
    : directions.findIndex(([step]) => cell + step === neighbour);
  const ways = directions.map(([, name], index) => {
    const isTried = index < at || (index === at && isDone);
    const state = isTried ? "tried" : index === at ? "trying" : "untried";
    return make("span", { className: state, role: "img", ariaLabel: `${name} ${state}` }, name);
  });
  const [r, c] = pointOf(board, neighbour);
  const locals = make("span", { className: "locals" }, neighbour ? ` r=${r} c=${c}` : "");
  return [locals, make("span", { className: "ways" }, ...ways.flatMap((way) => [" ", way]))];
}

/**
 * The neighbour that a call has got to, and whether it has finished with it.
 * @param {Player} player
 * @param {number} level
 */
function progressOf(player, level) {
  const { note } = stage;
  if (level < player.depth) return { neighbour: player.cellOf(player.stack[level]), isDone: false };
  if (note?.look) return { neighbour: note.look, isDone: note.refused };
  const hasReturned = player.verbOf(player.step - 1) === POP;
  return { neighbour: hasReturned ? player.cellOf(player.step - 1) : 0, isDone: true };
}
