// Lessons: each stop sets the maze, the search and the step, and says a few sentences.
/** @typedef {{text: string, maze: string, weights: boolean, algorithm: string, order: string, compare: string[], step: number | null, show: string[], predict: boolean}} Stop */
/** @typedef {{title: string, stops: Stop[]}} Lesson */
import { byId, field, isCalm } from "../dom.js";
import { banner } from "../messages.js";
import { ask } from "../python/client.js";
import { siteText, siteTexts } from "../python/runtime.js";
import { catalogue, change, settings } from "../settings.js";
import { stage } from "../stage/stage.js";

const SECONDS_BETWEEN_STOPS = 1.2;
/** @type {Map<string, Lesson>} */
const lessons = new Map();
/** @type {Stop | undefined} */
let shown;

/** @param {string} id */
async function load(id) {
  const name = catalogue.lessons.find((each) => each.id === id)?.file;
  if (!name) throw new Error(`This site has no lesson “${id}”.`);
  const source = await siteText(name);
  const needed = await ask("teaching.lesson", { source, name });
  const files = await siteTexts(needed.files);
  /** @type {Lesson} */
  const lesson = await ask("teaching.lesson", { source, name, files });
  lessons.set(id, lesson);
  return lesson;
}

export async function goToStop() {
  const { lesson: id } = settings;
  banner("", "lesson");
  const lesson = lessons.get(id) ?? (await load(id).catch(refuse));
  if (!lesson || settings.lesson !== id) return;
  const number = Math.max(1, Math.min(lesson.stops.length, settings.stop));
  const [stop, before] = [lesson.stops[number - 1], shown];
  shown = stop;
  byId("lesson-title").textContent = `${lesson.title}, ${number} of ${lesson.stops.length}`;
  byId("lesson-text").textContent = stop.text;
  field("previous-stop").disabled = number === 1;
  field("next-stop").disabled = number === lesson.stops.length;
  const step = stop.step ?? Number.POSITIVE_INFINITY;
  const glides = before && goesOn(before, stop) && stage.step < step;
  await change(placeOf(stop, number, glides ? stage.step : step), "example");
  if (!glides || shown !== stop) return;
  const until = Math.min(step, stage.length);
  stage.speed = Math.max(stage.speed, (until - stage.step) / SECONDS_BETWEEN_STOPS);
  stage.play(until);
}

/**
 * @param {Stop} stop
 * @param {number} number
 * @param {number} step
 */
function placeOf({ maze, weights, algorithm, order, compare, show, predict }, number, step) {
  return {
    ...{ text: maze, choices: weights ? { weights } : {}, algorithm, order, step, predict },
    ...{ diagonal: false, heuristic: "", weight: 1, stop: number },
    tab: compare.length ? "compare" : "solve",
    entrants: compare.map((name) => [name, order]),
    tree: show.includes("tree"),
    overlay: show.find((name) => name !== "tree") ?? "",
  };
}

/**
 * Whether the class should see the steps between two stops.
 * @param {Stop} before
 * @param {Stop} stop
 */
function goesOn(before, stop) {
  const searchOf = (/** @type {Stop} */ each) =>
    String([each.maze, each.algorithm, each.order, each.compare]);
  return searchOf(before) === searchOf(stop) && !stop.predict && !isCalm();
}

/** @param {Error} error */
async function refuse(error) {
  banner(error.message, "lesson");
  await change({ lesson: "" });
}

byId("previous-stop").onclick = () => change({ lesson: settings.lesson, stop: settings.stop - 1 });
byId("next-stop").onclick = () => change({ lesson: settings.lesson, stop: settings.stop + 1 });
byId("leave-lesson").onclick = () => {
  const { isMistake } = catalogue.algorithms[settings.algorithm];
  const algorithm = isMistake ? catalogue.course.algorithm : settings.algorithm;
  shown = undefined;
  change({ lesson: "", stop: 0, tree: false, overlay: "", algorithm });
};
