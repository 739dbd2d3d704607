// An edit, as the lines that go and the lines that come.
import { make } from "../dom.js";

/** @type {Record<string, "del" | "ins" | "span">} */
const TAGS = { "-": "del", "+": "ins", " ": "span" };

/** @param {string[]} lines each begins with -, + or a space, or else is a heading */
export const diffOf = (lines) =>
  make("pre", { className: "diff" }, ...lines.map((it) => make(TAGS[it[0]] ?? "b", {}, it)));
