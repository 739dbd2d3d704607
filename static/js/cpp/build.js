// Compiles and links a student's files, and adds the hooks.
/** @import { Recipe } from "./repairs.js" */
/** @import { Built, Diagnostic } from "./types" */
import { Clang, CPP_LIBRARIES, LANGUAGES, LINKING, TARGET, WATCHED, words } from "./clang.js";
import { encode, unpacked } from "./disk.js";
import { withHooks } from "./hooks.js";
import { NEWER, repair } from "./repairs.js";

const SOURCE = /\.(c|cc|cpp|cxx|c\+\+)$/i;
const MOST_ROUNDS = 5; // an error can hide the next
const MOST_ERRORS = 10;
const PLAIN_MESSAGES = words(
  "-fno-caret-diagnostics -fno-diagnostics-show-option -ferror-limit 200",
);
const USUAL_HEADERS = ["-include-pch", "/usr/course/usual.pch", "-fno-validate-pch"];

/** @param {Uint8Array} bytes the compiler's parts, joined and unzipped */
export async function compilerFrom(bytes) {
  const system = unpacked(bytes);
  const program = /** @type {Uint8Array<ArrayBuffer>} */ (system.get("llvm.wasm"));
  return new Clang(await WebAssembly.compile(program), system);
}

/**
 * @param {Clang} clang
 * @param {Record<string, string>} written the student's files, the main one first
 * @returns {Promise<Built | string[]>} or the messages that say why it was not
 */
export async function build(clang, written) {
  try {
    const isCpp = sourcesIn(written).some((name) => !/\.c$/i.test(name));
    const built = await buildAs(clang, written, isCpp);
    if (isCpp || "bytes" in built) return built;
    const asCpp = await buildAs(clang, written, true); // g++ takes a .c file for C++
    return "bytes" in asCpp ? asCpp : built;
  } catch (error) {
    return unbuilt(error);
  }
}

/** @param {unknown} error */
export const unbuilt = (error) => [JSON.stringify({ kind: "unbuilt", message: String(error) })];

/**
 * @param {Clang} clang
 * @param {Record<string, string>} written
 * @param {boolean} isCpp
 * @returns {Promise<Built | string[]>}
 */
async function buildAs(clang, written, isCpp) {
  const files = { ...written };
  for (const name in files) files[name] = tidied(files[name]);
  /** @type {Recipe} */
  const recipe = { files, flags: new Set(), notes: new Set(), isCpp };
  let compiled = await compileAll(clang, recipe);
  for (let round = 1; round < MOST_ROUNDS && repair(compiled.errors, recipe); round++)
    compiled = await compileAll(clang, recipe);
  const { objects, errors, warnings } = compiled;
  if (errors.length) return failure(errors);
  const linking = [...objects.keys(), ...(isCpp ? CPP_LIBRARIES : []), ...LINKING];
  const { made, said } = await clang.run(["wasm-ld", ...linking], objects);
  if (!made) return failure(linkErrors(said, files));
  const { records, ...built } = withHooks(made, files, warnings);
  if (!built.routines.some(({ name }) => name === "main"))
    return failure(linkErrors("error: undefined symbol: main", files));
  return { ...built, facts: { notes: [...recipe.notes], has_record: records.length > 0 } };
}

/** Visual Studio takes `void main`. */
const tidied = (/** @type {string} */ text) =>
  text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^([ \t]*)void(\s+main\s*\()/m, "$1int $2");

/** A .cpp file that another includes is not compiled by itself. */
function sourcesIn(/** @type {Record<string, string>} */ files) {
  const everything = Object.values(files).join("\n");
  const included = everything.match(/(?<=^\s*#\s*include\s*")[^"]+/gm);
  return Object.keys(files).filter((name) => SOURCE.test(name) && !included?.includes(name));
}

/**
 * It stops at the first file that has errors.
 * @param {Clang} clang
 * @param {Recipe} recipe
 */
async function compileAll(clang, { files, flags, isCpp }) {
  const language = isCpp ? [...LANGUAGES.cpp, "-x", "c++"] : [...LANGUAGES.c, "-x", "c"];
  if (isCpp) language.push(...(flags.has(NEWER) ? ["-include", "usual.h"] : USUAL_HEADERS));
  const options = [...TARGET, ...language, ...WATCHED, ...PLAIN_MESSAGES, ...flags, "-I."];
  const folder = new Map(Object.entries(files).map(([name, text]) => [name, encode(text)]));
  const objects = new Map();
  /** @type {Diagnostic[]} */
  const warnings = [];
  for (const name of sourcesIn(files)) {
    const command = ["clang", "-cc1", ...options, "-emit-obj", `./${name}`];
    const { made, said } = await clang.run(command, folder);
    const found = diagnosticsIn(said).map((each) => inOwnFile(each, files));
    const errors = found.filter(({ severity }) => severity === "error");
    if (errors.length) return { objects, errors, warnings };
    if (!made) throw new Error(said);
    objects.set(`${objects.size}.o`, made);
    warnings.push(...found);
  }
  return { objects, errors: [], warnings };
}

/** @param {string} text */
function diagnosticsIn(text) {
  /** @type {Diagnostic[]} */
  const found = [];
  const pattern = /^(?:\.\/)*(.+?):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)$/gm;
  for (const [, file, line, column, severity, message] of text.matchAll(pattern)) {
    const each = { file, line: Number(line), column: Number(column), severity, message, notes: [] };
    (severity === "note" ? found.at(-1)?.notes : found)?.push(each);
  }
  return found;
}

/**
 * An error inside a template of the library belongs to the line that used it.
 * @param {Diagnostic} diagnostic
 * @param {Record<string, string>} files
 */
function inOwnFile(diagnostic, files) {
  const { file, line, column } =
    [diagnostic, ...diagnostic.notes].find((each) => each.file in files) ?? diagnostic;
  return { ...diagnostic, file, line, column };
}

/**
 * The linker gives no lines, so each error goes to where its name is first written.
 * @param {string} said
 * @param {Record<string, string>} files
 */
function linkErrors(said, files) {
  const messages = new Set(said.match(/(?<=error: (\d+\.o: )?)(undefined|duplicate) symbol: .*/g));
  if (!messages.size) throw new Error(said);
  return [...messages].map((message) => {
    const name = new RegExp(`\\b${message.split("(")[0].match(/\w*$/)?.[0]}\\b`);
    const [file, text] = Object.entries(files).find(([, each]) => name.test(each)) ?? ["", ""];
    return { file, line: text.split("\n").findIndex((line) => name.test(line)) + 1, message };
  });
}

/** @param {{file: string, line: number, message: string}[]} errors */
function failure(errors) {
  /** @type {import("../runners/contract").Observation[]} */
  const first = errors.slice(0, MOST_ERRORS).map(({ file, line, message }) => {
    return { tag: "CompileError", file, line, message: message.replace(/\b\$/g, "") };
  });
  return [JSON.stringify(first), JSON.stringify({ kind: "compile" })];
}
