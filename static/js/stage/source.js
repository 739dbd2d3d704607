// The Python that ran, with the line of this step lit.
/** @import { Player } from "./player.js" */
import { byId, make } from "../dom.js";
import { Rows, row } from "./rows.js";

const TOKENS =
  /(#.*|""".*"""|\b(?:def|return|if|else|for|while|in|not|and|or|continue|break|lambda|del|True|False|None)\b)/;
const rows = new Rows(byId("source"));
let shown = { text: "", line: 0 };

/** @param {Player | undefined} player */
export function showSource(player) {
  const { text = "", lines = {} } = player?.run.source ?? {};
  const line = player?.step ? lines[player.kindOf(player.step - 1)] : 0;
  if (text === shown.text && line === shown.line) return;
  shown = { text, line };
  const texts = text.trimEnd().split("\n");
  // An event is recorded just before the statement that it stands for, so both are lit.
  const isLit = (/** @type {number} */ at) => line > 0 && (at === line - 1 || at === line);
  const render = (/** @type {number} */ at) => {
    const element = row(at + 1, isLit(at) ? "lit" : "", ...coloured(texts[at]));
    element.style.setProperty("--indent", `${texts[at].search(/\S|$/)}ch`);
    return element;
  };
  rows.set(text ? texts.length : 0, render, line || 0);
}

/** @param {string} line */
function coloured(line) {
  return line.split(TOKENS).map((piece, at) => {
    const className = /^\w/.test(piece) ? "keyword" : "comment";
    return at % 2 ? make("span", { className }, piece) : piece;
  });
}
