// Unoptimised code has a variable for every intermediate value, and each takes room on the
// browser's small stack. Here, those that are never alive together share one.
/** @import { Body, Instruction } from "./wasm.js" */
import { OP } from "./wasm.js";

const OPENS = [OP.block, OP.loop, OP.if, OP.try];
const usesLocal = (/** @type {Instruction} */ { code }) => code >= OP.get && code <= OP.tee;

/**
 * @param {ReturnType<Body["read"]>} code
 * @param {number} parameters how many of the locals are
 */
export function shareLocals({ locals, instructions }, parameters) {
  const shared = locals.slice(0, parameters);
  const busyUntil = shared.map(() => Infinity);
  const renamed = shared.map((_, local) => local);
  const lives = [...lifetimes(instructions)].filter(([local]) => local >= parameters);
  for (const [local, { from, to }] of lives.sort((a, b) => a[1].from - b[1].from)) {
    const free = shared.findIndex((type, at) => type === locals[local] && busyUntil[at] < from);
    renamed[local] = free < 0 ? shared.push(locals[local]) - 1 : free;
    busyUntil[renamed[local]] = to;
  }
  const rename = (/** @type {Instruction} */ each) =>
    usesLocal(each) ? { code: each.code, operand: renamed[each.operand] } : each;
  return { locals: shared, instructions: instructions.map(rename) };
}

/** @param {Instruction[]} instructions */
function lifetimes(instructions) {
  /** @type {Map<number, {from: number, to: number}>} */
  const lives = new Map();
  /** @type {number[]} */
  const open = [];
  const loops = [];
  for (const [at, instruction] of instructions.entries()) {
    const { code, operand } = instruction;
    if (OPENS.includes(code)) open.push(at);
    if (code === OP.end || code === OP.delegate) {
      const from = open.pop() ?? 0;
      if (instructions[from].code === OP.loop) loops.push({ from, to: at });
    }
    if (usesLocal(instruction))
      lives.set(operand, { from: lives.get(operand)?.from ?? (code === OP.get ? 0 : at), to: at });
  }
  // A value that enters or leaves a loop must last all the way round it.
  for (const loop of loops) {
    for (const life of lives.values()) {
      if (life.from < loop.from && life.to > loop.from) life.to = Math.max(life.to, loop.to);
      if (life.from < loop.to && life.to > loop.to) life.from = Math.min(life.from, loop.from);
    }
  }
  return lives;
}
