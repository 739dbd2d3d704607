// Predict: the search pauses at each real choice, and the student picks what comes next.
/** @import { Point, Run } from "../types" */
/** @typedef {{step: number, answer: number, options: number[], rule: string}} Question */
import { byId } from "../dom.js";
import { say } from "../messages.js";
import { askLatest } from "../python/client.js";
import { change, onChange } from "../settings.js";
import { tell } from "../stage/commentary.js";
import { keepsQueue } from "../stage/memory.js";
import { stage } from "../stage/stage.js";
import { cellOf, labelOf } from "../stage/viewport.js";

const LONGEST_WAIT = 1.2; // seconds between questions
let onStep = () => {};

stage.addEventListener("step", () => onStep());
onChange(end);

/** @param {Run} run */
export async function begin(run) {
  /** @type {Question[]} */
  const questions = await askLatest("predicting.quiz");
  const hasStack = !keepsQueue(run);
  let [asked, score] = [0, 0];
  setPredicting(true);
  // A queue's first entry is the answer.
  if (!hasStack) document.documentElement.dataset.predicting = "queue";
  stage.show([run], 0);
  tell(
    "Click the cell that the search goes to next. Or go to the picture, and use the arrow keys and Enter.",
  );

  const finish = () => {
    end();
    stage.show([run]);
    const result = asked
      ? `You predicted ${score} of ${asked}.`
      : "This search never has a choice to make.";
    say(result, { verdict: "Score", action: ["Try again", () => change({ predict: true })] });
  };
  const advance = () => {
    const question = questions[asked];
    stage.ringed = [];
    stage.setPointer({ picker: () => {} });
    onStep = () => stage.step === question.step && pose(question);
    stage.speed = Math.max(6, (question.step - stage.step) / LONGEST_WAIT);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) stage.seek(question.step);
    else stage.play(question.step);
  };
  const pose = (/** @type {Question} */ question) => {
    onStep = () => {};
    say(
      `Which cell comes next? Choice ${asked + 1} of ${questions.length}, ${score} right so far.`,
      {
        action: asked ? ["Finish now", finish] : undefined,
      },
    );
    stage.ringed = hasStack ? question.options : [];
    stage.setPointer({ picker: (at) => judge(question, at) });
    stage.draw();
  };
  const judge = (/** @type {Question} */ { answer, rule }, /** @type {Point} */ at) => {
    const right = cellOf(run.board, at) === answer;
    const label = labelOf(run.board, answer);
    tell(right ? `Yes, ${label}.` : `Not (${at.join(", ")}), but ${label}. ${rule}`);
    asked++;
    score += Number(right);
    if (asked < questions.length) return advance();
    const last = byId("sentence").textContent ?? "";
    finish();
    byId("status").append(` Last choice: ${last}`);
  };
  if (questions.length) advance();
  else finish();
}

function end() {
  if (!stage.locked) return;
  onStep = () => {};
  setPredicting(false);
  stage.ringed = [];
  stage.setPointer({});
}

/** @param {boolean} on */
function setPredicting(on) {
  stage.locked = on;
  document.documentElement.toggleAttribute("data-predicting", on);
  byId("predict").ariaPressed = String(on);
}
