// The platform's gradebook, in and out again.
/** @import { Upload } from "../types" */
/** @import { Row } from "./types" */
import { byId, download, field, fillList } from "../dom.js";
import { helper } from "../python/jobs.js";
import { catalogue } from "../settings.js";

/** @type {Upload | undefined} */
let gradebook;

/** @param {() => Row[]} rows as they are when it is asked for */
export function wireGradebook(rows) {
  async function fill() {
    if (!gradebook) return;
    const full_marks = catalogue.course.rubric.passing;
    const args = { rows: rows(), column: field("gradebook-column").value, full_marks };
    const { columns, column, data, said } = await helper.ask("grading.fill", args, [gradebook]);
    const options = columns.map((/** @type {string} */ name) => new Option(name, name));
    byId("gradebook-column").replaceChildren(new Option("Choose…", ""), ...options);
    field("gradebook-column").value = column ?? "";
    field("download-gradebook").disabled = !column;
    fillList("gradebook-notes", said);
    return data;
  }
  field("gradebook-column").onchange = fill;
  byId("download-gradebook").onclick = async () =>
    download(gradebook?.[1].name.replace(/(\.\w+)?$/, "-graded$&") ?? "", await fill(), "text/csv");

  return async function open(/** @type {Upload} */ upload) {
    gradebook = upload;
    field("gradebook-column").value = "";
    await fill();
    byId("gradebook", HTMLDialogElement).showModal();
  };
}
