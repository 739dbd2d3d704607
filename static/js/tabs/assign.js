// The Assign tab.
/** @import { Upload } from "../types" */
import { all, byId, download, field, fillList, make, onFiles, readText } from "../dom.js";
import { ask } from "../python/client.js";
import { keep } from "../sharing/keeping.js";

const LARGEST_FILE = 5e6;

export async function refresh() {}

/** @param {Upload[]} files */
export async function drop([[, file]]) {
  if (file.size > LARGEST_FILE)
    return refuse(`${file.name} is too large to be a roster. The limit is 5 MB.`);
  field("roster").value = await readText(file);
  keep("session", "roster", field("roster").value);
}

/** @param {string} message */
function refuse(message) {
  Object.assign(byId("assign-problem"), { hidden: !message, textContent: message });
}

/** @param {{rows: [string, string, number][], notices: string[], key: string, archive: BlobPart}} set */
function showSet({ rows, notices, key, archive }) {
  const lines = rows.map((cells) =>
    make("tr", {}, ...cells.map((cell) => make("td", { className: typeof cell }, String(cell)))),
  );
  byId("assigned").hidden = false;
  byId("assigned-title").textContent = `A class set of ${rows.length}`;
  byId("assigned-rows").replaceChildren(...lines);
  fillList("assign-notes", notices);
  byId("download-set").onclick = () => download("students.zip", archive, "application/zip");
  byId("download-key").onclick = () => download("key.csv", key, "text/csv");
}

onFiles("roster-file", ([file]) => drop([[file.name, file]]));
byId("assign-form").onsubmit = async (event) => {
  event.preventDefault();
  const [submit] = all("#assign-form [type=submit]");
  refuse("");
  byId("assigned").hidden = submit.disabled = true;
  await ask("assigning.assign", {
    roster: field("roster").value,
    secret: field("secret").value,
  }).then(showSet, (error) => refuse(error.message));
  submit.disabled = false;
};
