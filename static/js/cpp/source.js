// What the diagnoses ask about a program's text.
import { LINES_PER_FILE } from "./hooks.js";

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const STRING = /"(?:\\.|[^"\\\n])*"/g;
const COMPARISON = /(?:[=!]=\s*|\bcase\s+)'(.)'/g;

/** @param {Record<string, string>} files */
export function factsOfSource(files) {
  const compared = Object.values(files).flatMap((text, file) =>
    text.split("\n").flatMap((line, at) => {
      const letters = [...line.replace(COMMENT, "").matchAll(COMPARISON)];
      return letters.map(([, letter]) => [file * LINES_PER_FILE + at + 1, letter]);
    }),
  );
  const quoted = Object.values(files).flatMap((text) => text.match(STRING) ?? []);
  return { compared, quoted: quoted.join("\n") };
}
