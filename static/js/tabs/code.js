// The Your code tab: Python, C or C++ that is run here, or the log of a program in any language.
/** @import { Judged, Upload } from "../types" */
import { all, byId, field, fillList, onFiles, readText } from "../dom.js";
import { workingOf } from "../grading/working.js";
import { isExample } from "../maze/history.js";
import { askAboutMaze } from "../maze/reading.js";
import { openMaze } from "../maze/text-box.js";
import { say, sayBusy } from "../messages.js";
import { ask, askLatest, Superseded } from "../python/client.js";
import { warmUp } from "../python/sandbox.js";
import { courseRubric, Driver } from "../runners/driver.js";
import { catalogue, change, mazeArguments } from "../settings.js";
import { keep, kept } from "../sharing/keeping.js";
import { Rows, row } from "../stage/rows.js";
import { stage } from "../stage/stage.js";
import { isCode } from "./languages.js";
import { wireMistakes } from "./mistakes.js";
import { Program } from "./program.js";
import { askForInput } from "./typed-input.js";

const MOST_PRINTED_LINES = 300;
const lab = await ask("coding.start", { has_compiler: catalogue.course.compiler });
const program = await Program.create(lab.starters);
const firstLanguage =
  catalogue.course.compiler && catalogue.course.language === "cpp" ? "cpp" : "python";
const logRows = new Rows(byId("log-lines"));
/** @type {Driver | undefined} */
let driver;
/** @type {string[]} */
let logLines = [];
/** The files that the run on screen came from, in JSON. */
let shownFiles = "";

export async function refresh() {
  leave();
  stage.show([await askAboutMaze("solving.look")]);
  if (logMode()) say("Paste what your program printed for this maze.");
  else say("Press Run to watch your code on this maze.");
}

export function leave() {
  driver?.abandon();
  driver = undefined;
  showRunning();
  showLog([]);
  byId("asking").hidden = true;
  fillList("run-notes", []);
}

/**
 * @param {Upload[]} uploads
 * @param {Element} target
 */
export async function drop(uploads, target) {
  const files = uploads.map(([, file]) => file);
  if (files.length > 1 || isCode(files[0].name)) return openFiles(files);
  if (!(logMode() && target.closest("#code"))) return openMaze(files[0]);
  field("log").value = await readText(files[0]);
  keep("session", "log", field("log").value);
  await replayLog();
}

/**
 * Shows and runs someone else's program. The user's own draft and inputs are not touched.
 * @param {Record<string, string>} files
 * @param {{arguments: string, typed: string}} inputs
 */
export function runBorrowed(files, inputs) {
  showSide("editor");
  putMistakeAway();
  program.borrow(files, inputs);
  return run();
}

/** @param {File[]} files */
async function openFiles(files) {
  showSide("editor");
  putMistakeAway();
  await program.add(files);
}

const logMode = () => Boolean(byId("editor-side").hidden);

function showRunning() {
  field("stop").disabled = !driver;
  for (const id of ["run", "test", "grade-mine"]) field(id).disabled = Boolean(driver);
}

/** @param {(driver: Driver, files: Record<string, string>) => Promise<void>} work */
async function withDriver(work) {
  leave();
  const mine = new Driver(ask, sayBusy);
  driver = mine;
  showRunning();
  try {
    await work(mine, program.files);
  } catch (error) {
    /** @type {[string, () => unknown]} */
    const again = ["Try again", () => withDriver(work)];
    if (error instanceof Error && !(error instanceof Superseded))
      say(error.message, { action: error.name === "Interrupted" ? again : undefined });
  } finally {
    if (driver === mine) driver = undefined;
    showRunning();
    // On a phone the answer is above the editor.
    byId("headline").scrollIntoView({ block: "nearest" });
  }
}

const isCodeShown = () => !logMode() && shownFiles === JSON.stringify(program.files);
const usualInputs = () =>
  program.lentInputs ?? { arguments: field("arguments").value, typed: field("typed").value };

const run = (inputs = usualInputs()) =>
  withDriver(async (mine, files) => {
    const how = { inputs, seconds: catalogue.course.rubric.seconds, is_example: isExample() };
    const outcome = await mine.drive("coding.run", { files, ...mazeArguments(), ...how });
    showRun(outcome, files);
    if (outcome.prompt !== undefined) askForInput(outcome.prompt, () => run());
  });

const test = () =>
  withDriver(async (mine, files) => {
    const how = { inputs: usualInputs(), ...(await courseRubric()) };
    const outcome = await mine.drive("coding.test", { files, ...mazeArguments(), ...how });
    await (outcome.text ? change({ text: outcome.text, choices: {} }, "example") : refresh());
    showRun(outcome, files);
  });

const gradeMine = () =>
  withDriver(async (mine, files) => {
    stage.show([await askAboutMaze("solving.look")]);
    const exam = { seed: null, key_text: "", ...(await courseRubric()) };
    const entry = { student: "", files, paths: [] };
    const row = await mine.drive("grading.begin", { entry, ...exam });
    if (mine.stopped) return say("Stopped.");
    const replay = async () => {
      await change({ text: row.replay.text, choices: {} }, "example");
      await run(row.replay);
    };
    let score = `${row.score} by the rubric, on the public mazes.`;
    if (row.score === null) score = `No score: ${row.set_apart}`;
    say(`${score} ${row.finding}`.trim(), { action: row.diagnosis ? ["Show", replay] : undefined });
    fillList("run-notes", workingOf(row));
  });

async function replayLog() {
  const log = field("log").value;
  const outcome = await askLatest("coding.replay_log", { ...mazeArguments(), log }).catch(
    (error) => error.message && say(error.message),
  );
  if (!outcome) return;
  showLog(log.split("\n"));
  showRun(outcome, {});
}

/**
 * @param {Judged} outcome
 * @param {Record<string, string>} files
 */
function showRun(outcome, files) {
  const { finding, verdict, summary, notes = [], begins, errors = [] } = outcome;
  shownFiles = JSON.stringify(files);
  program.showErrors(isCodeShown() ? errors : []);
  if (outcome.board) stage.show([outcome], finding?.step);
  const [label, step] = finding ? ["Show", finding.step] : ["Go to the search", begins];
  const how = { verdict, bad: Boolean(finding) };
  say(summary, step === undefined ? how : { ...how, action: [label, () => stage.seek(step)] });
  fillList("run-notes", notes);
}

/** @param {string[]} lines while there are any, they take the place of the log's text box */
function showLog(lines) {
  logLines = lines;
  byId("log").hidden = lines.length > 0;
  byId("log-lines").hidden = byId("edit-log").hidden = !lines.length;
}

function showStep() {
  if (byId("code").hidden) return;
  const { step } = stage;
  const { lines, printed = [], finding } = stage.player?.run ?? {};
  const line = (finding?.step === step && finding.line) || lines?.[step - 1] || 0;
  program.light(isCodeShown() ? line : 0);
  const lit = line - 1;
  logRows.set(logLines.length, (at) => row(at + 1, at === lit ? "lit" : "", logLines[at]), lit);
  const end = printed.findLastIndex(([at]) => at <= step) + 1;
  const latest = printed.slice(Math.max(0, end - MOST_PRINTED_LINES), end);
  const text = latest.map(([, each]) => each).join("");
  if (text === byId("printed").textContent) return;
  byId("printed").textContent = text;
  byId("printed").scrollTop = byId("printed").scrollHeight;
}

/** @param {"editor" | "log"} side */
function showSide(side) {
  byId("editor-side").hidden = side !== "editor";
  byId("log-side").hidden = side !== "log";
  keep("session", "code-side", side);
}

showSide(kept("session", "code-side") ?? "editor");
all("#language [value=log]")[0].checked = logMode();
program.showDraft(firstLanguage);
const putMistakeAway = wireMistakes(lab.mistakes, program, () => run());
if (program.language === "python") warmUp();
stage.addEventListener("step", showStep);
program.addEventListener("edit", () => queueMicrotask(() => program.light(0)));
byId("mistakes").addEventListener("input", () => showSide("editor"));
onFiles("program-files", openFiles);
byId("run").onclick = () => run();
byId("test").onclick = test;
byId("grade-mine").onclick = gradeMine;
byId("stop").onclick = () => driver?.stop();
byId("my-draft").onclick = () => {
  putMistakeAway();
  program.showDraft(firstLanguage);
  refresh();
};
byId("edit-log").onclick = () => showLog([]);
byId("language").onchange = () => {
  const { value } = all("#language :checked")[0];
  showSide(value === "log" ? "log" : "editor");
  if (value !== "log") {
    putMistakeAway();
    program.switchTo(value);
  }
  refresh();
};
byId("replay").onclick = replayLog;
byId("replaced-draft").onclick = () => {
  program.restoreReplaced();
  refresh();
};
