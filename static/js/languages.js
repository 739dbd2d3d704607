// This module tells the languages apart. Its endings are those of runners/languages.py.

const C_SOURCE = /\.(c|cc|cpp|cxx|c\+\+)$/i;
const HEADER = /\.(h|hh|hpp|hxx|tpp|inl)$/i;
const C_SIGNS = /^\s*(#\s*include\s*[<"]|using namespace )|^\s*(int|void)\s+main\s*\(/m;
const CPP_SIGNS = /#\s*include\s*<[\w/+]+>|stdc\+\+|\b(std|namespace|class|template|cout)\b/;
const JAVA_SIGNS = /^\s*import java\.|^\s*public\s+static\s+void\s+main\s*\(/m;
const PROSE = /"[^"\n]*"|\/\/.*|\/\*[^*]*\*+(?:[^*/][^*]*\*+)*\//g;
const PYTHON_SIGNS = /^(def|class) .*:\s*$|^(import|from) \w|^(while|for|if) .*:\s*$|^print\(/m;

export const isC = (/** @type {string} */ name) => C_SOURCE.test(name);
export const isNotebook = (/** @type {string} */ name) => /\.ipynb$/i.test(name);
export const isPython = (/** @type {string} */ name) => /\.py$/i.test(name) || isNotebook(name);
export const isSource = (/** @type {string} */ name) => isC(name) || isPython(name);
export const isJava = (/** @type {string} */ name) => /\.java$/i.test(name);
export const looksLikeJava = (/** @type {string} */ code) => JAVA_SIGNS.test(code);
export const isCode = (/** @type {string} */ name) => isSource(name) || HEADER.test(name);
export const languageOf = (/** @type {string} */ name) => (isPython(name) ? "python" : "cpp");

/**
 * The name of the main file, changed if its code is plainly in another language.
 * @param {{code: string, main: string, isNamed?: boolean}} files a name from the user says C or C++
 */
export function nameFor({ code, main, isNamed }) {
  if (isJava(main)) return main;
  if (!C_SIGNS.test(code)) return C_SOURCE.test(main) && PYTHON_SIGNS.test(code) ? "main.py" : main;
  if (C_SOURCE.test(main) && (isNamed || !main.startsWith("main.c"))) return main;
  const isCpp = CPP_SIGNS.test(code.replace(PROSE, "")) || code.includes('include "');
  return isCpp ? "main.cpp" : "main.c";
}
