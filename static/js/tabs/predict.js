// Predict: the search pauses at each real choice, and the student picks what comes next.
/** @import { Point, Run } from "../types" */
/** @typedef {{step: number, answer: number, options: number[], rule: string}} Question */
import { byId, download, field, isCalm } from "../dom.js";
import { say, toast } from "../messages.js";
import { ask, askLatest } from "../python/client.js";
import { onChange } from "../settings.js";
import { tell } from "../stage/commentary.js";
import { keepsQueue } from "../stage/memory.js";
import { stage } from "../stage/stage.js";
import { cellOf, labelOf } from "../stage/viewport.js";

const LONGEST_WAIT = 1.2; // seconds between questions
const DOUBLE_CLICK_MS = 500;
/** @type {Quiz | undefined} */
let quiz;

stage.addEventListener("step", () => quiz?.onStep());
onChange(end);

/**
 * @param {Run} run
 * @param {number} [stopStep] in a lesson, which asks only the first question from this step on
 */
export async function begin(run, stopStep) {
  /** @type {Question[]} */
  const questions = await askLatest("predicting.quiz", { first_step: stopStep ?? 0 });
  const isLesson = stopStep !== undefined;
  setPredicting(true);
  // A queue's first entry is the answer.
  if (keepsQueue(run)) document.documentElement.dataset.predicting = "queue";
  stage.show([run], stopStep ?? 0);
  tell(
    "Click the cell that the search goes to next. Or go to the picture, and use the arrow keys and Enter.",
  );
  quiz = new Quiz(run, isLesson ? questions.slice(0, 1) : questions, isLesson);
  quiz.advance();
}

class Quiz {
  /** @type {number[]} */
  answers = [];
  score = 0;
  isPosed = false;
  answeredAt = 0;
  feedback = "";

  /**
   * @param {Run} run
   * @param {Question[]} questions
   * @param {boolean} isLesson
   */
  constructor(run, questions, isLesson) {
    this.run = run;
    this.questions = questions;
    this.isLesson = isLesson;
  }

  get question() {
    return this.questions[this.answers.length];
  }

  advance() {
    if (!this.question) return this.finish();
    const { step } = this.question;
    stage.ringed = [];
    stage.setPointer({ picker: (at) => this.isPosed && this.judge(at) });
    stage.speed = Math.max(6, (step - stage.step) / LONGEST_WAIT);
    if (isCalm()) stage.seek(step);
    else stage.play(step);
  }

  onStep() {
    if (this.isPosed || stage.step !== this.question?.step) return;
    const asked = this.answers.length;
    const progress = `Choice ${asked + 1} of ${this.questions.length}, ${this.score} right so far.`;
    this.isPosed = true;
    say(`Which cell comes next? ${this.isLesson ? "" : progress}`, {
      action: asked ? ["Finish now", () => this.finish()] : undefined,
    });
    stage.ringed = keepsQueue(this.run) ? [] : this.question.options;
    stage.draw();
  }

  /** @param {Point} at */
  async judge(at) {
    const { board } = this.run;
    const [cell, { step, answer, rule }] = [cellOf(board, at), this.question];
    const isDoubleClick =
      cell === this.answers.at(-1) && performance.now() - this.answeredAt < DOUBLE_CLICK_MS;
    if (isDoubleClick) return;
    if (!board.grid[cell]) return toast("That is a wall. Click an open cell.");
    this.isPosed = false;
    this.answeredAt = performance.now();
    this.answers.push(cell);
    this.score += Number(cell === answer);
    this.feedback = `Yes, ${labelOf(board, answer)}.`;
    if (cell !== answer) {
      const figures = await ask("predicting.figures", { step, cells: [cell, answer] });
      const miss = `Not ${labelOf(board, cell)}, but ${labelOf(board, answer)}.`;
      this.feedback = [miss, figures, rule].filter(Boolean).join(" ");
    }
    if (quiz !== this) return;
    tell(this.feedback);
    this.advance();
  }

  finish() {
    end();
    if (this.isLesson) {
      stage.seek((this.questions[0]?.step ?? stage.step) + 1);
      return say(this.feedback);
    }
    stage.show([this.run]);
    if (!this.answers.length) return say("This search never has a choice to make.");
    const result = `You predicted ${this.score} of ${this.answers.length}.`;
    say(`${result} Last choice: ${this.feedback}`, {
      verdict: "Score",
      action: ["Download my result", () => this.handIn()],
    });
  }

  async handIn() {
    const args = { name: field("name").value, cells: this.answers };
    download("prediction.txt", await ask("predicting.result", args));
  }
}

function end() {
  if (!stage.locked) return;
  quiz = undefined;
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
