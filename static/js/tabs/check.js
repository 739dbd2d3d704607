// The Check tab.
/** @import { Upload } from "../types" */
import { byId, download, field, onFiles } from "../dom.js";
import { askAboutMaze } from "../maze/reading.js";
import { say, sayBusy, toast } from "../messages.js";
import { ask, askLatest, Superseded } from "../python/client.js";
import { change, mazeArguments } from "../settings.js";
import { keep, kept } from "../sharing/keeping.js";
import { tell } from "../stage/commentary.js";
import { stage } from "../stage/stage.js";
import { Results } from "./results.js";

const BATCH = 25;
const results = new Results(showOne);
/** @type {Upload[]} */
let uploads = [];

export async function refresh() {
  /** @type {{text: string, students: number} | undefined} */
  const key = kept("session", "key") ?? heldKey;
  byId("against").textContent = key
    ? `Each student is marked on their own maze, from a class set of ${key.students}.`
    : "Everyone is marked on the blank maze in the Maze box.";
  byId("drop-key").hidden = !key;
  byId("use-key").hidden = Boolean(key);
  results.clear();
  stage.show(key ? [] : [await askAboutMaze("solving.look")]);
  const pasted = field("submission").value;
  if (pasted.trim()) showPasteBox(true);
  const files = pasted.trim()
    ? [/** @type {Upload} */ (["solvedMaze.txt", new File([pasted], "")])]
    : uploads;
  if (!files.length) return say("Choose the submissions to mark.");
  try {
    await markAll(files, key?.text ?? "");
  } catch (error) {
    if (error instanceof Error && !(error instanceof Superseded)) say(error.message);
  }
}

/** @param {Upload[]} files */
export function drop(files) {
  if (files.length === 1 && /^key.*\.csv$/i.test(files[0][0])) return openKey(files);
  uploads = files;
  field("submission").value = "";
  keep("session", "submission", "");
  showPasteBox(false);
  return change({});
}

/** @type {{text: string, students: number} | undefined} for a key too large for storage */
let heldKey;

/** @param {typeof heldKey} key */
function useKey(key) {
  heldKey = key;
  keep("session", "key", key ?? null);
}

/** @param {Upload[]} files */
async function openKey(files) {
  useKey(await ask("checking.open_key", {}, files));
  await change({});
}

/**
 * @param {Upload[]} files
 * @param {string} keyText
 */
async function markAll(files, keyText) {
  sayBusy("Opening the submissions…");
  const total = await askLatest("checking.begin", { ...mazeArguments(), key_text: keyText }, files);
  while (results.rows.length < total) {
    sayBusy("Marking…", results.rows.length / total);
    const { rows, absent } = await askLatest("checking.mark_next", { count: BATCH });
    results.add(rows);
    byId("absent").textContent = absent.length ? `No submission from: ${absent.join("; ")}` : "";
  }
  results.sort();
  say(results.tally());
  await results.select(
    Math.max(
      0,
      results.rows.findIndex(({ verdict }) => verdict !== "correct"),
    ),
  );
}

/**
 * @param {number} index
 * @param {import("./results.js").Row} row
 */
async function showOne(index, { student, file, summary, notes }) {
  const run = await askLatest("checking.picture", { index });
  stage.show(run ? [{ ...run, caption: student || file }] : []);
  tell([summary, ...notes.map((note) => `Note: ${note}`), `File: ${file}`].join("\n"));
}

/** @param {boolean} shown */
function showPasteBox(shown) {
  byId("submission").hidden = !shown;
  byId("paste-one").ariaExpanded = String(shown);
}

/** @param {File[]} files */
const named = (files) =>
  files.map((file) => /** @type {Upload} */ ([file.webkitRelativePath || file.name, file]));

onFiles("submission-files", (files) => drop(named(files)));
onFiles("submission-folder", (files) => drop(named(files)));
onFiles("key-file", (files) => openKey(named(files)));
field("submission").oninput = () => change({});
byId("paste-one").onclick = () => {
  showPasteBox(Boolean(byId("submission").hidden));
  byId("submission").focus();
};
byId("drop-key").onclick = () => {
  useKey(undefined);
  change({});
};
byId("download-csv").onclick = async () => {
  if (!byId("progress").hidden) return toast("Wait until all are marked.");
  download("marks.csv", await ask("checking.sheet"), "text/csv");
};
