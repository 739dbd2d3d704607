// Starts Python, imports what the first screen needs, and hands back a copy of its memory.
import { startPyodide } from "./pyodide.js";

const IMPORTS = `
import sys
sys.path.insert(0, "/home/pyodide/mazetrace.zip")
import base64, html, signal
from mazetrace.assignment.table import HANDOUT
from mazetrace.web import solving, starting
starting.catalogue("format = 1")
solving.solve(HANDOUT, "S F", {}, algorithm="backtrack", order="RLUD", diagonal=False)
del sys.path[0]
`;

/** @param {any} sent */
async function makeSnapshot({ indexURL, ...files }) {
  const module = await import(`${indexURL}pyodide.mjs`);
  const python = await startPyodide(module, files, { indexURL, _makeSnapshot: true });
  python.FS.writeFile("/home/pyodide/mazetrace.zip", new Uint8Array(files.ours));
  python.runPython(IMPORTS);
  postMessage(new Blob([python.makeMemorySnapshot()])); // which the page can store without copying
}

self.onmessage = ({ data }) => makeSnapshot(data).catch(reportError);
