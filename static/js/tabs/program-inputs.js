// What a student's program runs with: its other files, its arguments and its typed input.
import { button, byId, field, make, readText } from "../dom.js";
import { ask } from "../python/client.js";
import { keep, kept } from "../sharing/keeping.js";

const LARGEST_FILE = 2e6;
/** @type {{main: string, others: Record<string, string>}} */
const program = { main: "main.py", others: {}, ...kept("local", "program-files") };

/** @param {string} code the main file, as it is in the editor */
export const programInputs = (code) => ({
  files: { [program.main]: code, ...program.others },
  arguments: field("arguments").value,
  typed: field("typed").value,
});

/**
 * Returns the code of the main file, or nothing if these only go beside the present one.
 * @param {File[]} files
 */
export async function addFiles(files) {
  const large = files.find(({ size }) => size > LARGEST_FILE);
  if (large) throw new Error(`${large.name} is too large. The limit is 2 MB.`);
  const texts = Object.fromEntries(
    await Promise.all(files.map(async (file) => [file.name, await readText(file)])),
  );
  const hasCode = files.some(({ name }) => /\.py$/i.test(name));
  const [main] = hasCode ? await ask("coding.ordered", { files: texts }) : [];
  const { [main]: code, ...others } = texts;
  Object.assign(program, hasCode ? { main, others } : { others: { ...program.others, ...others } });
  showFiles();
  return code;
}

export function showFiles() {
  keep("local", "program-files", program);
  const items = Object.keys(program.others).map((name) => {
    const remove = button(`Remove ${name}`, () => {
      delete program.others[name];
      showFiles();
    });
    return make("li", {}, remove);
  });
  byId("other-files").replaceChildren(...items);
}

/**
 * The program is run again with the answer added, which comes to the same as going on.
 * @param {string} prompt
 * @param {() => void} again
 */
export function askForInput(prompt, again) {
  byId("question").textContent = prompt || "The program is waiting for a line.";
  byId("asking").hidden = false;
  field("reply").value = "";
  field("reply").focus();
  byId("asking").onsubmit = (event) => {
    event.preventDefault();
    const typed = field("typed").value.replace(/([^\n])$/, "$1\n");
    field("typed").value = `${typed}${field("reply").value}\n`;
    keep("session", "typed", field("typed").value);
    again();
  };
}
