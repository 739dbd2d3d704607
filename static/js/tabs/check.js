// The Check tab. Marking is a job, so it goes on while the user looks at a row or another tab.
/** @import { Upload } from "../types" */
/** @import { Row } from "./results.js" */
import { assignment } from "../assignment/current.js";
import { all, byId, download, field, fillList, onFiles } from "../dom.js";
import { isExample } from "../maze/history.js";
import { askAboutMaze } from "../maze/reading.js";
import { say, sayBusy, toast } from "../messages.js";
import { Superseded } from "../python/client.js";
import { endJob, helper, Job } from "../python/jobs.js";
import { change, mazeArguments, settings } from "../settings.js";
import { keep, kept } from "../sharing/keeping.js";
import { tell } from "../stage/commentary.js";
import { stage } from "../stage/stage.js";
import { Results } from "./results.js";
import { askWhose } from "./unsure-senders.js";

const BATCH = 10;
const MATCHES_LOST = "This forgets the senders whom you matched to students. Go on?";
const results = new Results(showOne);
/** @type {Upload[]} */
let uploads = [];
/** @type {{text: string, students: number} | undefined} */
let key = kept("local", "key") ?? kept("session", "key");
/** The student for each sender that the user has settled. @type {Record<string, string>} */
let told = {};
/** @type {Job | undefined} */
let job;
let sayStatus = () => {};

/** What was handed in: "answers" or "programs". @type {string} */
let handedIn = kept("local", "handed-in") ?? "answers";

const isShown = () => !byId("check").hidden && handedIn === "answers";
const grading = () => import("../grading/view.js");

export async function refresh() {
  showAgainst(key?.text);
  if (handedIn === "programs") return refreshGrading();
  const pasted = field("submission").value.trim() && field("submission").value;
  const maze = key ? [] : [settings.text, JSON.stringify(settings.choices), isExample()];
  const inputs = [pasted || uploads, key, told, assignment(), ...maze];
  if (pasted) showPasteBox(true);
  if (job?.isFor(inputs)) {
    stage.show([]);
    sayStatus();
    return results.select(results.selected);
  }
  endJob("marking");
  results.clear();
  askWhose([], [], {}, settle);
  const files = pasted ? named([new File([pasted], "solvedMaze.txt")]) : uploads;
  const needsMaze = !key && (settings.text.trim() || !files.length);
  stage.show(needsMaze ? [await askAboutMaze("solving.look")] : []);
  if (!files.length) return say("Choose the submissions to mark.");
  job = new Job("marking", inputs);
  await markAll(job, files).catch((error) => {
    if (error instanceof Superseded) return;
    endJob("marking");
    report(() => say(error.message));
  });
}

async function refreshGrading() {
  const view = await grading();
  if (handedIn === "programs") showAgainst(view.keyInUse() ?? key?.text);
  await view.refresh();
}

/** @param {Upload[]} files */
export async function drop(files) {
  const found = await helper.ask("checking.find_key", {}, files);
  const others = files.filter(([path]) => path !== found?.path);
  if (!others.length) return chooseKey(found);
  const kind = await helper.ask("grading.recognise", {}, others);
  if (kind === "gradebook") return (await grading()).openGradebook(others[0]);
  if (!mayLoseMatches()) return;
  if (found) useKey(found);
  [uploads, told] = [others, {}];
  field("submission").value = "";
  keep("session", "submission", "");
  showPasteBox(false);
  return turnTo(kind === "both" ? handedIn : kind, true);
}

/**
 * @param {string} kind
 * @param {boolean} opensUploads
 */
async function turnTo(kind, opensUploads) {
  handedIn = kind;
  keep("local", "handed-in", kind);
  await change({});
  if (kind !== "programs" || !opensUploads) return;
  const view = await grading();
  await view.open(uploads, key?.text ?? "").catch((error) => say(error.message));
  showAgainst(view.keyInUse() ?? key?.text);
}

const mayLoseMatches = () => !Object.values(told).some(Boolean) || confirm(MATCHES_LOST);

/** @param {typeof key} next */
async function chooseKey(next) {
  if (!mayLoseMatches()) return;
  const isGrading = handedIn === "programs";
  if (isGrading && !(await (await grading()).changePaper({ key_text: next?.text ?? "" }))) return;
  useKey(next);
  await change({});
}

/** @param {typeof key} next */
function useKey(next) {
  [key, told] = [next, {}];
  keep("session", "key", null);
  if (!keep("local", "key", next ?? null)) toast("This browser will not keep the class set.");
}

/**
 * @param {string} sender
 * @param {string} student
 */
function settle(sender, student) {
  told = { ...told, [sender]: student };
  change({});
}

/** @param {() => void} saying what the status line holds whenever this tab is shown */
function report(saying) {
  sayStatus = saying;
  if (isShown()) saying();
}

/**
 * @param {Job} marking
 * @param {Upload[]} files
 */
async function markAll(marking, files) {
  report(() => sayBusy("Opening the submissions…"));
  const args = { ...mazeArguments(), is_example: isExample(), key_text: key?.text ?? "", told };
  const found = await marking.ask("checking.begin", args, files);
  const { total, absent, skipped, doubts, roster } = found;
  askWhose(doubts, roster, told, settle);
  byId("absent").textContent = absent.length ? `No submission from: ${absent.join("; ")}` : "";
  byId("skipped").hidden = !skipped.length;
  byId("skipped-count").textContent = String(skipped.length);
  fillList("skipped-files", skipped);
  while (results.rows.length < total) {
    report(() => sayBusy("Marking…", results.rows.length / total));
    results.add(await marking.ask("checking.mark_next", { count: BATCH }));
  }
  results.sort();
  report(() => say(results.tally()));
  const firstFault = results.rows.findIndex(({ verdict }) => verdict !== "correct");
  await results.select(results.selected ?? Math.max(0, firstFault));
}

/**
 * @param {number} index
 * @param {Row} row
 */
async function showOne(index, { student, file, summary, notes, submitted, passed_over }) {
  const run = await job?.ask("checking.picture", { index });
  if (!isShown() || results.selected !== index) return;
  const names = passed_over.map((path) => path.split("/").at(-1));
  stage.show(run ? [{ ...run, caption: student || file }] : []);
  const lines = [summary, ...notes.map((note) => `Note: ${note}`), `File: ${file}`];
  if (submitted) lines.push(`Handed in: ${submitted}`);
  if (names.length) lines.push(`Passed over: ${names.join(", ")}`);
  tell(lines.join("\n"));
}

/** @param {string | undefined} text of the class set in use */
function showAgainst(text) {
  const isGrading = handedIn === "programs";
  const set = text && `, from a class set${text === key?.text ? ` of ${key.students}` : ""}.`;
  let against = "Everyone is marked on the blank maze in the Maze box.";
  if (set) against = `Each student is marked on their own maze${set}`;
  if (isGrading) against = "Each program runs on unseen mazes, in the browser’s sandbox.";
  if (isGrading && set) against = `Each program runs on unseen mazes and its student’s own${set}`;
  byId("against").textContent = against;
  document.documentElement.dataset.handedIn = handedIn;
  all(`#handed-in [value=${handedIn}]`)[0].checked = true;
  byId("grading").hidden = !isGrading;
  byId("drop-key").hidden = !text;
  byId("use-key").hidden = Boolean(text);
}

/** @param {boolean} shown */
function showPasteBox(shown) {
  byId("submission").hidden = !shown;
  byId("paste-one").ariaExpanded = String(shown);
}

/** @param {File[]} files */
function named(files) {
  return files.map((file) => /** @type {Upload} */ ([file.webkitRelativePath || file.name, file]));
}

helper.connected().catch(() => {}); // ready by the time that files are chosen
onFiles("submission-files", (files) => drop(named(files)));
onFiles("submission-folder", (files) => drop(named(files)));
onFiles("key-file", async (files) =>
  chooseKey(await helper.ask("checking.open_key", {}, named(files))),
);
byId("handed-in").onchange = () => turnTo(all("#handed-in :checked")[0].value, uploads.length > 0);
field("submission").oninput = () => change({});
byId("paste-one").onclick = () => {
  showPasteBox(Boolean(byId("submission").hidden));
  byId("submission").focus();
};
byId("drop-key").onclick = () => chooseKey(undefined);
// A page cannot open the user's files again, so a reload would lose their marks.
addEventListener("beforeunload", (event) => {
  if (job?.isCurrent && job.inputs[0] === uploads && results.rows.length) event.preventDefault();
});
byId("download-csv").onclick = async () => {
  if (!job?.isCurrent || !byId("progress").hidden) return toast("Wait until all are marked.");
  download("marks.csv", await job.ask("checking.sheet"), "text/csv");
};
