// A quick test of whether parts of a program's memory have changed.

export class Snapshot {
  /** Where each part begins and ends, in words. @type {number[][]} */
  #parts = [];

  /**
   * @param {{words: Int32Array}} memory
   * @param {number[][]} parts each an address and a size, in bytes
   */
  constructor(memory, parts) {
    this.memory = memory;
    for (const [address, size] of parts) {
      const [from, to] = [Math.floor(address / 4), Math.ceil((address + size) / 4)];
      const last = this.#parts.at(-1);
      if (last && last[0] <= from && from <= last[1]) last[1] = Math.max(last[1], to);
      else this.#parts.push([from, to]);
    }
    this.copies = this.#parts.map(([from, to]) => memory.words.slice(from, to));
  }

  /** Whether they have, since this was last asked. */
  hasChanged() {
    const { words } = this.memory;
    let isChanged = false;
    for (let part = 0; part < this.copies.length; part++) {
      const [copy, from] = [this.copies[part], this.#parts[part][0]];
      for (let at = 0; at < copy.length; at++) {
        if (copy[at] === words[from + at]) continue;
        copy[at] = words[from + at];
        isChanged = true;
      }
    }
    return isChanged;
  }
}
