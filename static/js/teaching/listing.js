// The code beside the maze, in the chosen language, with the line of this step lit.
/** @import { Frame } from "../types" */
/** @typedef {{text: string, markers: string[]}} Line */
/** @typedef {{lines: Line[], frame: Frame}} Listing */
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
/** @type {Frame} */
const PLAIN_FRAME = { name: "solve", neighbour: "", results: ["failed", "succeeded"], caller: "" };
/** The markers of the lines at which Play stops. @type {Set<string>} */
export const lineBreaks = new Set();
/** @type {Map<string, Promise<string>>} */
const sources = new Map();
/** @type {Record<string, Listing>} */
const parsed = {};
/** @type {Line[]} */
let lines = [];
let [litMarker, turn] = ["", 0];
/** All that the card was last made from, so that a new maze need not lay it out again. */
let madeFrom = "";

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

/** How the listing on screen writes a frame. */
export let frame = PLAIN_FRAME;

/** What Python needs to tell the lines of a step in the terms of the listing on screen. */
export async function listingArguments() {
  const shownIn = (isTextbook() && language()) || "python";
  const [source, shown] = await Promise.all([sourceIn("python"), sourceIn(shownIn)]);
  return { source, shown, language: shownIn };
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
  new ResizeObserver(() => lines.length && light(litMarker)).observe(byId("source"));
}

async function load() {
  const [mine, name] = [++turn, language()];
  const wanted = settings.language || catalogue.course.language;
  let note = name === wanted ? "" : `This one has no listing in ${catalogue.languages[wanted]}.`;
  if (!name || !(wanted in catalogue.languages)) note = "This course hides that listing.";
  /** @type {Listing} */
  let loaded = { lines: [], frame: PLAIN_FRAME };
  try {
    if (name === "engine") loaded = await engineListing();
    else if (name) loaded = await textbookListing(name, settings.algorithm);
  } catch {
    note = "The listing could not be loaded.";
  }
  if (mine !== turn) return;
  const now = JSON.stringify([name, wanted, note, loaded]);
  if (now === madeFrom) return light(litMarker);
  madeFrom = now;
  field("listing-language").value = wanted in catalogue.languages ? wanted : (name ?? "");
  field("by-line").disabled = !isTextbook();
  byId("listing-note").textContent = note;
  byId("source").className = `listing ${name}`;
  frame = loaded.frame;
  if (JSON.stringify(loaded.lines) !== JSON.stringify(lines)) {
    lines = loaded.lines;
    byId("source").replaceChildren(...lines.map(render));
  }
  light(litMarker);
  stage.dispatchEvent(new Event("listing"));
}

/**
 * @param {string} name of a language
 * @param {string} algorithm
 */
async function textbookListing(name, algorithm) {
  const key = `${name} ${algorithm}`;
  const args = { source: await sourceIn(name), algorithm, language: name };
  parsed[key] ??= await ask("solving.textbook", args);
  return parsed[key];
}

/** A line of the engine is also marked with the kinds of event that it records. */
async function engineListing() {
  const { algorithm } = settings;
  /** @type {NonNullable<import("../types").Run["source"]>} */
  const source = stage.player?.run.source ?? (await ask("solving.engine", { algorithm }));
  const { text, lines: recording, markers } = source;
  const marked = Object.entries({ ...recording, ...markers });
  const own = text.split("\n").map((line, at) => ({
    text: line,
    markers: marked.filter(([, number]) => number === at + 1).map(([marker]) => marker),
  }));
  const caller = markers?.round ? "ida_star" : "";
  return { lines: own, frame: { ...PLAIN_FRAME, name: "explore", caller } };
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
  const hasMarkers = isTextbook() || player?.run.memory === "Call stack";
  const wanted = hasMarkers ? marker : String(step && player ? player.kindOf(step - 1) : "");
  const lit = lines.findIndex(({ markers }) => markers.includes(wanted));
  const box = byId("source");
  for (const [at, line] of [...box.children].entries())
    line.ariaCurrent = at === lit ? "step" : null;
  byId("glance-line").textContent = lines[lit]?.text.trim() ?? "No line is running.";
  if (lit < 0) return;
  const { offsetTop, offsetHeight } = /** @type {HTMLElement} */ (box.children[lit]);
  // Not scrollIntoView, which on a phone would scroll the picture off the screen.
  if (offsetTop < box.scrollTop || offsetTop + offsetHeight > box.scrollTop + box.clientHeight) {
    box.scrollTop = offsetTop - box.clientHeight / 2;
  }
}
