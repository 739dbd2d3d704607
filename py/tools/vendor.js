// Fills static/vendor from node_modules, and has Pyodide compile what the page loads at start.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import embedded from "../../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const vendor = join(root, "static", "vendor");
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const WANTED = {
  "@pyscript/core": /^(LICENSE|dist\/(?!xterm|zip-|pyodide_graph).*\.js)$/,
  "modern-gif": /^(LICENSE|dist\/index\.js)$/,
  pyodide: /^(pyodide(\.asm)?\.(mjs|wasm)|pyodide-lock\.json|python_stdlib\.zip)$/,
};

rmSync(vendor, { recursive: true, force: true });
for (const [name, wanted] of Object.entries(WANTED)) {
  const source = join(root, "node_modules", name);
  for (const file of readdirSync(source, { recursive: true, encoding: "utf8" })) {
    if (!wanted.test(file.replaceAll("\\", "/"))) continue;
    const target = join(vendor, `${name}@${dependencies[name]}`, file);
    mkdirSync(dirname(target), { recursive: true });
    cpSync(join(source, file), target);
  }
}

const runtime = join(vendor, `pyodide@${dependencies.pyodide}`);
const pyodide = await loadPyodide();
const inputs = { project: join(root, "py"), runtime, vendor };
for (const [name, folder] of Object.entries(inputs)) pyodide.mountNodeFS(`/mnt/${name}`, folder);
pyodide.FS.mkdirTree("/tmp/embedded/pyscript");
for (const [name, source] of Object.entries(embedded.pyscript)) {
  pyodide.FS.writeFile(`/tmp/embedded/pyscript/${name}`, source);
}
pyodide.runPython(readFileSync(join(root, "py", "tools", "precompile.py"), "utf8"));

writeFileSync(join(vendor, "manifest.json"), JSON.stringify({ dependencies }));
