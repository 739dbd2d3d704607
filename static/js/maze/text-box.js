// The ways in which a maze arrives: typed, pasted, opened, or chosen from the examples.
import { byId, field, onFiles, readText } from "../dom.js";
import { siteText } from "../python/runtime.js";
import { catalogue, change, onChange, settings } from "../settings.js";
import { isExample } from "./history.js";
import { showProblem } from "./reading.js";

const LARGEST_SHOWN = 100_000; // characters; a textarea freezes the page on much more
const LARGEST_FILE = 80e6;
const box = field("text");
const usualHint = box.placeholder;

export function wireTextBox() {
  box.oninput = () => {
    // A small edit keeps how the maze is read. Another maze starts afresh.
    if (isSmallEdit(settings.text, box.value)) change({ text: box.value }, "typing");
    else change({ text: box.value, choices: {} });
  };
  box.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LARGEST_SHOWN && !isWholeMaze(text)) return;
    event.preventDefault();
    change({ text, choices: {} });
  };
  // Anywhere else on the page, pasting brings a new maze.
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const inField = /** @type {Element} */ (event.target).closest("input, textarea, #editor");
    if (text?.trim().includes("\n") && !inField && box.offsetParent) change({ text, choices: {} });
  });
  onFiles("open-file", ([file]) => openMaze(file));
  field("examples").onchange = async () => {
    const chosen = field("examples").value;
    if (chosen) await change(await example(Number(chosen)), "example");
    field("examples").value = chosen;
  };
  onChange(({ text }) => text === undefined || showText(text));
}

export function listExamples() {
  const options = catalogue.course.mazes.map(({ name }, index) => new Option(name, String(index)));
  byId("examples").append(...options);
}

/** @param {number} index */
export async function example(index) {
  const { file, weights } = catalogue.course.mazes[index];
  return { text: await siteText(file), choices: weights ? { weights } : {} };
}

/** @param {File} file */
export async function openMaze(file) {
  const refuse = (/** @type {string} */ why) => showProblem(new Error(`${file.name} ${why}`));
  if (file.size > LARGEST_FILE) return refuse("is too large. The limit is 2,048×2,048 cells.");
  const text = await readText(file);
  if (!text.includes("\0")) return change({ text, choices: {} });
  refuse("is not plain text. Save the maze as UTF-8 text. A zip of answers goes on the Check tab.");
}

/**
 * A few rows pasted into the middle of the user's own maze are an edit.
 * @param {string} text
 */
function isWholeMaze(text) {
  const lines = text.trim().split("\n").length;
  const hasBothEnds = /S/.test(text) && /[FEG]/.test(text);
  const isAtAnEnd = box.selectionEnd === 0 || box.selectionStart === box.value.length;
  if (isExample()) return lines > 1 || hasBothEnds || text.includes("[[");
  return lines > 1 && (hasBothEnds || (lines > 3 && isAtAnEnd));
}

/** @param {string} text */
function showText(text) {
  field("examples").value = "";
  if (box.value === text && text) return;
  const tooLong = text.length > LARGEST_SHOWN;
  box.value = tooLong ? "" : text;
  box.placeholder = tooLong
    ? `${text.length.toLocaleString("en")} characters are loaded, too many to show. Paste or type here to replace them.`
    : usualHint;
}

/**
 * @param {string} before
 * @param {string} after
 */
function isSmallEdit(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return Math.max(before.length, after.length) - head - tail <= 2;
}
