// What grading keeps across a reload: too much for localStorage, as it holds every program.
import { PREFIX } from "../sharing/keeping.js";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  if (!database) {
    const request = indexedDB.open(`${PREFIX}grading`);
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    database = settled(request);
  }
  return (await database).transaction("kept", mode).objectStore("kept");
}

/**
 * Returns false if the browser has no room or allows no storage.
 * @param {string} name
 * @param {unknown} value
 */
export const store = (name, value) =>
  shelf("readwrite")
    .then((kept) => settled(kept.put(value, name)))
    .then(Boolean, () => false);

/** @param {string} name */
export const stored = (name) =>
  shelf("readonly")
    .then((kept) => settled(kept.get(name)))
    .catch(() => undefined);

export const forgetAll = () =>
  shelf("readwrite")
    .then((kept) => settled(kept.clear()))
    .catch(() => {});
