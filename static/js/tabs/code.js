// The Your code tab: Python, C or C++ that is run here, or the log of a program in any language.
/** @import { Judged, Upload } from "../types" */
import { all, byId, field, fillList, onFiles } from "../dom.js";
import { isExample } from "../maze/history.js";
import { askAboutMaze } from "../maze/reading.js";
import { openMaze } from "../maze/text-box.js";
import { say, sayBusy } from "../messages.js";
import { ask, askLatest, Superseded } from "../python/client.js";
import { warmUp } from "../python/sandbox.js";
import { runnerFor } from "../runners.js";
import { catalogue, change, mazeArguments } from "../settings.js";
import { Rows, row } from "../stage/rows.js";
import { stage } from "../stage/stage.js";
import { isCode } from "./languages.js";
import { wireMistakes } from "./mistakes.js";
import { Program } from "./program.js";
import { askForInput } from "./typed-input.js";

const MOST_PRINTED_LINES = 300;
const CANNOT_TEST =
  "This program has its own maze, so it cannot be tested on ours. Have it open a file.";
const NO_PATH = "It reaches the finish, but no path was given. Mark it with X, or return it.";
const lab = await ask("coding.start", { has_compiler: catalogue.course.compiler });
const program = await Program.create(lab.starters);
const firstLanguage =
  catalogue.course.compiler && catalogue.course.language === "cpp" ? "cpp" : "python";
const logRows = new Rows(byId("log-lines"));
/** @type {{close: () => void} | undefined} */
let sandbox;
/** @type {string[]} */
let logLines = [];
/** The files that the run on screen came from, in JSON. */
let shownFiles = "";

export async function refresh() {
  leave();
  stage.show([await askAboutMaze("solving.look")]);
  say(
    logMode()
      ? "Paste what your program printed for this maze."
      : "Press Run to watch your code on this maze.",
  );
}

export function leave() {
  const running = sandbox;
  sandbox = undefined;
  running?.close();
  showRunning();
  showLog([]);
  byId("asking").hidden = true;
  fillList("run-notes", []);
}

/** @param {Upload[]} uploads */
export async function drop(uploads) {
  const files = uploads.map(([, file]) => file);
  if (files.length === 1 && !isCode(files[0].name)) return openMaze(files[0]);
  await openFiles(files);
}

/**
 * Shows and runs someone else's program. The user's own draft and inputs are not touched.
 * @param {Record<string, string>} files
 * @param {{arguments: string, typed: string}} inputs
 */
export function runBorrowed(files, inputs) {
  showSide("editor");
  putMistakeAway();
  program.borrow(files, { arguments: inputs.arguments, typed: inputs.typed });
  return run();
}

/** @param {File[]} files */
async function openFiles(files) {
  showSide("editor");
  putMistakeAway();
  await program.add(files);
}

const logMode = () => byId("editor-side").hidden;

function showRunning() {
  field("stop").disabled = !sandbox;
  for (const id of ["run", "test", "grade-mine"]) field(id).disabled = Boolean(sandbox);
}

/**
 * @param {(judge: (maze: object, isTest?: boolean) => Promise<Judged>) => Promise<void>} work
 */
async function inSandbox(work) {
  const { files } = program;
  const own = { arguments: field("arguments").value, typed: field("typed").value };
  const inputs = { files, ...own, ...program.lentInputs };
  const mine = await runnerFor(files);
  leave();
  sandbox = mine;
  showRunning();
  try {
    await mine.prepare(files, sayBusy);
    if (sandbox !== mine) return;
    await work(async (maze, is_test = false) => {
      const is_example = isExample() && !is_test;
      const set = await ask("coding.program", { ...maze, ...inputs, is_example, is_test });
      const batches = await mine.observe(set, lab.timeLimit);
      if (sandbox !== mine) throw new Superseded();
      shownFiles = JSON.stringify(files);
      return askLatest("coding.judge", { ...maze, batches });
    });
  } catch (error) {
    /** @type {[string, () => unknown]} */
    const again = ["Try again", () => inSandbox(work)];
    if (error instanceof Error && !(error instanceof Superseded))
      say(error.message, { action: error.name === "Interrupted" ? again : undefined });
  } finally {
    mine.close();
    if (sandbox === mine) sandbox = undefined;
    showRunning();
    // On a phone the answer is above the editor.
    byId("headline").scrollIntoView({ block: "nearest" });
  }
}

const isCodeShown = () => !logMode() && shownFiles === JSON.stringify(program.files);

function run() {
  return inSandbox(async (judge) => {
    sayBusy("Running…");
    const outcome = await judge(mazeArguments());
    showRun(outcome);
    if (outcome.ending === "input" && !outcome.passed) askForInput(outcome.prompt ?? "", run);
  });
}

function test() {
  return inSandbox(async (judge) => {
    /** @type {{mazes: [string, string][], notes: string[]}} */
    const { mazes, notes } = await ask("coding.tests", mazeArguments());
    let shortest = true;
    for (const [index, [name, text]] of mazes.entries()) {
      sayBusy(`Testing on “${name}”…`, index / mazes.length);
      const outcome = await judge({ text, choices: {} }, true);
      const progress = `after passing ${index} of ${mazes.length}`;
      shortest &&= outcome.shortest;
      if (outcome.ending === "stopped") return say(`Stopped, ${progress}.`);
      if (outcome.errors?.length) return showRun(await judge(mazeArguments()));
      if (outcome.isOwn && outcome.passed) return say(CANNOT_TEST);
      if (outcome.passed && outcome.hasPath) continue;
      await change({ text, choices: {} }, "example");
      const where = `Failed on “${name}”, the smallest failing maze, ${progress}.`;
      const failure = outcome.passed ? { passed: false, summary: NO_PATH } : {};
      return showRun({ ...outcome, ...failure, notes: [where, ...notes, ...outcome.notes] });
    }
    await refresh();
    fillList("run-notes", notes);
    say(await ask("coding.passed_all", { total: mazes.length, shortest }), { verdict: "Passed" });
  });
}

async function gradeMine() {
  const [{ Grader }, { workingOf }] = await Promise.all([
    import("../grading/grader.js"),
    import("../grading/working.js"),
  ]);
  await refresh();
  const grader = new Grader("mine", ask, (doing, fraction) =>
    sayBusy(fraction === undefined ? "Grading…" : doing, fraction),
  );
  const mine = { close: () => grader.stop() };
  sandbox = mine;
  showRunning();
  try {
    sayBusy("Grading…");
    await grader.setPaper({ seed: null, key_text: "" });
    const row = await grader.grade({ student: "", files: program.files, paths: [] });
    if (sandbox !== mine) return;
    if (!row) return say("Stopped.");
    const replay = async () => {
      await change({ text: row.replay?.text, choices: {} }, "example");
      await run();
    };
    const score =
      row.score === null
        ? `No score: ${row.set_apart}`
        : `${row.score} by the rubric, on the public mazes.`;
    say(`${score} ${row.finding}`.trim(), { action: row.diagnosis ? ["Show", replay] : undefined });
    fillList("run-notes", workingOf(row));
  } catch (error) {
    if (error instanceof Error && !(error instanceof Superseded)) say(error.message);
  } finally {
    if (sandbox === mine) sandbox = undefined;
    showRunning();
  }
}

/** @param {Judged} outcome */
function showRun(outcome) {
  const { finding, passed, summary, notes, begins, errors = [] } = outcome;
  program.showErrors(isCodeShown() ? errors : []);
  stage.show([outcome], finding?.step);
  const verdict = passed ? (finding ? "Slow" : "Success") : "";
  const [label, step] = finding ? ["Show", finding.step] : ["Go to the search", begins];
  say(summary, {
    verdict,
    bad: Boolean(finding),
    action: step === undefined ? undefined : [label, () => stage.seek(step)],
  });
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
  logRows.set(
    logLines.length,
    (at) => row(at + 1, at === line - 1 ? "lit" : "", logLines[at]),
    line - 1,
  );
  const end = printed.findLastIndex(([at]) => at <= step) + 1;
  const text = printed
    .slice(Math.max(0, end - MOST_PRINTED_LINES), end)
    .map(([, each]) => each)
    .join("");
  if (text === byId("printed").textContent) return;
  byId("printed").textContent = text;
  byId("printed").scrollTop = byId("printed").scrollHeight;
}

/** @param {"editor" | "log"} side */
function showSide(side) {
  byId("editor-side").hidden = side !== "editor";
  byId("log-side").hidden = side !== "log";
}

program.showDraft(firstLanguage);
const putMistakeAway = wireMistakes(lab.mistakes, program, run);
if (program.language === "python") warmUp();
stage.addEventListener("step", showStep);
program.addEventListener("edit", () => queueMicrotask(() => program.light(0)));
byId("mistakes").addEventListener("input", () => showSide("editor"));
onFiles("program-files", openFiles);
byId("run").onclick = run;
byId("test").onclick = test;
byId("grade-mine").onclick = gradeMine;
byId("stop").onclick = () => sandbox?.close();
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
byId("replay").onclick = async () => {
  const log = field("log").value;
  const outcome = await askLatest("coding.replay_log", { ...mazeArguments(), log }).catch(
    (error) => {
      if (error.message) say(error.message);
    },
  );
  if (!outcome) return;
  showLog(log.split("\n"));
  showRun(outcome);
};
