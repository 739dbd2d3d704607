// The one list of the student's programs, each with its earlier versions.
// Every version has a key of its own in the browser's storage, and only the tab that made it ever
// writes there. So no tab can spoil what another has kept.

import { askToKeep, forget, keep, kept, keptNames, PREFIX } from "../keeping.js";
import { banner } from "../messages.js";

/** @typedef {{main: string, code: string, others: Record<string, string>, isNamed?: boolean}} Files */
/**
 * @typedef {object} Version
 * @property {string} key
 * @property {string} program the same for all of one program's versions
 * @property {number} time of its last change
 * @property {string} how it came to be, in a word or two
 * @property {Files} files
 */

const VERSION = "version ";
const FULL =
  "This browser has no room to keep your latest code. Save it as a file, or delete what you no " +
  "longer need under My programs.";

/** Versions for which the browser had no room, by key. @type {Map<string, Version>} */
const unkept = new Map();

/** Returns every version of every program, the newest first. */
export function allVersions() {
  const keys = keptNames("local").filter((name) => name.startsWith(VERSION));
  /** @type {Version[]} */
  const stored = keys.flatMap((name) => kept("local", name) ?? []);
  const versions = [...stored.filter(({ key }) => !unkept.has(key)), ...unkept.values()];
  return versions.sort((a, b) => b.time - a.time);
}

/** Returns each program's versions, the newest first. */
export function allPrograms() {
  /** @type {Map<string, Version[]>} */
  const programs = new Map();
  for (const version of allVersions()) {
    programs.set(version.program, [...(programs.get(version.program) ?? []), version]);
  }
  return [...programs.values()];
}

/** Returns whether the browser had room for it. @param {Version} version */
export function keepVersion(version) {
  askToKeep();
  const isKept = keep("local", VERSION + version.key, version);
  if (isKept) unkept.delete(version.key);
  else unkept.set(version.key, structuredClone(version));
  banner(unkept.size ? FULL : "", "programs");
  return isKept;
}

/** @param {Version[]} versions */
export function deleteVersions(versions) {
  for (const { key } of versions) {
    forget("local", VERSION + key);
    unkept.delete(key);
  }
  for (const version of [...unkept.values()]) keepVersion(version); // there may be room now
  banner(unkept.size ? FULL : "", "programs");
}

/** @param {(version: Version) => void} listener is given each version that another tab keeps */
export function onVersionFromElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX + VERSION) && newValue) listener(JSON.parse(newValue));
  });
}

addEventListener("beforeunload", (event) => {
  if (unkept.size) event.preventDefault();
});
