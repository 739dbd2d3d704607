// Makes static/vendor/sandbox, with which the command line runs Python. A site does not carry it.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "rolldown";
import { newContext } from "./sandbox/context.js";

// In the context a dynamic import would fail with one of Node's own errors, which must stay out.
const withoutImports = {
  name: "without imports",
  transform: (code) => code.replace(/\bimport\(/g, "refuseImport("),
};

/**
 * @param {string} name of a file in the folder sandbox
 * @param {object} options for Rolldown
 */
async function bundled(name, options) {
  const input = join(import.meta.dirname, "sandbox", name);
  const { output } = await build({ input, write: false, logLevel: "silent", ...options });
  return output[0].code;
}

/**
 * @param {string} vendor
 * @param {string} runtime the folder that holds Pyodide
 * @param {object} lock Pyodide's list of packages
 */
export async function makeSandbox(vendor, runtime, lock) {
  const script = await bundled("inside.js", {
    plugins: [withoutImports],
    transform: { define: { LOCK: JSON.stringify(JSON.stringify(lock)) } },
    output: { format: "iife", name: "inside" },
  });
  const service = await bundled("service.js", {
    platform: "node",
    transform: { define: { RUNTIME: JSON.stringify(basename(runtime)) } },
  });
  const { inside, files } = newContext(script, [
    join(runtime, "pyodide.asm.wasm"),
    join(runtime, "python_stdlib.zip"),
    join(vendor, "bytecode.zip"),
  ]);
  const folder = join(vendor, "sandbox");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "inside.js"), script);
  writeFileSync(join(folder, "service.mjs"), service);
  writeFileSync(join(folder, "snapshot.bin"), await inside.makeSnapshot(files));
}
