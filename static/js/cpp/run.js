// Runs a built program once. It can call nothing but what is listed here.
/** @import { Built, Ending, Program } from "./types" */
import { Faults } from "./faults.js";
import { Observer } from "./observer.js";
import { Stream } from "./stream.js";
import { Surroundings } from "./surroundings.js";
import { Memory } from "./values.js";

/**
 * @param {Built} built
 * @param {WebAssembly.Module} module its bytes, compiled
 * @param {Program} program
 * @param {(batch: string) => void} send
 */
export function run(built, module, program, send) {
  const [files, , , typed, , , maxDepth, isWatched] = program;
  const stream = new Stream(send);
  const around = new Surroundings(program, stream);
  const memory = new Memory();
  const observer = new Observer(built, memory, stream, maxDepth);
  const faults = new Faults(observer, Object.keys(files));
  const host = {
    ...faults.imports,
    enter: observer.enter.bind(observer),
    hold: observer.hold.bind(observer),
    line: observer.reach.bind(observer),
    leave: observer.leave.bind(observer),
    allocated(/** @type {number} */ block, /** @type {number} */ size) {
      if (!block && size) stream.stop({ kind: "memory" });
      memory.blocks.set(block, size);
    },
  };
  /** The run as it stood when typed input ran out. @type {Ending | undefined} */
  let waiting;
  /** @type {number[]} */
  let waitedIn = [];
  let [wantedAnswer, isMenu] = [false, false];
  /** @type {Ending | undefined} */
  let ending;
  /** @type {any} */
  let exports;

  around.onEndOfInput = () => {
    if (waiting) return;
    exports.flush();
    waitedIn = observer.stack;
    waiting = { kind: "input", ...around.results };
    stream.emit(["waits", waiting]);
    // A maze may be typed, up to the end of input. And after the search, it only waits for a key.
    wantedAnswer = typed.split("\n").length <= 3 && !observer.recursive.size && !around.hasMadeFile;
    isMenu = wantedAnswer || waitedIn.length <= 1;
  };
  // A wait inside the search only separates two pictures.
  const isPause = () => waitedIn.some((routine) => observer.recursive.has(routine));
  // A menu that gets no answer asks for ever.
  around.onOutput = () => {
    if (isMenu && stream.isFlooded && !isPause()) stream.stop({ kind: "flood" });
  };
  stream.stop = (why) => {
    ending = why;
    exports.stop();
  };
  const proc_exit = () => stream.stop({ kind: "done", exited: observer.stack.length > 0 });
  stream.onFull = () => exports.watch(false);
  stream.emit(["files", Object.keys(files)]);
  try {
    ({ exports } = new WebAssembly.Instance(module, {
      wasi_snapshot_preview1: { ...around.imports, proc_exit },
      host,
    }));
    around.system.inst = { exports };
    memory.source = exports.memory;
    exports.watch(isWatched);
    exports._start();
  } catch (error) {
    ending ??= faults.endingFor(error);
  }
  ending ??= { kind: "done" };
  stream.end({
    ...ending,
    ...built.facts,
    ...around.results,
    ...observer.results,
    wanted_answer: wantedAnswer && !isPause(),
  });
}
