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

/**
 * @param {IDBTransactionMode} mode
 * @param {(kept: IDBObjectStore) => IDBRequest} use
 */
async function onShelf(mode, use) {
  if (!database) {
    const request = indexedDB.open(`${PREFIX}grading`);
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    database = settled(request);
  }
  return settled(use((await database).transaction("kept", mode).objectStore("kept")));
}

/** @type {(name: string, value: unknown) => Promise<boolean>} false if there is no room */
export const store = (name, value) =>
  onShelf("readwrite", (kept) => kept.put(value, name)).then(Boolean, () => false);

/** @param {string} name */
export const stored = (name) => onShelf("readonly", (kept) => kept.get(name)).catch(() => {});

export const forgetAll = () => onShelf("readwrite", (kept) => kept.clear()).catch(() => {});
