// Files and folders dropped on the page.
/** @import { Upload } from "../types" */

/** @param {(uploads: Upload[], target: Element) => unknown} use */
export function onDrop(use) {
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = async (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (!items.length) return;
    event.preventDefault();
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
      return entry?.isDirectory ? filesIn(entry) : [/** @type {Upload} */ ([file.name, file])];
    });
    use((await Promise.all(found)).flat(), /** @type {Element} */ (event.target));
  };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Upload[]>}
 */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const uploads = [];
  // A folder is read a batch at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return uploads;
    uploads.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}
