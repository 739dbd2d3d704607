// Reads DWARF 4, in which a compiler tells a debugger where lines and variables are.
// The numbers are those of the standard's chapter 7, at dwarfstd.org.
import { Reader } from "./bytes.js";

/**
 * @typedef {{address: number, file: string, line: number, column: number, isInBody: boolean}} Row
 * @typedef {{tag: string, children: Entry[], files: string[], [attribute: string]: any}} Entry
 */

/** @type {Record<number, string>} */
// biome-ignore format: a table
const TAGS = {
  1: "array", 2: "class", 4: "enum", 5: "parameter", 11: "block", 13: "member", 15: "pointer",
  16: "reference", 19: "struct", 22: "alias", 28: "parent", 33: "dimension", 36: "basic",
  38: "alias", 46: "function", 47: "typeArgument", 48: "valueArgument", 52: "variable",
  53: "alias", 55: "alias", 66: "reference",
};
/** @type {Record<number, string>} */
// biome-ignore format: a table
const ATTRIBUTES = {
  2: "location", 3: "name", 11: "size", 13: "bits", 16: "lineTable", 17: "address", 18: "length",
  28: "value", 52: "isArtificial", 55: "count", 56: "offset", 58: "fileNumber", 59: "line",
  60: "isDeclaration", 62: "encoding", 64: "frameBase", 71: "declaration", 73: "type", 85: "ranges",
  110: "symbol",
};
/** @type {Record<number, number>} */
const SIZES_OF_FORMS = { 1: 4, 5: 2, 6: 4, 7: 8, 11: 1, 12: 1, 23: 4 };
const [REFERENCE_IN_FILE, REFERENCE_IN_UNIT] = [16, 19];

/**
 * @param {Map<string, Uint8Array>} sections
 * @returns {{entries: Entry[], rows: Row[]}} every entry, however deep, and the rows by address
 */
export function readDwarf(sections) {
  const section = (/** @type {string} */ name, at = 0) =>
    new Reader(sections.get(`.debug_${name}`) ?? new Uint8Array(), at);
  /** @type {Map<number, Entry>} */
  const entries = new Map();
  /** @type {Row[]} */
  const rows = [];
  for (const info = section("info"); !info.isDone; ) {
    const unit = readUnit(info, section, entries);
    readLineTable(section("line", unit.lineTable), unit.files, rows);
  }
  for (const entry of entries.values()) {
    entry.type = entries.get(entry.type);
    entry.declaration = entries.get(entry.declaration);
    if (entry.ranges !== undefined) entry.ranges = readRanges(section("ranges", entry.ranges));
    else if (entry.address) entry.ranges = [[entry.address, entry.address + entry.length]];
  }
  return { entries: [...entries.values()], rows: rows.sort((a, b) => a.address - b.address) };
}

/**
 * @param {Reader} info
 * @param {(name: string, at?: number) => Reader} section
 * @param {Map<number, Entry>} entries
 */
function readUnit(info, section, entries) {
  const start = info.at;
  const end = start + 4 + info.fixed(4);
  const [, shapesAt] = [info.fixed(2), info.fixed(4), info.fixed(1)];
  const shapes = readShapes(section("abbrev", shapesAt));
  const readValue = (/** @type {number} */ form) => {
    if (form in SIZES_OF_FORMS) return info.fixed(SIZES_OF_FORMS[form]);
    if (form === REFERENCE_IN_UNIT) return start + info.fixed(4);
    if (form === REFERENCE_IN_FILE) return info.fixed(4);
    if (form === 8) return info.text();
    if (form === 10) return info.take(info.fixed());
    if (form === 13 || form === 15) return info.number(form === 13);
    if (form === 14) return section("str", info.fixed(4)).text();
    if (form === 24) return info.sized();
    if (form === 25) return true;
    throw new Error(`DWARF form ${form} is unknown`);
  };
  /** @type {Entry[]} */
  const parents = [{ tag: "", children: [], files: [] }];
  while (info.at < end) {
    const [at, shape] = [info.at, shapes.get(info.number())];
    if (!shape) {
      parents.pop();
      continue;
    }
    /** @type {Entry} */
    const entry = { tag: TAGS[shape.tag] ?? "", children: [], files: parents[0].files };
    for (const [attribute, form] of shape.fields) {
      const value = readValue(form);
      // An array whose size is a variable has a reference for its count.
      if (attribute !== "count" || form !== REFERENCE_IN_UNIT) entry[attribute] = value;
    }
    entries.set(at, entry);
    parents[parents.length - 1].children.push(entry);
    if (shape.hasChildren) parents.push(entry);
  }
  return parents[0].children[0];
}

/** @param {Reader} reader */
function readShapes(reader) {
  /** @type {Map<number, {tag: number, hasChildren: boolean, fields: [string, number][]}>} */
  const shapes = new Map();
  for (let code = reader.number(); code; code = reader.number()) {
    const [tag, hasChildren] = [reader.number(), reader.fixed() === 1];
    /** @type {[string, number][]} */
    const fields = [];
    for (let attribute = reader.number(); attribute; attribute = reader.number())
      fields.push([ATTRIBUTES[attribute] ?? "other", reader.number()]);
    reader.number();
    shapes.set(code, { tag, hasChildren, fields });
  }
  return shapes;
}

/** @param {Reader} reader */
function readRanges(reader) {
  const ranges = [];
  for (let from = reader.fixed(4); from; from = reader.fixed(4))
    ranges.push([from, reader.fixed(4)]);
  return ranges;
}

/**
 * The table is a little program, which emits a row wherever the line or the column changes.
 * @param {Reader} reader
 * @param {string[]} files is filled with the paths, by their numbers
 * @param {Row[]} rows is added to
 */
function readLineTable(reader, files, rows) {
  const end = reader.fixed(4) + reader.at;
  reader.take(9);
  const [lineBase, lineRange, firstSpecial] = [
    reader.fixed() - 256,
    reader.fixed(),
    reader.fixed(),
  ];
  const operands = reader.take(firstSpecial - 1);
  const folders = ["."];
  for (let folder = reader.text(); folder; folder = reader.text()) folders.push(folder);
  files.push("");
  for (let name = reader.text(); name; name = reader.text()) {
    const [folder] = [reader.number(), reader.number(), reader.number()];
    files.push(`${folders[folder]}/${name}`.replace(/^(\.?\/)+/, ""));
  }
  const first = { address: 0, file: files[1], line: 1, column: 0, isInBody: false };
  let row = { ...first };
  while (reader.at < end) {
    const code = reader.fixed();
    if (code >= firstSpecial) {
      row.address += Math.floor((code - firstSpecial) / lineRange);
      row.line += lineBase + ((code - firstSpecial) % lineRange);
      rows.push({ ...row });
    } else if (code === 0) {
      const extended = new Reader(reader.sized());
      const kind = extended.fixed();
      if (kind === 1) row = { ...first };
      if (kind === 2) row.address = extended.fixed(4);
    } else if (code === 1) rows.push({ ...row });
    else if (code === 2) row.address += reader.number();
    else if (code === 3) row.line += reader.number(true);
    else if (code === 4) row.file = files[reader.number()];
    else if (code === 5) row.column = reader.number();
    else if (code === 8) row.address += Math.floor((255 - firstSpecial) / lineRange);
    else if (code === 10) row.isInBody = true;
    else if (operands[code - 1]) reader.number();
  }
}
