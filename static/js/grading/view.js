// The Check tab's view of the class's programs.
/** @import { Upload } from "../types" */
/** @import { MazeSource, Row } from "./types" */
import { button, byId, cell, download, field, fillList, make, onFiles } from "../dom.js";
import { keep, kept, randomName } from "../keeping.js";
import { say, sayBusy, toast } from "../messages.js";
import { ask } from "../python/client.js";
import { helper } from "../python/jobs.js";
import { catalogue, change } from "../settings.js";
import { stage } from "../stage/stage.js";
import { tell } from "../teaching/commentary.js";
import { theClass } from "./class.js";
import { showGradebook } from "./gradebook.js";
import { Grader } from "./grader.js";
import { showRuling } from "./ruling.js";

const OTHER_MAZES = "That changes the mazes, so the class is graded again and scores may change.";
const OLDER_RUBRIC =
  "The assignment or its rubric has changed since these were graded. Grade again to use it.";

const grader = new Grader();
/** The id of the student whose row is open. @type {string | undefined} */
let selected = kept("session", "open-student");
/** What stopped the grading, if anything did. */
let problem = "";
/** The table's lines, by their students' ids. @type {Map<string, HTMLTableRowElement>} */
const lines = new Map();
/** These say what the picture and the overview were last made from. */
let [pictured, overviewed] = ["", ""];

const isShown = () => !byId("check").hidden && !byId("grading").hidden;
const programCount = () => theClass.whoHandedIn("program").length;

export async function refresh() {
  pictured = "";
  await show();
}

/**
 * Asks first if any program has been graded. Returns whether the instructor went through with it.
 * @param {Partial<MazeSource>} changes
 */
export async function changeMazeSource(changes) {
  const { mazeSource } = theClass.stored;
  if (JSON.stringify({ ...mazeSource, ...changes }) === JSON.stringify(mazeSource)) return true;
  if (theClass.rows.length && !confirm(OTHER_MAZES)) return false;
  grader.stop();
  await theClass.changeMazeSource(changes);
  if (programCount()) startGrading();
  return true;
}

/** @param {Upload} upload */
export async function openGradebook(upload) {
  if (isComplete()) await showGradebook(upload);
}

function isComplete() {
  const isDone = programCount() > 0 && theClass.rows.length === programCount();
  if (!isDone) toast("Grade all the programs first.");
  return isDone;
}

/** @param {boolean} [again] */
export async function startGrading(again) {
  problem = "";
  /** @type {typeof sayBusy} */
  const report = (doing, fraction) => {
    if (isShown() && fraction !== undefined) sayBusy(doing, fraction);
  };
  await (again ? grader.gradeAgain(report) : grader.gradeRest(report)).catch((error) => {
    problem = error.message;
    show();
  });
  const { rows } = theClass;
  const first = rows.find(({ score }) => score === null) ?? rows[0];
  if (first && !theClass.student(selected)?.program) await select(first.id);
}

function show() {
  const { isRunning, isFinished } = grader;
  const { rows, stored } = theClass;
  const seed = field("grading-seed");
  if (document.activeElement !== seed) seed.value = stored.mazeSource.seed;
  byId("graded").hidden = !programCount();
  byId("stop-grading").hidden = !isRunning;
  byId("resume-grading").hidden = isRunning || isFinished;
  byId("grade-again").hidden = isRunning || !isFinished || !programCount();
  byId("find-causes").hidden = isRunning || !isFinished || !grader.unexplained;
  byId("ungraded").hidden = !stored.skipped.program.length;
  fillList("ungraded-files", stored.skipped.program);
  showRows(rows);
  if (isShown()) sayProgress(rows);
  showOverview(rows);
  const student = theClass.student(selected);
  showRuling(student?.program && student);
  return showPicture(rows.find(({ id }) => id === selected));
}

/** @param {Row[]} rows */
function sayProgress(rows) {
  const { isRunning, secondsLeft } = grader;
  const done = `Graded ${rows.length} of ${programCount()}.`;
  const left =
    secondsLeft > 90 ? `${Math.round(secondsLeft / 60)} min` : `${Math.ceil(secondsLeft)} s`;
  const doing = secondsLeft ? `${done} About ${left} left.` : done;
  if (grader.isSearching) return sayBusy(`Finding causes: ${grader.unexplained} to go.`);
  if (isRunning) return sayBusy(doing, rows.length / programCount());
  if (!programCount()) return say("Choose the programs to grade.");
  const apart = rows.filter(({ score }) => score === null).length;
  const state = rows.length < programCount() ? problem || "Stopped." : "";
  say([done, state, apart ? `Set apart for you: ${apart}.` : ""].join(" ").trim());
}

/** A student's line is changed in place, so that the keyboard's focus stays. @param {Row[]} rows */
function showRows(rows) {
  const body = byId("graded-rows", HTMLTableSectionElement);
  const ids = new Set(rows.map(({ id }) => id));
  for (const [id, line] of lines) {
    if (ids.has(id)) continue;
    line.remove();
    lines.delete(id);
  }
  for (const [at, row] of rows.entries()) {
    const line = lines.get(row.id) ?? newLine(row.id);
    if (body.rows[at] !== line) body.insertBefore(line, body.rows[at] ?? null);
    fillLine(line, row);
  }
}

/** @param {string} id */
function newLine(id) {
  const cells = [cell("", button("")), cell("number"), cell("number"), cell("")];
  const line = make("tr", { onclick: () => select(id), ondblclick: () => replay(id) }, ...cells);
  lines.set(id, line);
  return line;
}

/**
 * @param {HTMLTableRowElement} line
 * @param {Row} row
 */
function fillLine(line, row) {
  const [name, score, passed, finding] = line.cells;
  const found = row.diagnosis?.proof?.summary ?? row.finding;
  const lost = row.items.find(({ points }) => points < 0)?.reason;
  /** @type {HTMLElement} */ (name.firstChild).textContent = row.student;
  score.textContent = row.score === null ? "set apart" : `${row.score}${row.isRuled ? " ✎" : ""}`;
  score.classList.toggle("wrong", row.score === null);
  passed.textContent = row.items.length ? `${row.passed}/${row.total}` : "";
  finding.textContent = row.set_apart || found || lost || row.notes[0] || "";
  line.ariaCurrent = row.id === selected ? "true" : null;
}

/** @param {Row[]} rows */
async function showOverview(rows) {
  const madeFrom = grader.isRunning ? "" : JSON.stringify([rows, grader.hasOlderRubric]);
  if (grader.isRunning) byId("class-notices").hidden = true;
  if (madeFrom === overviewed) return;
  overviewed = madeFrom;
  if (grader.isRunning) return;
  /** @type {{notices: string[], mistakes: {title: string, count: number, example: number}[]}} */
  const { notices, mistakes } = await helper.ask("grading.overview", { rows });
  if (overviewed !== madeFrom) return;
  if (grader.hasOlderRubric) notices.unshift(OLDER_RUBRIC);
  fillList("class-notices", notices);
  byId("class-notices").hidden = !notices.length;
  const items = mistakes.map(({ title, count, example }) => {
    const show = button("Show an example", () => replay(rows[example].id, true));
    return make("li", { className: "row spread" }, `${title}: ${count}`, show);
  });
  byId("common-mistakes").hidden = !items.length;
  byId("mistake-list").replaceChildren(...items);
}

/** @param {string} id */
function select(id) {
  selected = id;
  keep("session", "open-student", id);
  return show();
}

/** @param {Row | undefined} row */
async function showPicture(row) {
  const madeFrom = JSON.stringify([row?.id, row?.diagnosis, row?.files]);
  if (!isShown() || madeFrom === pictured) return;
  pictured = madeFrom;
  if (!row) return stage.show([]);
  const picture = row.diagnosis && (await ask("grading.picture", { diagnosis: row.diagnosis }));
  if (!isShown() || pictured !== madeFrom) return;
  stage.show(picture ? [{ ...picture, caption: row.student }] : []);
  const finding = row.diagnosis?.proof ? "" : row.finding;
  tell([finding, `Files: ${row.files.join(", ")}`].join("\n").trim());
}

/** @type {(files: Record<string, string>, inputs: {arguments: string, typed: string}) => unknown} */
let runInYourCode;

/** @param {typeof runInYourCode} run shows a program in the Your code tab, and runs it */
export function wireReplay(run) {
  runInYourCode = run;
}

/**
 * Opens a student's code in the Your code tab, and runs it.
 * @param {string | undefined} id
 * @param {boolean} [isForProjector]
 */
async function replay(id, isForProjector) {
  const student = theClass.student(id);
  const row = student && theClass.rowOf(student);
  if (!student?.program || !row?.replay) return;
  const { files: first, others } = student.program;
  const files = others?.[(row.replay.program ?? 0) - 1]?.[0] ?? first;
  const shown = isForProjector ? await ask("grading.anonymous", { files, row }) : files;
  const inputs = row.replay.in_the_page ?? row.replay; // an earlier release stored only these
  await change({ tab: "code", text: inputs.text, choices: {} }, "example");
  await runInYourCode(shown, inputs);
}

theClass.addEventListener("change", show);
theClass.addEventListener("forget", () => field("grading-seed").blur());
grader.addEventListener("change", show);
field("grading-seed").onchange = async () => {
  await changeMazeSource({ seed: field("grading-seed").value.trim() || randomName() });
  field("grading-seed").value = theClass.stored.mazeSource.seed;
};
byId("stop-grading").onclick = () => grader.stop();
byId("resume-grading").onclick = () => startGrading();
byId("grade-again").onclick = () => startGrading(true);
byId("find-causes").onclick = () =>
  grader.findCauses(catalogue.course.hints).catch((error) => toast(error.message));
byId("replay-student").onclick = () => replay(selected);
onFiles("gradebook-file", ([file]) => openGradebook([file.name, file]));
byId("download-grades").onclick = async () => {
  if (!isComplete()) return;
  const sheet = await helper.ask("grading.grade_sheet", { rows: theClass.rows });
  download("grades.csv", sheet, "text/csv");
};
byId("download-feedback").onclick = async () => {
  if (!isComplete()) return;
  const { rows } = theClass;
  download("feedback.zip", await helper.ask("grading.feedback_zip", { rows }), "application/zip");
  fillList("upload-advice", await helper.ask("grading.advice_on_uploading", { rows }));
};
