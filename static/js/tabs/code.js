// The Your code tab: Python that is run here, or the log of a program in any language.
/** @import { Judged, Upload } from "../types" */
import { all, byId, field, fillList, onFiles } from "../dom.js";
import { isExample } from "../maze/history.js";
import { askAboutMaze } from "../maze/reading.js";
import { openMaze } from "../maze/text-box.js";
import { say, sayBusy } from "../messages.js";
import { ask, askLatest, Superseded } from "../python/client.js";
import { Sandbox, warmUp } from "../python/sandbox.js";
import { change, mazeArguments } from "../settings.js";
import { keep, kept } from "../sharing/keeping.js";
import { Rows, row } from "../stage/rows.js";
import { stage } from "../stage/stage.js";
import { createEditor } from "./editor.js";
import { addFiles, askForInput, programInputs, showFiles } from "./program-inputs.js";

const MOST_PRINTED_LINES = 300;
const CANNOT_TEST =
  "This program has its own maze, so it cannot be tested on ours. Have it open a file.";
const NO_PATH = "It reaches the finish, but no path was given. Mark it with X, or return it.";
warmUp();
const [lab, editor] = await Promise.all([
  ask("coding.start"),
  createEditor(byId("editor"), { onEdit, onRun: () => byId("run").click() }),
]);
const logRows = new Rows(byId("log-lines"));
/** @type {Sandbox | undefined} */
let sandbox;
/** @type {string[]} */
let logLines = [];
/** Whether the editor still holds the code that the run on screen came from. */
let codeIsShown = false;
/** What the user has made of each classic mistake. @type {Record<string, string | undefined>} */
const edited = kept("session", "edited-mistakes") ?? {};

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
  if (files.length === 1 && !/\.py$/i.test(files[0].name)) return openMaze(files[0]);
  await openFiles(files);
}

/** @param {File[]} files */
async function openFiles(files) {
  const code = await addFiles(files);
  if (code === undefined) return;
  chooseLanguage("python");
  field("mistakes").value = "";
  loadCode();
  editor.replace(code);
}

const logMode = () => byId("python-side").hidden;

/** @param {string} code */
function onEdit(code) {
  codeIsShown = false;
  queueMicrotask(() => editor.light(0));
  // A classic mistake is never saved over the student's own draft.
  if (byId("my-draft").hidden) keep("local", "draft", code);
  else keep("session", "experiment", code);
  const mistake = chosenMistake();
  if (mistake) keepEdits(mistake, code);
}

const chosenMistake = () => lab.mistakes[field("mistakes").value];

/**
 * @param {{title: string, code: string}} mistake
 * @param {string} code
 */
function keepEdits(mistake, code) {
  edited[mistake.title] = code === mistake.code ? undefined : code;
  keep("session", "edited-mistakes", edited);
  byId("original").hidden = !edited[mistake.title];
}

/** @param {string} [experiment] code to show in place of the draft */
function loadCode(experiment) {
  byId("original").hidden = !(experiment && edited[chosenMistake()?.title]);
  keep("session", "mistake", experiment ? field("mistakes").value : "");
  keep("session", "experiment", experiment ?? null);
  byId("my-draft").hidden = !experiment;
  byId("editor-hint").hidden = Boolean(experiment);
  codeIsShown = false;
  editor.load(experiment ?? kept("local", "draft") ?? lab.starter);
}

function showRunning() {
  field("stop").disabled = !sandbox;
  field("run").disabled = field("test").disabled = Boolean(sandbox);
}

/**
 * @param {(judge: (maze: object, isTest?: boolean) => Promise<Judged>) => Promise<void>} work
 */
async function inSandbox(work) {
  leave();
  const [mine, { code }] = [new Sandbox(), editor];
  sandbox = mine;
  showRunning();
  try {
    const inputs = programInputs(code);
    await mine.provideFor(Object.values(inputs.files).join("\n"));
    await work(async (maze, is_test = false) => {
      const is_example = isExample() && !is_test;
      const program = await ask("coding.program", { ...maze, ...inputs, is_example, is_test });
      const batches = await mine.observe(program, lab.timeLimit);
      if (sandbox !== mine) throw new Superseded();
      return askLatest("coding.judge", { ...maze, batches });
    });
    codeIsShown = editor.code === code;
    showStep();
  } catch (error) {
    if (error instanceof Error && !(error instanceof Superseded)) say(error.message);
  } finally {
    mine.close();
    if (sandbox === mine) sandbox = undefined;
    showRunning();
    // On a phone the answer is above the editor.
    byId("headline").scrollIntoView({ block: "nearest" });
    warmUp();
  }
}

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

/** @param {Judged} outcome */
function showRun(outcome) {
  const { finding, passed, summary, notes } = outcome;
  stage.show([outcome], finding?.step);
  const verdict = passed ? (finding ? "Slow" : "Success") : "";
  say(summary, {
    verdict,
    bad: Boolean(finding),
    action: finding && ["Show", () => stage.seek(finding.step)],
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
  editor.light(codeIsShown && !logMode() ? line : 0);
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

/** @param {string} language */
function chooseLanguage(language) {
  all(`#language [value=${language}]`)[0].checked = true;
  byId("python-side").hidden = language !== "python";
  byId("log-side").hidden = language === "python";
}

stage.addEventListener("step", showStep);
showFiles();
onFiles("program-files", openFiles);
byId("run").onclick = run;
byId("test").onclick = test;
byId("stop").onclick = () => sandbox?.close();
byId("my-draft").onclick = () => {
  loadCode();
  field("mistakes").value = "";
  refresh();
};
byId("edit-log").onclick = () => showLog([]);
byId("language").onchange = () => {
  chooseLanguage(all("#language :checked")[0].value);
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
for (const [index, { title }] of lab.mistakes.entries())
  byId("mistakes").append(new Option(title, index));
field("mistakes").onchange = async () => {
  const mistake = lab.mistakes[field("mistakes").value];
  if (!mistake) return;
  chooseLanguage("python");
  loadCode(edited[mistake.title] ?? mistake.code);
  await change({ text: mistake.maze, choices: {} }, "example");
  await run();
};
byId("original").onclick = () => {
  keepEdits(chosenMistake(), chosenMistake().code);
  loadCode(chosenMistake().code);
};
field("mistakes").value = kept("session", "mistake") ?? "";
loadCode(kept("session", "experiment"));
