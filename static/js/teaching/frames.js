// One frame of a recursive search: its arguments, its locals, and how far it is through its loop.
/** @import { Player } from "../stage/player.js" */
import { make } from "../dom.js";
import { PATH, POP } from "../stage/player.js";
import { stage } from "../stage/stage.js";
import { pointOf } from "../stage/viewport.js";
import { frame } from "./listing.js";

/**
 * @param {Player} player
 * @param {number} level from 1 at the bottom of the stack
 */
export function frameDetails(player, level) {
  const { directions = [], board } = player.run;
  const cell = player.cellOf(player.stack[level - 1]);
  const { neighbour = 0, isDone = false, isExhausted = false } = progressOf(player, level);
  const at = isExhausted
    ? directions.length
    : directions.findIndex(([step]) => cell + step === neighbour);
  const ways = directions.map(([, name], index) => {
    const isTried = index < at || (index === at && isDone);
    const state = isTried ? "tried" : index === at ? "trying" : "untried";
    return make("span", { className: state, role: "img", ariaLabel: `${name} ${state}` }, name);
  });
  const [r, c] = pointOf(board, neighbour).map(String);
  const named = frame.neighbour.replace("{r}", r).replace("{c}", c);
  const own = level === player.depth && stage.note?.variables;
  const isDeclared = !own || own.some((each) => named.startsWith(each));
  const locals = make("span", { className: "locals" }, neighbour && isDeclared ? ` ${named}` : "");
  return [locals, make("span", { className: "ways" }, ...ways.flatMap((way) => [" ", way]))];
}

/**
 * The neighbour that a call has got to at the lit line, and whether it has finished with it.
 * @param {Player} player
 * @param {number} level
 * @returns {{neighbour?: number, isDone?: boolean, isExhausted?: boolean}}
 */
function progressOf(player, level) {
  const { note, locked } = stage;
  const { step } = player;
  if (level < player.depth) return { neighbour: player.cellOf(player.stack[level]) };
  if (note) return { neighbour: note.look, isDone: note.refused, isExhausted: note.exhausted };
  const returned = player.verbOf(step - 1) === POP ? player.cellOf(step - 1) : 0;
  const succeeds = (/** @type {number} */ index) => player.paints[player.kindOf(index)] === PATH;
  if (succeeds(step - 1)) return { neighbour: returned };
  if (locked || step === player.length) return { neighbour: returned, isDone: true };
  if (player.verbOf(step) === POP) return { isExhausted: !succeeds(step) };
  return { neighbour: player.cellOf(step) };
}
