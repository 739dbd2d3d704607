// CodeMirror, from PyScript's own bundle. In a shadow root its styles pass the security policy.
import { pyscript } from "../python/runtime.js";
import { tokensIn } from "./languages.js";

const LONGEST_COLOURED = 200_000; // characters
const THEME = {
  "&": { height: "100%", background: "#fff", color: "#1d2637", filter: "var(--editor-filter)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "12.5px / 1.5 var(--mono)" },
  ".cm-gutters": { background: "#f7f8fa", color: "#566176", border: "none" },
  ".cm-activeLine": { background: "none" },
  ".cm-line.lit": { background: "#fdecd5", boxShadow: "inset 3px 0 #c2570c" },
  ".cm-line.wrong": { background: "#fde7e7", boxShadow: "inset 3px 0 #b3261e" },
  ".cm-line.wrong::after": {
    content: "attr(data-error)",
    display: "block",
    font: "600 12.5px / 1.4 system-ui",
    color: "#96190f",
  },
  ".comment": { color: "#940" },
  ".text": { color: "#a11" },
  ".keyword": { color: "#708" },
  ".type": { color: "#064" },
  ".number": { color: "#219" },
};

/**
 * @param {HTMLElement} host
 * @param {{onEdit: (code: string) => void, onRun: () => void}} handlers
 */
export async function createEditor(host, { onEdit, onRun }) {
  const { codemirror } = await pyscript();
  const parts = ["core", "state", "python", "language", "view", "commands"].map(
    (name) => codemirror[name],
  );
  const [{ EditorView, basicSetup }, state, { python }, language, viewModule, commands] =
    await Promise.all(parts);
  // The bundle exports these under shortened names, so they are found by their shape.
  const Decoration = Object.values(viewModule).find((each) => each?.line && each.widget);
  const indentUnit = Object.values(language).find((each) => each?.default === "  ");
  const [litLine, errorLines, syntax] = [0, 1, 2].map(() => new state.Compartment());
  const inC = EditorView.decorations.compute(["doc"], (/** @type {any} */ { doc }) => {
    const tokens = doc.length > LONGEST_COLOURED ? [] : tokensIn(String(doc));
    return Decoration.set(
      tokens.map(({ from, to, kind }) => Decoration.mark({ class: kind }).range(from, to)),
    );
  });
  /** @type {Record<string, unknown>} */
  const syntaxes = { python: python(), cpp: inC };
  let shownLanguage = "python";
  const root = host.attachShadow({ mode: "open" });
  const extensions = () => [
    EditorView.domEventHandlers({
      keydown(/** @type {KeyboardEvent} */ event) {
        if (event.key === "Tab")
          return (event.shiftKey ? commands.indentLess : commands.indentMore)(view);
        const runs = event.key === "Enter" && (event.ctrlKey || event.metaKey);
        if (runs) onRun();
        return runs;
      },
    }),
    basicSetup,
    syntax.of(syntaxes[shownLanguage]),
    errorLines.of([]),
    EditorView.lineWrapping,
    indentUnit.of("    "),
    litLine.of([]),
    EditorView.theme(THEME),
    EditorView.contentAttributes.of({ "aria-label": "Code", tabindex: "0" }),
    EditorView.updateListener.of((/** @type {any} */ update) => {
      if (update.docChanged) onEdit(update.state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent: root, root, extensions: extensions() });
  let lit = 0;

  return {
    /** @param {string} name */
    setLanguage(name) {
      if (name !== shownLanguage) view.dispatch({ effects: syntax.reconfigure(syntaxes[name]) });
      shownLanguage = name;
    },
    /** @param {{line: number, what: string}[]} errors each is written under its line */
    showErrors(errors) {
      const marks = errors.flatMap(({ line, what }) => {
        const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
        return Decoration.line({ class: "wrong", attributes: { "data-error": what } }).range(from);
      });
      view.dispatch({
        effects: errorLines.reconfigure(EditorView.decorations.of(Decoration.set(marks, true))),
      });
    },
    /** @param {string} doc replaces the code and its undo history, and is not an edit */
    load(doc) {
      lit = 0;
      view.setState(state.EditorState.create({ doc, extensions: extensions() }));
    },
    /** @param {string} insert replaces the code as an edit, which can be undone */
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    /** @param {number} line from 1; 0 lights none */
    light(line) {
      if (line === lit) return;
      lit = line;
      const from = line > 0 && line <= view.state.doc.lines ? view.state.doc.line(line).from : -1;
      const marks = from < 0 ? [] : [Decoration.line({ class: "lit" }).range(from)];
      view.dispatch({
        effects: litLine.reconfigure(EditorView.decorations.of(Decoration.set(marks))),
      });
      // Not scrollIntoView, which on a phone would scroll the picture off the screen.
      const { top, bottom } = view.lineBlockAt(Math.max(0, from));
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (from >= 0 && (top < scrollTop || bottom > scrollTop + clientHeight)) {
        view.scrollDOM.scrollTop = top - clientHeight / 2;
      }
    },
  };
}
