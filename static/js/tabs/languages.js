// Tells Python from C and C++, and colours the last two, which PyScript's editor does not know.

const C_SOURCE = /\.(c|cc|cpp|cxx|c\+\+)$/i;
const C_SIGNS = /^\s*(#\s*include\s*[<"]|using namespace )|^\s*(int|void)\s+main\s*\(/m;
const CPP_SIGNS = /#\s*include\s*<[\w/+]+>|stdc\+\+|\b(std|namespace|class|template|cout)\b/;
const PYTHON_SIGNS = /^(def|class) .*:\s*$|^(import|from) \w|^(while|for|if) .*:\s*$|^print\(/m;
const KEYWORDS = `auto break case catch class const constexpr continue default delete do else enum
  explicit extern for friend goto if inline namespace new operator override private protected public
  return sizeof static struct switch template this throw try typedef typename union using virtual while`;
const TYPES = "bool char double float int long short signed size_t string unsigned vector void";

const anyOf = (/** @type {string} */ words) => `\\b(?:${words.split(/\s+/).join("|")})\\b`;
const TOKENS = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[\s\S]*?(?:\*/|$(?![\s\S])))`,
    String.raw`(?<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?<=#include *)<.*?>)`,
    `(?<keyword>#\\w+|${anyOf(KEYWORDS)})`,
    `(?<type>${anyOf(TYPES)})`,
    String.raw`(?<number>\b\d[\w.]*|${anyOf("true false nullptr NULL")})`,
  ].join("|"),
  "g",
);

export const isSource = (/** @type {string} */ name) => C_SOURCE.test(name) || /\.py$/i.test(name);
export const isCode = (/** @type {string} */ name) => isSource(name) || /\.h(pp)?$/i.test(name);
export const languageOf = (/** @type {string} */ name) => (/\.py$/i.test(name) ? "python" : "cpp");

/**
 * The name of the main file, changed if its code is plainly in another language.
 * @param {string} code
 * @param {string} name
 */
export function nameFor(code, name) {
  if (!C_SIGNS.test(code)) return C_SOURCE.test(name) && PYTHON_SIGNS.test(code) ? "main.py" : name;
  if (C_SOURCE.test(name) && !name.startsWith("main.c")) return name;
  return CPP_SIGNS.test(code) || code.includes('include "') ? "main.cpp" : "main.c";
}

/** @param {string} code in C or C++ */
export function tokensIn(code) {
  return [...code.matchAll(TOKENS)].map(({ 0: text, index, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return { from: index, to: index + text.length, kind };
  });
}
