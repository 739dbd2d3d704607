// Setting up an assignment: a sample and a solution go in, and a checked table comes out.
// The solution is only ever in this module's memory.
/** @import { Upload } from "../types" */
/** @import { Task } from "./types" */

import { assignment, own, rubric, useOwn } from "../assignment-in-use.js";
import { byId, download, field, fillList, onFiles, readText } from "../dom.js";
import { isCode, isJava } from "../languages.js";
import { toast } from "../messages.js";
import { courseRubric, Driver } from "../programs/driver.js";
import { codeIn } from "../programs/dropped.js";
import { asArguments } from "../programs/java.js";
import { ask, Python, Superseded } from "../python/client.js";
import { siteText } from "../python/runtime.js";
import { change } from "../settings.js";
import { courseText } from "./course-file.js";
import {
  fillForm,
  fillRubric,
  offerToSupply,
  rubricInForm,
  showWhatApplies,
  tableInForm,
} from "./form.js";
import { described, figures } from "./task.js";

const LARGEST_FILE = 2e6;
const dialog = byId("setup", HTMLDialogElement);
const worker = new Python(); // its runs must not meet those of a class that is being graded
let sample = { name: "", text: "" };
/** @type {Record<string, string>} */
let solution = {};
/** The files that the assignment in use supplies. @type {Record<string, string>} */
let supplied = {};
/** @type {Driver | undefined} */
let driver;
let [isValid, isFilled] = [false, false];

export async function open() {
  if (!isFilled) {
    const [{ table }, { added }] = await Promise.all([ask("assignment.task"), courseRubric()]);
    supplied = Object.fromEntries(
      table.supplied.map((/** @type {string} */ it) => [it, added[it]]),
    );
    fillForm(table);
    fillRubric(rubric());
    offerToSupply(table.supplied, table.supplied);
    isFilled = true;
  }
  byId("setup-reset").hidden = !own;
  dialog.showModal();
  await showExample();
}

/** @param {Upload[]} uploads */
export async function drop(uploads) {
  const files = uploads.map(([, file]) => file);
  const large = files.find(({ size }) => size > LARGEST_FILE);
  if (large) return report(`${large.name} is too large. The limit is 2 MB.`, "wrong");
  const code = files.filter(({ name }) => isCode(name) || isJava(name));
  const [maze, ...others] = files.filter((file) => !code.includes(file));
  if (others.length)
    return report("Give one sample maze, and the solution’s source files.", "wrong");
  if (maze) sample = { name: maze.name, text: await readText(maze) };
  if (code.length) {
    solution = Object.assign({}, ...(await Promise.all(code.map(codeIn))));
    offerToSupply(
      code.length > 1 ? Object.keys(solution) : Object.keys(supplied),
      tableInForm().supplied,
    );
  }
  const names = Object.keys(solution).join(", ");
  byId("setup-given").textContent =
    `Sample: ${sample.name || "none yet"}. Solution: ${names || "none yet"}.`;
  await (sample.name ? propose() : check());
}

const hasJava = () => Object.keys(solution).some(isJava);

/** The solution, with any file that the assignment in use supplies and it lacks. */
function program() {
  const others = Object.entries(supplied).filter(([path]) => tableInForm().supplied.includes(path));
  const byName = others.map(([path, text]) => [path.replace(/.*\//, ""), text]);
  return { ...Object.fromEntries(byName), ...solution };
}

async function propose() {
  const files = hasJava() || !Object.keys(solution).length ? {} : program();
  const proposal = await drive("assignment.propose", { sample: sample.text, files });
  if (!proposal) return;
  fillForm(proposal.table);
  if (!assignment()) fillRubric({ require: [], stated_length: 0, always_shortest: 0 });
  fillList("setup-notes", proposal.notes);
  await showExample();
  await check();
}

async function check() {
  if (!Object.keys(solution).length) return report("Add your solution, to check the form.");
  if (hasJava()) {
    const command = `mazetrace grade --reference ${asArguments(Object.keys(solution))}`;
    return report(
      `Java cannot run in the page. Download course.toml, and check it with “${command}”.`,
    );
  }
  const result = await drive("assignment.check", { table: tableInForm(), files: program() });
  if (!result) return;
  report(result.said, result.passed ? "correct" : "wrong");
  byId("setup-failure").replaceChildren(figures(result.example));
}

/**
 * @param {string} name
 * @param {object} args
 */
async function drive(name, args) {
  driver?.abandon();
  const mine = new Driver(worker.ask.bind(worker), (doing, fraction) => {
    report(doing);
    byId("setup-progress").hidden = false;
    if (fraction === undefined) byId("setup-progress").removeAttribute("value");
    else field("setup-progress").value = String(fraction);
  });
  driver = mine;
  mine.report("Starting…");
  try {
    return await mine.drive(name, args);
  } catch (/** @type {any} */ error) {
    if (!(error instanceof Superseded)) report(error.message, "wrong");
  }
}

/** @param {string} text */
function report(text, className = "") {
  Object.assign(byId("setup-result"), { textContent: text, className });
  byId("setup-progress").hidden = true;
  byId("setup-failure").replaceChildren();
}

async function showExample() {
  showWhatApplies();
  const table = tableInForm();
  /** @type {Task | Error} */
  const task = await ask("assignment.task", { table }).catch((error) => error);
  if (JSON.stringify(table) !== JSON.stringify(tableInForm())) return;
  isValid = !(task instanceof Error);
  Object.assign(byId("setup-problem"), {
    hidden: isValid,
    textContent: task instanceof Error ? task.message : "",
  });
  if (!(task instanceof Error)) byId("setup-example").replaceChildren(...described(task));
  for (const id of ["setup-check", "setup-download", "setup-use"]) field(id).disabled = !isValid;
}

/** @param {typeof own} next */
async function use(next) {
  if (!useOwn(next)) toast("This browser will not keep the assignment after a reload.");
  dialog.close();
  isFilled = Boolean(next);
  await change({});
}

byId("setup-form").oninput = () => {
  driver?.abandon();
  report(Object.keys(solution).length ? "The form has changed since your solution was run." : "");
  showExample();
};
dialog.onclose = () => driver?.abandon();
onFiles("setup-files", (files) => drop(files.map((file) => [file.name, file])));
byId("setup-check").onclick = check;
byId("setup-close").onclick = () => dialog.close();
byId("setup-reset").onclick = () => use(undefined);
byId("setup-use").onclick = () => {
  const [table, texts] = [tableInForm(), { ...supplied, ...solution }];
  const given = Object.fromEntries(table.supplied.map((name) => [name, texts[name]]));
  use({ table, rubric: rubricInForm(), supplied: given });
};
byId("setup-download").onclick = async () => {
  const earlier = await siteText("course.toml").catch(() => "");
  const table = tableInForm();
  download("course.toml", await courseText(earlier, rubricInForm(), table));
  if (table.supplied.length)
    fillList("setup-notes", [`Keep ${table.supplied.join(", ")} beside course.toml.`]);
};
