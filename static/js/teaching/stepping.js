// Stepping by line, over a call and out of one, and playing as far as a breakpoint.
/** @import { Note } from "../types" */
import { all, byId, field } from "../dom.js";
import { toast } from "../messages.js";
import { ask } from "../python/client.js";
import { changesMaze, onChange } from "../settings.js";
import { DEQUEUE, POP, PUSH } from "../stage/player.js";
import { stage } from "../stage/stage.js";
import { cellOf, labelOf } from "../stage/viewport.js";
import { hasMarker, isTextbook, lineBreaks, sourceIn } from "./listing.js";

/** The lines of this step, of which stage.note is one. @type {Note[]} */
let notes = [];
/** Where Play is heading. @type {{step: number, line: number} | undefined} */
let stop;
let queue = Promise.resolve();
let [isMoving, interruptions] = [false, 0];

const hasListing = () =>
  !byId("source-card").hidden &&
  stage.player?.run.slot === "solve" &&
  !stage.locked &&
  isTextbook();
const isByLine = () => byId("by-line").ariaPressed === "true" && hasListing();

export function wireStepping() {
  byId("by-line").onclick = () => setByLine(byId("by-line").ariaPressed !== "true");
  byId("step-over").onclick = () => stage.locked || inTurn(stepOver);
  byId("step-out").onclick = () => stage.locked || inTurn(() => runUntilDepth(-1));
  byId("break-at-cell").onclick = pickCell;
  byId("clear-breaks").onclick = () => {
    lineBreaks.clear();
    for (const gutter of all("#source [aria-pressed]")) gutter.ariaPressed = "false";
    stage.cellBreaks.clear();
    stage.draw();
  };
  onChange((place) => changesMaze(place) && stage.cellBreaks.clear());
  stage.addEventListener("step", onStep);
  stage.addEventListener("listing", () => stage.playing || onStep());
}

/** @param {boolean} on */
function setByLine(on) {
  byId("by-line").ariaPressed = String(on);
  stage.seek(stage.step);
}

function onStep() {
  field("step-out").disabled = !stage.player?.depth;
  if (isMoving) return;
  const mine = ++interruptions;
  if (stage.playing) return;
  const line = stop?.step === stage.step ? stop.line : 0;
  if (line) byId("by-line").ariaPressed = "true";
  stop = undefined;
  const arrive = () => goTo(stage.step, (each) => each.find(({ index }) => index >= line));
  if (isByLine()) inTurn(async () => void (mine === interruptions && (await arrive())));
}

/**
 * Lines come from Python, so quick presses wait their turn.
 * @param {() => Promise<void>} move
 */
function inTurn(move) {
  queue = queue.then(move).catch((error) => {
    if (!error.message) return;
    toast(error.message);
    setByLine(false);
  });
}

/**
 * @param {number} step
 * @param {(notes: Note[]) => Note | undefined} pick
 */
async function goTo(step, pick) {
  if (!isByLine()) return stage.seek(step);
  if (step < 0 || step > stage.length) return;
  const mine = interruptions;
  /** @type {Note[]} */
  const every = await ask("teaching.lines", { source: await sourceIn("python"), step });
  if (mine !== interruptions) return;
  notes = every
    .map((note, index) => ({ ...note, index }))
    .filter(({ index, marker }) => !index || hasMarker(marker));
  show(step, pick(notes) ?? notes[0]);
}

/**
 * @param {number} step
 * @param {Note | undefined} note
 */
function show(step, note) {
  isMoving = true;
  stage.seek(step, note);
  isMoving = false;
}

/** @param {1 | -1} way */
export function stepBy(way) {
  if (isByLine()) inTurn(() => nextLine(way));
  else stage.seek(stage.step + way);
}

/** @param {1 | -1} way */
async function nextLine(way) {
  const note = stage.note && notes[notes.indexOf(stage.note) + way];
  if (note) show(stage.step, note);
  else await goTo(stage.step + way, (each) => each.at(way > 0 ? 0 : -1));
}

async function stepOver() {
  const { player, step, note } = stage;
  if (!player) return;
  const isAtLastLine = !note || note === notes.at(-1);
  if (player.verbOf(step) === PUSH && player.depth && isAtLastLine) return runUntilDepth(0);
  if (note) return nextLine(1);
  // With no calls to skip, it is a whole turn of the search's loop.
  const turn = player.depth ? undefined : player.next((index) => player.verbOf(index) === DEQUEUE);
  stage.seek(turn && turn > step ? turn : step + 1);
}

/** @param {number} wanted the depth at which to stop, counted from this one */
async function runUntilDepth(wanted) {
  const { player } = stage;
  if (!player) return;
  let [step, depth] = [stage.step, 0];
  do {
    const verb = player.verbOf(step++);
    depth += Number(verb === PUSH) - Number(verb === POP);
  } while (depth > wanted && step < player.length);
  await goTo(step, (each) => each.find(({ marker }) => marker === "call"));
}

export async function playToBreak() {
  const { player } = stage;
  const isAtEnd = stage.step >= stage.length;
  const [step, line] = isAtEnd ? [0, 0] : [stage.step, stage.note?.index ?? 0];
  if (player?.run.slot !== "solve") return stage.play();
  const stops = [];
  for (let index = step; stage.cellBreaks.size && !stops.length && index < player.length; index++) {
    const arrives = [PUSH, DEQUEUE].includes(player.verbOf(index));
    if (arrives && stage.cellBreaks.has(player.cellOf(index))) stops.push([index + 1, 0]);
  }
  if (lineBreaks.size && hasListing()) {
    const [source, markers] = [await sourceIn("python"), [...lineBreaks].filter(hasMarker)];
    stops.push(await ask("teaching.next_break", { source, step, line, markers }));
  }
  const [first] = stops.filter(Boolean).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  if (player !== stage.player) return;
  stage.play(first?.[0]);
  stop = first && { step: first[0], line: first[1] };
  if (stop && !stage.playing) onStep();
}

function pickCell() {
  const board = stage.player?.run.board;
  if (!board || stage.locked) return;
  toast("Click a cell. Play will stop when the search gets there.");
  stage.panes[0].canvas.focus();
  stage.setPointer({
    picker(at) {
      const cell = cellOf(board, at);
      if (!board.grid[cell]) return toast("That is a wall. Click another cell.");
      const wasSet = stage.cellBreaks.delete(cell);
      if (!wasSet) stage.cellBreaks.add(cell);
      toast(`Play will ${wasSet ? "not " : ""}stop at ${labelOf(board, cell)}.`);
      stage.setPointer({});
      stage.draw();
    },
  });
}
