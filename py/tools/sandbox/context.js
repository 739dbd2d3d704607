// Makes the bare context in which a student's Python runs.
// No object of Node's may be handed in, as each leads to all the others.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { createContext, runInContext } from "node:vm";

/**
 * Gives what inside.js exports, and a copy of each file that belongs to the context.
 * @param {string} script the bundle of inside.js
 * @param {string[]} paths
 */
export function newContext(script, paths) {
  const context = createContext(Object.create(null), { codeGeneration: { strings: false } });
  const files = runInContext("({})", context);
  for (const path of paths) {
    const data = readFileSync(path);
    const copy = runInContext(`new Uint8Array(${data.length})`, context);
    data.copy(copy);
    files[basename(path)] = copy;
  }
  const inside = runInContext(`(() => { "use strict"; ${script}; return inside; })()`, context);
  return { inside, files };
}
