// Works out what files that are dropped in the Your code tab make of the program that is there.
/** @import { Files } from "./versions.js" */
import { readText } from "../dom.js";
import { isNotebook, isSource } from "../languages.js";
import { openMaze } from "../maze/text-box.js";
import { ask } from "../python/client.js";

const LARGEST_FILE = 2e6;
const BUILT = /\.(exe|out|o|obj|pdb|ilk|pyc|class|zip|pdf|docx?|png|jpg)$/i;
const USED = /^\s*(?:#\s*include\s*"(?:[^"\n]*[\\/])?([^"\n]+)\.\w+"|(?:import|from) +(\w+))/gm;
const HAS_MAIN = /\b(int|void)\s+main\s*\(/;

/**
 * Returns the texts of the program's files, by name. A Maze.txt among them goes to the Maze box.
 * @param {File[]} dropped
 */
export async function textsOf(dropped) {
  const files = dropped.filter(({ name }) => !BUILT.test(name));
  const large = files.find(({ size }) => size > LARGEST_FILE);
  if (large) throw new Error(`${large.name} is too large. The limit is 2 MB.`);
  /** @type {Record<string, string>} */
  const texts = {};
  for (const file of files) {
    if (file.name.toLowerCase() === "maze.txt") await openMaze(file);
    else Object.assign(texts, await codeIn(file));
  }
  return texts;
}

/**
 * Returns a file's text under its name. A notebook gives its code cells, as a .py file.
 * @param {File} file
 * @returns {Promise<Record<string, string>>}
 */
export async function codeIn(file) {
  const text = await readText(file);
  if (!isNotebook(file.name)) return { [file.name]: text };
  return { [file.name.replace(/\.\w+$/, ".py")]: await ask("coding.notebook_code", { text }) };
}

/**
 * Returns the name of the main file if these are another program, and "" if they belong to this one.
 * @param {Record<string, string>} texts
 * @param {Record<string, string>} beside the files of this one
 * @returns {Promise<string>}
 */
export async function otherMainAmong(texts, beside) {
  const names = Object.keys(texts);
  if (!names.some(isSource) || names.every((name) => name in beside)) return "";
  return ask("coding.main_of", { files: texts, beside });
}

/**
 * Returns another program's files, with any helper that it uses and that was dropped before it.
 * @param {string} main
 * @param {Record<string, string>} texts
 * @param {Record<string, string>} earlier
 * @returns {Files}
 */
export function withItsHelpers(main, texts, earlier) {
  const files = new Map(Object.entries(texts));
  // A helper that is added here is reached by this same loop, as it may use another.
  for (const text of files.values()) {
    const stems = [...text.matchAll(USED)].map(([, header, module]) => header ?? module);
    for (const [name, helper] of Object.entries(earlier)) {
      const isUsed = stems.includes(name.replace(/\.\w+$/, "")) && !HAS_MAIN.test(helper);
      if (isUsed && !files.has(name)) files.set(name, helper);
    }
  }
  files.delete(main);
  return { main, code: texts[main], others: Object.fromEntries(files), isNamed: true };
}
