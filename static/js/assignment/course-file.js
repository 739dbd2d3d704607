// Writes course.toml. Python says what it should hold, and a library keeps its comments.
/** @import { Table } from "./types" */
import { ask } from "../python/client.js";
import { vendorUrl } from "../python/runtime.js";

/**
 * @param {string} earlier the text that is edited
 * @param {object} rubric the amounts that it should have
 * @param {Table} [table] if it is not the assignment in use
 */
export async function courseText(earlier, rubric, table) {
  const { text, settings } = await ask("assignment.settings", { earlier, rubric, table });
  /** @type {typeof import("@decimalturn/toml-patch")} */
  const { patch } = await import(await vendorUrl("@decimalturn/toml-patch", "dist/toml-patch.js"));
  return patch(text, settings);
}
