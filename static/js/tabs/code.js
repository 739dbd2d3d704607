// The Your code tab: Python that is run here, or the log of a program in any language.
/** @import { Judged } from "../types" */
import { all, byId, field, fillList } from "../dom.js";
import { askAboutMaze } from "../maze/reading.js";
import { say, sayBusy } from "../messages.js";
import { ask, askLatest, Superseded } from "../python/client.js";
import { Sandbox, warmUp } from "../python/sandbox.js";
import { change, mazeArguments } from "../settings.js";
import { keep, kept } from "../sharing/keeping.js";
import { Rows, row } from "../stage/rows.js";
import { stage } from "../stage/stage.js";
import { createEditor } from "./editor.js";

const MOST_PRINTED_LINES = 300;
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
  fillList("run-notes", []);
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
 * @param {(judge: (maze: object) => Promise<Judged>) => Promise<void>} work
 */
async function inSandbox(work) {
  leave();
  const [mine, { code }] = [new Sandbox(), editor];
  sandbox = mine;
  showRunning();
  try {
    await work(async (maze) => {
      const batches = await mine.observe(code, await ask("coding.as_handout", maze), lab.timeLimit);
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
    showRun(await judge(mazeArguments()));
  });
}

function test() {
  return inSandbox(async (judge) => {
    let shortest = true;
    for (const [index, { name, text }] of lab.suite.entries()) {
      sayBusy(`Testing on “${name}”…`, index / lab.suite.length);
      const outcome = await judge({ text, choices: {} });
      shortest &&= outcome.shortest;
      if (outcome.passed) continue;
      await change({ text, choices: {} }, "example");
      const where = `Failed on “${name}”, the smallest failing maze, after passing ${index} of ${lab.suite.length}.`;
      return showRun({ ...outcome, notes: [where, ...outcome.notes] });
    }
    await refresh();
    say(await ask("coding.passed_all", { total: lab.suite.length, shortest }), {
      verdict: "Passed",
    });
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
