// Answers that Python gave when the site was built. They stand in for it until it has started.
/** @typedef {{reply: string, buffers: [string, number[]][], about?: Replies}} Reply */
/** @typedef {Record<string, Reply>} Replies */
import { pythonVersion, siteUrl } from "./runtime.js";

/** By Python's type codes. @type {Record<string, {from(numbers: number[]): unknown}>} */
const ARRAYS = { B: Uint8Array, H: Uint16Array, I: Uint32Array, f: Float32Array };
/** @type {Record<string, Promise<Replies>>} */
const files = {};
/** The replies about the run on screen. @type {Replies} */
let about = {};
/** The request for that run, which Python must repeat before it can be asked about it. */
export let owed = /** @type {[string, object] | undefined} */ (undefined);

/** @param {string} name */
export function recording(name) {
  const load = async () => (await fetch(siteUrl(`recorded/${name}.json`))).json();
  files[name] ??= pythonVersion ? load().catch(() => ({})) : Promise.resolve({});
  return files[name];
}

/** @param {string} name @param {object} args */
function keyOf(name, args) {
  const sorted = (/** @type {string} */ _, /** @type {any} */ value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return name + JSON.stringify(args, sorted);
}

/**
 * As the worker would give it, or nothing.
 * @param {string} name
 * @param {object} args
 */
export async function recorded(name, args) {
  const key = keyOf(name, args);
  const lessons = name === "teaching.lesson" ? recording("lessons") : files.lessons;
  const found = about[key] ?? (await lessons)?.[key] ?? (await recording("opening"))[key];
  if (!found) return undefined;
  if (found.about) [about, owed] = [found.about, [name, args]];
  const numbers = (/** @type {any[]} */ list) => list.map((each) => each ?? Number.NaN);
  return [found.reply, ...found.buffers.map(([code, list]) => ARRAYS[code].from(numbers(list)))];
}

export function forgetRun() {
  [about, owed] = [{}, undefined];
}
