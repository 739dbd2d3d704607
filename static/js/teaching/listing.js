// The code beside the maze, in the chosen language, with the line of this step lit.
/** @typedef {{text: string, markers: string[]}} Line */
import { byId, field, make, optionsOf } from "../dom.js";
import { ask } from "../python/client.js";
import { siteText } from "../python/runtime.js";
import { catalogue, change, settings } from "../settings.js";
import { stage } from "../stage/stage.js";

const KEYWORDS =
  "def return if then else for while in not and or continue break lambda True False None true " +
  "false bool boolean int double auto new procedure is begin end loop of out constant until";
const TOKENS = new RegExp(
  `((?:(?<!["'])#|//(?= [A-Z])|--) .*|""".*"""|\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
);
/** The markers of the lines at which Play stops. @type {Set<string>} */
export const lineBreaks = new Set();
/** @type {Map<string, Promise<string>>} */
const sources = new Map();
/** @type {Record<string, Line[]>} */
const parsed = {};
/** @type {Line[]} */
let lines = [];
let [litMarker, turn] = ["", 0];

const method = () => catalogue.algorithms[settings.algorithm];
const isOffered = (/** @type {string} */ language) =>
  language in catalogue.languages && (language === "engine" || language in method().listings);

/** The chosen language, or the nearest in which this algorithm is written. */
function language() {
  const { course, languages } = catalogue;
  const wanted = [settings.language, course.language, ...Object.keys(languages)];
  return method().hidesListing ? undefined : wanted.find(isOffered);
}

export const isTextbook = () => Boolean(language()) && language() !== "engine";
export const hasMarker = (/** @type {string} */ marker) =>
  lines.some(({ markers }) => markers.includes(marker));

export function functionName() {
  const header = lines.find(({ markers }) => markers.includes("enter"))?.text ?? "";
  return header.match(/(\w+) ?\(/)?.[1] ?? (language() === "engine" ? "explore" : "solve");
}

/** @param {string} name of a language */
export function sourceIn(name) {
  const file = method().listings[name];
  const source = sources.get(file) ?? siteText(file);
  sources.set(file, source);
  source.catch(() => sources.delete(file));
  return source;
}

export function wireListing() {
  byId("listing-language").append(...optionsOf(catalogue.languages));
  field("listing-language").onchange = () => change({ language: field("listing-language").value });
  stage.addEventListener("show", () => byId("source-card").hidden || load());
}

async function load() {
  const [mine, name] = [++turn, language()];
  const wanted = settings.language || catalogue.course.language;
  let note = name === wanted ? "" : `This one has no listing in ${catalogue.languages[wanted]}.`;
  if (!name || !(wanted in catalogue.languages)) note = "This course hides that listing.";
  /** @type {Line[]} */
  let loaded = [];
  try {
    if (name === "engine") loaded = engineLines();
    else if (name) loaded = await textbookLines(name, settings.algorithm);
  } catch {
    note = "The listing could not be loaded.";
  }
  if (mine !== turn) return;
  field("listing-language").value = wanted in catalogue.languages ? wanted : (name ?? "");
  field("by-line").disabled = !isTextbook();
  byId("listing-note").textContent = note;
  byId("source").className = `listing ${name}`;
  if (JSON.stringify(loaded) !== JSON.stringify(lines)) {
    lines = loaded;
    byId("source").replaceChildren(...lines.map(render));
  }
  light(litMarker);
  stage.dispatchEvent(new Event("listing"));
}

/**
 * @param {string} name of a language
 * @param {string} algorithm
 */
async function textbookLines(name, algorithm) {
  const key = `${name} ${algorithm}`;
  parsed[key] ??= await ask("solving.textbook", { source: await sourceIn(name), algorithm });
  return parsed[key];
}

/** The engine has no markers, so each line is marked with the kinds of event that it records. */
function engineLines() {
  const { text = "", lines: recording = {} } = stage.player?.run.source ?? {};
  return text.split("\n").map((line, at) => ({
    text: line,
    markers: Object.keys(recording).filter((kind) => recording[Number(kind)] === at + 1),
  }));
}

/**
 * @param {Line} line
 * @param {number} at
 */
function render({ text, markers }, at) {
  const canBreak = markers.length > 0 && isTextbook();
  const gutter = make(canBreak ? "button" : "span", { className: "gutter" });
  gutter.dataset.number = String(at + 1);
  if (canBreak) {
    Object.assign(gutter, { ariaLabel: `Break at line ${at + 1}`, title: "Breakpoint" });
    gutter.ariaPressed = String(lineBreaks.has(markers[0]));
    gutter.onclick = () => {
      const isSet = lineBreaks.has(markers[0]);
      for (const marker of markers) lineBreaks[isSet ? "delete" : "add"](marker);
      gutter.ariaPressed = String(!isSet);
    };
  }
  const pieces = text.split(TOKENS).map((piece, index) => {
    const className = /^\w/.test(piece) ? "keyword" : "comment";
    return index % 2 ? make("span", { className }, piece) : piece;
  });
  return make("div", { className: "line" }, gutter, make("code", {}, ...pieces));
}

/** @param {string} marker */
export function light(marker) {
  litMarker = marker;
  const { player, step } = stage;
  const wanted = isTextbook() ? marker : String(step && player ? player.kindOf(step - 1) : "");
  const lit = lines.findIndex(({ markers }) => markers.includes(wanted));
  const box = byId("source");
  for (const [at, line] of [...box.children].entries())
    line.ariaCurrent = at === lit ? "step" : null;
  byId("glance-line").textContent = lines[lit]?.text.trim() ?? "";
  const top = /** @type {HTMLElement | undefined} */ (box.children[lit])?.offsetTop;
  // Not scrollIntoView, which on a phone would scroll the picture off the screen.
  if (top !== undefined && (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 30)) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}
