// The C and C++ runner for the command line. A line in is a Program, and a line out a message.
// An empty line says that the program begins. The command then keeps its clock.
// @ts-nocheck the page's type checker does not know Node
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import "../runners/node-flags.js";
import { build, compilerFrom } from "./build.js";
import { run } from "./run.js";

async function serve() {
  const folder = new URL("../../vendor/clang/", import.meta.url);
  const parts = readdirSync(folder)
    .sort()
    .map((name) => readFileSync(new URL(name, folder)));
  const clang = await compilerFrom(new Response(gunzipSync(Buffer.concat(parts))).body);
  const send = (line) => parentPort.postMessage(line);
  let latest = {};
  parentPort.on("message", async (line) => {
    const program = JSON.parse(line);
    const key = JSON.stringify(program.files);
    if (latest.key !== key) {
      const built = await build(clang, program.files);
      latest = { key, built, module: built.bytes && (await WebAssembly.compile(built.bytes)) };
    }
    if (!latest.module) return latest.built.forEach(send);
    if (program.wants_syntax)
      return (await import("./syntax.js")).sendSyntax(latest.built, program, send);
    send("");
    run(latest.built, latest.module, program, send);
  });
}

if (isMainThread) {
  // Only a worker's stack can be made larger from inside.
  const worker = new Worker(new URL(import.meta.url), { resourceLimits: { stackSizeMb: 16 } });
  worker.on("message", (line) => process.stdout.write(`${line}\n`));
  const requests = createInterface({ input: process.stdin });
  requests.on("line", (line) => worker.postMessage(line)).on("close", () => process.exit());
} else await serve();
