// The owner of the maze's earlier versions, whichever tab or button made them.
/** @import { Origin, Settings } from "../types" */
/** @typedef {Pick<Settings, "text" | "choices"> & {origin: Origin}} Version */
import { byId, field } from "../dom.js";
import { keep, kept } from "../keeping.js";
import { change, changesMaze, mazeArguments, onChange } from "../settings.js";

const MOST_VERSIONS = 500;
const MOST_HELD = 40e6; // characters in memory
const MOST_KEPT = 500_000; // characters across a reload

/** @type {{undo: Version[], redo: Version[], origin: Origin}} */
const past = { undo: [], redo: [], origin: "user", ...kept("session", "history") };
/** @type {Version | undefined} */
let current;

/** @param {Version | undefined} version */
const isOurs = (version) => version?.origin === "example" || version?.origin === "opening";

/** Whether the maze is one that the page supplied, and the user has not touched. */
export const isExample = () => isOurs(current);
/** Also while it has yet to arrive. */
export const isOpeningMaze = () => !current || current.origin === "opening";

export function wireHistory() {
  onChange((place, origin) => changesMaze(place) && origin !== "history" && record(origin));
  byId("undo").onclick = () => travel(past.undo, past.redo);
  byId("redo").onclick = () => travel(past.redo, past.undo);
  document.addEventListener("keydown", onShortcut);
  // The browser's own Undo, from its menu, knows nothing of what the page has put in the box.
  byId("text").addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    byId(event.inputType === "historyUndo" ? "undo" : "redo").click();
  });
  addEventListener("pagehide", () => {
    const [undo, redo] = [past.undo, past.redo].map((versions) => newest(versions, MOST_KEPT));
    if (current) keep("session", "history", { undo, redo, origin: current.origin });
  });
  showButtons();
}

/** @param {Origin} origin */
function record(origin) {
  const next = { ...mazeArguments(), origin: origin === "reload" ? past.origin : origin };
  const sameChoices = JSON.stringify(next.choices) === JSON.stringify(current?.choices);
  if (next.text === current?.text && sameChoices) return;
  // After any number of examples, one Undo brings back the user's own maze.
  if (current && origin !== "stroke" && !(isOurs(current) && isOurs(next))) {
    past.undo = newest([...past.undo, current], MOST_HELD);
  }
  if (current) past.redo = [];
  current = next;
  showButtons();
}

/**
 * @param {Version[]} from
 * @param {Version[]} to
 */
function travel(from, to) {
  const version = current && from.pop();
  if (!current || !version) return;
  to.push(current);
  current = { ...version, origin: isOurs(version) ? version.origin : "history" };
  showButtons();
  change({ text: version.text, choices: version.choices }, "history");
}

/**
 * As many versions as there is room for. Old keystrokes go before any whole maze does.
 * @param {Version[]} versions
 * @param {number} room in characters
 */
function newest(versions, room) {
  const left = [...versions];
  let size = left.reduce((sum, { text }) => sum + text.length, 0);
  while (size > room || left.length > MOST_VERSIONS) {
    const isMidWord = (/** @type {Version} */ { origin }, /** @type {number} */ at) =>
      origin === "typing" && left[at + 1]?.origin === "typing";
    const [dropped] = left.splice(Math.max(0, left.findIndex(isMidWord)), 1);
    size -= dropped.text.length;
  }
  return left;
}

function showButtons() {
  field("undo").disabled = !past.undo.length;
  field("redo").disabled = !past.redo.length;
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const ownUndo = "#editor, textarea:not(#text), input:is(:not([type]), [type=number])";
  const target = /** @type {Element} */ (event.target);
  if ((key !== "z" && key !== "y") || target.matches(ownUndo) || byId("input").hidden) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
}
