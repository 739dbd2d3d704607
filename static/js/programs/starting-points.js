// This module gets the starters and the classic mistakes, which are made from static/programs.
import { ask } from "../python/client.js";
import { siteText } from "../python/runtime.js";
import { catalogue } from "../settings.js";
import { courseRubric } from "./driver.js";

const FILES = [
  "no-result.py",
  "plain.cpp",
  "plain.py",
  "skeleton.cpp",
  "skeleton.py",
  "split-at-separator.cpp",
  "split-into-characters.cpp",
  "starter.cpp",
  "starter.py",
  "template.cpp",
  "template.py",
];

/** @type {Record<string, string>} */
const programs = {};

/** @param {string} name */
async function fetchOnce(name) {
  programs[name] ??= await siteText(`static/programs/${name}`);
}

/** Returns the `starters` by language, and the `mistakes`, for the assignment in use. */
export async function startingPoints() {
  const [{ added }] = await Promise.all([courseRubric(), ...FILES.map(fetchOnce)]);
  return ask("coding.start", { programs, has_compiler: catalogue.course.compiler, added });
}
