// The Python runner for the command line. A line in is a Program, and a line out is a message.
// An empty line says that the program begins. One process serves one student's program.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import "../../../static/js/runners/node-flags.js";
import { wheelsImportedBy } from "../../../static/js/python/wheels.js";
import { newContext } from "./context.js";

const vendor = join(import.meta.dirname, "..");
const writeLine = (line) => writeFileSync(1, `${line}\n`);

/** @param {string} code of all the program's files */
function startPython(code) {
  const wheels = wheelsImportedBy(code, readdirSync(join(vendor, "wheels")));
  const paths = [
    join(vendor, RUNTIME, "pyodide.asm.wasm"),
    join(vendor, RUNTIME, "python_stdlib.zip"),
    join(vendor, "sandbox", "snapshot.bin"),
    ...wheels.map((name) => join(vendor, "wheels", name)),
  ];
  const script = readFileSync(join(vendor, "sandbox", "inside.js"), "utf8");
  const { inside, files } = newContext(script, paths);
  return inside.start(files, writeLine);
}

let observe;
// To print what the student's code has thrown, Node would call that code with its own objects.
process.on("uncaughtException", (error) => {
  if (!observe) console.error(error);
  process.exit(1);
});
process.on("unhandledRejection", () => {});
for await (const line of createInterface({ input: process.stdin })) {
  observe ??= await startPython(Object.values(JSON.parse(line).files).join("\n"));
  writeLine("");
  observe(line);
}
