// The numbers and names that WebAssembly and its debugging information are made of.
import { decode } from "./disk.js";

export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  /** @param {number} count */
  take(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  /** A number of a fixed size, lowest byte first. */
  fixed(size = 1) {
    let value = 0;
    for (let place = 0; place < size; place++) value += this.bytes[this.at++] * 256 ** place;
    return value;
  }

  /** A number in LEB128: seven bits to a byte, and the eighth says that more follow. */
  number(isSigned = false) {
    let [value, scale, byte] = [0, 1, 128];
    while (byte & 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      scale *= 128;
    }
    return isSigned && byte & 64 ? value - scale : value;
  }

  /** Bytes after their count. */
  sized() {
    return this.take(this.number());
  }

  /** Text up to a zero. */
  text() {
    const bytes = this.take(this.bytes.indexOf(0, this.at) - this.at + 1);
    return decode(bytes.subarray(0, -1));
  }

  /**
   * Items after their count.
   * @template Item
   * @param {() => Item} read
   */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }
}

/**
 * A number from 0 up, in a LEB128 that reads the same whether signed or not.
 * @param {number} value
 * @returns {number[]}
 */
export const leb = (value) => (value < 64 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);

/** @param {ArrayLike<number>[]} parts */
export function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
