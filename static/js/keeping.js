// What survives a reload. Keys carry the site's path, as many courses can share one origin.
import { all } from "./dom.js";

export const PREFIX = `mazetrace:1:${location.pathname.replace(/index\.html$/, "")}:`;

/** @typedef {"local" | "session"} Scope */

/**
 * Returns false if the browser has no room or allows no storage.
 * @param {Scope} scope
 * @param {string} name
 * @param {unknown} value
 */
export function keep(scope, name, value) {
  try {
    if (scope === "session") forget(scope, name); // an older place is worse than none
    window[`${scope}Storage`].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Scope} scope
 * @param {string} name
 */
export function kept(scope, name) {
  try {
    return JSON.parse(window[`${scope}Storage`].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Scope} scope
 * @param {string} name
 */
export function forget(scope, name) {
  try {
    window[`${scope}Storage`].removeItem(PREFIX + name);
  } catch {
    // A browser that allows no storage has nothing to forget.
  }
}

/** Lists the names of all that this site keeps. @param {Scope} scope */
export function keptNames(scope) {
  try {
    const keys = Object.keys(window[`${scope}Storage`]).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Returns a name that nothing else has, and that cannot be guessed. */
export const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

let hasAskedToKeep = false;

/** Asks the browser not to delete this site's storage when it is short of room, or long unused. */
export function askToKeep() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

export function keepFields() {
  for (const field of all("[data-keep]")) {
    const scope = /** @type {Scope} */ (field.dataset.keep);
    field.value ||= kept(scope, field.id) ?? kept("session", field.id) ?? "";
    field.addEventListener("input", () => keep(scope, field.id, field.value));
  }
}

/** A short name for some data. It only has to tell one piece of work from another. */
export function digest(/** @type {unknown} */ data) {
  const text = JSON.stringify(data);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return `${text.length} ${hash}`;
}
