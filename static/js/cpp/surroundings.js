// What a program finds around it: a folder in memory, a screen and typed input. It has nothing else.
/** @import { Program } from "./types" */
/** @import { Stream } from "./stream.js" */
import {
  ConsoleStdout,
  File,
  OpenFile,
  PreopenDirectory,
  WASI,
  wasi,
} from "../../vendor/wasi/index.js";
import { decode, encode, fileOf, quickened } from "./disk.js";

const MOST_KEPT = 1_000_000; // characters, of a file and of each end of the output
const MOST_WRITTEN = 200e6; // the lecture's program prints the whole maze at every step
const MOST_FILES = 50;
const NOT_THE_MAZE = /solv|solut/i;

const bare = (/** @type {string} */ path) => path.split(/[\\/]/).at(-1) ?? "";

export class Surroundings {
  #beginning = "";
  #screen = "";
  #written = 0;
  /** The names under which the maze was opened. @type {Set<string>} */
  #opened = new Set();
  /** @type {Set<string>} */
  #made = new Set();
  onEndOfInput = () => {};
  onOutput = () => {};

  /**
   * @param {Program} program
   * @param {Stream} stream
   */
  constructor([files, given, args, typed], stream) {
    this.given = given;
    this.stream = stream;
    const own = Object.entries(files).map(([name, text]) => [name, fileOf(encode(text))]);
    this.folder = new PreopenDirectory("/", new Map(/** @type {[string, File][]} */ (own)));
    const descriptors = [
      this.#keyboard(typed),
      this.#display(true),
      this.#display(false),
      this.#disk(),
    ];
    // The library measures arguments in characters, so they are padded to their size in bytes.
    const line = ["./maze", ...args].map((word) =>
      word.padEnd(2 * encode(word).length - word.length, "\0"),
    );
    this.system = new WASI(line, [], descriptors, { debug: false });
    this.imports = this.#limited(this.system.wasiImport);
  }

  get hasMadeFile() {
    return this.#made.size > 0;
  }

  get results() {
    const written = [...this.#made].flatMap((name) => {
      const file = this.folder.dir.contents.get(name);
      return file instanceof File ? [[name, decode(file.data.subarray(0, MOST_KEPT))]] : [];
    });
    const stdout = this.#beginning + this.#screen;
    return {
      written: Object.fromEntries(written),
      stdout,
      read: this.#opened.size > 0,
      opened: [...this.#opened],
    };
  }

  /** @param {string} typed */
  #keyboard(typed) {
    const keyboard = new OpenFile(fileOf(encode(typed)));
    const read = keyboard.fd_read.bind(keyboard);
    keyboard.fd_read = (size) => {
      const result = read(size);
      if (size && !result.data.length) this.onEndOfInput();
      return result;
    };
    return keyboard;
  }

  /** @param {boolean} isKept as standard output is, and standard error is not */
  #display(isKept) {
    const decoder = new TextDecoder();
    return new ConsoleStdout((bytes) => {
      const text = decoder.decode(bytes, { stream: true });
      if (text) this.stream.print(text);
      if (isKept) this.#screen += text;
      if (this.#screen.length > 3 * MOST_KEPT) {
        this.#beginning ||= this.#screen.slice(0, MOST_KEPT);
        this.#screen = this.#screen.slice(-MOST_KEPT);
      }
      this.onOutput();
    });
  }

  /** Folders in a path are ignored, and any file that is read but missing is the maze. */
  #disk() {
    const { folder } = this;
    const [open, stat] = [folder.path_open.bind(folder), folder.path_filestat_get.bind(folder)];
    /** @type {Set<string>} */
    const copies = new Set();
    const supply = (/** @type {string} */ name) => {
      if (folder.dir.contents.has(name) || NOT_THE_MAZE.test(name) || copies.size > MOST_FILES)
        return;
      folder.dir.contents.set(name, fileOf(encode(this.given)));
      copies.add(name);
    };
    folder.path_filestat_get = (flags, path) => {
      supply(bare(path));
      return stat(flags, bare(path));
    };
    folder.path_open = (flags, path, how, ...rest) => {
      const name = bare(path);
      if (/^\.*$/.test(name) || this.#made.size > MOST_FILES)
        return { ret: wasi.ERRNO_NOENT, fd_obj: null };
      if (!(how & wasi.OFLAGS_CREAT)) supply(name);
      if (!(how & wasi.OFLAGS_CREAT) && copies.has(name)) {
        this.#opened.add(name);
        this.stream.emit(["read"]);
      } else if (how & wasi.OFLAGS_CREAT) this.#made.add(name);
      return quickened(open(flags, name, how, ...rest));
    };
    return folder;
  }

  /**
   * Sleeping takes no time, and a file cannot be made huge.
   * @param {Record<string, (...numbers: any[]) => unknown>} calls
   */
  #limited(calls) {
    const word = (/** @type {number} */ at) =>
      new DataView(this.system.inst.exports.memory.buffer).getUint32(at, true);
    const refuse = () => wasi.ERRNO_NOTSUP;
    return {
      ...calls,
      poll_oneoff: (/** @type {number} */ _in, /** @type {number} */ out) => {
        new Uint8Array(this.system.inst.exports.memory.buffer, out, 32).fill(0);
        return wasi.ERRNO_SUCCESS;
      },
      fd_allocate: refuse,
      fd_pwrite: refuse,
      fd_filestat_set_size: refuse,
      fd_seek: (/** @type {any[]} */ ...given) =>
        given[1] > MOST_KEPT ? refuse() : calls.fd_seek(...given),
      fd_write: (/** @type {number[]} */ ...given) => {
        const status = calls.fd_write(...given);
        this.#written += word(given[3]);
        if (this.#written > MOST_WRITTEN) this.stream.stop({ kind: "flood" });
        return status;
      },
    };
  }
}
