// Takes a WebAssembly program apart into instructions, and puts it together again.
import { joined, leb, Reader } from "./bytes.js";
import { decode } from "./disk.js";

/** @typedef {{code: number, operand: number, address?: number, bytes?: Uint8Array}} Instruction */

export const I32 = 0x7f;
// biome-ignore format: a table
export const OP = {
  block: 0x02, loop: 0x03, if: 0x04, try: 0x06, catch: 0x07, end: 0x0b, branch: 0x0c,
  return: 0x0f, call: 0x10,
  delegate: 0x18, catchAll: 0x19, drop: 0x1a, get: 0x20, set: 0x21, tee: 0x22, global: 0x23,
  constant: 0x41,
};
const [CUSTOM, TYPES, IMPORTS, FUNCTIONS, EXPORTS, CODE] = [0, 1, 2, 3, 7, 10];
const ONE_OPERAND = new Set([
  2, 3, 4, 6, 7, 8, 9, 12, 13, 16, 24, 32, 33, 34, 35, 36, 63, 64, 65, 66,
]);
const [BRANCH_TABLE, CALL_INDIRECT, FLOAT, DOUBLE, PREFIX] = [0x0e, 0x11, 0x43, 0x44, 0xfc];
const [COPY, FILL] = [10, 11];

const isLoadOrStore = (/** @type {number} */ code) => code >= 0x28 && code <= 0x3e;
export const isStore = (/** @type {number} */ code) => code >= 0x36 && code <= 0x3e;

export class Body {
  /**
   * @param {number} index of the function
   * @param {{parameters: number[], results: number[]}} signature
   * @param {Uint8Array} bytes
   * @param {number} address of those bytes, as the debugging information counts
   */
  constructor(index, signature, bytes, address) {
    this.index = index;
    this.signature = signature;
    this.bytes = bytes;
    this.address = address;
  }

  /** `locals` are the types of the function's variables, its parameters first. */
  read() {
    const reader = new Reader(this.bytes);
    const groups = reader.list(() => Array(reader.number()).fill(reader.fixed()));
    /** @type {Instruction[]} */
    const instructions = [];
    while (!reader.isDone) {
      const [at, code] = [reader.at, reader.fixed()];
      const operand = readOperands(reader, code);
      const bytes = this.bytes.subarray(at, reader.at);
      instructions.push({ code, operand, address: this.address + at, bytes });
    }
    return { locals: [...this.signature.parameters, ...groups.flat()], instructions };
  }

  /** @param {ReturnType<Body["read"]>} code */
  write({ locals, instructions }) {
    const own = locals.slice(this.signature.parameters.length);
    const parts = instructions.map(({ code, operand, bytes }) => bytes ?? [code, ...leb(operand)]);
    this.bytes = joined([leb(own.length), ...own.map((type) => [1, type]), ...parts]);
  }
}

/**
 * Returns the first of them.
 * @param {Reader} reader
 * @param {number} code
 */
function readOperands(reader, code) {
  if (ONE_OPERAND.has(code)) return reader.number();
  if (isLoadOrStore(code) || code === CALL_INDIRECT) return [reader.number(), reader.number()][0];
  if (code === BRANCH_TABLE) return [reader.list(() => reader.number()), reader.number()].length;
  if (code === FLOAT) reader.take(4);
  if (code === DOUBLE) reader.take(8);
  if (code === PREFIX) reader.take({ [COPY]: 2, [FILL]: 1 }[reader.number()] ?? 0);
  return 0;
}

export class Binary {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const reader = new Reader(bytes);
    this.header = reader.take(8);
    /** @type {Map<number, Uint8Array>} */
    this.sections = new Map();
    /** @type {Map<string, Uint8Array>} */
    this.extras = new Map();
    while (!reader.isDone) {
      const [id, section] = [reader.fixed(), new Reader(reader.sized())];
      if (id === CUSTOM)
        this.extras.set(decode(section.sized()), section.bytes.subarray(section.at));
      else this.sections.set(id, section.bytes);
    }
    const [types, imports, functions, exports, code] = [
      TYPES,
      IMPORTS,
      FUNCTIONS,
      EXPORTS,
      CODE,
    ].map((id) => new Reader(this.sections.get(id) ?? Uint8Array.of(0)));
    const signatures = types.list(() => {
      types.fixed();
      return { parameters: [...types.sized()], results: [...types.sized()] };
    });
    /** @type {Record<string, number>} the index of each function that has a name outside */
    this.exports = Object.fromEntries(
      exports.list(() => [decode(exports.sized()), [exports.fixed(), exports.number()][1]]),
    );
    let index = imports.number();
    functions.number();
    this.bodies = code.list(() => {
      const body = code.sized();
      return new Body(index++, signatures[functions.number()], body, code.at - body.length);
    });
  }

  /** Without the debugging information, whose addresses no longer hold. */
  bytes() {
    const bodies = this.bodies.flatMap(({ bytes }) => [leb(bytes.length), bytes]);
    this.sections.set(CODE, joined([leb(this.bodies.length), ...bodies]));
    const parts = [...this.sections].flatMap(([id, bytes]) => [[id], leb(bytes.length), bytes]);
    return joined([this.header, ...parts]);
  }
}
